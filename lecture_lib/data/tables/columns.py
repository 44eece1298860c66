"""Decide whether a column holds numbers or words, and read it as such."""

import math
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
    read_number,
    tidy,
)


class Column:
    """A column that is not plain numbers. Each different cell is read once."""

    def __init__(self, name: str, cells: np.ndarray, lines: np.ndarray, missing: Collection[str]):
        self._name, self._lines = name, lines
        self._codes, distinct = pd.factorize(cells)  # an empty cell has code -1
        self._cells = ["" if cell in missing else cell for cell in map(tidy, distinct)]
        self._counts = np.bincount(self._codes + 1)[1:]

        def read(code: int) -> Number | None:
            cell, text = distinct[code], self._cells[code]
            return Number(cell, cell) if type(cell) in (int, float) else read_number(text)

        # A spread of cells is enough to see that a column of a million names is not numbers.
        codes = range(len(distinct))
        numbers = {}
        if any(map(read, codes[:: len(codes) // 200 + 1])):
            numbers = {c: read(c) for c in codes if not is_missing_number(self._cells[c])}
        mostly = sum(self._counts[code] * (1 if n else -1) for code, n in numbers.items()) > 0
        self._numbers = numbers if mostly else {}
        self.marks = Counter(n.proven_mark for n in self._numbers.values() if n and n.proven_mark)

    def words(self) -> np.ndarray:
        if MISSING.issuperset(self._cells):
            return np.full(len(self._codes), np.nan)
        absent = MISSING
        if all(cell in MISSING or re.fullmatch("[A-Z]{2}", cell) for cell in self._cells):
            absent = MISSING - {"NA"}  # among EU and AS it is North America
        words = [np.nan if cell in absent else cell for cell in [*self._cells, ""]]
        return np.array(words, dtype=object)[self._codes]

    def read(self, decimal: str | None, file_decimal: str | None, notes: list[str]) -> np.ndarray:
        """Numbers if the column has them, else words. `decimal` is the user's own choice."""
        if not self._numbers:
            return self.words()
        units: Counter[str] = Counter()
        for code, number in self._numbers.items():
            if number:
                units[number.unit] += self._counts[code]
        unit = units.most_common(1)[0][0]
        # A price may come with or without its sign, but 5k among plain numbers is not 5.
        signs = {u for u in units if u in CURRENCIES}
        allowed = signs if unit in signs and len(signs - {""}) == 1 else {unit}

        mark = decimal or max(self.marks, key=self.marks.__getitem__, default=file_decimal)
        values = np.full(len(self._cells) + 1, np.nan)
        for code, number in self._numbers.items():
            if number and number.unit in allowed:
                values[code] = number.value(mark)  # None is stored as NaN

        if strays := [code for code in self._numbers if math.isnan(values[code])]:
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
        for code, number in self._numbers.items():
            if mark is None and number and number.with_point != number.with_comma:
                raise ValueError(
                    f"In column {self._name!r}, {self._locate(code)}, which could be "
                    f'{number.with_point:g} or {number.with_comma:g}. Pass decimal="." for the '
                    'first or decimal="," for the second.'
                )
        if shown := "".join(allowed):
            notes.append(f"Column {self._name!r} is read as numbers in {shown!r}.")
        return values[self._codes]

    def _locate(self, code: int) -> str:
        return f"line {self._lines[np.argmax(self._codes == code)]} has {self._cells[code]!r}"
