"""Under- and overfitting on real cars."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.live import style
from lecture_lib.live.controls import Resample, slider
from lecture_lib.live.lab import Lab
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.model_size import rms_by_degree
from lecture_lib.maths.polynomial import fit_polynomial

from ..sine_curve import mark_setting, note_if_outside
from . import errors_panel
from .horsepower import GRID, label_cars, t, x

MOST = 9
TEST_CARS = 92


def cars_lab() -> Lab:
    """Train on some of the cars, and test on 92 others."""
    return Lab(
        _backdrop,
        _draw_test_cars,
        lambda panels, degree: mark_setting(panels[1], degree),
        _draw_errors,
        _draw_fit,
        controls={
            "degree": slider("degree M", 2, 0, MOST),
            "n": slider("training cars N", 30, 15, len(x) - TEST_CARS, 5),
            "sample": Resample("Shuffle the cars"),
        },
        presets={
            "A line": {"degree": 1, "n": 300},
            "Few cars, degree 7": {"degree": 7},
            "Many cars, degree 7": {"degree": 7, "n": 300},
        },
    )


@lru_cache(maxsize=8)
def _split(seed: int) -> list[Any]:
    return np.split(np.random.default_rng(seed).permutation(len(x)), [TEST_CARS])


@lru_cache(maxsize=8)
def _measured(n: int, seed: int) -> tuple[Array, Array, Array]:
    test, rest = _split(seed)
    train = rest[:n]
    return x[train], t[train], rms_by_degree(x[train], t[train], x[test], t[test], MOST)


def _backdrop(fig: Figure) -> Any:
    fit, errors = fig.subplots(1, 2, width_ratios=[1.5, 1])
    label_cars(fit, "The fit")
    errors_panel.label_errors(errors, MOST, top=12)
    key = {"training cars": errors_panel.TRAINING, "test cars": errors_panel.TESTING}
    style.legend(fig, key | {"the fit at degree M": style.MODEL_LINE})
    return fit, errors


def _draw_test_cars(panels: Any, sample: int) -> None:
    test, _ = _split(sample)
    panels[0].plot(x[test], t[test], **style.TEST_POINTS | {"markersize": 3.5})


def _draw_errors(panels: Any, n: int, sample: int) -> None:
    *train, errors = _measured(n, sample)
    panels[0].plot(*train, **style.TRAIN_POINTS | {"markersize": 5.5 if n <= 100 else 3.5})
    errors_panel.draw_errors(panels[1], errors)


def _draw_fit(panels: Any, degree: int, n: int, sample: int) -> str:
    fit, curves = panels
    x_train, t_train, errors = _measured(n, sample)
    curve = fit_polynomial(x_train, t_train, min(degree, errors.shape[1] - 1))(GRID)
    fit.plot(GRID, curve, **style.MODEL_LINE)
    return errors_panel.verdict(curves, errors, degree) + note_if_outside(fit, curve)
