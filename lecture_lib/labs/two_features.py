"""Two synthetic features whose correlation is exactly what a slider says."""

from functools import cache

import numpy as np
from numpy.typing import NDArray


def correlated_features(count: int, correlation: float) -> NDArray:
    """`count` rows of two features, each with mean 0 and standard deviation 1."""
    return _uncorrelated(count) @ np.array([[1, correlation], [0, np.sqrt(1 - correlation**2)]])


@cache
def _uncorrelated(count: int) -> NDArray:
    points = np.random.default_rng(1).uniform(size=(count, 2))
    return np.linalg.qr(points - points.mean(axis=0))[0] * np.sqrt(count)
