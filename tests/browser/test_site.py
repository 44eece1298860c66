"""The static site, as files and in a browser."""

import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

import lecture_lib
from lecture_lib.cli.__main__ import main

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "lecture_lib.cli", "site", folder], check=True)
    return folder


@cache
def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_the_navigation_lists_every_notebook_and_page(site):
    sources = [
        *NOTEBOOKS,
        *ROOT.glob("docs/*.md"),
        ROOT / "api",
        ROOT / "lecture_lib/data/csv/index",
    ]
    links = {link["href"] for link in page(site / "index.html").select(".sidebar-tree a")}
    assert links == {path.relative_to(ROOT).with_suffix(".html").as_posix() for path in sources}


def test_every_link_reaches_its_page_and_anchor_and_nothing_is_fetched(site):
    broken = []
    for path in set(site.rglob("*.html")) - set(site.glob("_static/**/*.html")):
        for tag in page(path).select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag.get("src") or "")
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if url.scheme or url.netloc:
                works = tag.name == "a" or url.scheme == "data"
            elif url.fragment and target.exists():
                works = unquote(url.fragment) in anchors(target)
            else:
                works = target.exists()
            if not works:
                broken.append(f"{path.name}: {url.geturl()}")
    assert broken == []


@cache
def anchors(path):
    return {tag["id"] for tag in page(path).select("[id]")}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_still_is_there_with_its_caption(site, path):
    cells = nbformat.read(path, as_version=4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    built = page(site / "notebooks" / f"{path.stem}.html")
    captions = [still.p.get_text() for still in built.select(".ll-with-picture")]
    assert len(captions) == sum("image/png" in output for output in outputs)
    assert [image["alt"] for image in built.select(".cell_output img")] == captions
    assert not any("Run this cell" in caption for caption in captions)


def test_the_reference_describes_every_public_name(site):
    assert {f"lecture_lib.{name}" for name in lecture_lib.__all__} <= anchors(site / "api.html")


def test_a_folder_with_other_files_is_refused(tmp_path, capsys):
    (tmp_path / "index.html").write_text("my own page")
    assert main(["site", str(tmp_path)]) == 1
    assert "new or empty folder" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "my own page"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_on_an_offline_phone_the_maths_is_typeset_and_the_page_fits(browser, site, path):
    with browser.new_context(viewport={"width": 390, "height": 800}, offline=True) as phone:
        tab = phone.new_page()
        tab.goto((site / "notebooks" / f"{path.stem}.html").as_uri())
        tab.evaluate("window.MathJax?.startup.promise.then(() => null)")
        assert tab.locator(".math:not(:has(mjx-container)), mjx-merror").all_inner_texts() == []
        assert "$" not in "".join(tab.locator("section > p").all_inner_texts())
        assert tab.evaluate("document.documentElement.scrollWidth") == 390
