"""What λ does to the fit, to both errors and to the weights."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.live.controls import Resample, slider
from lecture_lib.live.lab import Lab
from lecture_lib.live.style import number
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.features import polynomial_features
from lecture_lib.maths.model_size import rms_of_each
from lecture_lib.maths.regularization import ridge_path

from .. import sine_curve
from ..shapes import with_gaps
from ..sine_curve import BIG_POINTS, GRID, NOISE, SEED, SMALL_TEST_POINTS, N, describe_error
from .lambda_axis import LambdaAxis, label_weights, weight_height

MOST = 12
AXIS = LambdaAxis(-35, 5)
WEIGHT_PATH = {"color": style.MUTED, "linewidth": 0.9}
ON_GRID = polynomial_features(GRID, MOST)
ON_TEST = polynomial_features(sine_curve.test_set()[0], MOST)


class Path(NamedTuple):
    """For each λ, the weights and the errors."""

    weights: Array
    train: Array
    test: Array


@lru_cache(maxsize=32)
def path(degree: int, seed: int) -> Path:
    x, t = data.noisy_sine(N, NOISE, seed)
    X = polynomial_features(x, degree)
    weights = ridge_path(X, t, AXIS.lams)
    test = rms_of_each(weights, ON_TEST[:, : degree + 1], sine_curve.test_set()[1])
    return Path(weights, rms_of_each(weights, X, t), test)


def lambda_lab() -> Lab:
    """The fit, training and test RMS against ln λ, and the path of each weight."""
    return Lab(
        _backdrop,
        _draw_points,
        _draw_paths,
        lambda panels, ln_lambda: sine_curve.mark_setting(panels[1], ln_lambda),
        _draw_fit,
        controls={
            "ln_lambda": AXIS.slider(-31.0),
            "degree": slider("degree M", 9, 1, MOST),
            "sample": Resample(value=SEED),
        },
        presets={
            "Too weak": {"ln_lambda": -35.0},
            "About right": {"ln_lambda": -7.0},
            "Too strong": {"ln_lambda": 1.0},
            "Nothing to tame": {"degree": 1, "ln_lambda": -7.0},
        },
    )


def _backdrop(fig: Figure) -> Any:
    fit, errors, weights = fig.subplots(1, 3, width_ratios=[1.4, 1.15, 1.1])
    fit.plot(*sine_curve.test_set(), **SMALL_TEST_POINTS)
    sine_curve.draw_sine(fit, "The fit")
    AXIS.label(errors, "Error against λ")
    errors.set(ylim=(-0.03, 1.2), ylabel="RMS error")
    AXIS.label(weights, "The weights against λ")
    label_weights(weights, 1e7)
    key = {
        "training set": style.TRAIN_LINE | {"marker": "o"},
        "test set": style.TEST_LINE | {"marker": "s", "markersize": 4},
        **sine_curve.TRUE_CURVE,
        "the fit at this λ": style.MODEL_LINE,
        "one weight": WEIGHT_PATH,
    }
    style.legend(fig, key)
    return fit, errors, weights


def _draw_points(panels: Any, sample: int) -> None:
    panels[0].plot(*data.noisy_sine(N, NOISE, sample), **BIG_POINTS)


def _draw_paths(panels: Any, degree: int, sample: int) -> None:
    _, errors, weights = panels
    run = path(degree, sample)
    errors.plot(AXIS.logs, run.train, **style.TRAIN_LINE)
    errors.plot(AXIS.logs, run.test, **style.TEST_LINE)
    weights.plot(*with_gaps(AXIS.logs, weight_height(run.weights.T)), **WEIGHT_PATH)


def _draw_fit(panels: Any, ln_lambda: float, degree: int, sample: int) -> str:
    fit, errors, weights = panels
    run, now = path(degree, sample), AXIS.index(ln_lambda)
    w = run.weights[now]
    curve = ON_GRID[:, : degree + 1] @ w
    fit.plot(GRID, curve, **style.MODEL_LINE)
    dots = style.MODEL_PATH | {"markersize": 5, "linewidth": 1.2}
    weights.plot(np.full(len(w), AXIS.logs[now]), np.sort(weight_height(w)), **dots)
    return (
        f"{_verdict(run.test, now)} Training RMS {describe_error(run.train[now])}, test RMS "
        f"{describe_error(run.test[now])}, and ‖w‖ = {number(np.sqrt(w @ w), 2)}."
        f"{sine_curve.note_if_outside(fit, curve)}"
        f"{sine_curve.note_if_outside(errors, run.test, 'The test RMS')}"
    )


def _verdict(test: Array, now: int) -> str:
    best = int(test.argmin())
    if test[now] > 1.1 * test[best]:
        if now < best:
            return f"Too weak: the fit follows the noise, and {AXIS.name(best)} predicts better."
        return "Too strong: the penalty flattens the fit, and a smaller λ predicts better."
    if test[0] <= 1.1 * test[best]:
        return "Nothing to tame: this fit hardly overfits, so no λ helps it much."
    return f"About right: the test error is near its lowest, which is at {AXIS.name(best)}."
