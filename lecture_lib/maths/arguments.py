"""Turn what a caller passes into floats, or raise a ValueError that names the argument and cause.

The arrays that come back may share memory with the caller's: never write to them.
"""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def floats(name: str, value: ArrayLike) -> Array:
    """An array of floats of any shape, which may still be empty or hold NaN."""
    if type(value) is np.ndarray and value.dtype == np.float64:
        return value
    if value is None:
        raise ValueError(f"{name} is None, but must hold numbers")
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked (missing) values: drop or fill them first")
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal lengths") from None
    kind = array.dtype.kind
    if kind in "US" or (kind == "O" and any(isinstance(item, str) for item in array.flat)):
        raise ValueError(f"{name} holds text, but must hold numbers")
    if kind not in "biufO":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype} values")
    try:
        return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} holds a missing value or is not numeric ({error})") from None


def all_finite(array: Array) -> bool:
    flat = array.ravel(order="K")
    # One pass with no temporary array settles the usual case.
    return math.isfinite(np.vdot(flat, flat)) or bool(np.isfinite(flat).all())


def require_finite(name: str, array: Array) -> None:
    """Refuse NaN and inf, saying where the first one is."""
    if all_finite(array):
        return
    index = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0]
    cause = "NaN (a missing value)" if np.isnan(np.atleast_1d(array)[*index]) else "inf"
    raise ValueError(f"{name} must be finite, but holds {cause} at index {index.tolist()}")


def finite(name: str, value: ArrayLike) -> Array:
    """An array of finite floats of any shape."""
    array = floats(name, value)
    require_finite(name, array)
    return array


def vector(name: str, value: ArrayLike, *, check_finite: bool = True) -> Array:
    """Shape (m,) with m ≥ 1, from a flat sequence, one column, one row or one number."""
    array = floats(name, value)
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has no rows")
    if array.ndim != 1:
        if array.ndim > 2 or array.size != max(array.shape, default=1):
            raise ValueError(f"{name} must be flat or one column, but has shape {array.shape}")
        array = array.reshape(-1)
    if check_finite:
        require_finite(name, array)
    return array


def matrix(name: str, value: ArrayLike, *, check_finite: bool = True) -> Array:
    """Shape (m, n) with m, n ≥ 1. A flat sequence is one column."""
    array = floats(name, value)
    if array.ndim > 2:
        raise ValueError(f"{name} must have rows and columns only, but has shape {array.shape}")
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has no {'columns' if len(array) else 'rows'}")
    if check_finite:
        require_finite(name, array)
    return array


def same_length(name: str, array: NDArray[Any], other_name: str, other: NDArray[Any]) -> None:
    """Require one row of `other` per row of `array`."""
    if len(array) != len(other):
        raise ValueError(
            f"{name} and {other_name} have unequal lengths: {len(array)} and {len(other)} rows"
        )


def examples(X: ArrayLike, y: ArrayLike, *, check_finite: bool = True) -> tuple[Array, Array]:
    """A design matrix and its targets, one per row."""
    X, y = matrix("X", X, check_finite=check_finite), vector("y", y, check_finite=check_finite)
    same_length("X", X, "y", y)
    return X, y


def parameters(name: str, value: ArrayLike, X: Array) -> Array:
    """A vector with one entry per column of X."""
    theta = vector(name, value)
    if len(theta) != X.shape[1]:
        raise ValueError(
            f"{name} has length {len(theta)}, but needs one entry for each of the {X.shape[1]} "
            "column(s) of X (does X have its column of ones?)"
        )
    return theta


def number(name: str, value: Any, *, above: float = -math.inf, least: float = -math.inf) -> float:
    """One finite float that is > `above` and ≥ `least`."""
    if not isinstance(value, float):
        array = floats(name, value)
        if array.size != 1:
            raise ValueError(f"{name} must be one number, but has shape {array.shape}")
        value = array.item()
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, but is {value}")
    if value <= above:
        raise ValueError(f"{name} must be greater than {above:g}, but is {value:g}")
    if value < least:
        raise ValueError(f"{name} must be at least {least:g}, but is {value:g}")
    return float(value)


def count(name: str, value: Any, *, limit: int, least: int = 0) -> int:
    """A whole number from `least` to `limit`. 3.0 counts as 3."""
    if type(value) is not int:
        if isinstance(value, bool) or not isinstance(value, Real) or not float(value).is_integer():
            raise ValueError(f"{name} must be a whole number, but is {value!r}")
        value = math.floor(value)
    if value < least:
        raise ValueError(f"{name} must be at least {least}, but is {value}")
    if value > limit:
        raise ValueError(f"{name} is {value:,}, which is past the limit of {limit:,}")
    return int(value)
