"""The claims and numbers of notebook 03."""

from itertools import product

import numpy as np
import pytest

from lecture_lib import add_intercept, check, fit_scaler, gradient, gradient_descent
from lecture_lib.labs import nb03_multivariate as labs
from lecture_lib.labs.nb03_multivariate import curves, scaling
from lecture_lib.labs.nb03_multivariate.cars import (
    BEST,
    LIMIT,
    LOWEST_COST,
    RAW,
    SCALED,
    features,
    mini_batch_descent,
    y,
)


def condition(X):
    return np.linalg.cond(X.T @ X)


def test_the_cars():
    assert features.shape == (392, 2)
    assert (features[:, 1].min(), features[:, 1].max()) == (3, 8)
    assert round(0.01 * features[:, 0].mean()) == 30
    assert round(0.01 * features[:, 1].mean(), 2) == 0.05
    assert round(LOWEST_COST, 1) == 9.2
    assert condition(RAW) > 1e8 and round(condition(SCALED), 1) == 18.5


def test_where_scaled_values_lie():
    assert np.abs(fit_scaler(features, "mean").transform(features)).max() < 1
    assert np.mean(np.abs(SCALED[:, 1:]) < 2) > 0.95


def test_raw_cars_diverge_or_stall_and_look_converged():
    assert gradient_descent(RAW, y, 0.01, 1000).diverged
    for alpha in np.geomspace(1e-8, 10, 91):
        run = gradient_descent(RAW, y, alpha, curves.STEPS)
        assert run.diverged or run.costs[-1] > 89
    run = gradient_descent(RAW, y, 1e-7, 1000)
    assert run.costs[[1, -1]] == pytest.approx(90, abs=1)
    first, stalled = (np.linalg.norm(gradient(RAW, y, run.path[step])) for step in (0, 40))
    assert stalled < first / 1000


@pytest.mark.parametrize(("X", "alpha"), [(RAW, 2e-7), (SCALED, 1.0)])
def test_just_under_the_limit_a_third_of_alpha_gets_ahead(X, alpha):
    near, third = (gradient_descent(X, y, rate, 10) for rate in (alpha, alpha / 3))
    assert 0.9 * near.limit < alpha < near.limit
    assert third.costs[-1] < near.costs[-1]


def test_rates_lab_says_which_runs_fail():
    lab = labs.rates_lab()
    assert lab.caption.count("one rate is past") == 2 and "the bottom" in lab.caption
    assert "Raw: all four rates are past" in lab.preset("Both at 0.1").caption
    assert "Scaled: all four rates are so far below" in lab.preset("Both at 10⁻⁷").caption


@pytest.mark.parametrize(("ratio", "correlation"), list(product([1, 2, 10], [0, 0.5, 0.95])))
def test_the_steps_shown_are_those_that_descent_takes(ratio, correlation):
    X = scaling.features(ratio, correlation)
    assert X[:, 0].std() / X[:, 1].std() == pytest.approx(ratio)
    assert np.corrcoef(X.T)[0, 1] == pytest.approx(correlation, abs=1e-12)
    alpha = 2 / np.trace(X.T @ X / len(X))
    run = gradient_descent(X, X @ scaling.BEST, alpha, 10_000, tol=scaling.TOLERANCE)
    assert run.steps == scaling.steps_to_converge(condition(X))


def test_ten_times_the_scale():
    lab = labs.scaling_lab()
    assert "κ = 100. Descent needs 346" in lab.preset("Unequal scales").caption
    assert "a single step" in lab.preset("Scaled").caption


@pytest.mark.parametrize("method", ["standard", "mean", "range"])
def test_trap_scaling_cannot_remove_correlation(method):
    raw = scaling.features(10, 0.95)
    scaled = fit_scaler(raw, method).transform(raw)
    assert np.corrcoef(scaled.T)[0, 1] == pytest.approx(0.95)
    assert condition(scaled) >= (1 + 0.95) / (1 - 0.95) - 1e-9


