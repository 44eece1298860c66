"""Procedures for θ* = argmin E: two kinds of descent for any loss, and a search with no slopes."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_lib.maths.arguments import Array
from lecture_lib.maths.losses import Loss

SHRINK = 0.95
SEARCH_ROUNDS = 12
_SIDE = np.linspace(-1, 1, 9)
_GRID = np.stack(np.meshgrid(_SIDE, _SIDE), axis=-1).reshape(-1, 2)
_GRID = _GRID[np.abs(_GRID).max(axis=1).argsort(kind="stable")]  # ties go to the most central
_INNER = (len(_SIDE) - 2) ** 2
SEARCH_WIDTH = len(_GRID)

# One pass over the examples: from θ, its residuals and α to the next θ.
Pass = Callable[[Array, Array, float], Array]


def batch_pass(X: Array, loss: Loss) -> Pass:
    """One step, against the mean of L′(r) x over all examples."""
    mean_over_rows = X / len(X)
    return lambda theta, r, alpha: theta - alpha * loss.slope(r).dot(mean_over_rows)


def stochastic_pass(X: Array, y: Array, loss: Loss) -> Pass:
    """One step against L′(r) x for each example, in a new random order every time."""
    # On one short row, these are much quicker than numpy's @ and +=.
    from scipy.linalg.blas import daxpy, ddot

    examples = list(zip(np.ascontiguousarray(X), y.tolist(), strict=True))
    shuffle, slope, n = np.random.default_rng(0).shuffle, loss.one_slope, X.shape[1]

    def one_pass(theta: Array, r: Array, alpha: float) -> Array:
        theta = theta.copy()
        shuffle(examples)
        for x, label in examples:
            daxpy(x, theta, n, -alpha * slope(ddot(x, theta) - label))  # θ −= α L′(r) x
        return theta

    return one_pass


def descend(
    X: Array, y: Array, loss: Loss, one_pass: Pass, theta: Array, alpha: float, shrink: bool
) -> Iterator[tuple[Array, float]]:
    """θ and E after each pass, for ever. With `shrink`, α falls whenever E has not."""
    r, before, ones = X @ theta - y, np.inf, np.ones(len(y))
    while True:
        theta = one_pass(theta, r, alpha)
        r = X.dot(theta) - y
        total = float(loss.value(r).dot(ones))
        yield theta, total
        if shrink and total >= before:
            alpha *= SHRINK
        before = total


def grid_search(totals: Callable[[Array], Array], centre: Array, reach: float) -> Array:
    """The best of many pairs θ, given only `totals`: E for each of `SEARCH_WIDTH` rows of θ.

    Each round lays a grid over the best few of the last one, turned to follow their valley.
    """
    axes = reach * np.eye(2)
    for _ in range(SEARCH_ROUNDS):
        thetas = centre + _GRID @ axes
        order = totals(thetas).argsort(kind="stable")
        centre, best_few = thetas[order[0]], _GRID[order[:9]] - _GRID[order[0]]
        spread = best_few.T @ best_few / 9 + 0.005 * np.eye(2)
        if order[0] >= _INNER:  # the best may lie beyond this grid, so reach further that way
            spread += np.outer(_GRID[order[0]], _GRID[order[0]]) / 2
        axes = 2 * np.linalg.cholesky(spread).T @ axes
    return centre
