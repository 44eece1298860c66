"""Polynomials of any degree, fitted to a noisy sine whose points can be dragged."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.live.controls import Resample, slider
from lecture_lib.live.handles import Points
from lecture_lib.live.lab import Lab
from lecture_lib.live.style import number
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.model_size import rms_by_degree
from lecture_lib.maths.polynomial import fit_polynomial

from .. import sine_curve
from ..sine_curve import BIG_POINTS, GRID, NOISE, SEED, SMALL_TEST_POINTS, N
from . import errors_panel

MOST = 12
WEIGHT_RANGE = (0.01, 1e9)
WEIGHT_BARS = {"color": style.MODEL, "linewidth": 6, "solid_joinstyle": "bevel"}

Rows = tuple[tuple[float, float], ...]


def degree_lab() -> Lab:
    """The fit, the errors at every degree and the size of the weights."""
    n, noise = slider("points N", N, 4, 100), slider("noise", NOISE, 0.0, 0.5, 0.05)
    sample, points = Resample(value=SEED), Points(_sample(N, NOISE, SEED))

    def resample(_: object) -> None:
        points.value = _sample(n.value, round(noise.value, 2), sample.value)

    for control in n, noise, sample:
        control.observe(resample, "value")
    degree = slider("degree M", 9, 0, MOST)
    return Lab(
        _backdrop,
        _draw_test_set,
        lambda panels, n: errors_panel.shade_unsettled(panels[1], n),
        lambda panels, degree: sine_curve.mark_setting(panels[1], degree),
        _draw_errors,
        _draw_fit,
        controls={"degree": degree, "n": n, "noise": noise, "sample": sample, "points": points},
        presets={
            "Too stiff": {"degree": 1},
            "About right": {"degree": 3},
            "Overfitting": {"degree": 9},
            "More data": {"n": 100},
            "No noise": {"noise": 0.0},
        },
    )


def _sample(n: int, noise: float, seed: int) -> list[list[float]]:
    return np.column_stack(data.noisy_sine(n, noise, seed)).round(6).tolist()


@lru_cache(maxsize=8)
def _measured(points: Rows, noise: float) -> tuple[Array, Array, Array]:
    x, t = np.array(points).T
    return x, t, rms_by_degree(x, t, *sine_curve.test_set(noise), MOST)


def _backdrop(fig: Figure) -> Any:
    fit, errors, weights = fig.subplots(1, 3, width_ratios=[1.7, 1.15, 1])
    sine_curve.draw_sine(fit, "The fit (drag the blue dots)")
    errors_panel.label_errors(errors, MOST, top=1.2)
    weights.set(xlim=(-0.7, MOST + 0.7), xticks=range(0, MOST + 1, 3), xlabel="power j")
    weights.set(yscale="log", ylim=WEIGHT_RANGE, yticks=[1, 1e3, 1e6, 1e9])
    weights.set_title("Size of each weight")
    weights.grid(axis="y")
    key = {"training set": errors_panel.TRAINING, "test set": errors_panel.TESTING}
    style.legend(fig, key | sine_curve.TRUE_CURVE | {"the fit at degree M": style.MODEL_LINE})
    return fit, errors, weights


def _draw_test_set(panels: Any, noise: float) -> None:
    panels[0].plot(*sine_curve.test_set(noise), **SMALL_TEST_POINTS)


def _draw_errors(panels: Any, points: Rows, noise: float) -> None:
    x, t, errors = _measured(points, noise)
    panels[0].plot(x, t, **BIG_POINTS | {"markersize": 8 if len(x) <= 30 else 5})
    errors_panel.draw_errors(panels[1], errors)


def _draw_fit(panels: Any, degree: int, points: Rows, noise: float) -> str:
    fit, curves, bars = panels
    x, t, errors = _measured(points, noise)
    model = fit_polynomial(x, t, min(degree, errors.shape[1] - 1))
    curve, sizes = model(GRID), np.abs(model.weights)
    fit.plot(GRID, curve, **style.MODEL_LINE)
    # The bars are joined below the axes, out of sight: a line without gaps is quicker to draw.
    heights = np.full((len(sizes), 3), WEIGHT_RANGE[0] / 10)
    heights[:, 1] = sizes.clip(*WEIGHT_RANGE)
    bars.plot(np.arange(len(sizes)).repeat(3), heights.ravel(), **WEIGHT_BARS)
    return (
        f"{errors_panel.verdict(curves, errors, degree)} The largest weight has size "
        f"{number(sizes.max(), 2)}.{sine_curve.note_if_outside(fit, curve)}"
    )
