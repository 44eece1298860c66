"""Which labellings a class of hypotheses can realise, computed exactly. See docs/geometry.md."""

from .bounds import pac_sample_size, sauer_bound
from .family import Reason, Verdict
from .shattering import (
    FAMILIES,
    count_labellings,
    find_hypothesis,
    growth,
    labellings,
    shatters,
    verdict,
    verdicts,
)

__all__ = [
    "FAMILIES",
    "Reason",
    "Verdict",
    "count_labellings",
    "find_hypothesis",
    "growth",
    "labellings",
    "pac_sample_size",
    "sauer_bound",
    "shatters",
    "verdict",
    "verdicts",
]