def test_correlation_is_all_that_is_left_on_the_cars():
    r = np.corrcoef(features.T)[0, 1]
    assert np.linalg.eigvalsh(SCALED.T @ SCALED / len(y)) == pytest.approx([1 - r, 1, 1 + r])


def test_trap_theta_zig_zags_while_the_cost_falls():
    run = gradient_descent(SCALED, y, 1.02, curves.STEPS)
    moves = np.diff(run.path[:, 1])
    assert (moves[1:] * moves[:-1] < 0).all()
    assert (np.diff(run.costs) < 0).all()


@pytest.mark.parametrize("seed", range(20))
def test_trap_the_cost_rises_only_past_the_limit_and_then_for_good(seed):
    rng = np.random.default_rng(seed)
    X, targets = add_intercept(rng.normal(size=(12, 3)) * [1, 2, 3]), rng.normal(size=12)
    limit = 2 * len(X) / np.linalg.norm(X, 2) ** 2
    for fraction in 0.3, 0.9, 0.999, 1.01, 1.3:
        path = gradient_descent(X, targets, fraction * limit, 1000).path
        costs = np.mean((path @ X.T - targets) ** 2, axis=1)
        rises = np.diff(costs) > 1e-12
        assert rises.any() == (fraction > 1)
        assert rises[rises.argmax() :].all() or not rises.any()


def test_trap_mini_batches_make_the_cost_oscillate():
    rises = np.diff(mini_batch_descent(0.3, curves.STEPS)[1]) > 0
    assert np.sum(rises[1:] != rises[:-1]) > 10


def test_the_formula_for_the_cost_after_k_steps():
    curvatures, directions = np.linalg.eigh(SCALED.T @ SCALED / len(y))
    terms = curvatures * (directions.T @ BEST) ** 2 / 2 * (1 - 1.07 * curvatures) ** (2 * 15)
    assert gradient_descent(SCALED, y, 1.07, 15).costs[-1] == pytest.approx(
        LOWEST_COST + terms.sum()
    )


def test_every_alpha_past_the_limit_turns_upwards_within_the_lab():
    for alpha in np.arange(np.ceil(LIMIT * 100), 116) / 100:
        assert 0 < gradient_descent(SCALED, y, alpha, curves.STEPS).costs.argmin() < curves.STEPS


def test_mystery_curves_are_as_the_quiz_says():
    climbs, crawls, jumps, levels = curves.mystery_curves().values()
    assert climbs[1] < climbs[0] and climbs[-1] > 10 * climbs.min() > 30 * LOWEST_COST
    assert (np.diff(crawls) < 0).all() and crawls[-1] > 10 * LOWEST_COST
    assert np.sum(np.diff(jumps) > 0) > 10
    assert (np.diff(levels) < 0).all() and levels[-1] < 1.01 * LOWEST_COST
    assert levels == pytest.approx(gradient_descent(SCALED, y, 0.97, curves.STEPS).costs)
    assert LIMIT / 2 < 0.97 < LIMIT


def scales_the_ones(train, new, theta):
    train, new = add_intercept(train), add_intercept(new)
    return (new - train.mean(axis=0)) / train.std(axis=0) @ theta


@pytest.mark.parametrize(
    ("answer", "mistakes"),
    [
        (lambda a, b, t: add_intercept(fit_scaler(a).transform(b)) @ t, []),
        (
            lambda a, b, t: add_intercept(fit_scaler(b).transform(b)) @ t,
            ["New data scaled by its own mean"],
        ),
        (scales_the_ones, ["x₀ scaled"]),
        (
            lambda a, b, t: fit_scaler(add_intercept(a)).transform(add_intercept(b)) @ t,
            ["x₀ scaled to 0, or left out"],
        ),
    ],
)
def test_scaling_as_students_write_it(answer, mistakes):
    result = check("scale-and-predict", answer)
    assert (result.passed, result.mistakes) == (not mistakes, mistakes)
