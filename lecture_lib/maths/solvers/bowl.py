"""The cost J as a quadratic bowl, prepared once so that each step of descent is cheap."""

import math

import numpy as np

from lecture_lib.maths.arguments import Array

_SMALL = 200  # up to this many columns, XᵀX and all its eigenvalues are cheap
_STEPS_PER_COLUMN = 0.05  # forming XᵀX costs about this many passes of descent over X


def largest_curvature(X: Array, gram: Array | None = None) -> float:
    """λ_max(XᵀX/m). Pass XᵀX as `gram` if it is at hand."""
    m = len(X)
    flat = X.ravel(order="K")
    total = np.vdot(flat, flat) if gram is None else gram.trace()
    if not 1e-300 < total < 1e300:
        if not flat.any():
            return 0.0
        raise ValueError("X is too large or too small to square (limit 1e±150): scale it first")
    if X.shape[1] > m:
        X, gram = X.T, None  # XXᵀ is smaller and has the same largest eigenvalue
    n = X.shape[1]
    if n <= _SMALL:
        return float(np.linalg.eigvalsh(X.T @ X if gram is None else gram)[-1]) / m

    from scipy.sparse.linalg import LinearOperator, eigsh

    def product(v: Array) -> Array:
        return (X.T @ (X @ v) if gram is None else gram @ v) / total

    start = np.random.default_rng(0).standard_normal(n)
    operator = LinearOperator((n, n), matvec=product, dtype=float)
    return float(eigsh(operator, k=1, v0=start, tol=1e-10)[0][0] * total) / m


class Bowl:
    """J for one training set: its gradient, its limit on α and its values along a path."""

    def __init__(self, X: Array, y: Array, steps: int) -> None:
        m, n = X.shape
        self._X, self._y = X, y
        worth_forming = n <= m and (n <= _SMALL or n * _STEPS_PER_COLUMN <= steps)
        gram = X.T @ X if worth_forming else None
        curvature = largest_curvature(X, gram)
        self.limit = 2 / curvature if curvature else math.inf
        self._hessian = None if gram is None else gram / m
        self._pull = X.T @ y / m

    def gradient(self, theta: Array) -> Array:
        """∇J = Xᵀ(Xθ − y)/m = (XᵀX/m)θ − Xᵀy/m. The second form never revisits the m rows."""
        if self._hessian is None:
            return self._X.T @ (self._X @ theta - self._y) / len(self._y)
        return self._hessian.dot(theta) - self._pull

    def costs_along(self, path: Array, slopes: Array, diverged: bool) -> tuple[Array, Array]:
        """The path, cut short of any overflow, and J at each of its points.

        On a quadratic, a step changes J by exactly the step times the mean of its two gradients.
        Adding those changes outwards from the lowest point keeps J's small values accurate, where
        evaluating each one afresh would make them rise and fall with rounding.
        """
        changes = np.einsum("ij,ij->i", path[1:] - path[:-1], slopes[1:] + slopes[:-1]) / 2
        lowest = len(changes)
        if diverged and not (changes <= 0).all():
            lowest = int(np.argmin(changes <= 0))
        errors = self._X @ path[lowest] - self._y
        costs = np.full(len(path), errors @ errors / (2 * len(errors)))
        costs[:lowest] += np.cumsum(np.maximum(-changes[:lowest], 0)[::-1])[::-1]
        costs[lowest + 1 :] += np.cumsum(changes[lowest:])
        kept = np.count_nonzero(np.isfinite(costs))
        if not math.isfinite(costs[0]):
            raise ValueError("y or start is too large to square (limit 1e150): scale it first")
        return path[:kept], np.maximum(costs[:kept], 0)
