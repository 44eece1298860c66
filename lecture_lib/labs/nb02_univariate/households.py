"""Engel's households, and the two views of them that the labs share: the data and the cost."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.maths.least_squares import normal_equation
from lecture_lib.maths.regression import add_intercept, cost

from ..shapes import BIG_STAR, contours

_engel = data.load("engel")
x, y = _engel["income"] / 1000, _engel["food"] / 1000
X = add_intercept(x)
BEST = normal_equation(X, y)
LOWEST_COST = cost(X, y, BEST)
HESSIAN = X.T @ X / len(y)

INCOMES = np.array([0, 5.2])
THETA_0, THETA_1 = (-0.6, 0.9), (-0.25, 1.25)


def draw_households(axes: Axes) -> None:
    axes.plot(x, y, **style.TRAIN_POINTS | {"markersize": 3.5})
    axes.set(xlim=INCOMES, ylim=(-0.5, 3), xlabel="income x", ylabel="spending on food y")


def draw_line(axes: Axes, theta: ArrayLike, look: style.Style = style.MODEL_LINE) -> None:
    intercept, slope = np.asarray(theta)
    axes.plot(INCOMES, intercept + slope * INCOMES, **look)


def draw_contours(axes: Axes) -> None:
    axes.plot(*contours(HESSIAN, BEST, 0.002 * np.arange(1, 32, 2) ** 2), **style.CONTOUR_LINE)
    axes.plot(*BEST, **BIG_STAR)
    # Equal scales, or the gradient would not cross the contours at right angles.
    axes.set(xlim=THETA_0, ylim=THETA_1, xlabel="intercept θ₀", ylabel="slope θ₁", aspect="equal")
    axes.set(xticks=[-0.5, 0, 0.5], yticks=[0, 0.5, 1])


def is_in_view(theta: ArrayLike) -> bool:
    intercept, slope = np.asarray(theta)
    return bool(THETA_0[0] <= intercept <= THETA_0[1] and THETA_1[0] <= slope <= THETA_1[1])
