"""Gradient descent on the households: what the learning rate does."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.live import style
from lecture_lib.live.controls import slider
from lecture_lib.live.lab import Lab
from lecture_lib.live.style import number
from lecture_lib.maths.regression import Descent, gradient_descent, max_learning_rate

from ..shapes import OPTIMUM_KEY
from . import households as engel
from .households import BEST, HESSIAN, LOWEST_COST, X, y

START = (-0.45, 0.4)
MOST_STEPS = 100
TOLERANCE = 0.001
LIMIT = max_learning_rate(X)


def learning_rate_lab() -> Lab:
    """The fit, the path and the convergence curve, for any learning rate."""
    return Lab(
        backdrop,
        _draw,
        controls=descent_controls(alpha=0.85),
        presets={
            "Too slow": {"alpha": 0.02, "steps": MOST_STEPS},
            "Good": {"alpha": 0.46, "steps": MOST_STEPS},
            "Zig-zag": {"alpha": 0.92, "steps": 40},
            "Diverging": {"alpha": 0.98, "steps": 9},
        },
        play="steps",
    )


def descent_controls(alpha: float) -> dict[str, Any]:
    return {
        "alpha": slider("learning rate α", alpha, 0.01, 1.1, 0.01),
        "steps": slider("steps", 15, 0, MOST_STEPS),
    }


def steps_to_converge(alpha: float) -> int:
    """Each step multiplies the gradient's part along each axis of the ellipses by 1 − αλ."""
    curvatures, directions = np.linalg.eigh(HESSIAN)
    parts = curvatures * (directions.T @ (START - BEST))
    target = TOLERANCE * np.linalg.norm(parts)
    factors = 1 - alpha * curvatures
    return bisect_left(range(10**7), True, key=lambda k: math.hypot(*parts * factors**k) <= target)


def backdrop(fig: Figure, more_keys: Mapping[str, style.Style] = {}) -> Any:
    fit, plane, curve = fig.subplots(1, 3)
    engel.draw_households(fit)
    engel.draw_line(fit, BEST, style.TRUTH_LINE)
    engel.draw_contours(plane)
    plane.annotate("start", START, xytext=(-2, 12), textcoords="offset points", ha="center")
    curve.axhline(LOWEST_COST, **style.TRUTH_LINE)
    curve.set(
        xlim=(-3, MOST_STEPS + 3), yscale="log", ylim=(0.004, 10), xlabel="step", ylabel="cost J"
    )
    fit.set_title("The fit")
    plane.set_title("The path on J's contours")
    curve.set_title(f"Convergence needs α < {number(LIMIT, 4)}")
    style.legend(
        fig,
        {
            "households": style.TRAIN_POINTS,
            "gradient descent": style.MODEL_LINE,
            "θ now": style.MODEL_POINT,
            "the optimum": OPTIMUM_KEY,
            **more_keys,
        },
    )
    return fit, plane, curve


def draw_run(panels: Any, run: Descent) -> None:
    fit, plane, curve = panels
    engel.draw_line(fit, run.theta)
    plane.plot(*run.path.T, **style.MODEL_PATH)
    plane.plot(*run.theta, **style.MODEL_POINT)
    curve.plot(
        run.costs, **style.MODEL_POINT | style.MODEL_LINE | {"linestyle": "-"}, markevery=[-1]
    )


def _draw(panels: Any, alpha: float, steps: int) -> str:
    run = gradient_descent(X, y, alpha, steps, start=START)
    draw_run(panels, run)
    state = f"After {style.counted(run.steps, 'step')}, J = {number(run.costs[-1])}"
    if not engel.is_in_view(run.theta):
        state += " and θ has left the picture"
    return f"{regime(alpha)} {state}; the lowest J is {number(LOWEST_COST)}."


@lru_cache(maxsize=256)
def regime(alpha: float) -> str:
    """In words, how descent behaves at this learning rate."""
    if alpha >= LIMIT:
        return (
            f"Diverging: α = {number(alpha)} is past the limit {number(LIMIT, 4)}, "
            "so each step overshoots further than the last."
        )
    needed = steps_to_converge(alpha)
    if alpha > LIMIT / 2:
        return (
            f"Zig-zag: α = {number(alpha)} jumps across the valley at every step, yet it is under "
            f"the limit {number(LIMIT, 4)}, so J keeps falling. It converges in {needed:,} steps."
        )
    if needed > MOST_STEPS:
        return (
            f"Too slow: α = {number(alpha)} creeps downhill and needs {needed:,} steps to converge."
        )
    return f"Good: α = {number(alpha)} never overshoots, and converges in {needed} steps."
