"""The labs of notebook 00: a first one to try, and the key to the course's colours."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.live import style
from lecture_lib.live.controls import slider
from lecture_lib.live.handles import Points
from lecture_lib.live.lab import Lab, figure

from .shapes import residuals

HEIGHTS = (2.0, 3.0, 9.0, 1.5, 4.5)


def guess_lab() -> Lab:
    """One number as a guess for five points."""
    return Lab(
        _backdrop,
        _draw,
        controls={
            "guess": slider("guess", 6.5, 0, 10, 0.1),
            "points": Points(enumerate(HEIGHTS, 1), snap=0.1),
        },
        presets={
            "The average": {"guess": np.mean(HEIGHTS)},
            "The middle value": {"guess": np.median(HEIGHTS)},
        },
        size=(9.6, 2.8),
    )


def _backdrop(fig: Figure) -> Axes:
    axes = fig.subplots()
    axes.set(xlim=(0.5, 5.5), ylim=(-0.5, 10.5), xticks=[], ylabel="value")
    key = {"points": style.TRAIN_POINTS, "guess": style.MODEL_LINE}
    style.legend(fig, key | {"distances": style.RESIDUAL_LINE})
    return axes


def _draw(axes: Axes, guess: float, points: Any) -> str:
    x, y = Points.arrays(points)[0].T
    axes.plot(*residuals(x, y, np.full_like(y, guess)), **style.RESIDUAL_LINE | {"linewidth": 1.5})
    axes.plot(axes.get_xlim(), [guess, guess], **style.MODEL_LINE)
    axes.plot(x, y, **style.TRAIN_POINTS | {"markersize": 9})
    gap = round(float(np.median(y)) - guess, 6)
    better = "No other" if gap == 0 else "A higher" if gap > 0 else "A lower"
    distance = np.mean(np.abs(y - guess))
    return (
        f"The guess {guess:.1f} is {distance:.2f} from the points, on average. "
        f"{better} guess does better."
    )


def colours_figure() -> Lab:
    """What each colour means."""

    def draw(fig: Figure) -> str:
        solid = {"linestyle": "-"}
        key = {
            "training data": style.TRAIN_POINTS | solid,
            "validation data": style.VALIDATION_POINTS | style.VALIDATION_LINE,
            "test data": style.TEST_POINTS | style.TEST_LINE,
            "the model": style.MODEL_LINE,
            "the truth, the optimum": style.TRUTH_LINE,
            "errors, limits": style.LIMIT_LINE,
            "the penalty": style.PENALTY_LINE,
            "your own code": style.STUDENT_LINE,
        }
        style.legend(fig, key, loc="center left", ncols=4, handlelength=3)
        return "Each colour also has its own marker or dashes. The lectures explain these words."

    return figure(draw, size=(9.6, 0.7))
