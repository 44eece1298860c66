"""`read_table`: from a file as somebody saved it to a clean DataFrame."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from lecture_lib.data.tables.cells import read_number, tidy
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
    missing_words = {tidy(str(marker)) for marker in markers}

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

    lines, cells, marks = grid.body(layout, decimal, [names.index(name) for name in text_names])
    notes = [*layout.notes, *grid.notes]
    del grid
    end = _footer_start(cells, lines, notes)
    table = {name: values[:end] for name, values in zip(names, cells, strict=True)}

    columns = {
        name: Column(name, values, lines, missing_words)
        for name, values in table.items()
        if values.dtype.kind not in "iuf"
    }
    marks = marks.union(*(column.marks for column in columns.values()))
    file_decimal = marks.pop() if len(marks) == 1 else None
    for name, column in columns.items():
        table[name] = (
            column.words() if name in text_names else column.read(decimal, file_decimal, notes)
        )
    codes = [_code(marker, decimal or file_decimal) for marker in markers]
    return _assemble(table, layout, [code for code in codes if code is not None], notes)


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, str | int | float) else list(values)


def _code(marker: str | float, decimal: str | None) -> float | None:
    """The number that stands for a missing value, whether it is given as -999 or as "-999"."""
    if not isinstance(marker, str):
        return marker
    number = read_number(tidy(marker))
    return number.value(decimal) if number and not number.unit else None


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


def _filled_rows(columns: list[np.ndarray]) -> np.ndarray:
    """The positions of the rows that hold a value."""
    filled = np.zeros(len(columns[0]) if columns else 0, dtype=bool)
    for values in columns:
        filled |= values == values  # NaN is not equal to itself
        if filled.all():
            break
    return np.flatnonzero(filled)


def _footer_start(columns: list[np.ndarray], lines: np.ndarray, notes: list[str]) -> int:
    """Where the footnotes and the row of totals begin that a spreadsheet keeps under its data."""
    footer: list[int] = []
    for row in _filled_rows(columns)[:0:-1][:20] if len(columns) > 1 else []:
        first, *others = (values for values in columns if values[row] == values[row])
        label = tidy(first[row])
        is_total = _TOTAL.fullmatch(label) and (first == first[row]).sum() == 1
        if not (is_total or (not others and _FOOTNOTE.search(label))):
            break
        footer.insert(0, row)
    if footer:
        skipped = name_lines(list(lines[footer]))
        notes.append(f"Skipped {skipped} below the data: totals or footnotes.")
    return min(footer, default=len(lines))


def _assemble(
    columns: dict[str, np.ndarray], layout: Layout, codes: list[float], notes: list[str]
) -> pd.DataFrame:
    """The columns as one table, without its empty rows and its nameless, empty columns."""
    given = layout.header.cells if layout.header else [""] * len(columns)
    kept = {}
    for cell, (name, values) in zip(given, columns.items(), strict=True):
        if cell or pd.notna(values).any():
            coded = codes and np.isin(values, codes).any()
            kept[name] = np.where(np.isin(values, codes), np.nan, values) if coded else values
    rows = _filled_rows(list(kept.values()))
    if not len(rows):
        raise ValueError("The file holds no table: every cell below the names is empty or missing.")
    table = pd.DataFrame({name: _narrowed(kept[name][rows]) for name in kept}, copy=False)
    table.attrs["notes"] = notes
    return table


def _narrowed(values: np.ndarray) -> np.ndarray:
    """The values, as integers if all are whole: Excel stores 3 as 3.0."""
    if values.dtype.kind != "f" or not values[0].is_integer():
        return values
    whole = (np.abs(values) < 2**53) & (values == np.round(values))
    return values.astype(np.int64) if whole.all() else values
