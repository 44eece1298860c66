"""The regression maths beside numpy and scikit-learn: `python -m benchmarks.maths`.

Each function runs at the course's usual size and at 10× and 100× that. `ridge_path` stands
beside scikit-learn's fastest route to 100 values of λ, one multi-target `Ridge`. In the last
table, one column of X is the sum of two others.
"""

import warnings
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error, root_mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler, add_dummy_feature

import lecture_lib as ll
from benchmarks.timing import Call, Case, print_comparison
from lecture_lib.data import noisy_sine
from lecture_lib.maths.arguments import Array

LAMS = np.logspace(-4, 4, 100)
PATH_SHAPES = [(m, n) for n in (3, 20, 200) for m in (10, 1_000, 100_000)] + [(10, 2_000)]
SINGULAR_SHAPES = [(400, 8), (4_000, 8), (40_000, 8), (100_000, 100)]


def problem(m: int, n: int, raw: bool = False) -> tuple[Array, Array]:
    """Synthetic X and y. Raw features lie far from 0, in units up to 10⁶ apart."""
    generator = np.random.default_rng(0)
    features = generator.standard_normal((m, n - 1))
    y = features @ generator.standard_normal(n - 1) + generator.standard_normal(m)
    if raw:
        features = (features + 100) * np.logspace(-3, 3, n - 1)
    return ll.add_intercept(features), y


def plain_descent(X: Array, y: Array, alpha: float, steps: int) -> Sequence[tuple[Array, float]]:
    """The loop that a student writes, which also keeps each θ and J."""
    theta, history = np.zeros(X.shape[1]), []
    for _ in range(steps):
        errors = X @ theta - y
        history.append((theta, float(errors @ errors) / (2 * len(y))))
        theta = theta - alpha * (X.T @ errors) / len(y)
    return history


def linear_cases(m: int, n: int) -> Iterator[Case]:
    X, y = problem(m, n)
    raw, _ = problem(m, n, raw=True)
    features, theta = X[:, 1:].copy(), np.ones(n)
    rivals: list[tuple[partial[object], str, Call]] = [
        (partial(ll.add_intercept, features), "`add_dummy_feature`",
         lambda: add_dummy_feature(features)),
        (partial(ll.cost, X, y, theta), "`mean_squared_error`",
         lambda: mean_squared_error(y, X @ theta) / 2),
        (partial(ll.gradient, X, y, theta), "the bare numpy formula",
         lambda: X.T @ (X @ theta - y) / m),
        (partial(ll.gradient_descent, X, y, 0.01, 300), "a numpy loop, 300 steps",
         lambda: plain_descent(X, y, 0.01, 300)),
        (partial(ll.max_learning_rate, X), "`np.linalg.norm(X, 2)`",
         lambda: 2 * m / np.linalg.norm(X, 2) ** 2),
        (partial(ll.normal_equation, X, y), "`np.linalg.lstsq`", lambda: np.linalg.lstsq(X, y)),
        (partial(ll.normal_equation, X, y), "`LinearRegression`",
         lambda: LinearRegression(fit_intercept=False).fit(X, y)),
        (partial(ll.normal_equation, raw, y), "`LinearRegression`, raw features",
         lambda: LinearRegression(fit_intercept=False).fit(raw, y)),
        (partial(ll.fit_scaler, features), "`StandardScaler`",
         lambda: StandardScaler().fit(features)),
        (partial(ll.ridge, X, y, 1.0), "`Ridge`", lambda: Ridge(fit_intercept=False).fit(X, y)),
        (partial(ll.ridge, X, y, 1.0, False), "`Ridge`, free intercept",
         lambda: Ridge().fit(features, y)),
    ]  # fmt: skip
    for ours, rival, theirs in rivals:
        yield f"`{ours.func.__name__}`", f"{m:,} × {n}", ours, rival, theirs


def polynomial_cases(n: int, degree: int = 9) -> Iterator[Case]:
    x, t = noisy_sine(n)
    column = x[:, None]
    rivals: list[tuple[partial[object], str, Call]] = [
        (partial(ll.polynomial_features, x, degree), "`PolynomialFeatures`",
         lambda: PolynomialFeatures(degree).fit_transform(column)),
        (partial(ll.fit_polynomial, x, t, degree), "`np.polynomial.Polynomial.fit`",
         lambda: np.polynomial.Polynomial.fit(x, t, degree)),
        (partial(ll.fit_polynomial, x, t, degree, 1e-8), "a `Ridge` pipeline, λ = 10⁻⁸",
         lambda: make_pipeline(PolynomialFeatures(degree), Ridge(1e-8, fit_intercept=False))
         .fit(column, t)),
        (partial(ll.rms_error, x, t), "`root_mean_squared_error`",
         lambda: root_mean_squared_error(t, x)),
    ]  # fmt: skip
    for ours, rival, theirs in rivals:
        yield f"`{ours.func.__name__}`", f"{n:,} points", ours, rival, theirs


def path_beside_ridge(X: Array, y: Array) -> tuple[Call, str, Call]:
    targets = np.tile(y[:, None], len(LAMS))
    return (
        lambda: ll.ridge_path(X, y, LAMS),
        "multi-target `Ridge`",
        lambda: Ridge(LAMS, fit_intercept=False).fit(X, targets),
    )


def path_case(m: int, n: int, raw: bool) -> Case:
    job = f"`ridge_path`, {n:,} columns" + (", raw" if raw else "")
    return job, f"{m:,} rows", *path_beside_ridge(*problem(m, n, raw))


def singular_cases(m: int, n: int) -> Iterator[Case]:
    X, y = problem(m, n)
    X[:, -1] = X[:, 1] + X[:, 2]
    size = f"{m:,} × {n}"
    ours = partial(ll.normal_equation, X, y)
    yield "`normal_equation`", size, ours, "`np.linalg.lstsq`", lambda: np.linalg.lstsq(X, y)
    yield "`ridge_path`", size, *path_beside_ridge(X, y)


def main() -> None:
    warnings.filterwarnings("ignore", "(?i).*ill-conditioned")  # scikit-learn's, on raw features
    print_comparison(case for m in (400, 4_000, 40_000) for case in linear_cases(m, 8))
    print_comparison(case for n in (30, 300, 3_000) for case in polynomial_cases(n))
    print_comparison(path_case(m, n, raw) for raw in (False, True) for m, n in PATH_SHAPES)
    warnings.filterwarnings("ignore", "(?i).*singular")
    print_comparison(case for m, n in SINGULAR_SHAPES for case in singular_cases(m, n))


if __name__ == "__main__":
    main()
