"""Builds the course as a static site, with Sphinx, from the notebooks' saved outputs."""

import html
import re
import shutil
import tempfile
from importlib import metadata
from pathlib import Path

import nbformat

import lecture_lib

from . import CommandError
from .doctor import require_extra
from .files import PACKAGE, shipped

_MARKER = ".lecture-lib-site"
_DATA = "lecture_lib/data/csv"  # its README holds the credits and licences
_AUTHORS_MODULES = ["live.lab", "live.controls", "live.handles", "exercises.definitions"]
_RUN_THIS_CELL = re.compile(r"<b>A still picture\.</b>[^<]*(<br>)?")
_SPHINX_SETTINGS = {
    "project": "Machine learning you can touch",
    "html_title": "Machine learning you can touch",
    "extensions": [
        "myst_nb",
        "sphinx.ext.autodoc",
        "sphinx-mathjax-offline",
        "lecture_lib.cli.site_links",
    ],
    "html_theme": "furo",
    "html_theme_options": {"announcement": "Stills here; live labs in JupyterLab."},
    "html_static_path": [str(Path(__file__).with_name("site.css"))],
    "html_css_files": ["site.css"],
    "html_copy_source": False,
    "html_show_copyright": False,
    "nb_execution_mode": "off",
    # Read Markdown as JupyterLab does.
    "myst_enable_extensions": ["amsmath", "dollarmath", "strikethrough"],
    "myst_dmath_double_inline": True,
    "myst_dmath_allow_labels": False,
    "myst_all_links_external": True,
    "smartquotes": False,
    "suppress_warnings": ["myst.header"],
    "default_role": "code",
    "add_module_names": False,
    "autodoc_typehints": "none",
    "autodoc_member_order": "bysource",
    "autodoc_inherit_docstrings": False,
}


def build_site(directory: Path) -> None:
    """Build into `directory`, which must be new, empty, or a site built earlier."""
    require_extra("site")
    if directory.exists() and any(directory.iterdir()) and not (directory / _MARKER).exists():
        raise CommandError(f"{directory} holds other files. Name a new or empty folder.")
    from sphinx.application import Sphinx

    with tempfile.TemporaryDirectory() as scratch:
        source, built, cache = (Path(scratch, name) for name in ("source", "html", "cache"))
        _write_pages(source)
        Sphinx(source, None, built, cache, "html", dict(_SPHINX_SETTINGS), status=None).build()
        directory.mkdir(parents=True, exist_ok=True)
        (directory / _MARKER).touch()
        shutil.copytree(built, directory, dirs_exist_ok=True)
    print(f"Open {directory / 'index.html'}")


def _write_pages(source: Path) -> None:
    for folder in ("notebooks", "docs"):
        shutil.copytree(shipped(folder), source / folder, ignore=shutil.ignore_patterns(".*"))
    (source / _DATA).mkdir(parents=True)
    shutil.copy(PACKAGE.parent / _DATA / "README.md", source / _DATA / "index.md")
    for path in source.glob("notebooks/*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            _describe_stills(cell)
        nbformat.write(notebook, path)
    (source / "index.rst").write_text(_contents_page(), encoding="utf-8")
    (source / "api.rst").write_text(_api_page(), encoding="utf-8")


def _describe_stills(cell: nbformat.NotebookNode) -> None:
    """Make a lab's caption its picture's text alternative, and drop "Run this cell"."""
    for output in cell.get("outputs", []):
        if "text/html" in output.get("data", {}):
            still = output.data["text/html"] = _RUN_THIS_CELL.sub("", output.data["text/html"])
            if caption := re.search(r"ll-with-picture.*<p\b[^>]*>(.*)</p>", still, re.DOTALL):
                cell.metadata["mystnb"] = {"image": {"alt": html.unescape(caption[1])}}


def _heading(title: str, underline: str) -> str:
    return f"{title}\n{underline * len(title)}\n\n"


def _contents_page() -> str:
    parts = {"The course": "notebooks/*", "Manual": f"docs/*\n   {_DATA}/index\n   api"}
    trees = (
        f".. toctree::\n   :caption: {caption}\n   :glob:\n   :maxdepth: 1\n\n   {pages}\n\n"
        for caption, pages in parts.items()
    )
    summary = metadata.metadata("lecture-lib")["Summary"]
    return _heading("Contents", "=") + f"{summary}.\n\n" + "".join(trees)


def _api_page() -> str:
    page = _heading("API reference", "=") + _heading("``lecture_lib``", "-")
    page += "".join(f".. autofunction:: lecture_lib.{name}\n\n" for name in lecture_lib.__all__)
    for module in _AUTHORS_MODULES:
        page += _heading(f"``lecture_lib.{module}``", "-")
        page += f".. automodule:: lecture_lib.{module}\n   :members:\n\n"
    return page
