"""`read_table`: from a file as somebody saved it to a clean DataFrame."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib.data.tables.cells import proven_marks, read_number, tidy
from lecture_lib.data.tables.columns import Column
from lecture_lib.data.tables.delimited import DelimitedText
from lecture_lib.data.tables.layout import Layout, find_layout, name_lines
from lecture_lib.data.tables.limits import MAX_BYTES, check_size
from lecture_lib.data.tables.workbook import SIGNATURES, Sheet

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]

_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|合计|总计)[:：]?", re.I)
_FOOTNOTE = re.compile(r"^[#*`]|: |：")


def read_table(
    path: Source,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: int | bool | None = None,
    sheet: str | None = None,
    skip: Iterable[int] = (),
    missing: Iterable[str | float] = (),
    text: Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file from a path, its bytes, or a file opened in binary mode.

    Every column comes back as numbers or as text. `table.attrs["notes"]` says what was skipped
    or assumed. A file that is ambiguous or damaged raises a ValueError that names one of these:

    sep       the character between cells
    decimal   "." or ","
    encoding  such as "shift_jis"
    header    the line with the column names, counted from 1; False if there is none
    sheet     the name of an Excel sheet
    skip      lines to leave out, counted from 1
    missing   more ways in which the file writes "no value", such as [-999, "absent"]
    text      names of columns to keep as text
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if sep is not None and (len(sep) != 1 or sep in '"\r\n'):
        raise ValueError(f'sep must be one character, such as ";" or "\\t", not {sep!r}.')
    if header is not None and header is not False and not (isinstance(header, int) and header > 0):
        raise ValueError(f"header must be a line, counted from 1, or False, not {header!r}.")
    skipped, markers, text_names = set(_listed(skip)), _listed(missing), _listed(text)
    if not all(isinstance(line, int | np.integer) and line > 0 for line in skipped):
        raise ValueError(f"skip must list line numbers, counted from 1, not {skip!r}.")
    missing_words = [tidy(str(marker)) for marker in markers]

    data = _load(path)
    grid = (
        Sheet(data, sheet, skipped)
        if data.startswith(SIGNATURES)
        else DelimitedText(data, encoding, sep, skipped)
    )
    del data
    layout = find_layout(grid.head, header, missing_words)
    names = _column_names(layout)
    if unknown := [name for name in text_names if name not in names]:
        raise ValueError(f"text names {unknown}, but the columns are {names}.")

    # A sheet stores its numbers without a mark, so they prove nothing about its text cells.
    marks = set() if isinstance(grid, Sheet) else _marks_in(layout)
    likely = decimal or _only(marks) or (None if marks else grid.usual_decimal)
    cells = grid.body(layout, likely, [names.index(name) for name in text_names])
    notes = [*layout.notes, *grid.notes]
    del grid
    cells = _without_footer(cells.set_axis(names, axis=1).dropna(how="all"), notes)

    table = dict(cells.items())
    columns = {
        name: Column(name, column, missing_words)
        for name, column in table.items()
        if column.dtype.kind not in "iuf"
    }
    file_decimal = _only(marks.union(*(column.marks for column in columns.values())))
    for name, column in columns.items():
        table[name] = (
            column.words() if name in text_names else column.read(decimal, file_decimal, notes)
        )
    return _assemble(table, layout, [m for m in markers if not isinstance(m, str)], notes)


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, str | int | float) else list(values)


def _only(marks: set[str]) -> str | None:
    return next(iter(marks)) if len(marks) == 1 else None


def _marks_in(layout: Layout) -> set[str]:
    numeric = set(layout.numeric)
    cells = {cell for row in layout.body[:20] for i, cell in enumerate(row.cells) if i in numeric}
    return proven_marks(map(read_number, cells))


def _load(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise FileNotFoundError(f"There is no file at {path.absolute()}.")
        check_size(path.stat().st_size)
        return path.read_bytes()
    data = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ValueError(
            f'path must be a path, bytes or a file opened with "rb", not {type(source).__name__}.'
        )
    check_size(len(data))
    return bytes(data)


def _column_names(layout: Layout) -> list[str]:
    """A different name for every column: "column 3" for a nameless one, "x (2)" for a second x."""
    cells = list(layout.header.cells) if layout.header else [""] * len(layout.body[0].cells)
    cells[0] = re.sub(r"^# (?!of )", "", cells[0])  # names written as a comment
    names: dict[str, None] = {}
    for position, cell in enumerate(cells, 1):
        name = stem = " ".join(cell.split()) or f"column {position}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return list(names)


def _without_footer(cells: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drop the footnotes and the row of totals that a spreadsheet keeps under its data."""
    end = len(cells)
    while end > max(1, len(cells) - 20) and cells.shape[1] > 1:
        row = cells.iloc[end - 1].dropna()
        label = str(row.iloc[0]).strip()
        is_total = _TOTAL.fullmatch(label) and (cells[row.index[0]] == row.iloc[0]).sum() == 1
        if not (is_total or (len(row) == 1 and _FOOTNOTE.search(label))):
            break
        end -= 1
    if end < len(cells):
        lines = name_lines(list(cells.index[end:]))
        notes.append(f"Skipped {lines} below the data: totals or footnotes.")
    return cells.iloc[:end]


def _assemble(
    columns: dict[str, pd.Series], layout: Layout, markers: list[float], notes: list[str]
) -> pd.DataFrame:
    """The columns as one table, without its empty rows and its nameless, empty columns."""
    given = layout.header.cells if layout.header else [""] * len(columns)
    kept = {
        name: column.mask(column.isin(markers)) if markers else column
        for cell, (name, column) in zip(given, columns.items(), strict=True)
        if cell or column.notna().any()
    }
    table = pd.DataFrame(kept, copy=False).dropna(how="all")
    if table.empty:
        raise ValueError("The file holds no table: every cell below the names is empty or missing.")
    table = pd.DataFrame({name: _narrowed(column) for name, column in table.items()}, copy=False)
    table.attrs["notes"] = notes
    return table


def _narrowed(column: pd.Series) -> ArrayLike:
    """The values, as integers if all are whole: Excel stores 3 as 3.0."""
    if column.dtype.kind != "f":
        return column.array
    values = column.to_numpy()
    return values.astype(np.int64) if _is_whole(values[:20]) and _is_whole(values) else values


def _is_whole(values: np.ndarray) -> bool:
    return bool(np.all((np.abs(values) < 2**53) & (values == np.round(values))))
