"""List the maximal rectangles that hold no negative point: the set G of the version space.

Everything here works on integer ranks, so every comparison is exact. A rectangle is a row
(left, right, bottom, top) of ranks, edges excluded, with ±FAR for an unbounded side. It is maximal
when each bounded side rests on a negative point that lies strictly between that side's ends.
"""

from bisect import bisect_left, insort
from typing import NamedTuple

import numpy as np

FAR = 2**40
MAX_GENERAL = 1_000_000


def _refuse_past_limit(count: int) -> None:
    if count > MAX_GENERAL:
        raise ValueError(
            f"G has more than {MAX_GENERAL:,} rectangles for these points, which is the limit for "
            "listing them. S, the margin and the conflicts are still available."
        )


class _Staircase(NamedTuple):
    """The places where one side can stop as it moves away from S, nearest first."""

    stop: np.ndarray
    bottom: np.ndarray  # The negatives that the side has passed confine it to (bottom, top).
    top: np.ndarray
    below: np.ndarray  # It rests on its stop while below or above is between its ends.
    above: np.ndarray


def _staircase(outward: np.ndarray, y: np.ndarray, low: int, high: int) -> _Staircase:
    stop, column = np.unique(np.append(outward, FAR), return_inverse=True)
    y = np.append(y, low)  # Infinity acts like a negative level with S: nothing gets past it.
    above, below = np.full(len(stop), FAR), np.full(len(stop), -FAR)
    np.minimum.at(above, column[y >= low], y[y >= low])
    np.maximum.at(below, column[y <= high], y[y <= high])
    top = np.minimum.accumulate(np.append(FAR, above[:-1]))
    bottom = np.maximum.accumulate(np.append(-FAR, below[:-1]))
    is_step = (top > high) & (bottom < low) & ((above < top) | (below > bottom))
    above, below = np.where(above < top, above, FAR), np.where(below > bottom, below, -FAR)
    return _Staircase(*(part[is_step] for part in (stop, bottom, top, below, above)))


def _first_past(top: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """For each height, the first step whose top (which only falls) has come down to it."""
    return np.searchsorted(-top, -heights)


def around(box: tuple[int, int, int, int], negatives: np.ndarray) -> np.ndarray:
    """The maximal rectangles that hold `box`, which has no negative in it."""
    x_min, x_max, y_min, y_max = box
    x, y = negatives.T
    left = _staircase(-x[x < x_min], y[x < x_min], y_min, y_max)
    right = _staircase(x[x > x_max], y[x > x_max], y_min, y_max)
    in_line = y[(x >= x_min) & (x <= x_max)]
    ceiling = in_line[in_line > y_max].min(initial=FAR)
    floor = in_line[in_line < y_min].max(initial=-FAR)

    # Left step i and right step j make a maximal rectangle when neither cuts off the other's
    # support. For each i the j that qualify form two runs, so the work follows the output's size.
    i_ends_at = np.maximum(
        _first_past(np.minimum(right.top, ceiling), left.above),
        _first_past(-np.maximum(right.bottom, floor), -left.below),
    )
    pairs = []
    for reach, support in (
        (np.minimum(left.top, ceiling), right.above),
        (-np.maximum(left.bottom, floor), -right.below),
    ):
        steps = np.flatnonzero(support < FAR)
        first = np.searchsorted(-support[steps], -reach, side="right")
        counts = np.maximum(np.searchsorted(steps, i_ends_at) - first, 0)
        _refuse_past_limit(counts.sum())
        run = np.arange(counts.sum()) + np.repeat(first - np.cumsum(counts) + counts, counts)
        pairs.append(np.repeat(np.arange(len(counts)), counts) * len(right.stop) + steps[run])
    both = np.sort(np.concatenate(pairs))
    i, j = np.divmod(both[np.diff(both, prepend=-1) > 0], len(right.stop))
    _refuse_past_limit(len(i))
    bottom = np.maximum(np.maximum(left.bottom[i], right.bottom[j]), floor)
    top = np.minimum(np.minimum(left.top[i], right.top[j]), ceiling)
    return np.column_stack([-left.stop[i], right.stop[j], bottom, top])


class _Rows:
    """The rightmost point so far in each row, linked to the next later point above and below."""

    def __init__(self) -> None:
        self.occupied = [-FAR, FAR]
        self.last_x = {-FAR: FAR, FAR: FAR}
        self.up: dict[float, int] = {}
        self.down: dict[float, int] = {}

    def neighbours(self, y: float) -> tuple[int, int]:
        if y in self.up:
            return self.down[y], self.up[y]
        place = bisect_left(self.occupied, y)
        return self.occupied[place - 1], self.occupied[place]

    def add(self, x: int, y: int) -> None:
        below, above = self.neighbours(y)
        while below != -FAR:
            self.up[below], below = y, self.down[below]
        while above != FAR:
            self.down[above], above = y, self.up[above]
        if y not in self.last_x:
            insort(self.occupied, y)
        self.last_x[y], self.down[y], self.up[y] = x, -FAR, FAR

    def resting_on(self, x: int, y: float, previous_y: float) -> list[tuple[int, int, int, int]]:
        """The rectangles whose right side rests on (x, y) and on no lower point of its column."""
        found = []
        last_x, up, down = self.last_x, self.up, self.down
        bottom, top = self.neighbours(y)
        left = last_x.get(y, -FAR)  # type: ignore[call-overload]
        while left != FAR:
            while last_x[top] <= left:
                top = up[top]
            while last_x[bottom] <= left:
                bottom = down[bottom]
            if bottom < previous_y:
                break
            found.append((left, x, bottom, top))
            left = min(last_x[bottom], last_x[top])
        return found


def anywhere(negatives: np.ndarray) -> np.ndarray:
    """Every maximal rectangle, for when no positive point says where to look."""
    columns: dict[int, list] = {}
    for x, y in np.unique(negatives, axis=0).tolist():
        columns.setdefault(x, []).append(y)
    # A wall at infinity, with a point between any two rows, stops the rectangles that never end.
    columns[FAR] = (np.arange(negatives[:, 1].max() + 2) - 0.5).tolist()

    rows, found = _Rows(), []
    for x, heights in columns.items():
        for previous_y, y in zip([-FAR, *heights], heights, strict=False):
            found += rows.resting_on(x, y, previous_y)
        _refuse_past_limit(len(found))
        if x != FAR:
            # Bit-reversed order keeps the chains of links short within a tall column.
            for y in sorted(heights, key=lambda row: bin(row)[::-1]):
                rows.add(x, y)
    return np.array(found)
