"""A Sphinx extension that keeps links written for JupyterLab and GitHub working in the site."""

import re
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

_RELATIVE_LINK = re.compile(r'<a\b[^>]*?\bhref="(?![a-z]+:)[^"#]+')
_PAGE = re.compile(r"(README)?\.(ipynb|md)$")


def _add_anchors(app: Sphinx, document: nodes.document) -> None:
    """Give each heading the anchor that it has where its source is usually read."""
    for section in document.findall(nodes.section):
        title = section[0].astext()
        if not app.env.docname.startswith("notebooks/"):
            title = re.sub(r"[^\w\- ]", "", title.lower())
        anchor = escape(title.replace(" ", "-"))
        if anchor not in document.ids:
            section["ids"].append(anchor)
            document.ids[anchor] = section


def _point_links_at_pages(
    app: Sphinx, page: str, template: str, context: dict[str, Any], document: object
) -> None:
    """Works on the HTML, so that links in raw HTML and in outputs are covered too."""

    def page_name(source: re.Match[str]) -> str:
        return "index.html" if source[1] else ".html"

    if "body" in context:
        context["body"] = _RELATIVE_LINK.sub(
            lambda link: _PAGE.sub(page_name, link[0]), context["body"]
        )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _add_anchors)
    app.connect("html-page-context", _point_links_at_pages)
