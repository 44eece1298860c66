"""A program reads handwritten digits, and reads them better the more examples it has seen."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from lecture_lib.labs.regions import area, fill
from lecture_lib.labs.shapes import with_gaps
from lecture_lib.live import style
from lecture_lib.live.controls import Resample, slider
from lecture_lib.live.lab import Lab

from .marks import squares_at, stroke_marker

MOST_EXAMPLES = 200
UNSEEN = 500
_COLUMNS, _ROWS = 6, 5
_TILE = np.array([17, 11])
_CORNERS = _TILE * np.array([(c, r) for r in range(_ROWS) for c in range(_COLUMNS)])

# Answers are written as on a calculator: 30 pieces of text would be too slow to follow a slider.
# Each digit is one stroke through six corners, which are numbered in reading order.
_STROKES = "01540 15 013245 0132354 02315 102354 104532 015 0154023 320154"
_DIGITS = np.array(
    [
        [(9.3 + 2.4 * (int(c) % 2), 1.3 + 2.2 * (int(c) // 2)) for c in stroke.ljust(7, stroke[-1])]
        for stroke in _STROKES.split()
    ]
)
_FRAME = np.array([(-1, -1), (13.8, -1), (13.8, 8), (-1, 8), (-1, -1)])
_RIGHT = {"color": style.MODEL, "linewidth": 2}
_WRONG: style.Style = {"color": style.ERROR, "linewidth": 1.6}


class Digits(NamedTuple):
    """Rows of 64 pixels, and the digit in each."""

    images: NDArray
    labels: NDArray


def experience_lab() -> Lab:
    """Unseen digits with the program's answers, and its accuracy against its experience."""
    return Lab(
        _backdrop,
        _draw_curve,
        _draw_answers,
        controls={
            "examples": slider("examples seen", 20, 1, MOST_EXAMPLES),
            "sample": Resample("Other examples"),
        },
        presets={
            "One example": {"examples": 1},
            "Ten": {"examples": 10},
            "Fifty": {"examples": 50},
            "Two hundred": {"examples": MOST_EXAMPLES},
        },
        play="examples",
    )


@cache
def digits() -> tuple[Digits, Digits]:
    """The digits to draw examples from, and those that are kept unseen."""
    from sklearn.datasets import load_digits

    images, labels = load_digits(return_X_y=True)
    return Digits(images[:-UNSEEN], labels[:-UNSEEN]), Digits(images[-UNSEEN:], labels[-UNSEEN:])


def examples_in_order(sample: int) -> NDArray:
    return np.random.default_rng(sample).permutation(len(digits()[0].labels))[:MOST_EXAMPLES]


@cache
def _distances_and_labels() -> NDArray:
    """10 × squared distance + label, for each example and unseen digit: a minimum finds both."""
    known, unseen = digits()
    squares = [np.sum(part.images**2, axis=1) for part in (known, unseen)]
    distances = squares[0][:, None] + squares[1] - 2 * known.images @ unseen.images.T
    return (10 * distances + known.labels[:, None]).astype(np.uint32)


@lru_cache(maxsize=4)
def readings(sample: int) -> tuple[NDArray, NDArray]:
    """After 1, 2, 3, … examples: the answer for each unseen digit, and the accuracy."""
    answers = np.minimum.accumulate(_distances_and_labels()[examples_in_order(sample)]) % 10
    return answers, np.mean(answers == digits()[1].labels, axis=1)


def _backdrop(fig: Figure) -> Any:
    wall, curve = fig.subplots(1, 2, width_ratios=[3, 2])
    images = digits()[1].images[: len(_CORNERS)].reshape(-1, 8, 8)
    for shade in range(1, 5):
        tile, row, column = np.nonzero(np.round(images / 4) == shade)
        centres = _CORNERS[tile] + np.column_stack([column, row])
        fill(wall, squares_at(centres), area(style.INK, shade / 4))
    right, bottom = _TILE * (_COLUMNS, _ROWS) - 2
    wall.set(xlim=(-2, right), ylim=(bottom, -2), aspect="equal")
    wall.set_title(f"Task T: read the digit ({len(_CORNERS)} of the {UNSEEN} unseen ones)")
    wall.set_axis_off()

    curve.axhline(0.1, **style.GUIDE_LINE)
    curve.text(MOST_EXAMPLES, 0.12, "blind guessing", ha="right", color=style.MUTED)
    curve.yaxis.set_major_formatter(PercentFormatter(1))
    curve.grid(axis="y")
    curve.set(
        xlim=(-5, MOST_EXAMPLES + 5),
        ylim=(0, 1.02),
        xlabel="experience E: labelled examples seen",
        ylabel="performance P: accuracy",
        title="P improves with E",
    )
    five = stroke_marker(_DIGITS[5] * (1, -1), 9) | {"markeredgewidth": 1.6}
    keys: dict[str, Any] = {
        "the program's answer": _RIGHT | five,
        "a wrong answer": Patch(fill=False, **_WRONG),
        "accuracy on unseen digits": style.TEST_LINE,
        "now": style.MODEL_POINT,
    }
    style.legend(fig, keys)
    return wall, curve


def _draw_curve(panels: Any, sample: int) -> None:
    panels[1].plot(np.arange(1, MOST_EXAMPLES + 1), readings(sample)[1], **style.TEST_LINE)


def _draw_answers(panels: Any, examples: int, sample: int) -> str:
    wall, curve = panels
    known, unseen = digits()
    answers, accuracy = (history[examples - 1] for history in readings(sample))
    shown = answers[: len(_CORNERS)]
    wrong = shown != unseen.labels[: len(_CORNERS)]
    for strokes, look in (
        (_CORNERS[:, None] + _DIGITS[shown], _RIGHT),
        (_CORNERS[wrong, None] + _FRAME, _WRONG),
    ):
        wall.plot(*with_gaps(strokes[..., 0], strokes[..., 1]), **look)
    curve.plot(examples, accuracy, **style.MODEL_POINT)

    met = known.labels[examples_in_order(sample)[:examples]]
    caption = (
        f"After {style.counted(examples, 'example')}, the program reads "
        f"{round(accuracy * UNSEEN)} of {UNSEEN} unseen digits correctly: P = {accuracy:.0%}."
    )
    missing = [str(digit) for digit in range(10) if digit not in met]
    if len(missing) == 9:
        return f"{caption} The only digit it has met is {met[0]}, so that is its answer to all."
    if missing:
        listed = " or ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
        return f"{caption} It has met no {listed} yet, and cannot give an answer it has never met."
    return f"{caption} It has met all ten digits, but not every way of writing them."
