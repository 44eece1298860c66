"""Discs: a sweep is a centre, and the depth of a point is its distance from there.

The widest empty ring between the positives and the negatives has its centre on a point, where two
perpendicular bisectors cross, where a bisector crosses a line through one of its own pair and a
third point, or infinitely far along a bisector. A centre is kept as (x, y, w), meaning (x/w, y/w),
and a depth is counted from the frame's origin, so that a very distant centre loses no digits.
"""

from dataclasses import dataclass
from math import hypot, isinf

import numpy as np
from numpy.typing import ArrayLike

from ..points import as_queries, resolution
from .family import Hypothesis
from .sweeps import ROOM, Frame, Sweeps, pairs, unit_length

_INFINITE = 1e15
# Places along each bisector. The last is needed; the others give discs of a size that draws well.
_ALONG = np.array([0.3, 0.7, 1.5, 4, 30, _INFINITE])
_ALONG = np.concatenate([[0], _ALONG, -_ALONG])
# The middle, for a disc that holds every point, and a place outside, for one that holds none.
_ALWAYS = np.array([[0, 1.25], [0, 1.25], [1, 1]])


def _depths(centres: np.ndarray, xy: np.ndarray) -> np.ndarray:
    """|p − c| − |c|, written as (|p|² − 2 p·c) / (|p − c| + |c|) to avoid cancellation."""
    cx, cy, w = centres
    x, y = xy[:, :, None]
    both = np.sqrt((w * x - cx) ** 2 + (w * y - cy) ** 2) + np.sqrt(cx * cx + cy * cy)
    return (w * (x * x + y * y) - 2 * (x * cx + y * cy)) / np.maximum(both, 1e-100)


@dataclass(frozen=True, eq=False)
class Disc:
    """Positive within `radius` of `centre`."""

    _frame: Frame
    _centre: list[float]
    _depth: float

    def __call__(self, points: ArrayLike) -> np.ndarray:
        xy = self._frame(as_queries(points, 2))
        return _depths(np.array(self._centre)[:, None], xy)[:, 0] <= self._depth

    @property
    def centre(self) -> np.ndarray:
        return self._frame.origin + self._frame.unit * self._centre[:2] / self._centre[2]

    @property
    def radius(self) -> float:
        x, y, w = self._centre
        return float(self._frame.unit[0]) * (hypot(x, y) / w + self._depth)

    def __repr__(self) -> str:
        return f"Disc(centre={self.centre}, radius={self.radius:.8g})"


def _lines(normal: np.ndarray, through: np.ndarray) -> np.ndarray:
    """Lines as columns (a, b, c), meaning ax + by + c = 0."""
    return np.array([*normal, -(normal[0] * through[0] + normal[1] * through[1])])


def _crossings(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    (a, b, c), (d, e, f) = one, other
    return np.array([b * f - c * e, c * d - a * f, a * e - b * d])


class Discs(Sweeps):
    max_points = 40

    def __init__(self, points: np.ndarray) -> None:
        values = np.ascontiguousarray(points.T)
        low, high, blur = values.min(axis=1), values.max(axis=1), resolution(values).max()
        spread = (high - low).max()
        unit = (spread if spread > blur else max(1.0, 4 * blur)) / 2
        self.frame = Frame((low + high) / 2, np.array([unit, unit]))
        self.xy = self.frame(points)
        self.blur = blur / unit

    def _sweeps(self, xy: np.ndarray) -> np.ndarray:
        i, j = pairs(xy.shape[1])
        along = xy[:, j] - xy[:, i]
        length = np.sqrt(along[0] ** 2 + along[1] ** 2)
        apart = length > 1e-100
        i, j, along = i[apart], j[apart], along[:, apart] / length[apart]
        middle, across = (xy[:, i] + xy[:, j]) / 2, np.array([-along[1], along[0]])
        bisectors, joins = _lines(along, middle), _lines(across, middle)

        p, q = pairs(len(i))
        share = (i[p] == i[q]) | (j[p] == i[q]) | (j[p] == j[q])
        places = np.hstack([xy, (middle[:, :, None] + across[:, :, None] * _ALONG).reshape(2, -1)])
        centres = unit_length(
            np.hstack(
                [
                    _ALWAYS,
                    np.vstack([places, np.ones(places.shape[1])]),
                    _crossings(bisectors[:, p], bisectors[:, q]),
                    _crossings(bisectors[:, p[share]], joins[:, q[share]]),
                    _crossings(joins[:, p[share]], bisectors[:, q[share]]),
                ]
            )
        )
        centres = centres[:, np.abs(centres[2]) > 0.5 / _INFINITE]
        return centres * np.sign(centres[2])

    def _depths(self, sweeps: np.ndarray, xy: np.ndarray) -> np.ndarray:
        return _depths(sweeps, xy)

    def _needed(self, sweeps: np.ndarray) -> np.ndarray:
        return np.full(sweeps.shape[1], self.blur)

    def _appeal(self, sweeps: np.ndarray, gaps: np.ndarray) -> np.ndarray:
        return gaps * sweeps[2]  # w falls with distance, and a near centre looks more like a disc.

    def _hypothesis(self, sweep: list[float], last: float, first: float) -> Hypothesis:
        if isinf(last):
            speck = (_ALWAYS[:, 1]).tolist()
            return Disc(self.frame, speck, 0.15 - hypot(*speck[:2]))
        return Disc(self.frame, sweep, last + (ROOM if isinf(first) else first - last) / 2)

    def _why(self, positives: int, negatives: int) -> str:
        if positives == negatives == 1:
            return "a positive and a negative are in the same place"
        if negatives == 1:
            where = "on the segment between two" if positives == 2 else "amid three"
            return f"a negative lies {where} positives"
        return (
            f"every disc that holds these {positives} positives "
            f"takes in one of these {negatives} negatives"
        )
