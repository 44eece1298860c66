"""Polynomial curve fitting, and the error that reports it."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.maths import arguments
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.features import checked_degree, polynomial_features
from lecture_lib.maths.least_squares import SingularWarning, normal_equation
from lecture_lib.maths.solvers.cholesky import by_cholesky
from lecture_lib.maths.solvers.newton_basis import newton_basis, penalised_fit, to_powers
from lecture_lib.maths.solvers.pivoted import triangle


@dataclass(frozen=True, repr=False, eq=False)
class Polynomial:
    """y(x, w) = Σ wⱼ xʲ. Call it to predict: it is held in a basis that keeps more digits."""

    _coefficients: Array
    _nodes: Array
    _scales: Array
    _weights: Array | None = None

    @property
    def degree(self) -> int:
        """M, the highest power."""
        return len(self._nodes)

    @property
    def weights(self) -> Array:
        """w₀ … w_M, for x in its own units."""
        if self._weights is not None:
            return self._weights.copy()
        k = len(self._coefficients)
        weights = np.zeros(self.degree + 1)
        with np.errstate(all="ignore"):
            weights[:k] = (
                to_powers(self._nodes[: k - 1], self._scales[: k - 1]) @ self._coefficients
            )
        if not np.isfinite(weights).all():
            raise ValueError("the weights overflow in the units of x: scale x, or lower the degree")
        return weights

    def __call__(self, x: ArrayLike) -> Array:
        """The predictions, in the shape of x."""
        x = arguments.finite("x", x)
        *lower, highest = self._coefficients.tolist()
        y = np.full(x.shape, highest)
        for k in reversed(range(len(lower))):  # Horner's rule
            y *= x - self._nodes[k]
            y /= self._scales[k]
            y += lower[k]
        return y[()]

    def __repr__(self) -> str:
        return f"Polynomial(degree={self.degree})"


def fit_polynomial(x: ArrayLike, t: ArrayLike, degree: int, lam: float = 0) -> Polynomial:
    """The polynomial that minimises ½ Σ (y(xₙ, w) − tₙ)² + (λ/2)‖w‖², with w₀ in the penalty.

    On paper this is `ridge(polynomial_features(x, degree), t, lam)`. With λ = 0 and too few
    distinct x, many fit equally well: the result has the lowest degree, and a warning says so.
    """
    x, t = arguments.vector("x", x), arguments.vector("t", t)
    arguments.same_length("x", x, "t", t)
    degree, lam = checked_degree(degree, len(x)), arguments.number("lam", lam, least=0)
    if lam > 0:
        return _fit_with_penalty(x, t, degree, lam)
    basis, nodes, scales = newton_basis(x, degree)
    distinct = basis.shape[1]
    if distinct <= degree:
        warnings.warn(
            f"degree {degree} needs {degree + 1} distinct x, but there are {distinct}, so the "
            f"powers above {distinct - 1} are redundant and get the weight 0. Lower the degree, "
            "add data, or regularize.",
            SingularWarning,
            stacklevel=2,
        )
    return Polynomial(normal_equation(basis, t), nodes, scales)


def _fit_with_penalty(x: Array, t: Array, degree: int, lam: float) -> Polynomial:
    if np.abs(x).max() < 1e100 ** (1 / max(degree, 1)):
        powers = polynomial_features(x, degree)
        w = by_cholesky(powers, t, lam)
        if w is None and np.einsum("ij,ij", powers, powers) < 1e14 * lam:
            # λ caps the condition number at 10⁷: the penalty is then just M + 1 more rows to fit.
            rows = np.vstack([triangle(powers, t), math.sqrt(lam) * np.eye(degree + 1, degree + 2)])
            R = np.asarray(np.linalg.qr(rows, mode="r"))[: degree + 1]
            w = np.linalg.solve(R[:, :-1], R[:, -1])
        if w is not None:  # raw powers are Newton's basis with nodes 0 and scales 1
            return Polynomial(w, np.zeros(degree), np.ones(degree), w)
    basis, nodes, scales = newton_basis(x, degree)
    coefficients, w = penalised_fit(basis, nodes, scales, t, lam)
    return Polynomial(coefficients, nodes, scales, w)


def _in_any_units(formula: Callable[[Array, Array], float]) -> Callable[..., float]:
    """Hand an error measure two flat float arrays, rescaled if their squares would not fit."""

    @wraps(formula)
    @np.errstate(all="ignore")
    def checked(predicted: ArrayLike, t: ArrayLike) -> float:
        predicted = arguments.vector("predicted", predicted, check_finite=False)
        t = arguments.vector("t", t, check_finite=False)
        arguments.same_length("predicted", predicted, "t", t)
        error = formula(predicted, t)
        if 1e-140 < error < math.inf:
            return error
        errors = arguments.finite("predicted", predicted) - arguments.finite("t", t)
        unit = float(np.abs(errors).max()) or 1.0
        return unit * formula(errors / unit, np.zeros(len(t)))

    return checked


@_in_any_units
def rms_error(predicted: Array, t: Array) -> float:
    """E_RMS = √(2E/N) = √(mean of (y(xₙ, w) − tₙ)²), in the units of t, with no penalty."""
    errors = predicted - t
    return math.sqrt(errors @ errors / len(t))
