"""Linear regression: the cost J, its gradient, and batch gradient descent."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.maths import arguments
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.solvers.bowl import Bowl, largest_curvature

MAX_STEPS = 1_000_000
MAX_PATH_VALUES = 50_000_000
BLOW_UP = 1e30  # a diverging run stops once its gradient has grown by this factor

Result = TypeVar("Result")


def _checked(formula: Callable[..., Result]) -> Callable[..., Result]:
    """Hand a formula float arrays X (m, n), y (m,) and theta (n,), and refuse a result of NaN."""

    @wraps(formula)
    @np.errstate(all="ignore")
    def checked(X: ArrayLike, y: ArrayLike, theta: ArrayLike, *args: Any, **kwargs: Any) -> Result:
        X, y = arguments.examples(X, y, check_finite=False)
        theta = arguments.parameters("theta", theta, X)
        if args or kwargs:  # the only further argument that a formula takes is alpha
            args = tuple(arguments.number("alpha", alpha, above=0) for alpha in args)
            kwargs = {name: arguments.number(name, a, above=0) for name, a in kwargs.items()}
        result: Any = formula(X, y, theta, *args, **kwargs)
        # Searching X for NaN takes as long as the formula, and any NaN shows in the result.
        if not arguments.all_finite(np.asarray(result)):
            arguments.examples(X, y)
            raise ValueError(f"{formula.__name__} overflows: X, y, theta or alpha is too large")
        return result

    return checked


def add_intercept(features: ArrayLike) -> Array:
    """The design matrix X: a column of ones (x₀ = 1), then the features."""
    features = arguments.matrix("features", features)
    X = np.empty((len(features), 1 + features.shape[1]))
    X[:, 0] = 1
    row = f"V{features.itemsize * features.shape[1]}"  # whole rows copy twice as fast as numbers
    X[:, 1:].view(row)[:] = np.ascontiguousarray(features).view(row)
    return X


@_checked
def cost(X: Array, y: Array, theta: Array) -> float:
    """J(θ) = (1/2m) Σ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)²"""
    errors = X @ theta - y
    return float(errors @ errors) / (2 * len(y))


@_checked
def gradient(X: Array, y: Array, theta: Array) -> Array:
    """∇J(θ) = (1/m) Xᵀ(Xθ − y)"""
    errors = X @ theta - y
    return X.T @ errors / len(y)


@_checked
def descent_step(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    """θ − α ∇J(θ): every θⱼ moves at once, using the same old θ."""
    errors = X @ theta - y
    return theta - alpha * (X.T @ errors) / len(y)


def max_learning_rate(X: ArrayLike) -> float:
    """2 / λ_max(XᵀX/m). Descent converges for every smaller α, and diverges past it."""
    curvature = largest_curvature(arguments.matrix("X", X))
    return 2 / curvature if curvature else math.inf


@dataclass(frozen=True, repr=False, eq=False)
class Descent:
    """A run of gradient descent. `path` holds each θ and `costs` each J, the start first."""

    path: Array
    costs: Array
    diverged: bool  # α is past the limit, whether or not J has started to rise
    limit: float  # max_learning_rate(X)

    @property
    def theta(self) -> Array:
        """Where the run ended."""
        return self.path[-1]

    @property
    def steps(self) -> int:
        """How many steps it took."""
        return len(self.path) - 1

    def __repr__(self) -> str:
        return (
            f"Descent(theta={self.theta}, cost={self.costs[-1]:.6g}, steps={self.steps}, "
            f"diverged={self.diverged}, limit={self.limit:.6g})"
        )


@np.errstate(all="ignore")
def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float,
    steps: int,
    start: ArrayLike | None = None,
    tol: float | None = None,
) -> Descent:
    """Repeat θ ← θ − α ∇J(θ), from `start` or from 0, up to `steps` times.

    With `tol`, stop once ‖∇J‖ ≤ tol × its first value. A diverging run stops before it overflows.
    """
    J, theta, alpha, steps, tol = _descent_arguments(X, y, alpha, steps, start, tol)
    slope = J.gradient(theta)
    path, slopes = [theta], [slope]
    first = math.hypot(*slope.tolist())
    for _ in range(steps):
        size = math.hypot(*slope.tolist())  # ‖∇J‖
        if (tol is not None and size <= tol * first) or not size <= BLOW_UP * first:
            break
        theta = theta - alpha * slope
        slope = J.gradient(theta)
        path.append(theta)
        slopes.append(slope)
    diverged = alpha > J.limit
    return Descent(*J.costs_along(np.array(path), np.array(slopes), diverged), diverged, J.limit)


def _descent_arguments(
    X: ArrayLike, y: ArrayLike, alpha: float, steps: int, start: ArrayLike | None, tol: float | None
) -> tuple[Bowl, Array, float, int, float | None]:
    X, y = arguments.examples(X, y)
    n = X.shape[1]
    theta = np.zeros(n) if start is None else arguments.parameters("start", start, X)
    alpha = arguments.number("alpha", alpha, above=0)
    steps = arguments.count("steps", steps, limit=min(MAX_STEPS, MAX_PATH_VALUES // n))
    if tol is not None:
        tol = arguments.number("tol", tol, least=0)
        if tol > 1:
            raise ValueError(f"tol must be a fraction of 1, such as 1e-6, but is {tol:g}")
    return Bowl(X, y, steps), theta, alpha, steps, tol
