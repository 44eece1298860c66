"""Split a text file into cells. The csv module checks its rows, and pandas parses them."""

import csv
import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import pandas as pd
from charset_normalizer import from_bytes

from lecture_lib.data.tables.cells import MISSING, read_number, tidy
from lecture_lib.data.tables.layout import SAMPLE_ROWS, Layout, Row, name_lines
from lecture_lib.data.tables.limits import check_shape

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
_SEPARATORS = "\t;|,， "  # a tie goes to the earlier: commas and spaces also occur within values
_MAX_PREAMBLE = 1000
# A quoted cell that follows the separator %b or starts a line, ends on that line and is no comment.
_QUOTED_VALUE = rb'"(?<![^%b\n]")(?![#`])[^"\n]*+(?:""[^"\n]*+)*+"'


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
    data = text.removeprefix("\ufeff").replace("\0", "").encode()
    if b"\r" in data:
        data = re.sub(rb"\r(?:\r?\n)?", b"\n", data)
    return data if data.endswith(b"\n") else data + b"\n", notes


class DelimitedText:
    def __init__(self, data: bytes, encoding: str | None, sep: str | None, skip: set[int]):
        data, self.notes = to_utf8(data, encoding)
        if stated := re.match(rb'"?sep=(.)"?[,;\t]*\n', data, re.I):
            sep, skip = sep or stated[1].decode(), skip | {1}
        self._sep = sep or _find_separator(data)
        if skip:
            lines = enumerate(io.BytesIO(data), 1)
            data = b"".join(b"\n" if number in skip else line for number, line in lines)
        self._data = data
        self.head: list[Row] = []
        with_numbers = 0
        for line, _, cells in self._records(io.BytesIO(data), range(1, len(data) + 1)):
            if cells:
                check_shape(1, len(cells))
                self.head.append(row := Row(line, list(map(tidy, cells))))
                with_numbers += not row.is_comment and row.has_number
            if with_numbers == SAMPLE_ROWS or len(self.head) == _MAX_PREAMBLE:
                break

    def _records(
        self, lines: Iterable[bytes], numbers: Sequence[int]
    ) -> Iterator[tuple[int, int, list[str]]]:
        """Each record's first line, the line after it, and its cells, which may span lines."""
        reader = csv.reader(map(bytes.decode, lines), delimiter=self._sep, skipinitialspace=True)
        done = 0
        try:
            for cells in reader:
                yield numbers[done], numbers[reader.line_num - 1] + 1, cells
                done = reader.line_num
        except csv.Error:
            raise _open_quote(numbers[done]) from None

    def body(
        self, layout: Layout, decimal: str | None, text: Collection[int]
    ) -> tuple[np.ndarray, list[np.ndarray], set[str]]:
        """The data's line numbers, its columns, and the decimal marks that its first rows prove.

        Plain numbers are already parsed, and an empty cell is NaN.
        """
        model = layout.header or layout.body[0]
        width = len(model.cells)
        needed = model.extent if layout.header or self._sep == " " else width
        data, lines = self._data_lines(layout.body[0].line, model, needed)
        words = [i for i in range(width) if i in text or i not in layout.numeric]
        rows, numeric = layout.body[:20], layout.numeric
        marks = _proven_marks([c for r in rows for i, c in enumerate(r.cells) if i in numeric])

        def parse(mark: str | None) -> list[np.ndarray]:
            try:
                return self._parse(data, width, words, mark)
            except pd.errors.ParserError:
                raise _open_quote(lines[-1]) from None

        if decimal or marks or self._sep not in ", ":
            return lines, parse(decimal or (min(marks) if len(marks) == 1 else None)), marks
        # A program that separates with commas writes 1.234 for one and a bit, unless a cell
        # further down has a decimal comma.
        columns = parse(".")
        prose = layout.prose
        unread = (set(c) for i, c in enumerate(columns) if i not in prose and c.dtype == object)
        late = _proven_marks([tidy(cell) for cells in unread for cell in cells])
        return lines, parse(None) if "," in late else columns, marks

    def _parse(
        self, data: bytes, width: int, words: list[int], mark: str | None
    ) -> list[np.ndarray]:
        """The columns. With no known decimal mark, a cell that has one stays text."""
        sep = self._sep if self._sep.isascii() else "\x1f"  # pandas' fast parser takes one byte
        data = data if sep == self._sep else data.replace(self._sep.encode(), sep.encode())
        # A space in front hides the word "NA" from na_values, which are slow if given by column.
        as_word = " ".__add__ if sep == self._sep else lambda c: " " + c.replace(sep, self._sep)
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                io.BytesIO(data),
                sep=sep,
                names=range(width),
                index_col=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                converters=dict.fromkeys(words, as_word),
                keep_default_na=False,
                na_values=MISSING,
                decimal=mark or "\x01",
            )
        columns = [np.asarray(column.values) for _, column in frame.items()]
        for i in words:
            columns[i] = np.where(columns[i] == " ", np.nan, columns[i])
        return columns

    def _data_lines(self, start: int, model: Row, needed: int) -> tuple[bytes, np.ndarray]:
        """The records of data and their line numbers. pandas would pad a short one in silence."""
        sep, width = self._sep.encode(), len(model.cells)
        data = self._data.split(b"\n", start - 1)[-1]
        lines = range(start, start + data.count(b"\n"))
        check_shape(len(lines), width)
        if not (doubtful := _doubtful_lines(data, lines, sep, width)):
            return data, np.arange(start, lines.stop)

        source = [b""] * start + data.splitlines(keepends=True)  # indexed by line
        starts_row = np.arange(lines.stop) >= start
        misfits, comments = [], []
        for first, end, cells in self._records([source[line] for line in doubtful], doubtful):
            if end > first + 1:
                if width > 1 and all(line.count(sep) == width - 1 for line in source[first:end]):
                    raise _open_quote(first)  # a stray quote has swallowed whole rows
                starts_row[first + 1 : end] = False
            if len(cells) == width and not cells[0].startswith(("#", "`")):
                continue
            row = Row(first, list(map(tidy, cells)))
            if row.is_comment and not (len(cells) == width > 1 and row.has_number):
                comments.append(first)
            elif row.filled and (len(cells) == width or row.extent <= needed <= len(cells)):
                if len(cells) > width:  # spare separators at the end
                    source[end - 1] = source[end - 1].rsplit(sep, len(cells) - width)[0] + b"\n"
                continue
            elif row.filled:
                misfits.append(row)
            source[first:end], starts_row[first] = [b""] * (end - first), False
        kept = np.flatnonzero(starts_row)
        while misfits and len(kept) and misfits[-1].line > kept[-1] and not misfits[-1].has_number:
            comments.append(misfits.pop().line)
        if misfits or not len(kept):
            raise _misfit(misfits or [model], model, self._sep)
        if comments:
            self.notes.append(f"Skipped {name_lines(sorted(comments))} as comments or footnotes.")
        return b"".join(source), kept


