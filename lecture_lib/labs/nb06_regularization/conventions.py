"""With a penalty, the zero of t and the unit of x change the answer."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.live.controls import log_slider, slider
from lecture_lib.live.lab import Lab
from lecture_lib.live.style import number
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.features import polynomial_features
from lecture_lib.maths.regularization import ridge

from .. import sine_curve
from ..sine_curve import BIG_POINTS, GRID, NOISE, SEED, N

DEGREE, LN_LAMBDA = 5, -5
BEFORE = {"color": style.MUTED, "linewidth": 5, "alpha": 0.4}

x, t = data.noisy_sine(N, NOISE, SEED)


@lru_cache(maxsize=128)
def curve(shift: float, factor: float, penalize_intercept: bool) -> Array:
    """Fit t + shift against factor × x, and give the fit back in the original units."""
    X = polynomial_features(factor * x, DEGREE)
    w = ridge(X, t + shift, np.exp(LN_LAMBDA), penalize_intercept)
    return polynomial_features(factor * GRID, DEGREE) @ w - shift


def conventions_lab() -> Lab:
    """Change the units, fit with w₀ penalised and with w₀ free, and change them back."""
    return Lab(
        _backdrop,
        _draw,
        controls={
            "shift": slider("add to every t", 270, 0, 300, 10),
            "factor": log_slider("multiply every x by", 1, 0.1, 10, per_decade=10),
        },
        presets={
            "No change": {"shift": 0},
            "Move the zero of t": {"shift": 270},
            "Smaller x": {"shift": 0, "factor": 0.1},
            "Larger x": {"shift": 0, "factor": 10},
        },
        size=(9.6, 3.3),
    )


def _backdrop(fig: Figure) -> Any:
    panels = fig.subplots(1, 2)
    titles = "w₀ penalised (this course)", "w₀ free (scikit-learn)"
    for axes, title, penalize in zip(panels, titles, (True, False), strict=True):
        axes.plot(GRID, curve(0, 1, penalize), **BEFORE)
        axes.plot(x, t, **BIG_POINTS)
        axes.set(xlim=(-0.04, 1.04), ylim=(-2, 2), yticks=[-2, -1, 0, 1, 2], title=title)
        axes.set(xlabel="original x", ylabel="original t")
    key = {"fit before the change": BEFORE, "fit after the change": style.MODEL_LINE}
    style.legend(fig, {"training set": BIG_POINTS} | key)
    return panels


def _draw(panels: Any, shift: int, factor: float) -> str:
    moves, outside = [], ""
    for axes, penalize in zip(panels, (True, False), strict=True):
        after = curve(shift, factor, penalize)
        axes.plot(GRID, after, **style.MODEL_LINE)
        gap = np.abs(after - curve(0, 1, penalize)).max()
        moves.append(f"moves by up to {number(gap, 2)}" if gap > 1e-8 else "does not move")
        outside = outside or sine_curve.note_if_outside(axes, after)
    return (
        f"Both fits have M = {DEGREE} and ln λ = {number(LN_LAMBDA)}. With w₀ penalised, the fit "
        f"{moves[0]}. With w₀ free, it {moves[1]}.{outside}"
    )
