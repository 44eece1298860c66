"""Miles per gallon against horsepower, for the labs that use real cars."""

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import data

_cars = data.load("auto_mpg")
x, t = _cars["horsepower"], _cars["mpg"]
GRID = np.linspace(x.min(), x.max(), 93)


def label_cars(axes: Axes, title: str) -> None:
    axes.set(xlim=(40, 236), ylim=(0, 50), title=title)
    axes.set(xlabel="horsepower x", ylabel="miles per gallon t")
