"""Ridge regression: least squares with a penalty on the size of the weights."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.maths import arguments
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.least_squares import warn_if_singular
from lecture_lib.maths.solvers.cholesky import by_cholesky, path_by_cholesky
from lecture_lib.maths.solvers.pivoted import ROUNDING, Pivoted

MAX_PATH_VALUES = 100_000_000


def ridge(X: ArrayLike, y: ArrayLike, lam: float, penalize_intercept: bool = True) -> Array:
    """The w that minimises ½‖Xw − y‖² + (λ/2)‖w‖², which is w = (XᵀX + λI)⁻¹Xᵀy.

    With `penalize_intercept=False`, w₀ is left out of the penalty, as in scikit-learn.
    """
    X, y = arguments.examples(X, y)
    lam = arguments.number("lam", lam, least=0)
    return _solve(X, y, np.array([lam]), penalize_intercept)[0]


def ridge_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, penalize_intercept: bool = True
) -> Array:
    """`ridge` for every λ in `lams`, one row of w each, from one factorisation of X.

    On paper, X = U diag(s) Vᵀ gives w = V diag(s / (s² + λ)) Uᵀy: only a diagonal depends on λ.
    """
    X, y = arguments.examples(X, y)
    lams = arguments.vector("lams", lams)
    arguments.number("lams", lams.min(), least=0)
    arguments.count("the length of lams", len(lams), limit=MAX_PATH_VALUES // X.shape[1])
    return _solve(X, y, lams, penalize_intercept)


def _solve(X: Array, y: Array, lams: Array, penalize_intercept: bool) -> Array:
    if penalize_intercept:
        w, redundant = _penalise_all(X, y, lams)
    else:
        w, redundant = _free_intercept(X, y, lams)
    if not lams.all():
        warn_if_singular(X, redundant, stacklevel=4)
    return w


def _penalise_all(
    X: Array, y: Array, lams: Array, offsets: Array | None = None
) -> tuple[Array, list[int]]:
    """The rows of w, and the redundant columns if some λ is 0."""
    # The fast routes cannot tell a centred column that is all rounding from a tiny real one.
    if offsets is None or (np.abs(X[:8]).max(axis=0) > 1e6 * ROUNDING * np.abs(offsets)).all():
        w = by_cholesky(X, y, lams[0]) if len(lams) == 1 else path_by_cholesky(X, y, lams)
        if w is not None:
            return w.reshape(len(lams), -1), []
    factors = Pivoted(X, y, 0.0 if offsets is None else offsets)
    return factors.solve(lams), [] if lams.all() else factors.redundant()


def _free_intercept(X: Array, y: Array, lams: Array) -> tuple[Array, list[int]]:
    """A free w₀ takes the fit through the means, so the other weights see centred data."""
    if not (X[:, 0] == 1).all():
        raise ValueError(
            "penalize_intercept=False needs the first column of X to be all ones: "
            "build X with add_intercept"
        )
    m, n = X.shape
    if len(lams) == 1 and m >= n:  # centring takes longer than the fit, and is seldom needed
        direct = by_cholesky(X, y, lams * (np.arange(n) > 0))
        if direct is not None:
            return direct[None], []
    (centred, means), (targets, mean_y) = _centre(X[:, 1:]), _centre(y)
    w = np.zeros((len(lams), n))
    redundant: list[int] = []
    if m > 1 and n > 1:
        w[:, 1:], redundant = _penalise_all(centred, targets, lams, means)
    w[:, 0] = mean_y - w[:, 1:] @ means
    return w, [column + 1 for column in redundant]


def _centre(rows: Array) -> tuple[Array, Array]:
    """m − 1 rows with the same XᵀX as the m centred ones, and the mean.

    Centred rows sum to zero, which would make a wide X singular. This shift is a Householder
    reflection that drops the spare row.
    """
    m = len(rows)
    centred = rows[1:] - rows[0]  # exactly 0 in a constant column, whatever its value
    mean = np.ones(m - 1) @ centred / m
    centred -= mean / (1 + m**-0.5)
    return centred, rows[0] + mean
