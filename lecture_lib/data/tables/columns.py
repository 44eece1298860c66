"""Decide whether a column holds numbers or words, and read it as such."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np
import pandas as pd

from lecture_lib.data.tables.cells import (
    CURRENCIES,
    MISSING,
    Number,
    is_missing_number,
    proven_marks,
    read_number,
    tidy,
)


class Column:
    """A column that is not plain numbers. Each different cell is read once."""

    def __init__(self, name: str, cells: pd.Series, missing: Collection[str]):
        self._name, self._lines = name, cells.index
        self._codes, distinct = pd.factorize(cells.to_numpy(dtype=object))
        self._cells = [tidy(cell) if isinstance(cell, str) else cell for cell in distinct]
        self._cells = ["" if cell in missing else cell for cell in self._cells]
        self._counts = np.bincount(self._codes[self._codes >= 0], minlength=len(distinct))
        # A spread of cells is enough to see that a column of a million names is not numbers.
        spread = self._cells[:: len(self._cells) // 200 + 1]
        self._numbers: dict[int, Number | None] = {}
        if any(map(_read, spread)):
            self._numbers = {
                code: _read(cell)
                for code, cell in enumerate(self._cells)
                if not is_missing_number(str(cell))
            }
        self.marks = proven_marks(self._numbers.values()) if self._is_mostly_numbers() else set()

    def _is_mostly_numbers(self) -> bool:
        return sum(self._counts[c] * (1 if n else -1) for c, n in self._numbers.items()) > 0

    def words(self) -> pd.Series:
        cells = [c if isinstance(c, str) else str(c).removesuffix(".0") for c in self._cells]
        absent = MISSING
        codes = [cell for cell in cells if cell not in MISSING]
        if codes and all(re.fullmatch("[A-Z]{2}", cell) for cell in codes):
            absent = MISSING - {"NA"}  # among EU and AS it is North America
        values = np.array([None if cell in absent else cell for cell in cells] + [None])
        return pd.Series(values[self._codes], index=self._lines, dtype="str" if codes else float)

    def read(self, decimal: str | None, file_decimal: str | None, notes: list[str]) -> pd.Series:
        """Numbers if the column has them, else words. `decimal` is the user's own choice."""
        if not self._is_mostly_numbers():
            return self.words()
        units: Counter[str] = Counter()
        for code, number in self._numbers.items():
            if number:
                units[number.unit] += self._counts[code]
        unit = units.most_common(1)[0][0]
        # A price may come with or without its sign, but 5k among plain numbers is not 5.
        signs = {u for u in units if u in CURRENCIES}
        allowed = signs if unit in signs and len(signs - {""}) == 1 else {unit}

        mark = decimal or self._own_mark() or file_decimal
        values = np.full(len(self._cells) + 1, np.nan)  # the last is for code -1, an empty cell
        strays, ambiguous = [], []
        for code, number in self._numbers.items():
            value = number.value(mark or ".") if number and number.unit in allowed else None
            if number is None or value is None:
                strays.append(code)
                continue
            values[code] = value
            if mark is None and number.with_point != number.with_comma:
                ambiguous.append((code, number))

        if strays:
            found = f"Column {self._name!r} is mostly numbers, but {self._locate(strays[0])}."
            many = len(strays) > 2 and self._counts[strays].sum() > 0.1 * self._counts.sum()
            if many or unit.isalpha():  # ticket numbers, or kinds such as 4wd beside fwd
                notes.append(f"{found} It is read as text.")
                return self.words()
            listed = [self._cells[code] for code in strays[:10]]
            raise ValueError(
                f"{found} Mend the cell, or pass missing={listed} to treat it as missing, or "
                f"text={[self._name]} to read the column as text."
            )
        if ambiguous:
            code, number = ambiguous[0]
            raise ValueError(
                f"In column {self._name!r}, {self._locate(code)}, which could be "
                f'{number.with_point:g} or {number.with_comma:g}. Pass decimal="." for the first '
                'or decimal="," for the second.'
            )
        if shown := "".join(allowed):
            notes.append(f"Column {self._name!r} is read as numbers in {shown!r}.")
        return pd.Series(values[self._codes], index=self._lines)

    def _own_mark(self) -> str | None:
        if len(self.marks) < 2:
            return next(iter(self.marks), None)
        marks = Counter(mark for n in self._numbers.values() for mark in proven_marks([n]))
        return marks.most_common(1)[0][0]

    def _locate(self, code: int) -> str:
        return f"line {self._lines[np.argmax(self._codes == code)]} has {self._cells[code]!r}"


def _read(cell: str | float) -> Number | None:
    if isinstance(cell, bool):
        return None
    return read_number(cell) if isinstance(cell, str) else Number(cell, cell)
