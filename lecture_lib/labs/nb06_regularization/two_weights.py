"""Ridge with two weights: where a contour of the error touches a circle of the penalty."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.live import style
from lecture_lib.live.lab import Lab
from lecture_lib.maths.least_squares import normal_equation
from lecture_lib.maths.regression import add_intercept
from lecture_lib.maths.regularization import ridge_path

from ..shapes import OPTIMUM_KEY, contours
from ..sine_curve import BIG_POINTS
from .lambda_axis import LambdaAxis

AXIS = LambdaAxis(-5, 5, step=0.25)
ENDS = np.array([0, 1])

# Synthetic points around a line, placed so that the path of the weights bends.
x = np.linspace(0, 1, 10)
t = -0.3 + 1.7 * x + 0.2 * np.random.default_rng(0).standard_normal(len(x))
X = add_intercept(x)
BEST = normal_equation(X, t)
PATH = ridge_path(X, t, AXIS.lams)
ERRORS = np.sum((PATH @ X.T - t) ** 2, axis=1) / 2
LOWEST = np.sum((X @ BEST - t) ** 2) / 2


def two_weights_lab() -> Lab:
    """A straight line, and its two weights between the error's pull and the penalty's."""
    return Lab(
        _backdrop,
        _draw,
        controls={"ln_lambda": AXIS.slider(-0.5)},
        presets={
            "The error wins": {"ln_lambda": -2.5},
            "A compromise": {"ln_lambda": -0.5},
            "The penalty wins": {"ln_lambda": 3.0},
        },
        size=(9.6, 4),
    )


def _backdrop(fig: Figure) -> Any:
    fit, plane = fig.subplots(1, 2, width_ratios=[1, 1.15])
    fit.plot(x, t, **BIG_POINTS)
    fit.plot(ENDS, BEST[0] + BEST[1] * ENDS, **style.TRUTH_LINE)
    fit.set(xlim=(-0.04, 1.04), ylim=(-0.6, 1.6), xlabel="x", ylabel="t", yticks=[0, 1])
    fit.set_title("The line w₀ + w₁x")
    heights = np.linspace(0.4, 6, 15) ** 2
    plane.plot(*contours(X.T @ X, BEST, heights), color=style.FAINT, linewidth=0.8)
    plane.plot(*np.vstack([BEST, PATH, [0, 0]]).T, **style.GUIDE_LINE | {"linewidth": 1.5})
    plane.plot(*BEST, **style.OPTIMUM_POINT)
    plane.plot(0, 0, "+", color=style.PENALTY, markersize=9)
    plane.set(xlim=(-1.9, 1.9), ylim=(-0.6, 2.4), aspect="equal", xlabel="w₀", ylabel="w₁")
    plane.set(title="Its two weights", xticks=[-1, 0, 1], yticks=[0, 1, 2])
    key = {
        "points": BIG_POINTS,
        "same error E": style.TRAIN_LINE,
        "same penalty": style.PENALTY_LINE,
        "ridge at this λ": style.MODEL_LINE | {"marker": "o"},
        "at other λ": style.GUIDE_LINE | {"linewidth": 1.5},
        "no penalty": OPTIMUM_KEY,
    }
    style.legend(fig, key)
    return fit, plane


def _draw(panels: Any, ln_lambda: float) -> str:
    fit, plane = panels
    now = AXIS.index(ln_lambda)
    w = PATH[now]
    fit.plot(ENDS, w[0] + w[1] * ENDS, **style.MODEL_LINE)
    plane.plot(*contours(X.T @ X, BEST, [ERRORS[now] - LOWEST]), **style.TRAIN_LINE)
    plane.plot(*contours(np.eye(2), (0, 0), [w @ w / 2]), **style.PENALTY_LINE)
    plane.plot(*w, **style.MODEL_POINT)
    place = f"{w[0]:.2f}, {w[1]:.2f}".replace("-", "−")
    size, free = np.linalg.norm(w), np.linalg.norm(BEST)
    price = f"the price is that E rises from {LOWEST:.3f} to {ERRORS[now]:.3f}"
    if ERRORS[now] - LOWEST < 0.001:
        price = "E has hardly risen, so its contour is tiny"
    return (
        f"The contour touches the circle at w = ({place}). The "
        f"penalty has shrunk ‖w‖ from {free:.2f} to {size:.2f}, and {price}."
    )
