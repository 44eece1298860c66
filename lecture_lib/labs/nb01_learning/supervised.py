"""One learner, "ask the nearest examples", answers with a number and with a class."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.live.controls import slider
from lecture_lib.live.handles import Points
from lecture_lib.live.lab import Lab

MOST_NEIGHBOURS = 25
WEIGHTS = np.arange(1500, 5301, 20)
_RADII, _TEXTURES = np.linspace(6, 29, 80), np.linspace(8, 40, 64)
# Distances are measured as the picture shows them, where a unit of texture is this long.
_TEXTURE_UNIT = 0.55

_BENIGN = style.NEGATIVE_POINTS | {"markersize": 3.5, "markeredgewidth": 0.7, "alpha": 0.6}
_MALIGNANT = style.POSITIVE_POINTS | {"markersize": 4, "alpha": 0.7}
_CAR = _MALIGNANT | {"alpha": 0.5}
_NEW_CASE = style.TEST_POINTS | {
    "markersize": 9,
    "markeredgecolor": style.INK,
    "markeredgewidth": 1,
}
_RULE = style.MODEL_LINE | {"linewidth": 1.8}
_ASKED = style.TEST_LINE | {"linestyle": "-", "linewidth": 1.2, "zorder": 4}


class Neighbours:
    """Labelled examples, which can be asked about a new input."""

    def __init__(self, inputs: NDArray, labels: NDArray, units: ArrayLike = 1) -> None:
        from scipy.spatial import KDTree

        self.inputs, self.labels = inputs, labels
        self.units = np.asarray(units)
        self._tree = KDTree(inputs * self.units)

    def nearest(self, queries: ArrayLike) -> NDArray:
        """The row numbers of each query's neighbours, the nearest first."""
        return self._tree.query(queries * self.units, MOST_NEIGHBOURS)[1]

    def mean_labels(self, queries: ArrayLike) -> NDArray:
        """Entry k − 1 of the last axis is the mean label of a query's k nearest examples."""
        sums = np.cumsum(self.labels[self.nearest(queries)], axis=-1)
        return sums / np.arange(1, MOST_NEIGHBOURS + 1)


def supervised_lab() -> Lab:
    """Regression on cars beside classification of tumours."""
    return Lab(
        _backdrop,
        _draw_rules,
        _draw_car,
        _draw_tumour,
        controls={
            "weight": slider("new car's weight", 2700, int(WEIGHTS[0]), int(WEIGHTS[-1]), 20),
            "k": slider("neighbours k", 15, 1, MOST_NEIGHBOURS, 2),
            "tumour": Points([(18.5, 31.0)], axes=1),
        },
        presets={
            "Light car, small cells": {"weight": 1900, "tumour": [(9.0, 27.0)]},
            "Heavy car, large cells": {"weight": 4700, "tumour": [(24.0, 29.0)]},
            "A close vote": {"tumour": [(13.7, 23.0)]},
            "One neighbour": {"k": 1},
        },
        size=(9.6, 3.9),
    )


@cache
def cars() -> Neighbours:
    table = data.load("auto_mpg")
    return Neighbours(table["weight"][:, None], table["mpg"])


@cache
def tumours() -> Neighbours:
    table = data.load("breast_cancer")
    inputs = np.column_stack([table["radius"], table["texture"]])
    return Neighbours(inputs, table["diagnosis"] == "malignant", units=(1, _TEXTURE_UNIT))


@cache
def _rules() -> dict[int, tuple[NDArray, NDArray]]:
    """For each k: the prediction at every weight, and the border between the two classes."""
    from contourpy import contour_generator

    mpg = cars().mean_labels(WEIGHTS[:, None])
    shares = tumours().mean_labels(np.stack(np.meshgrid(_RADII, _TEXTURES), axis=-1))

    def border(share: NDArray) -> NDArray:
        contours = contour_generator(_RADII, _TEXTURES, share, line_type="ChunkCombinedNan")
        return np.asarray(contours.lines(0.5)[0][0]).T

    return {
        k: (mpg[:, k - 1], border(shares[..., k - 1])) for k in range(1, MOST_NEIGHBOURS + 1, 2)
    }


def _backdrop(fig: Figure) -> Any:
    road, clinic = fig.subplots(1, 2)
    road.plot(cars().inputs, cars().labels, **_CAR)
    road.set(xlim=(1400, 5400), ylim=(5, 50), xlabel="weight (lb)", ylabel="miles per gallon")
    road.set_title("Regression: the label is a number")
    clinic.plot(*tumours().inputs[~tumours().labels].T, **_BENIGN)
    clinic.plot(*tumours().inputs[tumours().labels].T, **_MALIGNANT)
    clinic.set(xlim=_RADII[[0, -1]], ylim=_TEXTURES[[0, -1]], aspect=_TEXTURE_UNIT)
    clinic.set(xlabel="radius of the cell nuclei", ylabel="their texture")
    clinic.set_title("Classification: the label is a class")
    style.legend(road, {"a car": _CAR}, loc="upper right", handletextpad=0)
    classes = {"malignant": _MALIGNANT, "benign": _BENIGN}
    style.legend(clinic, classes, loc="lower right", handletextpad=0, borderaxespad=0)
    style.legend(
        fig,
        {
            "new case (drag the tumour)": _NEW_CASE,
            "links to its k neighbours": _ASKED,
            "the prediction; the border between the classes": _RULE,
        },
    )
    return road, clinic


def _draw_rules(panels: Any, k: int) -> None:
    mpg, border = _rules()[k]
    panels[0].plot(WEIGHTS, mpg, **_RULE)
    panels[1].plot(*border, **_RULE)


def _draw_links(ax: Any, case: Any, asked: NDArray) -> None:
    star = np.stack(np.broadcast_arrays(case, asked), axis=1).reshape(-1, 2)
    ax.plot(*star.T, **_NEW_CASE | _ASKED, markevery=[0])


def _draw_car(panels: Any, weight: int, k: int) -> str:
    asked = cars().nearest([weight])[:k]
    mpg = cars().labels[asked]
    _draw_links(panels[0], (weight, mpg.mean()), np.column_stack([cars().inputs[asked], mpg]))
    who = f"The {k} cars nearest to {weight:,} lb average"
    if k == 1:
        who = f"The car nearest to {weight:,} lb does"
    return f"{who} {mpg.mean():.1f} miles per gallon, so that number is the prediction."


def _draw_tumour(panels: Any, tumour: Any, k: int) -> str:
    asked = tumours().nearest(tumour[0])[:k]
    _draw_links(panels[1], tumour[0], tumours().inputs[asked])
    malignant = tumours().labels[asked].sum()
    verdict = "malignant" if malignant > k / 2 else "benign"
    if k == 1:
        return f"The nearest tumour is {verdict}, so that class is the prediction."
    return (
        f"The {k} nearest tumours vote {malignant} malignant to {k - malignant} benign, "
        f"so the predicted class is {verdict}."
    )
