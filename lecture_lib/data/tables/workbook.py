"""Take the cells of one sheet from an Excel workbook, with calamine."""

import io
import re
import zipfile
from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook

from lecture_lib.data.tables.cells import tidy
from lecture_lib.data.tables.layout import SAMPLE_ROWS, Layout, Row
from lecture_lib.data.tables.limits import MAX_UNZIPPED_BYTES, check_shape

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .xls


class Sheet:
    def __init__(self, data: bytes, sheet: str | None, skip: Collection[int]):
        try:
            if data.startswith(b"PK"):
                _check_size(data)
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            name, rows = _choose_sheet(book, sheet)
        except (CalamineError, zipfile.BadZipFile) as error:
            raise ValueError(
                f"The file cannot be opened as an Excel workbook ({error}). It may be damaged, "
                "locked with a password, or another kind of file. Save it again as .xlsx or CSV."
            ) from None
        self.notes = [f"Read the sheet {name!r}."] if len(book.sheet_names) > 1 else []
        self._rows = {line: row for line, row in enumerate(rows, 1) if line not in skip}
        self.head = _first_rows(self._rows.items())

    def body(
        self, layout: Layout, decimal: str | None, text: Collection[int]
    ) -> tuple[np.ndarray, list[np.ndarray], set[str]]:
        """As `DelimitedText.body`. A sheet's numbers have no decimal mark, so they prove none."""
        rows = {line: row for line, row in self._rows.items() if line >= layout.body[0].line}
        columns = []
        for position, cells in enumerate(zip(*rows.values(), strict=True)):
            numbers = () if position in text else (int, float)
            values = [cell if type(cell) in numbers else tidy(cell) or np.nan for cell in cells]
            columns.append(np.array(values, dtype=object if str in map(type, values) else float))
        return np.array(list(rows)), columns, set()


def _first_rows(rows: Iterable[tuple[int, list[Any]]]) -> list[Row]:
    filled = (Row(n, list(map(tidy, cells))) for n, cells in rows if cells.count("") < len(cells))
    return list(islice(filled, 2 * SAMPLE_ROWS))


def _check_size(data: bytes) -> None:
    """A small file can unpack to a huge one, and calamine lays out every cell, even empty ones."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise ValueError(
                f"The workbook unpacks to more than the limit of {MAX_UNZIPPED_BYTES // 10**6:,} "
                "MB. Save the sheet as CSV."
            )
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                with archive.open(name) as part:
                    corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4096))
                if corner:
                    columns = sum((c - 64) * 26**i for i, c in enumerate(reversed(corner[1])))
                    check_shape(int(corner[2]), columns)


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> tuple[str, list[list[Any]]]:
    """The sheet asked for, or else the only one with rows of numbers."""
    if wanted is not None and wanted not in book.sheet_names:
        raise ValueError(f"sheet={wanted!r} is not one of the sheets {book.sheet_names}.")
    names = book.sheet_names if wanted is None else [wanted]
    sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    tables = [
        name
        for name, sheet in sheets.items()
        if sum(row.has_number for row in _first_rows(enumerate(sheet.to_python(nrows=50)))) > 1
    ]
    if len(tables) > 1:
        raise ValueError(f"The sheets {tables} all hold tables. Choose one: sheet={tables[0]!r}.")
    name = tables[0] if tables else max(names, key=lambda name: sheets[name].height)
    check_shape(sheets[name].total_height, sheets[name].total_width)
    return name, sheets[name].to_python(skip_empty_area=False)