def _find_separator(data: bytes) -> str:
    """The separator that gives the most rows the same number of cells."""
    content = (s for s in io.BytesIO(data[:200_000]) if s.strip() and s[:2] not in (b"# ", b"##"))
    sample = b"".join(islice(content, 200)).decode(errors="ignore").removesuffix("\n")
    lines = re.sub(r'"[^"\n]*"', "", sample).split("\n")
    best, most = ",", min(2.5, len(lines) / 2.5)
    for sep in filter(sample.__contains__, _SEPARATORS):
        if sep == " ":  # the last resort, and only between numbers
            if best != "," or any("," in line for line in lines[-3:]):
                break
            counts = [len(re.findall(r"(?<=\d) +[-+.\d]", line)) for line in lines]
        else:
            counts = [line.count(sep) for line in lines]
        agreeing = max(Counter(filter(None, counts)).values(), default=0)
        if agreeing > most:
            best, most = sep, agreeing
    return best


def _doubtful_lines(data: bytes, lines: range, sep: bytes, width: int) -> Sequence[int]:
    """The lines that may be something other than one row of `width` cells."""
    if sep == b" " or len(sep) > 1:  # these cannot be counted byte by byte
        return lines
    if b'"' in data:
        data = re.sub(_QUOTED_VALUE % re.escape(sep), b"", data)
    outline = data.translate(None, bytes(range(256)).translate(None, sep + b'\n"#`'))
    if b'"' in outline or (width == 1 and b"\n\n" in data):
        return lines  # the outline does not show where a cell ends, or which line is empty
    regular = sep * (width - 1) + b"\n"
    if outline == regular * len(lines):
        return []
    return [n for n, line in zip(lines, io.BytesIO(outline), strict=True) if line != regular]


def _proven_marks(cells: list[str]) -> set[str]:
    """The decimal marks that these cells prove, by having one or as 1.234.567 does."""
    marks = set()
    for mark, other in (".,", ",."):
        numbers = (read_number(cell) for cell in cells if mark in cell or cell.count(other) > 1)
        if any(number and number.proven_mark == mark for number in numbers):
            marks.add(mark)
    return marks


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
