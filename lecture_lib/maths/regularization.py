"""Ridge regression: least squares with a penalty on the size of the weights."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.maths import arguments
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.factorisation import ROUNDING, Pivoted, by_cholesky, by_eigenvalues
from lecture_lib.maths.least_squares import warn_if_singular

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

    With X = U diag(s) Vᵀ, w = V diag(s / (s² + λ)) Uᵀy: only the diagonal depends on λ.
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
        w = by_cholesky(X, y, lams[0]) if len(lams) == 1 else by_eigenvalues(X, y, lams)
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
    features, means, mean_y = X[:, 1:], (X[:, 0] @ X)[1:] / m, y.mean()
    w, redundant = np.zeros((len(lams), n)), []
    if m > 1 and n > 1:
        # Centred rows sum to zero, so one is spare. This shift (a Householder reflection) gives
        # m − 1 rows with the same XᵀX and Xᵀy, and a wide X stays well conditioned.
        share = 1 / (1 + np.sqrt(m))
        centred = features[1:] - (means + share * (features[0] - means))
        targets = y[1:] - (mean_y + share * (y[0] - mean_y))
        w[:, 1:], redundant = _penalise_all(centred, targets, lams, means)
    w[:, 0] = mean_y - w[:, 1:] @ means
    return w, [column + 1 for column in redundant]
