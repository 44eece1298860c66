"""Turn a hypothesis, or the reason that there is none, into polygons within the board."""

from math import asin, atan2, hypot, inf, pi
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from lecture_lib.labs.regions import corners
from lecture_lib.maths.rectangles import Rectangle
from lecture_lib.maths.vc import FAMILIES, Reason
from lecture_lib.maths.vc.boxes import Interval, Threshold
from lecture_lib.maths.vc.discs import Disc
from lecture_lib.maths.vc.family import Hypothesis
from lecture_lib.maths.vc.half_planes import HalfPlane

BOARD = Rectangle(0, 10, 0, 10)
MIDDLE = 5.0
NUMBER_LINE = np.array([(BOARD.x_min, MIDDLE), (BOARD.x_max, MIDDLE)])
_BAND = (MIDDLE - 1.6, MIDDLE + 1.6)  # The height given to a hypothesis on a line.
_REACH = 7.1  # From the middle of the board to just past its corners.
_BOX = Bbox([BOARD[::2], BOARD[1::2]])
_NOTHING = np.empty((0, 2))


def on_a_line(family: str) -> bool:
    return FAMILIES[family].dimensions == 1


def as_seen_by(family: str, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The points as the family takes them, and where on the board to draw them."""
    if on_a_line(family):
        return places[:, 0], np.column_stack([places[:, 0], np.full(len(places), MIDDLE)])
    return places, places


def region(hypothesis: Hypothesis | None, steps: int) -> np.ndarray:
    """The part of the board that the hypothesis calls positive. A circle gets `steps` corners."""
    match hypothesis:
        case Threshold(a):
            return corners((a, inf, *_BAND), BOARD)
        case Interval(a, b):
            return corners((a, b, *_BAND), BOARD)
        case Rectangle():
            return corners(hypothesis, BOARD)
        case HalfPlane():
            x, y = 4 * _REACH * hypothesis.normal
            return _clipped(
                hypothesis.anchor + np.array([(-y, x), (y, -x), (x + y, y - x), (x - y, y + x)])
            )
        case Disc():
            return _clipped(_sector(hypothesis.centre, hypothesis.radius, steps))
    return _NOTHING


def _sector(centre: np.ndarray, radius: float, steps: int) -> np.ndarray:
    """A disc, or just the slice that faces the board, so that a huge one is drawn as finely."""
    x, y = (MIDDLE - centre).tolist()
    far = hypot(x, y) > _REACH
    half_angle = asin(_REACH / hypot(x, y)) if far else pi
    turn = np.exp(1j * (atan2(y, x) + half_angle * (np.arange(steps + 1) * (2 / steps) - 1)))
    rim = centre + radius * turn.view(float).reshape(-1, 2)
    return np.vstack([rim, centre]) if far else rim[:-1]


def _clipped(polygon: np.ndarray) -> np.ndarray:
    return np.asarray(Path(polygon).clip_to_bbox(_BOX).vertices)[:-1]


class Evidence(NamedTuple):
    """What the positives force into the hypothesis, the negatives' hull, and points to ring."""

    forced: np.ndarray
    opposed: np.ndarray
    ringed: np.ndarray


def evidence(reason: Reason, places: np.ndarray, family: str) -> Evidence:
    positives, negatives = places[list(reason.positives)], places[list(reason.negatives)]
    if family in ("half-plane", "disc"):
        # The few points of a reason are already their own hull.
        alone = [side for side in (positives, negatives) if len(side) == 1]
        return Evidence(positives, negatives, alone[0] if alone else _NOTHING)
    (left, bottom), (right, top) = positives.min(axis=0), positives.max(axis=0)
    if on_a_line(family):
        bottom, top = _BAND
    forced = (left, inf if family == "threshold" else right, bottom, top)
    return Evidence(corners(forced, BOARD), _NOTHING, negatives)
