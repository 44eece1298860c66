"""The normal equation XᵀXθ = Xᵀy."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.maths import arguments
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.solvers.cholesky import by_cholesky
from lecture_lib.maths.solvers.pivoted import Pivoted


class SingularWarning(UserWarning):
    """The data do not settle the weights: many fit equally well."""


def normal_equation(X: ArrayLike, y: ArrayLike) -> Array:
    """The θ that minimises J: θ = (XᵀX)⁻¹Xᵀy, computed from a factorisation.

    If XᵀX is singular, the result is the shortest of the best θ, and a SingularWarning says why.
    """
    X, y = arguments.examples(X, y, check_finite=False)
    theta = by_cholesky(X, y, lam=0.0)  # fast, but it declines unless X is well conditioned
    if theta is not None:
        warn_if_singular(X, [])
        return theta
    factors = Pivoted(*arguments.examples(X, y))
    warn_if_singular(X, factors.redundant())
    return factors.refine(X, y, factors.solve(np.zeros(1))[0])


def warn_if_singular(X: Array, redundant: list[int], stacklevel: int = 3) -> None:
    """Tell the caller of a public function why XᵀX is singular, if it is."""
    m, n = X.shape
    if m < n:
        cause = f"X has more columns ({n}) than rows ({m}), so some columns are redundant"
    elif len(redundant) == 1:
        cause = f"column {redundant[0]} of X (counting from 0) is redundant"
    elif redundant:
        cause = (
            f"columns {', '.join(map(str, redundant[:-1]))} and {redundant[-1]} of X (counting "
            "from 0) are redundant, as each is a combination of other columns"
        )
    else:
        return
    warnings.warn(
        f"XᵀX is singular: {cause}. Many weights fit equally well; these have the minimum norm. "
        "Drop a redundant column, or regularize.",
        SingularWarning,
        stacklevel=stacklevel,
    )
