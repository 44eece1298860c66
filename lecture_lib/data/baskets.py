"""Synthetic shopping baskets, with known rules planted in them."""

import numpy as np
from numpy.typing import NDArray

BASKETS = 2000
# The chance of buying each item for its own sake.
_CHANCES = {
    "milk": 0.8,
    "pasta": 0.25,
    "sauce": 0.1,
    "tea": 0.3,
    "lemons": 0.15,
    "cake": 0.04,
    "candles": 0.02,
    "bread": 0.45,
}
# For each rule X → Y, the chance of buying Y in a basket that has X.
PLANTED = {("pasta", "sauce"): 0.88, ("tea", "lemons"): 0.55, ("cake", "candles"): 0.9}


def shopping_baskets(seed: int = 0) -> dict[str, NDArray[np.bool_]]:
    """For each item, which baskets hold it. Apart from the planted rules, all are independent."""
    rng = np.random.default_rng(seed)
    has = {item: rng.random(BASKETS) < chance for item, chance in _CHANCES.items()}
    for (x, y), chance in PLANTED.items():
        has[y] = np.where(has[x], rng.random(BASKETS) < chance, has[y])
    return has
