"""The fast route to min ‖Xw − y‖² + λ‖w‖², through the Cholesky factor of XᵀX + λI.

Forming XᵀX squares the condition number. So these functions measure that number, and return None
when it is large: `pivoted.Pivoted` then factorises X itself. A wide X uses the smaller XXᵀ, since
(XᵀX + λI)⁻¹Xᵀ = Xᵀ(XXᵀ + λI)⁻¹.
"""

import numpy as np

from lecture_lib.maths.arguments import Array, all_finite

SAFE_CONDITION = 1e7
_MILD_CONDITION = 1e5


@np.errstate(all="ignore")
def by_cholesky(X: Array, y: Array, lam: float | Array) -> Array | None:
    """w for one λ. A second solve, for the first one's error, restores the digits it lost.

    A tall X may have a λ for each column. With NaN or inf in X or y, the result is None.
    """
    tall = len(X) >= X.shape[1]
    gram = X.T @ X if tall else X @ X.T
    root, condition = _inverse_root(gram, lam)
    if not condition < SAFE_CONDITION:
        return None
    if tall:
        w = root.dot(y @ X).dot(root)  # on small arrays, `dot` takes half the time of @
        errors = y - X @ w
        if condition < _MILD_CONDITION:
            pull = errors @ X
        else:
            pull = accurate_product(errors, X, np.sqrt(gram.diagonal()))
        w += root.dot(pull - lam * w).dot(root)
    else:
        dual = root @ y @ root
        w = dual @ X
        w += root @ (y - X @ w - lam * dual) @ root @ X
    return w if all_finite(w) else None


@np.errstate(all="ignore")
def path_by_cholesky(X: Array, y: Array, lams: Array) -> Array | None:
    """One row of w per λ, from one pass over X.

    With (XᵀX + μI)⁻¹ = RᵀR and RRᵀ = V diag(k) Vᵀ, every other λ only changes a diagonal:
    (XᵀX + λI)⁻¹ = RᵀV diag(1 / (1 + (λ − μ)k)) VᵀR. Unlike the eigenvalues of XᵀX, this does not
    mind columns in very different units. It loses digits as (λ − μ)k grows, and then μ moves up.
    """
    tall = len(X) >= X.shape[1]
    gram, target = (X.T @ X, y @ X) if tall else (X @ X.T, y)
    solutions = np.empty((len(lams), len(gram)))
    pending = np.ones(len(lams), dtype=bool)
    while pending.any():
        mu = lams[pending].min()
        root, condition = _inverse_root(gram, mu)
        if not condition < SAFE_CONDITION:
            return None
        k, V = np.linalg.eigh(root @ root.T)
        near = pending & ((lams - mu) * k[-1] < _MILD_CONDITION)
        axes = V.T @ root
        solutions[near] = axes @ target / (1 + (lams[near, None] - mu) * k) @ axes
        pending &= ~near
    w = solutions if tall else solutions @ X
    return w if all_finite(w) else None


def _inverse_root(gram: Array, lam: float | Array) -> tuple[Array, float]:
    """R with RᵀR = (gram + λI)⁻¹, and a gauge of the condition number that ignores units."""
    squares = gram.diagonal() + lam
    if not all(1e-200 < square < 1e200 for square in squares.tolist()):
        return gram, np.inf
    shifted = gram.copy()
    shifted.ravel()[:: len(gram) + 1] = squares
    try:
        root = _invert_lower(np.linalg.cholesky(shifted))
    except np.linalg.LinAlgError:
        return gram, np.inf
    return root, float(np.vdot(root * squares, root))  # the trace of the scaled inverse


def _invert_lower(L: np.ndarray) -> np.ndarray:
    """The inverse of a lower triangle, by halves: numpy's `inv` would not use the zeros."""
    half = len(L) // 2
    if half < 24:
        return np.linalg.inv(L.T).T  # an upper triangle needs no row swaps
    inverse = np.zeros_like(L)
    top = inverse[:half, :half] = _invert_lower(L[:half, :half])
    bottom = inverse[half:, half:] = _invert_lower(L[half:, half:])
    inverse[half:, :half] = -bottom @ L[half:, :half] @ top
    return inverse


def accurate_product(v: Array, X: Array, lengths: Array) -> Array:
    """v @ X to about 24 more bits, given the lengths of X's columns.

    Adding and removing a big number keeps only the leading bits, whose products sum exactly.
    """
    big, big_v = 2.0**29 * lengths, 2.0**29 * np.linalg.norm(v)
    leading, leading_v = X + big, v + big_v - big_v
    leading -= big
    exact, small = leading_v @ leading, (v - leading_v) @ leading
    return exact + (small + v @ np.subtract(X, leading, out=leading))
