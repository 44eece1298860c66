"""Labellings, shattering and witnesses, for any of the five families."""

import numpy as np
from numpy.typing import ArrayLike

from ..points import as_labels, as_points
from ..rectangles import MAX_POINTS
from .boxes import Intervals, Rectangles, Thresholds
from .discs import Discs
from .family import MAX_VERDICT_POINTS, Family, Hypothesis, Verdict
from .half_planes import HalfPlanes

FAMILIES: dict[str, type[Family]] = {
    "threshold": Thresholds,
    "interval": Intervals,
    "half-plane": HalfPlanes,
    "disc": Discs,
    "rectangle": Rectangles,
}


def _read(
    points: ArrayLike, family: str, job: str, limit: int | None = None
) -> tuple[np.ndarray, type[Family]]:
    if not isinstance(family, str) or family not in FAMILIES:
        raise ValueError(f"family must be one of {', '.join(map(repr, FAMILIES))}, not {family!r}.")
    kind = FAMILIES[family]
    limit = limit or kind.max_points
    return as_points(points, kind.dimensions, limit=limit, job=f"{job} with {family!r}"), kind


def labellings(points: ArrayLike, family: str) -> set[tuple[bool, ...]]:
    """Every labelling of the points that some hypothesis of the family realises."""
    points, kind = _read(points, family, "labellings")
    width = (len(points) + 7) // 8
    packed = b"".join(mask.to_bytes(width, "little") for mask in kind(points).masks())
    rows = np.frombuffer(packed, dtype=np.uint8).reshape(-1, width)
    bits = np.unpackbits(rows, axis=1, count=len(points), bitorder="little")
    return set(map(tuple, bits.view(bool).tolist()))


def count_labellings(points: ArrayLike, family: str) -> int:
    """`len(labellings(points, family))`, without building them."""
    points, kind = _read(points, family, "count_labellings")
    return len(kind(points).masks())


def growth(points: ArrayLike, family: str) -> list[int]:
    """The number of realisable labellings of the first point, of the first two, and so on."""
    points, kind = _read(points, family, "growth")
    masks, counts = set(kind(points).masks()), []
    for count in range(len(points), 0, -1):
        masks = {mask % (1 << count) for mask in masks}
        counts.append(len(masks))
    return counts[::-1]


def shatters(points: ArrayLike, family: str) -> bool:
    """Does the family realise all 2ᴺ labellings of these N points?"""
    points, _ = _read(points, family, "shatters", MAX_POINTS)
    # No family shatters eight points, and eight that fail make any larger set fail too.
    few = points[:MAX_VERDICT_POINTS]
    return count_labellings(few, family) == 2 ** len(few)


def find_hypothesis(points: ArrayLike, labels: ArrayLike, family: str) -> Hypothesis | None:
    """A hypothesis that realises the labels, as a callable from points to bools, or None."""
    points, kind = _read(points, family, "find_hypothesis", MAX_POINTS)
    return kind(points).witnesses(as_labels(labels, len(points))[None])[0]


def verdict(points: ArrayLike, labels: ArrayLike, family: str) -> Verdict:
    """What `find_hypothesis` finds, or else the reason that there is nothing to find."""
    points, kind = _read(points, family, "verdict", MAX_POINTS)
    return _judge(kind(points), as_labels(labels, len(points))[None])[0]


def verdicts(points: ArrayLike, family: str) -> list[Verdict]:
    """The verdicts on all 2ᴺ labellings. In number k, point i is positive if bit i of k is set."""
    points, kind = _read(points, family, "verdicts", MAX_VERDICT_POINTS)
    count = len(points)
    return _judge(kind(points), (np.arange(2**count)[:, None] >> np.arange(count)) & 1 == 1)


def _judge(family: Family, labels: np.ndarray) -> list[Verdict]:
    witnesses = family.witnesses(labels)
    impossible = labels[[witness is None for witness in witnesses]]
    reasons = iter(family.reasons(impossible) if len(impossible) else [])
    return [
        Verdict(tuple(row), witness, next(reasons) if witness is None else None)
        for row, witness in zip(labels.tolist(), witnesses, strict=True)
    ]
