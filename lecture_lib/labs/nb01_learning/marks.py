"""Squares and arrows, in any number for the price of one artist."""

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

from lecture_lib.labs.shapes import with_gaps
from lecture_lib.live import style

_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def squares_at(centres: NDArray) -> NDArray:
    """The corners of a square of side 1 round each centre."""
    return centres[:, None] + _SQUARE


def stroke_marker(points: NDArray, size: float) -> style.Style:
    """A key's entry that looks like one stroke. `$…$` would load matplotlib's typesetter."""
    stroke = Path(points - (points.min(axis=0) + points.max(axis=0)) / 2)
    return {"marker": stroke, "markersize": size, "markerfacecolor": "none", "linestyle": "none"}


def arrows(tails: NDArray, tips: NDArray, head: float) -> tuple[NDArray, NDArray]:
    """Arrows as the x and y of one line. Points are complex numbers, so a product turns them."""
    back = head * (tails - tips) / np.abs(tails - tips)
    strokes = np.column_stack(
        [tails, tips, tips + back * np.exp(0.5j), tips, tips + back * np.exp(-0.5j)]
    )
    return with_gaps(strokes.real, strokes.imag)
