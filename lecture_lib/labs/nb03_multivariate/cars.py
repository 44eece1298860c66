"""The cars that the labs share: fuel economy from weight and cylinders, raw and scaled."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.live.lab import Lab, figure
from lecture_lib.maths.features import fit_scaler
from lecture_lib.maths.least_squares import normal_equation
from lecture_lib.maths.regression import add_intercept, cost, descent_step, max_learning_rate

_cars = data.load("auto_mpg")
features, y = np.column_stack([_cars["weight"], _cars["cylinders"]]), _cars["mpg"]
RAW = add_intercept(features)
SCALED = add_intercept(fit_scaler(features).transform(features))
BEST = normal_equation(SCALED, y)
LOWEST_COST = cost(SCALED, y, BEST)
LIMIT = max_learning_rate(SCALED)
BATCH_SIZE = 4


def mini_batch_descent(alpha: float, steps: int) -> tuple[NDArray, NDArray]:
    """The path on the scaled cars when each step sees only a few, and J on all of them."""
    path = [np.zeros(3)]
    for rows in np.random.default_rng(0).choice(len(y), (steps, BATCH_SIZE), replace=False):
        path.append(descent_step(SCALED[rows], y[rows], path[-1], alpha))
    return np.array(path), np.mean((path @ SCALED.T - y) ** 2, axis=1) / 2


def cars_figure() -> Lab:
    """The target against each feature, and the features against each other."""

    def draw(fig: Figure) -> str:
        weight, cylinders = ("weight x₁ (pounds)", features[:, 0]), ("cylinders x₂", features[:, 1])
        economy = "miles per gallon y", y
        pairs = [(weight, economy), (cylinders, economy), (weight, cylinders)]
        for axes, (across, up) in zip(fig.subplots(1, 3), pairs, strict=True):
            axes.plot(across[1], up[1], **style.TRAIN_POINTS | {"markersize": 3.5})
            axes.set(xlabel=across[0], ylabel=up[0])
        return (
            f"Each dot is one of {len(y)} cars. Heavy cars go less far on a gallon, and so do cars "
            "with many cylinders. The third picture shows that these are mostly the same cars."
        )

    return figure(draw, size=(9.6, 2.8))
