"""Turn a table into examples for a model, and say what was left out and why."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib.data.tables.redundancy import redundant_columns

MAX_CATEGORIES = 20
MAX_FEATURES = 600
_ROW_NUMBER = re.compile(r"id|.*[_ ]id|index|row|n[or]\.?|#|column 1|[编序学]号", re.I)
_CODES_FOR_MISSING = (-9.99, -99.99, -999, -999.9, -9999)


@dataclass(frozen=True)
class Feature:
    """A column of numbers; or, with a category, 1 where a text column has it and 0 elsewhere."""

    column: str
    category: str | None = None

    @property
    def name(self) -> str:
        return self.column if self.category is None else f"{self.column} = {self.category}"


@dataclass(frozen=True, repr=False)
class Examples:
    """The usable rows of a table, as numbers in the file's own units."""

    inputs: np.ndarray  # (m, n), without a column of ones
    y: np.ndarray
    target: str
    features: list[Feature]
    categories: dict[str, list[str]]  # of each text column; the first has no feature of its own
    rows: pd.Index  # which rows of the table these are
    notes: list[str]

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @property
    def columns(self) -> list[str]:
        """The columns of the table that the features come from."""
        return list(dict.fromkeys(feature.column for feature in self.features))

    def take(self, rows: np.ndarray) -> "Examples":
        """The examples at these positions, such as those for training."""
        inputs = np.take(self.inputs.T, rows, axis=1).T  # each feature stays in one piece
        return replace(self, inputs=inputs, y=self.y[rows], rows=self.rows[rows], notes=[])

    def encode(self, new: pd.DataFrame | Mapping[str, Any]) -> np.ndarray:
        """The inputs for new rows: a table, or one row as {column: value}."""
        table = new if isinstance(new, pd.DataFrame) else pd.DataFrame([dict(new)])
        if absent := [name for name in self.columns if name not in table]:
            raise ValueError(f"The new rows need the columns {absent}.")
        for name in self.columns:
            column, known = table[name], self.categories.get(name)
            if known is None and not _is_numeric(column):
                raise ValueError(f"Column {name!r} must hold numbers, not {column.iloc[0]!r}.")
            bad = ~column.astype(str).isin(known) if known else ~_has_value(column)
            if bad.any():
                raise ValueError(
                    f"Column {name!r} has {column[bad].tolist()[0]!r}, but the model needs "
                    + (f"one of {known}." if known else "a finite number.")
                )
        return _encode(table, self.features)

    def __repr__(self) -> str:
        m, n = self.inputs.shape
        return "\n".join([f"{m:,} examples with {n} features, for {self.target!r}.", *self.notes])


def make_examples(
    table: pd.DataFrame, target: str, features: Iterable[str] | None = None
) -> Examples:
    """Predict the column `target` from the columns `features` (by default, all the others).

    Text is one-hot encoded. Rows with a gap are left out. A column that cannot help is set aside.
    """
    chosen = _chosen_columns(table, target, features)
    notes: list[str] = []
    usable = _set_aside(table[chosen][_has_value(table[target])], notes)
    complete, gaps = np.ones(len(table), dtype=bool), {}
    for name in [target, *usable]:
        present = _has_value(table[name])
        gaps[name] = (complete & ~present).sum()
        complete &= present
    if not complete.all():
        causes = ", ".join(f"{count:,} for {name!r}" for name, count in gaps.items() if count)
        left_out = f"Left out {(~complete).sum():,} of {len(table):,} rows"
        notes.insert(0, f"{left_out} that have no usable value: {causes}.")
    else:
        notes.insert(0, "No row was left out.")

    rows = table.loc[complete, [*usable, target]]
    if rows[target].nunique() < 2:
        raise ValueError(" ".join([f"The target {target!r} has nothing to predict.", *notes]))
    usable = _set_aside(rows[usable], notes)  # with fewer rows, a column may now be constant
    notes += _suspected_codes(rows[[*usable, target]])
    categories = {
        n: sorted(rows[n].astype(str).unique()) for n in usable if not _is_numeric(rows[n])
    }
    notes += [
        f"One-hot encoded {name!r}: {len(kinds)} categories, each compared with {kinds[0]!r}."
        for name, kinds in categories.items()
    ]
    notes += _suspected_spellings(categories)
    kept = [Feature(name) for name in usable if name not in categories]
    kept += [Feature(name, kind) for name, kinds in categories.items() for kind in kinds[1:]]
    if not kept:
        raise ValueError(" ".join(["No column is left to predict from.", *notes]))
    if len(kept) > MAX_FEATURES or len(kept) * len(rows) > 100_000_000:
        raise ValueError(
            f"These columns make {len(kept):,} features for {len(rows):,} rows. The limit is "
            f"{MAX_FEATURES} features and 100,000,000 numbers. Choose fewer with features=[...]."
        )
    inputs, kept = _without_redundant(_encode(rows, kept), kept, notes)
    y = rows[target].to_numpy(dtype=float, copy=True)
    return Examples(inputs, y, target, kept, categories, rows.index, notes)


