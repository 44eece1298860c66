"""The search that half-planes and discs share.

A sweep is a set of nested hypotheses: a line that moves across the plane, or a circle that grows
round a fixed centre. It meets each point at some depth, and realises a labelling when it meets
every positive before any negative, with a gap wider than the tolerance. Each family names a finite
list of sweeps that contains the widest gap of every labelling, so nothing is sampled. Labellings,
witnesses and reasons are all read from the same depths, which is why they agree.
"""

from abc import abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .family import MAX_VERDICT_POINTS, Family, Hypothesis, Reason, indices

ROOM = 0.6  # The gap that a witness is given when one class is missing; the points span [−1, 1].
_CHUNK = 4_096
_FORGETFUL_ROUNDS = 20


class Frame(NamedTuple):
    """Coordinates in which the points fill [−1, 1], so that offsets and units cost no digits."""

    origin: np.ndarray
    unit: np.ndarray

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return ((points - self.origin) / self.unit).T


class _Table(NamedTuple):
    sweeps: np.ndarray  # One column per sweep.
    depths: np.ndarray  # One row per point.
    needed: np.ndarray  # The gap that the tolerance asks of each sweep.

    def ends(self, positive: np.ndarray, negative: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The depths of the last positive and the first negative: (labelling, sweep)."""
        last = np.where(positive[:, :, None], self.depths, -np.inf).max(axis=1)
        first = np.where(negative[:, :, None], self.depths, np.inf).min(axis=1)
        return last, first

    def separates(self, positive: np.ndarray, negative: np.ndarray) -> np.ndarray:
        last, first = self.ends(positive, negative)
        return (first - last > self.needed).any(axis=1)


class Sweeps(Family):
    dimensions, vc_dimension = 2, 3
    xy: np.ndarray  # The points in their frame, one row per axis.

    @abstractmethod
    def _sweeps(self, xy: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _depths(self, sweeps: np.ndarray, xy: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _needed(self, sweeps: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _appeal(self, sweeps: np.ndarray, gaps: np.ndarray) -> np.ndarray:
        """How good a picture each sweep makes with this gap. It never affects a verdict."""

    @abstractmethod
    def _hypothesis(self, sweep: list[float], last: float, first: float) -> Hypothesis: ...

    @abstractmethod
    def _why(self, positives: int, negatives: int) -> str: ...

    def _table(self, xy: np.ndarray) -> _Table:
        sweeps = self._sweeps(xy)
        return _Table(sweeps, self._depths(sweeps, xy), self._needed(sweeps))

    @cached_property
    def _full_table(self) -> _Table:
        return self._table(self.xy)

    def masks(self) -> set[int]:
        count = self.xy.shape[1]
        bits = np.uint64(1) << np.arange(count, dtype=np.uint64)
        found = {0, 2**count - 1}
        every_sweep = self._sweeps(self.xy)
        for start in range(0, every_sweep.shape[1], _CHUNK):
            sweeps = every_sweep[:, start : start + _CHUNK]
            depths = np.ascontiguousarray(self._depths(sweeps, self.xy).T)
            wide = np.diff(np.sort(depths)) > self._needed(sweeps)[:, None]
            masks = np.sort(bits[depths.argsort()[:, :-1]].cumsum(axis=1)[wide])
            found.update(masks[:1].tolist(), masks[1:][masks[1:] != masks[:-1]].tolist())
        return found

    def _choose(self, table: _Table, labels: np.ndarray) -> tuple[np.ndarray, ...]:
        """For each labelling: is it realisable, the best sweep, and the two ends of its gap."""
        last, first = table.ends(labels, ~labels)
        gaps = first - last
        works = gaps > table.needed
        appeal = self._appeal(table.sweeps, np.where(np.isinf(gaps), ROOM, gaps))
        best, rows = np.where(works, appeal, -1).argmax(axis=1), np.arange(len(labels))
        return works[rows, best], table.sweeps.T[best], last[rows, best], first[rows, best]

    def _narrow(self, labels: np.ndarray) -> tuple[np.ndarray, _Table, Hypothesis | None]:
        """Decide a labelling of many points from a few, adding any that the answer gets wrong."""
        count = len(labels)
        middle = self.xy @ labels / max(1, labels.sum())
        few = _near_boundary(np.square(self.xy - middle[:, None]).sum(axis=0), labels)
        rounds = 0
        while True:
            table = self._table(self.xy[:, few])
            (works,), (sweep,), (last,), (first,) = self._choose(table, labels[None, few])
            if not works:
                lenient = table._replace(needed=table.needed / 2)
                close_call = lenient.separates(labels[None, few], ~labels[None, few])[0]
                if not (close_call and len(few) < count <= self.max_points):
                    return few, table, None
                few = np.arange(count)  # At the tolerance's very edge, ask what `masks` asks.
                continue
            depths = self._depths(sweep[:, None], self.xy)[:, 0]
            late, early = np.where(labels, depths, -np.inf), np.where(labels, np.inf, depths)
            gap = early.min() - late.max()
            if gap > self._needed(sweep[:, None])[0] and gap >= (first - last) / 2:
                return few, table, self._hypothesis(sweep.tolist(), late.max(), early.min())
            # Keeping only the points near the boundary is quick; keeping all is sure to end.
            if (rounds := rounds + 1) < _FORGETFUL_ROUNDS:
                few = few[_near_boundary(depths[few], labels[few])]
            few = np.union1d(few, [late.argmax(), early.argmin()])

    def witnesses(self, labels: np.ndarray) -> list[Hypothesis | None]:
        if labels.shape[1] > MAX_VERDICT_POINTS:
            return [self._narrow(row)[2] for row in labels]
        choices = (part.tolist() for part in self._choose(self._full_table, labels))
        return [self._hypothesis(*gap) if ok else None for ok, *gap in zip(*choices, strict=True)]

    def reasons(self, labels: np.ndarray) -> list[Reason]:
        if labels.shape[1] > MAX_VERDICT_POINTS:
            culprits = np.zeros_like(labels)
            for row, culprit in zip(labels, culprits, strict=True):
                few, table, _ = self._narrow(row)
                culprit[few] = _culprits(table, row[None, few])[0]
        else:
            culprits = _culprits(self._full_table, labels)
        reasons = []
        for positive, negative in zip(culprits & labels, culprits & ~labels, strict=True):
            sides = indices(positive), indices(negative)
            reasons.append(Reason(*sides, self._why(*map(len, sides))))
        return reasons


def _near_boundary(depths: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The indices of the three deepest positives and the three shallowest negatives."""
    order = depths.argsort()
    return np.sort(np.append(order[labels[order]][-3:], order[~labels[order]][:3]))


def _culprits(table: _Table, labels: np.ndarray) -> np.ndarray:
    """Drop each point in turn if the labelling stays impossible without it."""
    kept = np.ones_like(labels)
    for point in reversed(range(labels.shape[1])):
        kept[:, point] = False
        kept[:, point] = table.separates(kept & labels, kept & ~labels)
    return kept


def pairs(count: int) -> tuple[np.ndarray, ...]:
    """The indices i < j of every pair, as `np.triu_indices` gives them but at less overhead."""
    return np.nonzero(np.arange(count)[:, None] < np.arange(count))


def unit_length(vectors: np.ndarray) -> np.ndarray:
    """The columns of `vectors` at length 1, without those too short to have a direction."""
    length = np.sqrt(sum(row * row for row in vectors))
    return vectors[:, length > 1e-100] / length[length > 1e-100]
