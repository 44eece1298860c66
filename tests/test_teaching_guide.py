"""The instructor's guide names real labs and presets, in order, and its minutes add up."""

import re
from pathlib import Path

import nbformat
import pytest

from tests.labs.sweep import builders

ROOT = Path(__file__).parents[1]
GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
LECTURES = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
pytestmark = pytest.mark.parametrize("lecture", LECTURES, ids=lambda path: path.stem)


def advice(lecture):
    """The lecture's bullets in the guide, by their bold first word."""
    (section,) = [part for part in GUIDE.split("\n## ") if f"/{lecture.name})\n" in part]
    bullets = (bullet.split(":** ", 1) for bullet in section.split("\n- **")[1:])
    return {name: " ".join(text.split()) for name, text in bullets}


def source(lecture):
    return "\n".join(cell.source for cell in nbformat.read(lecture, as_version=4).cells)


def test_has_the_notebooks_title_and_all_four_parts(lecture):
    title = source(lecture).splitlines()[0].removeprefix("# ")
    assert f"## [{title}]" in GUIDE
    assert list(advice(lecture)) == ["Minutes", "Show", "Ask", "Expect"]


def test_the_minutes_add_up_to_what_the_notebook_promises(lecture):
    minutes = re.findall(r"(\d+)[;.]", advice(lecture)["Minutes"])
    promised = re.search(r"In (\d+) minutes", source(lecture))[1]
    assert sum(map(int, minutes)) == int(promised)


def test_names_every_lab_in_the_notebooks_order(lecture):
    shown = re.findall(r"labs\.(\w+_lab)\(", source(lecture))
    assert re.findall(r"`(\w+)`", advice(lecture)["Show"]) == list(dict.fromkeys(shown))


def test_every_preset_is_a_button_of_its_lab(lecture):
    for name, text in re.findall(r"`(\w+)`([^`]*)", advice(lecture)["Show"]):
        lab = builders()[f"{lecture.name[:2]}-{name}"]()
        presets = set(lab.presets)
        lab.close()
        named = set(re.findall(r'"([^"]+)"', text))
        assert named <= presets, name
        assert named or not presets, name