def _chosen_columns(table: pd.DataFrame, target: str, features: Iterable[str] | None) -> list[str]:
    if features is None:
        features = [name for name in table.columns if name != target]
    chosen = [features] if isinstance(features, str) else list(dict.fromkeys(features))
    for name in [target, *chosen]:
        if name not in table:
            raise ValueError(f"There is no column {name!r}. The columns are {list(table)}.")
    if target in chosen:
        raise ValueError(f"{target!r} is the target, so it cannot be one of the features too.")
    if not _is_numeric(table[target]):
        numeric = [name for name in table if _is_numeric(table[name])]
        raise ValueError(
            f"The target {target!r} is text, and regression predicts a number. "
            f"The columns of numbers are {numeric}."
        )
    return chosen


def _is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "iufb"


def _has_value(column: pd.Series) -> np.ndarray:
    if _is_numeric(column):
        return np.isfinite(column.to_numpy(dtype=float, na_value=np.nan))
    return column.notna().to_numpy()


def _set_aside(table: pd.DataFrame, notes: list[str]) -> list[str]:
    """The columns that can help. The reason against each of the others goes into the notes."""
    reasons = {name: _reason_against(str(name), table[name]) for name in table}
    notes += [f"Set aside {name!r}: {reason}." for name, reason in reasons.items() if reason]
    return [name for name, reason in reasons.items() if not reason]


def _reason_against(name: str, column: pd.Series) -> str:
    values = column[_has_value(column)]
    if len(values) <= len(column) / 2:
        return f"it has no value in {len(column) - len(values):,} of {len(column):,} rows"
    if (values == values.iloc[0]).all():
        return "it is the same in every row, so it tells the rows apart no better than x₀ = 1"
    if _is_numeric(values):
        counts_rows = _ROW_NUMBER.fullmatch(name) and values.dtype.kind in "iu" and values.is_unique
        return "it only numbers the rows" if counts_rows else ""
    kinds = values.nunique()
    if kinds > MAX_CATEGORIES or kinds > len(values) / 2:
        return (
            f"it is text with {kinds:,} different values in {len(values):,} rows, like a name or "
            f"a date. One-hot encoding takes at most {MAX_CATEGORIES}, with two rows for each"
        )
    return ""


def _suspected_codes(table: pd.DataFrame) -> list[str]:
    lowest = {name: table[name].min() for name in table if _is_numeric(table[name])}
    return [
        f"Column {name!r} holds {value:g}, which often stands for a missing value. If it does "
        f"here, read the file with missing=[{value:g}]."
        for name, value in lowest.items()
        if value in _CODES_FOR_MISSING
    ]


def _suspected_spellings(categories: dict[str, list[str]]) -> list[str]:
    def plain(kind: str) -> str:
        return unicodedata.normalize("NFKC", kind).casefold().rstrip(".")

    return [
        f"Column {name!r} has both {a!r} and {b!r}. If they are one category, mend the spelling."
        for name, kinds in categories.items()
        for a, b in pairwise(sorted(kinds, key=plain))
        if plain(a) == plain(b)
    ]


def _encode(table: pd.DataFrame, features: list[Feature]) -> np.ndarray:
    inputs = np.empty((len(table), len(features)), order="F")
    for position, feature in enumerate(features):
        column = table[feature.column]
        is_number = feature.category is None
        inputs[:, position] = column if is_number else column.astype(str) == feature.category
    return inputs


def _without_redundant(
    inputs: np.ndarray, features: list[Feature], notes: list[str]
) -> tuple[np.ndarray, list[Feature]]:
    m, n = inputs.shape
    if m <= n:
        notes.append(
            f"There are {n} features but only {m} rows, so XᵀX is singular and many θ fit exactly. "
            "The penalty λ will choose among them. More rows or fewer features would be better."
        )
        return inputs, features
    redundant = redundant_columns(inputs)
    for column, sources in redundant.items():
        names = ", ".join(repr(features[source].name) for source in sources)
        notes.append(
            f"Set aside {features[column].name!r}: it can be computed from {names}, "
            "so it would make XᵀX singular."
        )
    kept = [column for column in range(n) if column not in redundant]
    return (inputs[:, kept] if redundant else inputs), [features[column] for column in kept]
