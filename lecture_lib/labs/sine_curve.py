"""The noisy sine of lectures 05 and 06, and the panel that shows a fit to it."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.maths.arguments import Array

N, NOISE, SEED, TEST_SEED = 10, 0.3, 78, 1000
HEIGHT = 2.3  # the panel shows t from −HEIGHT to HEIGHT
GRID = np.linspace(0, 1, 121)

BIG_POINTS = style.TRAIN_POINTS | {"markersize": 7, "zorder": 4}
SMALL_TEST_POINTS = style.TEST_POINTS | {"markersize": 2.6, "alpha": 0.65}
TRUE_CURVE = {"true curve": style.TRUTH_LINE}


@lru_cache(maxsize=16)
def test_set(noise: float = NOISE) -> tuple[Array, Array]:
    """100 points that no fit is trained on."""
    return data.noisy_sine(100, noise, TEST_SEED)


def draw_sine(axes: Axes, title: str, height: float = HEIGHT) -> None:
    axes.plot(GRID, data.sine(GRID), **style.TRUTH_LINE)
    axes.set(xlim=(-0.04, 1.04), ylim=(-height, height), xlabel="x", ylabel="t", title=title)
    axes.set(xticks=[0, 0.5, 1], yticks=np.arange(-int(height), height))


def note_if_outside(axes: Axes, curve: Array, name: str = "The fit") -> str:
    """A sentence for the caption, if a curve does not stay between the axes' limits."""
    low, high = axes.get_ylim()
    return "" if low <= curve.min() and curve.max() <= high else f" {name} leaves the picture."


def describe_error(value: float) -> str:
    """An RMS error to two decimals, which is as much as a picture shows."""
    return f"{value:.2f}" if value < 100 else style.number(value, 2)


def mark_setting(axes: Axes, value: float) -> None:
    """An upright line across a plot of errors, where the slider stands."""
    axes.plot([value] * 2, axes.get_ylim(), color=style.MODEL, linewidth=1.2)
