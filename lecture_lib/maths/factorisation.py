"""Solve min ‖Xw − y‖² + λ‖w‖² accurately, whatever the units and the rank of X.

Forming XᵀX is the fastest route, but it squares the condition number. So `by_cholesky` and
`by_eigenvalues` measure that number and return None when it is large. `Pivoted` factorises X
itself, and always works.
"""

import numpy as np

from lecture_lib.maths.arguments import Array

ROUNDING = 64 * np.finfo(float).eps  # a smaller share of a column is rounding, not data
_SAFE_CONDITION = 1e7
_BLOCK_VALUES = 2**15  # a block of rows of this size stays in the processor's cache


def _gram(X: Array) -> Array | None:
    """The smaller of XᵀX and XXᵀ, unless squaring overflows or underflows."""
    gram = X.T @ X if len(X) >= X.shape[1] else X @ X.T
    squares = gram.diagonal()
    return gram if squares.min() > 1e-200 and squares.max() < 1e200 else None


@np.errstate(all="ignore")
def by_cholesky(X: Array, y: Array, lam: float) -> Array | None:
    """w for one λ. A second solve, for the first one's error, restores the digits it lost."""
    gram = _gram(X)
    if gram is None:
        return None
    gram.flat[:: len(gram) + 1] += lam
    try:
        root = _invert_lower(np.linalg.cholesky(gram))
    except np.linalg.LinAlgError:
        return None
    # The trace of the inverse, with the columns scaled to length 1, gauges the condition number.
    if not (root * root).sum(axis=0) @ gram.diagonal() < _SAFE_CONDITION:
        return None
    if len(X) >= X.shape[1]:
        w = root @ (y @ X) @ root
        w += root @ ((y - X @ w) @ X - lam * w) @ root
    else:
        dual = root @ y @ root
        w = dual @ X
        w += root @ (y - X @ w - lam * dual) @ root @ X
    return w if np.isfinite(w).all() else None


def _invert_lower(L: Array) -> Array:
    """The inverse of a lower triangle, by halves: numpy's `inv` would not use the zeros."""
    half = len(L) // 2
    if half < 24:
        return np.linalg.inv(L.T).T  # an upper triangle needs no row swaps
    inverse = np.zeros_like(L)
    top = inverse[:half, :half] = _invert_lower(L[:half, :half])
    bottom = inverse[half:, half:] = _invert_lower(L[half:, half:])
    inverse[half:, :half] = -bottom @ L[half:, :half] @ top
    return inverse


@np.errstate(all="ignore")
def by_eigenvalues(X: Array, y: Array, lams: Array) -> Array | None:
    """One row of w per λ. With XᵀX = V diag(e) Vᵀ, w = V diag(1 / (e + λ)) VᵀXᵀy."""
    gram = _gram(X)
    if gram is None:
        return None
    e, V = np.linalg.eigh(gram)
    if not e[-1] < _SAFE_CONDITION * (e[0] + lams.min()):
        return None
    if len(X) >= X.shape[1]:
        w = (y @ X @ V) / (e + lams[:, None]) @ V.T
    else:
        w = (y @ V) / (e + lams[:, None]) @ V.T @ X
    return w if np.isfinite(w).all() else None


def triangle(X: Array, y: Array) -> Array:
    """[R z] with at most n + 1 rows, such that ‖Rw − z‖ = ‖Xw − y‖ for every w."""
    m, n = X.shape
    if m <= n + 1:
        return np.column_stack([X, y])
    rows = max(_BLOCK_VALUES // (n + 1), 16 * (n + 1))
    blocks = [
        np.linalg.qr(np.column_stack([X[i : i + rows], y[i : i + rows]]), mode="r")
        for i in range(0, m, rows)
    ]
    if len(blocks) == 1:
        return blocks[0]
    stack = np.vstack(blocks)
    return triangle(stack[:, :-1], stack[:, -1])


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
            w[np.ix_(~pending, self.independent)] = np.linalg.solve(U[:, self.independent], z / d)
        # One SVD serves every λ for which the small singular values are resolved or do not matter.
        easy = pending & (d[0] < _SAFE_CONDITION * np.hypot(d.min(), np.sqrt(lams)))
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

    def _solve_each(self, lams: Array) -> Array:
        """w = Uᵀa with (UUᵀ + λ/d²) a = z/d, which scaling makes as well conditioned as UUᵀ."""
        roots = np.sqrt(lams)[:, None]
        scale = np.hypot(self._d, roots)
        kept = self._d / scale
        systems = kept[:, :, None] * (self._U @ self._U.T) * kept[:, None, :]
        diagonal = np.arange(len(self._d))
        systems[:, diagonal, diagonal] += (roots / scale) ** 2
        return kept * np.linalg.solve(systems, (self._z / scale)[:, :, None])[:, :, 0] @ self._U
