"""Shapes that several labs draw. Each is one line with gaps, so it costs one artist."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib.live import style

BIG_STAR = style.OPTIMUM_POINT | {"markersize": 20}  # still shows when the model's dot lands on it
OPTIMUM_KEY = style.TRUTH_LINE | {"marker": "*", "markersize": 10}

_TURN = np.linspace(0, 2 * np.pi, 73)
_UNIT_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def with_gaps(xs: ArrayLike, ys: ArrayLike) -> tuple[NDArray, NDArray]:
    """Many curves, one per row, as the x and y of a single line."""
    x, y = np.broadcast_arrays(xs, ys)
    gap = np.full((len(x), 1), np.nan)
    return np.hstack([x, gap]).ravel(), np.hstack([y, gap]).ravel()


def residuals(x: NDArray, actual: NDArray, predicted: NDArray) -> tuple[NDArray, NDArray]:
    """A vertical stroke from each point to its prediction."""
    return with_gaps(x[:, None], np.column_stack([actual, predicted]))


def contours(hessian: ArrayLike, centre: ArrayLike, heights: ArrayLike) -> tuple[NDArray, NDArray]:
    """The ellipses on which ½ (θ − centre)ᵀ hessian (θ − centre) has the given heights."""
    curvatures, directions = np.linalg.eigh(np.asarray(hessian))
    # A flat direction gives ellipses so long that they look like parallel lines, as they should.
    curvatures = np.maximum(curvatures, 1e-10 * curvatures[-1])
    ellipse = (_UNIT_CIRCLE / np.sqrt(curvatures)) @ directions.T
    points = np.sqrt(2 * np.asarray(heights))[:, None, None] * ellipse + np.asarray(centre)
    return with_gaps(points[..., 0], points[..., 1])
