"""Why the set that chose the winner cannot also judge it."""

from functools import cache, lru_cache
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lecture_lib.data.synthetic import sine
from lecture_lib.live import style
from lecture_lib.live.controls import Resample, slider
from lecture_lib.live.lab import Lab
from lecture_lib.maths.features import polynomial_features

NOISE = 0.3
MOST_CANDIDATES = 60
REPEATS = 400
SIZES = (5, 20, 80)
X_TRAIN = np.linspace(0, 1, 20)
TEST_SIZE = 30
GRID = np.linspace(0, 1, 50)
COUNTS = np.arange(1, MOST_CANDIDATES + 1)


def three_sets_lab() -> Lab:
    """Keep the best of many candidates on the validation set, and then test it."""
    for size in SIZES:
        average_errors(size)
    return Lab(
        _backdrop,
        _draw_sample,
        _draw_validation,
        _draw_averages,
        _draw_winner,
        controls={
            "candidates": slider("candidates", 30, 1, MOST_CANDIDATES),
            "size": widgets.ToggleButtons(description="validation examples", options=SIZES),
            "sample": Resample(value=5),  # a sample whose errors are near the average
        },
        presets={
            "No choice": {"candidates": 1},
            "Many candidates": {"candidates": MOST_CANDIDATES},
            "More validation data": {"candidates": MOST_CANDIDATES, "size": SIZES[-1]},
        },
        size=(9.6, 3.4),
    )


@cache
def _fitters() -> NDArray:
    """For each candidate, the matrix from the training labels to its cubic's weights."""
    rng, X = np.random.default_rng(2), polynomial_features(X_TRAIN, 3)
    # One of each neighbouring pair, so that every half covers the whole range of x.
    first = rng.random((MOST_CANDIDATES, len(X) // 2)) < 0.5
    kept = np.stack([first, ~first], axis=-1).reshape(MOST_CANDIDATES, -1)
    return np.linalg.pinv(kept[:, :, None] * X)


@lru_cache(maxsize=8)
def experiment(size: int, sample: int) -> tuple[list[Any], NDArray, NDArray, NDArray]:
    """The three sets; then the winner's weights, validation and test mean square, per count."""
    rng = np.random.default_rng(sample)
    xs = [X_TRAIN, rng.random(TEST_SIZE), rng.random(SIZES[-1])]
    train, test, (x, y) = [(x, sine(x) + NOISE * rng.standard_normal(len(x))) for x in xs]
    validation = x[:size], y[:size]
    weights = _fitters() @ train[1]
    on_validation, on_test = (
        np.mean((weights @ polynomial_features(x, 3).T - y) ** 2, axis=1)
        for x, y in (validation, test)
    )
    is_record = on_validation == np.minimum.accumulate(on_validation)
    winners = np.maximum.accumulate(is_record * (COUNTS - 1))
    return [train, validation, test], weights[winners], on_validation[winners], on_test[winners]


@cache
def average_errors(size: int) -> NDArray:
    """The winner's validation and test RMS for each count, over many samples."""
    return np.sqrt(np.mean([experiment(size, seed)[2:] for seed in range(REPEATS)], axis=0))


def _backdrop(fig: Figure) -> Any:
    fit, errors = fig.subplots(1, 2)
    fit.set(xlim=(-0.02, 1.02), ylim=(-2.1, 2.1), xlabel="x", ylabel="y", title="One sample")
    errors.axhline(NOISE, **style.TRUTH_LINE)
    errors.set(xlim=(0, MOST_CANDIDATES + 1), ylim=(0.24, 0.38), xlabel="candidates tried")
    errors.set(ylabel="the winner's RMS error", title=f"Average of {REPEATS} samples")
    style.legend(
        fig,
        {
            "training": style.TRAIN_POINTS,
            "validation": style.VALIDATION_POINTS | style.VALIDATION_LINE,
            "test": style.TEST_POINTS | style.TEST_LINE,
            "the winner": style.MODEL_LINE,
            "error of the true f": style.TRUTH_LINE,
            "now": style.GUIDE_LINE,
        },
    )
    return fit, errors


def _draw_sample(panels: Any, sample: int) -> None:
    train, _, test = experiment(SIZES[0], sample)[0]
    panels[0].plot(*test, **style.TEST_POINTS)
    panels[0].plot(*train, **style.TRAIN_POINTS)


def _draw_validation(panels: Any, size: int, sample: int) -> None:
    validation = experiment(size, sample)[0][1]
    panels[0].plot(*validation, **style.VALIDATION_POINTS | {"markersize": 7 if size < 20 else 5})


def _draw_averages(panels: Any, size: int) -> None:
    validation, test = average_errors(size)
    panels[1].plot(COUNTS, validation, **style.VALIDATION_LINE)
    panels[1].plot(COUNTS, test, **style.TEST_LINE)


def _draw_winner(panels: Any, candidates: int, size: int, sample: int) -> str:
    weights, *squares = (each[candidates - 1] for each in experiment(size, sample)[1:])
    panels[0].plot(GRID, polynomial_features(GRID, 3) @ weights, **style.MODEL_LINE)
    panels[1].plot([candidates] * 2, panels[1].get_ylim(), **style.GUIDE_LINE)
    validation, test = average_errors(size)[:, candidates - 1]
    who = "the only candidate" if candidates == 1 else f"the best of {candidates}"
    caption = (
        f"On average, {who} has an RMS error of {validation:.2f} on validation and {test:.2f} on "
        "test ({:.2f} and {:.2f} in this sample).".format(*np.sqrt(squares))
    )
    if candidates == 1:
        return f"{caption} With no choice made, both sets are fair."
    if validation < NOISE:
        return f"{caption} On validation it even beats the true f: that can only be luck."
    little = " a little" if test - validation < 0.02 else ""
    return f"{caption} The set that chose the winner flatters it{little}."
