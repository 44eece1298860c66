"""The real data sets that ship with the course."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_FOLDER = Path(__file__).parent / "csv"
NAMES = tuple(sorted(file.stem for file in _FOLDER.glob("*.csv")))


def path(name: str) -> Path:
    """Where the CSV file of a shipped data set is."""
    if name not in NAMES:
        raise ValueError(f"name must be one of {', '.join(NAMES)}, but is {name!r}")
    return _FOLDER / f"{name}.csv"


def load(name: str) -> dict[str, NDArray[Any]]:
    """A shipped data set, as a fresh array of floats or of text for each column name."""
    table = np.genfromtxt(path(name), delimiter=",", names=True, dtype=None, encoding="utf-8")
    return {
        column: table[column].astype(str if table[column].dtype.kind == "U" else float)
        for column in table.dtype.names or ()
    }
