"""Split a text file into cells. The csv module checks its rows, and pandas parses them."""

import csv
import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import pandas as pd
from charset_normalizer import from_bytes

from lecture_lib.data.tables.cells import MISSING, tidy
from lecture_lib.data.tables.layout import SAMPLE_ROWS, Layout, Row, name_lines
from lecture_lib.data.tables.limits import check_shape

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
_SEPARATORS = "\t;|,， "  # a tie goes to the earlier: commas and spaces also occur within values
_MAX_PREAMBLE = 1000


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, list[str]]:
    """The text as UTF-8 with Unix line ends, and a note if its encoding was a guess."""
    notes = []
    if encoding is None:
        # The matches are ranked by how much they look like prose, which tables do not. So none is
        # turned down for its looks, and UTF-8 comes first if it is among them.
        matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
        match = min(matches, key=lambda m: "utf_8" not in m.could_be_from_charset, default=None)
        if match is None:
            raise ValueError(
                "The file is not an Excel workbook, nor text in UTF-8, UTF-16, cp1252 or GB18030. "
                'If it is text, name its encoding, such as encoding="shift_jis".'
            )
        text = str(match)
        if not match.encoding.startswith("utf"):
            notes = [f"Read the text as {match.encoding}. If letters look wrong, pass encoding=."]
        del match, matches  # they hold the text too
    else:
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise ValueError(f"encoding={encoding!r} does not fit this file: {error}") from None
    text = text.removeprefix("\ufeff").replace("\0", "")
    if "\r" in text:
        text = re.sub(r"\r+\n|\r", "\n", text)
    return text.encode(), notes


