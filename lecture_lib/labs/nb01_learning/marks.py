"""Squares and arrows, in any number for the price of one artist."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import NDArray

from lecture_lib.labs.shapes import with_gaps

_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def fill_squares(ax: Axes, centres: NDArray, **look: Any) -> None:
    """Squares of side 1."""
    outline = Path.make_compound_path_from_polys(centres[:, None] + _SQUARE)
    ax.add_artist(PathPatch(outline, linewidth=0, **look))


def arrows(tails: NDArray, tips: NDArray, head: float) -> tuple[NDArray, NDArray]:
    """Arrows as the x and y of one line. Points are complex numbers, so a product turns them."""
    back = head * (tails - tips) / np.abs(tails - tips)
    strokes = np.column_stack(
        [tails, tips, tips + back * np.exp(0.5j), tips, tips + back * np.exp(-0.5j)]
    )
    return with_gaps(strokes.real, strokes.imag)
