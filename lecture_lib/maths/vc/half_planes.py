"""Half-planes: a sweep is a direction u, and the depth of a point p is u·p.

Two convex hulls that do not meet are separated by a line parallel to an edge of one of them, so
the normals of the pairs of points are enough. The two axes cover hulls with no width.
"""

from dataclasses import dataclass, field
from math import isinf

import numpy as np
from numpy.typing import ArrayLike

from ..points import as_queries, resolution
from .family import Hypothesis
from .sweeps import ROOM, Frame, Sweeps, pairs, unit_length


@dataclass(frozen=True, eq=False)
class HalfPlane:
    """Positive on the side of a line that `normal` points to. The line passes through `anchor`."""

    _frame: Frame = field(repr=False)
    _direction: list[float]
    _depth: float

    def __call__(self, points: ArrayLike) -> np.ndarray:
        x, y = self._frame(as_queries(points, 2))
        return self._direction[0] * x + self._direction[1] * y <= self._depth

    @property
    def anchor(self) -> np.ndarray:
        return self._frame.origin + self._frame.unit * self._direction * self._depth

    @property
    def normal(self) -> np.ndarray:
        normal = -self._frame.unit[::-1] * self._direction
        return normal / np.hypot(*normal)

    def __repr__(self) -> str:
        return f"HalfPlane(anchor={self.anchor}, normal={self.normal})"


class HalfPlanes(Sweeps):
    max_points = 64

    def __init__(self, points: np.ndarray) -> None:
        values = np.ascontiguousarray(points.T)
        low, high, blur = values.min(axis=1), values.max(axis=1), resolution(values)
        varies = high - low > blur
        widest = (high - low)[varies].max() if varies.any() else 1.0
        unit = np.where(varies, high - low, np.maximum(widest, blur)) / 2
        self.frame = Frame((low + high) / 2, unit)
        self.xy = self.frame(points)
        self.blur = blur / unit
        self.aspect = np.maximum(unit / unit.max(), 1e-6)[:, None]

    def _sweeps(self, xy: np.ndarray) -> np.ndarray:
        i, j = pairs(xy.shape[1])
        along = xy[:, j] - xy[:, i]
        normals = np.array([-along[1], along[0]])
        # Sweeping along a pair decides nothing new, but gives the widest margin on a square plot.
        directions = unit_length(np.hstack([np.eye(2), normals, along * self.aspect**2]))
        return np.hstack([directions, -directions])

    def _depths(self, sweeps: np.ndarray, xy: np.ndarray) -> np.ndarray:
        return sweeps[0] * xy[0][:, None] + sweeps[1] * xy[1][:, None]

    def _needed(self, sweeps: np.ndarray) -> np.ndarray:
        return np.abs(sweeps[0]) * self.blur[0] + np.abs(sweeps[1]) * self.blur[1]

    def _appeal(self, sweeps: np.ndarray, gaps: np.ndarray) -> np.ndarray:
        return gaps / np.hypot(*(sweeps / self.aspect))

    def _hypothesis(self, sweep: list[float], last: float, first: float) -> Hypothesis:
        if isinf(last):
            last = first - ROOM
        if isinf(first):
            first = last + ROOM
        return HalfPlane(self.frame, sweep, (last + first) / 2)

    def _why(self, positives: int, negatives: int) -> str:
        if positives == negatives == 1:
            return "a positive and a negative are in the same place"
        if positives > 1 and negatives > 1:
            return "the positives' hull and the negatives' hull cross"
        one, others = ("positive", "negatives") if positives == 1 else ("negative", "positives")
        where = "on the segment between two" if positives + negatives == 3 else "amid three"
        return f"a {one} lies {where} {others}"
