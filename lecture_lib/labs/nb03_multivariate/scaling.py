"""Two things make a bowl skinny: unequal scales, and correlation."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lecture_lib.live import style
from lecture_lib.live.controls import log_slider, slider
from lecture_lib.live.lab import Lab
from lecture_lib.live.style import number
from lecture_lib.maths.regression import gradient_descent

from ..shapes import contours
from ..two_features import correlated_features

BEST = np.array([-1.0, 3.0])
TOLERANCE = 0.001
STEPS_DRAWN = 30
_RINGS = np.array([0.25, 0.6, 1, 1.5]) ** 2
_PATH = style.MODEL_PATH | {"linewidth": 0.8}


def scaling_lab() -> Lab:
    """The features, the contours with a descent on them, and the steps that it needs."""
    return Lab(
        _backdrop,
        _draw,
        controls={
            "ratio": log_slider("ratio of scales", 10**0.7, 1, 10**1.5, 20),
            "correlation": slider("correlation", 0.0, 0.0, 0.99, 0.01),
        },
        presets={
            "Unequal scales": {"ratio": 10.0},
            "Scaled": {"ratio": 1.0},
            "Scaled but correlated": {"ratio": 1.0, "correlation": 0.95},
            "Both faults": {"ratio": 10.0, "correlation": 0.95},
        },
    )


def features(ratio: float, correlation: float) -> NDArray:
    return correlated_features(40, correlation) / [1, ratio]


def steps_to_converge(condition: float) -> int:
    """At α = 2/(λ_max + λ_min), each step multiplies the gradient's length by (κ − 1)/(κ + 1)."""
    factor = (condition - 1) / (condition + 1)
    return math.ceil(math.log(TOLERANCE) / math.log(max(factor, TOLERANCE / 2)))


def _backdrop(fig: Figure) -> Any:
    cloud, plane, effort = fig.subplots(1, 3)
    cloud.set(xlim=(-3, 3), ylim=(-3, 3), xlabel="x₁", ylabel="x₂", aspect="equal")
    plane.set(xlim=(-5, 3), ylim=(-1, 7), xlabel="θ₁", ylabel="θ₂", aspect="equal")
    plane.plot(*BEST, **style.OPTIMUM_POINT)
    plane.annotate("start", (0, 0), xytext=(5, -10), textcoords="offset points")
    conditions = np.geomspace(1, 1e5, 200)
    effort.loglog(conditions, [*map(steps_to_converge, conditions)], **style.GUIDE_LINE)
    effort.set(xlim=(0.5, 1e5), ylim=(0.5, 5e5), xlabel="condition number κ", ylabel="steps")
    effort.set_xticks([1, 100, 10_000])
    effort.minorticks_off()
    cloud.set_title("The features")
    plane.set_title("The path on J's contours")
    effort.set_title("Steps to converge")
    key = {
        "synthetic examples": style.TRAIN_POINTS,
        f"the first {STEPS_DRAWN} steps": _PATH,
        "the optimum": style.OPTIMUM_POINT,
        "this bowl": style.MODEL_POINT,
        "any bowl": style.GUIDE_LINE,
    }
    style.legend(fig, key)
    return cloud, plane, effort


def _draw(panels: Any, ratio: float, correlation: float) -> str:
    cloud, plane, effort = panels
    X = features(ratio, correlation)
    hessian = X.T @ X / len(X)
    flat, steep = np.linalg.eigvalsh(hessian)
    run = gradient_descent(X, X @ BEST, 2 / (flat + steep), STEPS_DRAWN, tol=TOLERANCE)
    condition = steep / flat
    steps = steps_to_converge(condition)
    cloud.plot(*X.T, **style.TRAIN_POINTS | {"markersize": 4})
    plane.plot(*contours(hessian, BEST, run.costs[0] * _RINGS), **style.CONTOUR_LINE)
    plane.plot(*run.path.T, **_PATH)
    effort.plot(condition, steps, **style.MODEL_POINT)

    if steps == 1:
        return "The contours are circles: κ = 1. Downhill leads to the optimum, in a single step."
    if ratio < 1.001:
        cause = "The scales are equal already, so scaling cannot help: correlation is the cause."
    elif correlation == 0:
        cause = "Scaling would make the contours circles."
    else:
        scaled = (1 + correlation) / (1 - correlation)
        cause = f"Scaling would bring κ down to {number(scaled)}, but not to 1."
    return (
        f"The ellipses are {number(condition**0.5)} times as long as they are wide: "
        f"κ = {number(condition)}. Descent needs {steps:,} steps to converge. {cause}"
    )
