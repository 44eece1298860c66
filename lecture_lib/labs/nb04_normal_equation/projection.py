"""Least squares is a projection: two examples and one parameter, so that all of it fits a page."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.live import style
from lecture_lib.live.controls import slider
from lecture_lib.live.lab import Lab
from lecture_lib.live.style import number
from lecture_lib.maths.regression import cost

from ..shapes import BIG_STAR, residuals

x, y = np.array([2.0, 1.0]), np.array([1.0, 2.0])
BEST = float(x @ y / (x @ x))
THETAS = np.linspace(0, 1.6, 81)
_ERROR_LINE = style.RESIDUAL_LINE | {"linewidth": 2}


def projection_lab() -> Lab:
    """The same θ as a line through the data, as a point among the predictions, and on J."""
    return Lab(
        _backdrop,
        _draw,
        controls={"theta": slider("slope θ", 1.2, 0.0, 1.6, 0.02)},
        presets={
            "Too small": {"theta": 0.3},
            "Right angle": {"theta": BEST},
            "Too large": {"theta": 1.5},
        },
    )


def _backdrop(fig: Figure) -> Any:
    fit, space, curve = fig.subplots(1, 3)
    fit.plot(x, y, **style.TRAIN_POINTS | {"markersize": 9})
    fit.text(2.12, 0.93, "example 1")
    fit.text(0.88, 1.93, "example 2", ha="right")
    fit.set(xlim=(-0.2, 3.2), ylim=(-0.1, 3.4), xlabel="x", ylabel="y", title="One dot per example")

    space.axline((0, 0), tuple(x), **style.GUIDE_LINE)
    space.text(
        1.0, 0.02, "every possible Xθ", rotation=26.6, rotation_mode="anchor", color=style.MUTED
    )
    space.plot(*y, **style.TRAIN_POINTS | {"markersize": 9})
    space.annotate("y", tuple(y), xytext=(-12, 4), textcoords="offset points")
    space.plot(*BEST * x, **BIG_STAR)
    space.set(xlim=(-0.2, 3.4), ylim=(-0.4, 3.2), aspect="equal", title="One axis per example")
    space.set(xlabel="value for example 1", ylabel="value for example 2")

    curve.plot(THETAS, [cost(x[:, None], y, [theta]) for theta in THETAS], **style.TRAIN_LINE)
    curve.plot(BEST, cost(x[:, None], y, [BEST]), **BIG_STAR)
    curve.set(ylim=(0, 1.4), xlabel="θ", ylabel="cost J", title="J = squared distance / 2m")
    key = {"targets": style.TRAIN_POINTS, "your θ": style.MODEL_POINT, "errors": _ERROR_LINE}
    style.legend(fig, key | {"the optimum": style.OPTIMUM_POINT})
    return fit, space, curve


def _draw(panels: Any, theta: float) -> str:
    fit, space, curve = panels
    predicted = theta * x
    errors = predicted - y
    distance = float(np.linalg.norm(errors))
    best = bool(np.isclose(theta, BEST))
    stroke = [y, predicted]
    if best:
        along, up = 0.25 * x / np.linalg.norm(x), -0.25 * errors / distance
        stroke += [predicted + up, predicted + up + along, predicted + along]
    fit.plot(*residuals(x, y, predicted), **_ERROR_LINE)
    fit.plot([0, 3], [0, 3 * theta], **style.MODEL_LINE)
    space.plot(*np.transpose(stroke), **_ERROR_LINE)
    space.plot(*predicted, **style.MODEL_POINT)
    curve.plot(theta, cost(x[:, None], y, [theta]), **style.MODEL_POINT)

    state = f"Xθ = ({', '.join(map(number, predicted))}) is {number(distance)} away from y."
    if best:
        return f"{state} The error is at a right angle to the dotted line, so no θ comes closer."
    angle = np.degrees(np.arccos(abs(errors @ x) / distance / np.linalg.norm(x)))
    way = "larger" if theta < BEST else "smaller"
    return f"{state} The error meets the dotted line at {angle:.0f}°, so a {way} θ comes closer."
