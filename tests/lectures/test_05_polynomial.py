"""What notebook 05 claims, in its order."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize

import lecture_lib as ll
from lecture_lib import data
from lecture_lib.labs import nb05_polynomial as labs
from lecture_lib.labs.nb05_polynomial import horsepower, scaling
from lecture_lib.labs.sine_curve import GRID, NOISE, SEED, TEST_SEED
from lecture_lib.maths.model_size import rms_by_degree

x, t = data.noisy_sine(10, NOISE, SEED)
TEST_SET = data.noisy_sine(100, NOISE, TEST_SEED)


def test_the_labs_use_the_sample_that_the_notebook_shows():
    assert (NOISE, SEED, TEST_SEED) == (0.3, 78, 1000)


def test_a_cubic_turns_round_at_most_twice():
    lab = labs.powers_lab()
    assert "straight line" in lab.preset("A line").caption
    assert "round once" in lab.preset("One bend").caption
    assert "round twice" in lab.preset("Two bends").caption


@pytest.mark.parametrize("scaled", [False, True])
def test_the_scaling_lab_shows_real_gradient_descent(scaled):
    powers = ll.polynomial_features(np.r_[horsepower.x, horsepower.GRID], 3)[:, 1:]
    if scaled:
        powers = ll.fit_scaler(powers[:392]).transform(powers)
    X, X_grid = np.split(ll.add_intercept(powers), [392])
    theta = ll.gradient_descent(X, horsepower.t, ll.max_learning_rate(X) / 2, 500).theta
    best = ll.fit_polynomial(horsepower.x, horsepower.t, 3)(horsepower.x)
    run = scaling.Run(3, scaled)
    assert_allclose(run.curve(500), X_grid @ theta, rtol=1e-6)
    assert run.distance(500) == pytest.approx(ll.rms_error(X @ theta, best))


def test_scaling_rescues_low_powers_only():
    assert (horsepower.x.min(), horsepower.x.max(), len(horsepower.x)) == (46, 230, 392)
    assert scaling.Run(2, scaled=False).steps_needed > 1e10
    assert scaling.Run(2, scaled=True).steps_needed == pytest.approx(650, rel=0.02)
    assert scaling.Run(3, scaled=True).steps_needed == pytest.approx(30_000, rel=0.05)
    assert scaling.Run(5, scaled=True).steps_needed > 1e8


def test_trap_the_bracket_closes_before_the_target():
    X = ll.polynomial_features(x, 3)
    right = minimize(lambda w: np.sum((X @ w - t) ** 2), np.zeros(4)).x
    wrong = minimize(lambda w: sum((X[n] @ (w - t[n])) ** 2 for n in range(10)), np.zeros(4)).x
    errors = [np.sum((X @ w - t) ** 2) / 2 for w in (right, wrong)]
    assert_allclose(right, ll.fit_polynomial(x, t, 3).weights, atol=0.01)
    assert errors[1] > 3 * errors[0]
    assert all(f"E = {error:.2f}" in labs.bracket_figure().caption for error in errors)


@pytest.mark.parametrize("seed", range(6))
def test_errors_by_degree_match_separate_fits_and_training_never_rises(seed):
    rng = np.random.default_rng(seed)
    x, t = rng.integers(0, 20, 4 + 5 * seed) / 20, rng.normal(size=4 + 5 * seed)
    errors = rms_by_degree(x, t, *TEST_SET, 12)
    assert errors.shape == (2, min(13, len(set(x))))
    assert (np.diff(errors[0]) < 1e-12).all()
    for degree, found in enumerate(errors.T):
        model = ll.fit_polynomial(x, t, degree)
        expected = [ll.rms_error(model(at), target) for at, target in ((x, t), TEST_SET)]
        assert_allclose(found, expected, atol=1e-10)


def test_the_table_of_under_and_overfitting():
    train, test = rms_by_degree(x, t, *TEST_SET, 9)
    assert train[:3].min() > 0.5 and test[:3].min() > 0.55
    assert train[3:6].max() < 0.3 and test[3:6].max() < test[6:].min()
    lab = labs.degree_lab()
    verdicts = [lab.set(degree=degree).caption.split()[0] for degree in range(10)]
    assert verdicts == ["Underfitting:"] * 3 + ["On"] * 3 + ["Overfitting:"] * 4
    assert train[9] < 1e-12 and round(test[9], 2) == 0.86
    signs = np.sign(ll.fit_polynomial(x, t, 9).weights[1:])
    assert (signs[1:] == -signs[:-1]).all()


def test_the_flagship_names_what_each_preset_shows():
    lab = labs.degree_lab()
    assert lab.preset("Too stiff").caption.startswith("Underfitting")
    assert lab.preset("Overfitting").caption.startswith("Overfitting")
    for name in "About right", "More data", "No noise":
        assert "no degree does much better" in lab.preset(name).caption
    assert "test RMS 0.00" in lab.caption
    assert lab.set(degree=12).caption.startswith("Too few points: 10 different x")


def test_a_dragged_point_moves_degree_nine_far_more_than_the_cubic():
    nudge = 0.2 * np.eye(10)[4]
    moves = [np.abs(ll.fit_polynomial(x, nudge, degree)(GRID)) for degree in (3, 9)]
    assert moves[0].max() < 0.06 and moves[1].max() > 0.7
    assert abs(GRID[moves[1].argmax()] - x[4]) > 0.3


def test_dragged_points_survive_a_new_degree_but_not_a_new_sample():
    lab = labs.degree_lab()
    before = lab.caption
    lab.controls["points"].move(4, 0.45, 2.0)
    assert lab.caption != before
    assert (0.45, 2.0) in lab.set(degree=3).settings["points"]
    assert_allclose(lab.set(sample=5).settings["points"], np.c_[data.noisy_sine(10, 0.3, 5)], 1e-3)


def test_more_data_cures_overfitting_but_not_underfitting():
    _, test = rms_by_degree(*data.noisy_sine(300, NOISE, SEED), *TEST_SET, 9)
    assert test[9] == pytest.approx(NOISE, abs=0.02) and test[1] > 0.5


def test_the_cars():
    hp, mpg = horsepower.x, horsepower.t
    test, rest = np.split(np.random.default_rng(0).permutation(392), [92])
    few, many = (
        rms_by_degree(hp[rest[:n]], mpg[rest[:n]], hp[test], mpg[test], 9)[1] for n in (30, 300)
    )
    assert few.argmin() == 2 and few[7] > 100
    assert many.min() > 4 and many[7] == pytest.approx(many[2], rel=0.03)
    misses = np.abs(ll.fit_polynomial(hp[rest[:30]], mpg[rest[:30]], 7)(hp) - mpg)
    assert misses[(hp > 65) & (hp < 150)].max() < 20 < min(misses[[hp.argmin(), hp.argmax()]])
    lab = labs.cars_lab()
    assert "The test RMS leaves the plot at M = 6" in lab.caption
    assert lab.preset("A line").caption.startswith("Underfitting: M = 1 is too stiff, and M = 2 ")
