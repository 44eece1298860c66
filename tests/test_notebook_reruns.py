"""A student who goes back to an earlier cell must see what it showed the first time."""

import ast
import re
from pathlib import Path

import nbformat
import pytest
from ipywidgets import Widget

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9]*.ipynb"))
USES_NO_VARIABLE = re.compile(r"labs\.\w+\(\)|(quiz|progress)\(.*\)")
WIDGET_ID = re.compile("[0-9a-f]{32}")


def show(value):
    print(getattr(value, "caption", "a widget") if isinstance(value, Widget) else repr(value))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_no_cell_depends_on_a_name_that_a_later_cell_changes(path, capsys, monkeypatch):
    def output_of(source, names):
        *statements, last = ast.parse(source).body
        exec(compile(ast.Module(statements, []), path.name, "exec"), names)
        exec(compile(ast.Interactive([last]), path.name, "single"), names)
        return WIDGET_ID.sub("", capsys.readouterr().out)

    monkeypatch.setattr("sys.displayhook", show)
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    sources = [cell.source for cell in cells if not USES_NO_VARIABLE.fullmatch(cell.source)]
    names = {}
    outputs = [output_of(source, names) for source in sources]
    assert any(outputs)
    for source, first in zip(sources, outputs, strict=True):
        assert output_of(source, dict(names)) == first, source
