"""Making features: scaling them, and raising x to powers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.maths import arguments
from lecture_lib.maths.arguments import Array

MAX_DEGREE = 100
MAX_FEATURE_VALUES = 200_000_000
METHODS = ("standard", "range", "mean")


@dataclass(frozen=True, eq=False)
class Scaler:
    """The centre and scale of each training feature. A constant feature has scale 1."""

    centre: Array
    scale: Array

    def transform(self, features: ArrayLike) -> Array:
        """(x − centre) / scale, in the shape given: a table, one new row or the only feature."""
        features = arguments.finite("features", features)
        n = len(self.centre)
        columns = features.shape[-1] if features.ndim == 2 or (features.ndim and n > 1) else 1
        if features.size == 0 or features.ndim > 2 or columns != n:
            raise ValueError(
                f"features has shape {features.shape}, but needs rows of the {n} column(s) that "
                "the scaler was fitted on"
            )
        scaled = features - self.centre
        scaled /= self.scale
        return scaled.reshape(features.shape)


def fit_scaler(features: ArrayLike, method: str = "standard") -> Scaler:
    """Learn how to scale each column from training features, without their column of ones.

    - "standard": (x − mean) / standard deviation
    - "mean": (x − mean) / (max − min), which is mean normalization
    - "range": (x − min) / (max − min), from 0 to 1
    """
    features = arguments.matrix("features", features)
    if method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, but is {method!r}")
    columns = np.array(features.T, order="C")  # numpy reduces along rows much faster
    low, high = columns.min(axis=1), columns.max(axis=1)
    # Values that differ in their last bits only, such as 0.3 and 0.1 + 0.2, are one constant.
    constant = high - low <= 4 * np.spacing(np.abs(high))
    centre, scale = low, np.where(constant, 1.0, high - low)
    if method != "range":
        columns -= low[:, None]
        columns /= scale[:, None]  # now from 0 to 1, so that squares cannot overflow or underflow
        mean = columns.mean(axis=1)
        centre = low + mean * scale
        if method == "standard":
            columns -= mean[:, None]
            scale = scale * np.sqrt(np.einsum("ij,ij->i", columns, columns) / len(features))
    return Scaler(np.where(constant, low, centre), np.where(constant, 1.0, scale))


def checked_degree(degree: int, rows: int) -> int:
    """A degree whose design matrix, with this many rows, is within the limits."""
    return arguments.count("degree", degree, limit=min(MAX_DEGREE, MAX_FEATURE_VALUES // rows))


def _representable(powers: Callable[[Array, int], Array]) -> Callable[..., Array]:
    """Hand `powers` a flat float x, and a degree at which it does not overflow."""

    @wraps(powers)
    def checked(x: ArrayLike, degree: int) -> Array:
        x = arguments.vector("x", x)
        degree = checked_degree(degree, len(x))
        largest = np.abs(x).max()
        if degree > 1 and largest > 1e308 ** (1 / degree):
            raise ValueError(f"x reaches {largest:g}, which overflows at degree {degree}: scale it")
        return powers(x, degree)

    return checked


@_representable
def polynomial_features(x: Array, degree: int) -> Array:
    """The design matrix whose columns are x⁰, x¹, …, x^degree."""
    powers = np.ones((degree + 1, len(x)))
    for j in range(1, degree + 1):
        powers[j] = powers[j - 1] * x
    return powers.T
