"""The panel in which a student chooses a file, a target and features."""

import os
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from lecture_lib import data
from lecture_lib.data.tables import read_table
from lecture_lib.live.output import show_live
from lecture_lib.live.style import counted

from .upload import Upload

CARS = data.path("auto_mpg")
_NEXT = "After a change, choose <b>Run ▸ Run All Cells</b>."


@dataclass
class _Memory:
    """What was chosen by hand. Running the cell again, as Run All does, must not undo it."""

    path: Path | None = None  # the cell's argument at the time
    file: tuple[str, bytes | Path] | None = None
    problem: str = ""  # an upload that was refused or has not ended
    columns: list[str] = field(default_factory=list)
    target: str | None = None
    left_out: set[str] = field(default_factory=set)


_memory = _Memory()


def choose_table(path: str | os.PathLike[str] | None = None, **options: Any) -> "TableChoice":
    """A panel that starts with the file at `path`, or else the cars. Options go to `read_table`."""
    global _memory
    named = None if path is None else Path(path)
    if named != _memory.path:
        _memory = _Memory(named)
    return TableChoice(_memory, options)


class TableChoice(widgets.VBox):
    def __init__(self, memory: _Memory, options: dict[str, Any]) -> None:
        self._memory, self._options = memory, options
        self._table: pd.DataFrame | None = None
        self._summary: list[str] = []
        self._status = widgets.HTML()
        self._target = widgets.Dropdown(description="target")
        self._features = widgets.SelectMultiple(description="features", rows=8)
        self._target.observe(self._on_target, "value")
        self._features.observe(self._on_features, "value")
        self._filling = False
        cars = widgets.Button(description="Use the cars")
        cars.on_click(lambda _: self._open(CARS.name, CARS))
        self.upload = Upload(self._open, self._wait)
        hint = widgets.Label("Hold Ctrl or ⌘ and click to add or remove a feature.")
        wrap = {"flex_flow": "row wrap"}
        self._pickers = widgets.Box(
            [self._target, widgets.VBox([self._features, hint])], layout=wrap
        )
        super().__init__(
            [widgets.Box([self.upload, cars], layout=wrap), self._status, self._pickers]
        )
        if memory.problem:
            self._refuse(memory.problem)
        else:
            start = memory.path or CARS
            self._open(*(memory.file or (start.name, start)))

    @property
    def table(self) -> pd.DataFrame:
        """The table that was read. If the chosen file was not, this raises the reason."""
        if self._table is None:
            raise ValueError(self._summary[0])
        return self._table

    @property
    def target(self) -> str:
        return self._target.value

    @property
    def features(self) -> list[str]:
        return list(self._features.value)

    def _ipython_display_(self) -> None:
        hint = "<b>A still picture.</b> Run this cell to upload a file and pick its columns."
        show_live(self, self._html(hint))

    def _html(self, last_line: str) -> str:
        lines = "<br>".join([*map(escape, self._summary), last_line])
        # MathJax would typeset the dollar signs in a file's or a column's name.
        return f'<p class="mathjax_ignore tex2jax_ignore" style="line-height:1.5">{lines}</p>'

    def _wait(self, reason: str) -> None:
        self._memory.problem = reason
        self._refuse(reason)

    def _refuse(self, reason: str, advice: str = "") -> None:
        self._table, self._summary = None, [reason]
        self._status.value = self._html(advice)
        self._pickers.layout.display = "none"

    def _open(self, name: str, source: bytes | Path) -> None:
        self._memory.file, self._memory.problem = (name, source), ""
        try:
            table = read_table(source, **({} if source == CARS else self._options))
        except (ValueError, OSError) as error:
            advice = "An argument goes between the brackets of <code>choose_table()</code> above."
            return self._refuse(f"{name}: {error}", advice)
        numeric = list(table.select_dtypes("number"))
        if not numeric:
            notes = " ".join(table.attrs["notes"])
            return self._refuse(f"{name}: no column of {list(table)} holds numbers. {notes}")
        self._table = table
        size = f"{counted(len(table), 'row')} and {counted(table.shape[1], 'column')}"
        self._summary = [f"Read {name}: {size}.", *table.attrs["notes"]]
        self._status.value = self._html(_NEXT)
        self._pickers.layout.display = None
        if list(table) != self._memory.columns or self._memory.target not in numeric:
            self._memory.columns, self._memory.target = list(table), numeric[-1]
            self._memory.left_out = set()
        return self._fill(numeric)

    def _fill(self, targets: list[str] | None = None) -> None:
        """Make the two lists show what is in the memory."""
        memory, self._filling = self._memory, True
        try:
            if targets:
                self._target.options, self._target.value = targets, memory.target
            others = [name for name in memory.columns if name != memory.target]
            self._features.options = others
            self._features.value = [name for name in others if name not in memory.left_out]
        finally:
            self._filling = False

    def _on_target(self, change: Any) -> None:
        if not self._filling:
            self._memory.target = change.new
            self._fill()

    def _on_features(self, change: Any) -> None:
        if not self._filling:
            self._memory.left_out = set(self._features.options) - set(change.new)
