"""The careful route to min ‖Xw − y‖² + λ‖w‖²: a QR factorisation, for any units and any rank."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np

from lecture_lib.maths.arguments import Array
from lecture_lib.maths.solvers.cholesky import SAFE_CONDITION, accurate_product

ROUNDING = 256 * np.finfo(float).eps  # a smaller share of a column is rounding, not data
_BLOCK_ROWS = 1024  # short sums keep rounding small, and a block stays in the processor's cache
_ONE_THREAD = range(24, 256)  # columns: fewer cost little to share, and more are worth sharing
_LARGE = 500_000  # below this many numbers, changing the threads costs more than it saves


def triangle(X: Array, y: Array) -> Array:
    """[R z] with at most n + 1 rows, such that ‖Rw − z‖ = ‖Xw − y‖ for every w."""
    m, n = X.shape
    if m <= n + 1:
        return np.column_stack([X, y])
    rows = max(_BLOCK_ROWS, 16 * (n + 1))
    with _threads_for(X):
        blocks: list[Any] = [
            np.linalg.qr(np.column_stack([X[i : i + rows], y[i : i + rows]]), mode="r")
            for i in range(0, m, rows)
        ]
    if len(blocks) == 1:
        return blocks[0]
    stack = np.vstack(blocks)
    return triangle(stack[:, :-1], stack[:, -1])


def _threads_for(X: Array) -> AbstractContextManager[Any]:
    """One thread for middling blocks, which take up to three times as long when shared."""
    if X.shape[1] not in _ONE_THREAD or X.size < _LARGE:
        return nullcontext()
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")


def _column_sizes(A: Array) -> Array:
    sizes = np.abs(A).max(axis=0)
    return np.where(sizes > 0, sizes, 1.0)


class Pivoted:
    """X = Q diag(d) U, by Gram-Schmidt with the longest remaining column first; z = Qᵀy.

    U has one row per independent column, and entries of at most 1. A column drops out once what
    remains of it is rounding *beside its own length*, so the rank does not depend on the units.
    `offsets` is what has been subtracted from each column, whose rounding it still carries.
    """

    def __init__(self, X: Array, y: Array, offsets: Array | float = 0.0) -> None:
        rest = triangle(X, y)
        sizes = _column_sizes(rest)
        rest = (rest / sizes).T.copy()  # one row per column of X, then y
        columns, units = rest[:-1], sizes[:-1]
        lengths = np.linalg.norm(columns, axis=1)
        self._lengths = lengths * units
        noise = ROUNDING * (lengths + np.sqrt(len(X)) * np.abs(offsets) / units)
        self.independent: list[int] = []
        rows = []
        for _ in range(min(X.shape)):
            lengths = np.sqrt(np.einsum("ij,ij->i", columns, columns))
            spent = lengths <= noise
            lengths[spent] = 0
            pivot = int((lengths * units).argmax())
            if spent[pivot]:
                break
            q = columns[pivot] / lengths[pivot]
            row = rest @ q
            row[:-1][spent] = 0
            rest -= row[:, None] * q
            columns[pivot] = 0
            noise = np.maximum(noise, np.abs(row[:-1]) * (noise[pivot] / lengths[pivot]))
            self.independent.append(pivot)
            rows.append(row)
        R = np.reshape(rows, (-1, len(sizes))) * sizes
        self._d = R[np.arange(len(R)), self.independent]
        self._U, self._z = R[:, :-1] / self._d[:, None], R[:, -1]

    def redundant(self) -> list[int]:
        """Every column that is a combination of other columns."""
        if len(self.independent) == len(self._lengths):
            return []
        dropped = np.setdiff1d(np.arange(len(self._lengths)), self.independent)
        recipes = np.linalg.solve(self._U[:, self.independent], self._U[:, dropped])
        shares = np.abs(recipes) * self._lengths[self.independent, None]
        used = (shares > 1e-8 * self._lengths[dropped]).any(axis=1)
        return sorted([*dropped.tolist(), *np.compress(used, self.independent).tolist()])

    @np.errstate(all="ignore")
    def solve(self, lams: Array) -> Array:
        """One row of w per λ. At λ = 0 it is the shortest of the best fits."""
        d, U, z = self._d, self._U, self._z
        w = np.zeros((len(lams), U.shape[1]))
        if not len(d):
            return w
        pending = np.ones(len(lams), dtype=bool)
        if len(d) == U.shape[1] and not lams.all():
            pending = lams > 0
            w[np.ix_(lams == 0, np.array(self.independent))] = np.linalg.solve(
                U[:, self.independent], z / d
            )
        # One SVD serves every λ for which the small singular values are resolved or do not matter.
        easy = pending & (d[0] < SAFE_CONDITION * np.hypot(d.min(), np.sqrt(lams)))
        if easy.sum() > 4:
            order = np.argsort(-self._lengths)
            V, s, Wt = np.linalg.svd((d[:, None] * U[:, order]).T, full_matrices=False)
            w[np.ix_(easy, order)] = (Wt @ z) / (s + lams[easy, None] / s) @ V.T
            pending &= ~easy
        indices = np.flatnonzero(pending)
        batch = max(1, 2**20 // len(d) ** 2)
        for first in range(0, len(indices), batch):
            chosen = indices[first : first + batch]
            w[chosen] = self._solve_each(lams[chosen])
        if not np.isfinite(w).all():
            raise ValueError("the weights overflow: y is too large beside X, so scale them first")
        return w

    @np.errstate(all="ignore")
    def refine(self, X: Array, y: Array, w: Array) -> Array:
        """Correct a unique solution at λ = 0 for the gradient that rounding has left in it."""
        if len(self._d) < len(w):
            return w
        U = self._U[:, self.independent]
        slope = accurate_product(y - X @ w, X, self._lengths)[self.independent]
        correction = np.zeros_like(w)
        correction[self.independent] = np.linalg.solve(
            U, np.linalg.solve(U.T, slope) / self._d / self._d
        )
        return w + correction if np.isfinite(correction).all() else w

    def _solve_each(self, lams: Array) -> Array:
        """w = Uᵀa with (UUᵀ + λ/d²) a = z/d, which scaling makes as well conditioned as UUᵀ."""
        roots = np.sqrt(lams)[:, None]
        scale = np.hypot(self._d, roots)
        kept = self._d / scale
        systems = kept[:, :, None] * (self._U @ self._U.T) * kept[:, None, :]
        diagonal = np.arange(len(self._d))
        systems[:, diagonal, diagonal] += (roots / scale) ** 2
        return kept * np.linalg.solve(systems, (self._z / scale)[:, :, None])[:, :, 0] @ self._U
