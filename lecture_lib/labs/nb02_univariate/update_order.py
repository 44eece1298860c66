"""The simultaneous update beside the sequential one."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.live import style
from lecture_lib.live.lab import Lab, figure
from lecture_lib.maths.regression import add_intercept, descent_step

from ..shapes import contours


def update_order_figure() -> Lab:
    """One step of each kind on x = y = [1, 2, 3], with α = 0.1, from θ = 0."""
    y = np.array([1.0, 2.0, 3.0])
    X, alpha = add_intercept(y), 0.1
    together = descent_step(X, y, [0, 0], alpha)
    halfway = np.array([together[0], 0])
    in_turn = np.array([together[0], descent_step(X, y, halfway, alpha)[1]])

    def draw(fig: Figure) -> str:
        axes = fig.subplots()
        heights = np.linspace(0.4, 1.9, 10) ** 2
        axes.plot(*contours(X.T @ X / len(y), (0, 1), heights), **style.CONTOUR_LINE)
        right = style.MODEL_LINE | {"marker": "o"}
        wrong = style.LIMIT_LINE | {"marker": "s", "linewidth": 2.2}
        axes.plot(*np.transpose([(0, 0), halfway, in_turn]), **wrong)
        axes.plot(*np.transpose([(0, 0), together]), **right)
        axes.annotate("start", (0, 0), xytext=(-7, 4), textcoords="offset points", ha="right")
        axes.set(xlim=(-0.2, 0.5), ylim=(-0.05, 0.55), xlabel="θ₀", ylabel="θ₁", aspect="equal")
        key = {"simultaneous": right, "sequential": wrong, "contours of J": style.CONTOUR_LINE}
        style.legend(fig, key, loc="outside right center", ncols=1)
        return (
            "The simultaneous step leaves the start at right angles to the contour, and ends at "
            f"θ₁ = {together[1]:.3f}. The sequential one moves θ₀, feels the slope there, and ends "
            f"at θ₁ = {in_turn[1]:.3f}."
        )

    return figure(draw, size=(6, 3.2))