class DelimitedText:
    def __init__(self, data: bytes, encoding: str | None, sep: str | None, skip: Collection[int]):
        self._data, self.notes = to_utf8(data, encoding)
        self._skip = set(skip)
        if stated := re.match(rb'"?sep=(.)"?[,;\t]*\n', self._data, re.I):
            self._skip.add(1)
            sep = sep or stated[1].decode()
        self._sep = sep or self._find_separator()
        # A program that separates with commas writes 1.234 for one and a bit.
        self.usual_decimal = "." if self._sep in ", " else None
        self.head = self._first_rows(self._sep)

    def _records(self, sep: str, start: int = 1) -> Iterator[tuple[int, int, list[str]]]:
        """The first line, last line and cells of each record. A quoted cell may span lines."""
        lines = (
            "\n" if number < start or number in self._skip else line.decode()
            for number, line in enumerate(io.BytesIO(self._data), 1)
        )
        reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
        last = 0
        try:
            for cells in reader:
                first, last = last + 1, reader.line_num
                if cells:
                    yield first, last, cells
        except csv.Error:
            raise _open_quote(last + 1) from None

    def _first_rows(self, sep: str) -> list[Row]:
        rows, with_numbers = [], 0
        for line, _, cells in self._records(sep):
            check_shape(1, len(cells))
            rows.append(row := Row(line, [tidy(cell) for cell in cells]))
            with_numbers += not row.is_comment and row.has_number
            if with_numbers == SAMPLE_ROWS or len(rows) == _MAX_PREAMBLE:
                break
        return rows

    def _find_separator(self) -> str:
        """The separator that gives the most rows the same number of cells."""
        lines = [
            line
            for line in self._data[:200_000].decode(errors="ignore").split("\n")
            if line.strip() and not line.startswith(("# ", "##"))
        ][:200]
        unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
        best, most = ",", min(2.5, len(lines) / 2.5)
        for sep in _SEPARATORS:
            if sep == " ":  # the last resort, and only between numbers
                if best != "," or any("," in line for line in unquoted[-3:]):
                    break
                counts = [len(re.findall(r"(?<=\d) +[-+.\d]", line)) for line in unquoted]
            else:
                counts = [line.count(sep) for line in unquoted]
            agreeing = max(Counter(filter(None, counts)).values(), default=0)
            if agreeing > most:
                best, most = sep, agreeing
        return best

    def body(self, layout: Layout, decimal: str | None, text: Collection[int]) -> pd.DataFrame:
        """The cells below the header, indexed by line. Plain numbers are already parsed."""
        model = layout.header or layout.body[0]
        width = len(model.cells)
        check_shape(self._data.count(b"\n"), width)
        data, lines = self._data_lines(layout.body[0].line, model, layout.header is not None)
        numeric = set(layout.numeric) - set(text)
        sep = self._sep
        if not sep.isascii():  # pandas' fast parser takes one byte
            data, sep = data.replace(sep.encode(), b"\x1f"), "\x1f"
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            try:
                frame = pd.read_csv(
                    io.BytesIO(data),
                    sep=sep,
                    header=None,
                    names=range(width),
                    index_col=False,
                    skipinitialspace=True,
                    skip_blank_lines=False,
                    dtype={i: object for i in range(width) if i not in numeric},
                    keep_default_na=False,
                    na_values={i: MISSING if i in numeric else [""] for i in range(width)},
                    # With no known mark, a cell that has one stays text, to be judged later.
                    decimal=decimal or "\x01",
                )
            except pd.errors.ParserError:
                raise _open_quote(lines[-1]) from None
        return frame.set_axis(lines)

    def _data_lines(self, start: int, model: Row, named: bool) -> tuple[bytes, Sequence[int]]:
        """The records of data and their line numbers. pandas would pad a short one in silence."""
        width = len(model.cells)
        stream = io.BytesIO(self._data)
        offset = sum(len(stream.readline()) for _ in range(start - 1))
        if max(self._skip, default=0) < start and self._sep != " ":
            rest = self._data[offset:]
            if b'"' not in rest and b"#" not in rest:
                sep = self._sep.encode()
                counts = [line.count(sep) for line in stream]
                if set(counts) == {width - 1}:
                    return rest, range(start, start + len(counts))

        needed = model.extent if named or self._sep == " " else width
        source = self._data.split(b"\n")
        kept: list[bytes] = []
        lines, misfits, comments = [], [], []
        for first, last, cells in self._records(self._sep, start):
            if last > first:
                self._check_quotes(first, source[first - 1 : last], width)
            if len(cells) != width or cells[0].startswith(("#", "`")):
                row = Row(first, [tidy(cell) for cell in cells])
                if not row.filled:
                    continue
                if row.is_comment and not (len(cells) == width > 1 and row.has_number):
                    comments.append(first)
                    continue
                if len(cells) != width and not row.extent <= needed <= len(cells):
                    misfits.append(row)
                    continue
            record = b"\n".join(source[first - 1 : last])
            if len(cells) > width:  # spare separators at the end
                record = record.rsplit(self._sep.encode(), len(cells) - width)[0]
            kept.append(record)
            lines.append(first)
        while misfits and lines and misfits[-1].line > lines[-1] and not misfits[-1].has_number:
            comments.append(misfits.pop().line)
        if misfits or not lines:
            raise _misfit(misfits or [model], model, self._sep)
        if comments:
            self.notes.append(f"Skipped {name_lines(sorted(comments))} as comments or footnotes.")
        return b"\n".join([*kept, b""]), lines

    def _check_quotes(self, first: int, lines: list[bytes], width: int) -> None:
        """Refuse a cell that spans lines only because a stray quote swallowed whole rows."""
        if all(line.count(self._sep.encode()) == width - 1 for line in lines) and width > 1:
            raise _open_quote(first)


def _open_quote(line: int) -> ValueError:
    return ValueError(
        f'A quotation mark (") on line {line} opens a cell that does not end there. '
        f"Mend the line, or pass skip=[{line}]."
    )


def _misfit(rows: list[Row], model: Row, sep: str) -> ValueError:
    lines = [row.line for row in rows]
    others = f" In all, {len(rows):,} lines do not fit." if len(rows) > 1 else ""
    return ValueError(
        f"Line {lines[0]} has {len(rows[0].cells)} cells when split at {sep!r}, but line "
        f"{model.line} has {len(model.cells)}.{others} Mend the file, or pass skip={lines[:20]}. "
        "If the separator or the line of names is wrong, pass sep= or header=."
    )
