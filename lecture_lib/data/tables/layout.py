"""Find the table in a file's first rows: under titles and comments, with or without names."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise, zip_longest
from statistics import median_low
from typing import NamedTuple

from lecture_lib.data.tables.cells import is_missing_number, is_number

SAMPLE_ROWS = 60  # rows with numbers that the layout is judged from
_YEAR = re.compile(r"(19|20)\d\d")
_UNIT = re.compile(r"[(\[].*[)\]]")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def extent(self) -> int:
        """The number of cells up to the last one that holds something."""
        return max((i + 1 for i, cell in enumerate(self.cells) if cell), default=0)

    @property
    def is_comment(self) -> bool:
        # "#1", "#N/A" and "#ff0000" are values, and a lone "#" can name a column.
        first = self.cells[0] if self.cells else ""
        return first.startswith(("# ", "##", "```")) or (first[:1] == "#" and self.filled == 1)

    @property
    def has_number(self) -> bool:
        return any(is_number(cell, with_letters=True) for cell in self.cells)


class Layout(NamedTuple):
    header: Row | None
    body: list[Row]  # the first rows of data
    numeric: set[int]  # the columns that hold mostly numbers there
    notes: list[str]

    @property
    def prose(self) -> set[int]:
        """The columns with a word in the first rows. One that is empty there may hold numbers."""
        columns = zip_longest(*(row.cells for row in self.body), fillvalue="")
        return {
            position
            for position, cells in enumerate(columns)
            if position not in self.numeric
            and not all(is_missing_number(c) or is_number(c, with_letters=True) for c in cells)
        }


def find_layout(rows: list[Row], header: int | bool | None, missing: Collection[str]) -> Layout:
    """Find the names and the first row of data. `header` is as in `read_table`."""
    rows = [row for row in rows if any(row.cells)]
    content = [row for row in rows if not row.is_comment]
    if not content:
        raise ValueError("The file holds no table: it is empty, or has only comments.")
    if missing:
        content = [Row(n, ["?" if c in missing else c for c in cells]) for n, cells in content]
    lower_half = content[len(content) // 2 :]
    numeric = _numeric_columns([row for row in lower_half if row.has_number])

    if header is None:
        line, start = _guess_header(content, numeric, median_low(r.filled for r in lower_half))
        line = line or _commented_header(rows, start)
    else:
        line = content[0].line if header is True else int(header)
        start = line + 1
    names = next((row for row in rows if row.line == line), None)
    if line and names is None:
        raise ValueError(f"header={header}, but there are no column names on line {line}.")
    body = [row for row in content if row.line >= start]
    if not body:
        raise ValueError(f"There are column names on line {line}, but no rows of data below.")

    notes = [] if names else ["No line holds names, so the columns are numbered (see header=)."]
    above = [row.line for row in rows if row.line < start and row.line != line]
    if above:
        notes.append(f"Skipped {name_lines(above)} above the data: titles, comments or units.")
    return Layout(names, body, numeric, notes)


def name_lines(lines: Sequence[int]) -> str:
    if len(lines) > 5:
        return f"{len(lines):,} lines, from {lines[0]} to {lines[-1]},"
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"


def _numeric_columns(rows: list[Row]) -> set[int]:
    columns = zip_longest(*(row.cells for row in rows[-10:]), fillvalue="")
    return {
        position
        for position, cells in enumerate(columns)
        if sum(1 if is_number(cell) else 0 if is_missing_number(cell) else -1 for cell in cells) > 0
    }


def _guess_header(rows: list[Row], numeric: set[int], usual_filled: int) -> tuple[int, int]:
    """The line of the names (0 if there is none) and the first line that may hold data."""
    if not numeric:
        line = next(row.line for row in rows if row.filled >= usual_filled)
        return line, line + 1

    # Leave out details of the export, such as "Rows:" followed by a number.
    rows = [r for r in rows if not (r.cells[0].endswith((":", "：")) and r.filled < 3)] or rows
    block: list[Row] = []  # the last unbroken run of rows that could be names
    for row, below in zip(rows, [*rows[1:], rows[-1]], strict=True):
        named = bool(block) and block[-1].filled >= row.filled
        if _is_names(row, below, numeric, named):
            block = [*block, row] if block and block[-1].line == row.line - 1 else [row]
        elif row.filled > usual_filled / 2 and row.has_number:
            break
    if all(_is_title(row, rows) for row in block):
        rest = [row for row in rows if not block or row.line > block[-1].line]
        data = (row for row in rest if row.has_number or row.filled >= usual_filled)
        return 0, next(data, rows[0]).line

    candidates = [row for row in block if not all(map(_UNIT.fullmatch, filter(None, row.cells)))]
    first, *others = sorted(candidates or block, key=lambda row: -row.filled)
    if others and others[0].filled == first.filled:
        upper, lower = first.line, others[0].line
        raise ValueError(
            f"Lines {upper} and {lower} both look like column names. Pass header={lower}, or "
            f"header={upper}, skip=[{lower}] if line {lower} holds units."
        )
    return first.line, block[-1].line + 1


def _is_title(row: Row, rows: list[Row]) -> bool:
    """One cell above a wider table. Unpadded and with no gap, it may be the name over 1,5."""
    gap_below = all(other.line != row.line + 1 for other in rows)
    return row.extent == 1 < rows[-1].extent and (len(row.cells) > 1 or gap_below)


def _is_names(row: Row, below: Row, numeric: set[int], named: bool) -> bool:
    """Whether the row has words, years or 0, 1, 2… where the table has numbers.

    If the table is `named` already, a row that mixes words and numbers is data with a slip in it.
    """
    cells = [cell for i, cell in enumerate(row.cells) if i in numeric and cell]
    numbers = [cell for cell in cells if is_number(cell)]
    words = [cell for cell in cells if not is_number(cell) and not is_missing_number(cell)]
    if named and words and numbers:
        return False
    if len(words) > len(numbers):
        return True
    years = _years(row)
    if len(set(years)) == len(years) >= max(2, len(numbers)) and not _years(below):
        # 1950,1999 could be a floor area and a rent. Names of years rise or fall in even steps.
        steps = {abs(int(a) - int(b)) for a, b in pairwise(years)}
        if (steps <= {1, 5, 10} and not named) or len(years) > 3:
            return True
        words = [] if named else years
    counts_up = len(numbers) > 1 and numbers == [str(i) for i in range(len(numbers))]
    if counts_up and not named and (words or not row.cells[0]):
        return True
    if words or (counts_up and not named and len(numbers) == len(row.cells) > 2):
        raise ValueError(
            f"Line {row.line} could be column names or data: it has {(words or numbers)[0]!r} "
            f"and {numbers[-1]!r}. Pass header={row.line} for names, or header=False for data."
        )
    return False


def _years(row: Row) -> list[str]:
    return list(filter(_YEAR.fullmatch, row.cells))


def _commented_header(rows: list[Row], start: int) -> int:
    """The line of names written as a comment, "# x,y", as numpy.savetxt writes them; or 0."""
    by_line = {row.line: row for row in rows}
    above = by_line.get(start - 1)
    if above and above.is_comment and above.filled == by_line[start].extent > 1:
        return above.line
    return 0
