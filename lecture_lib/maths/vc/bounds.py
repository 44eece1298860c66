"""What the VC dimension promises: few labellings, and few examples needed."""

from math import ceil, comb, log

from ..arguments import count, number


def sauer_bound(n: int, vc_dimension: int) -> int:
    """The most labellings of n points that a class can realise: Σ C(n, k) for k ≤ vc_dimension."""
    n = count("n", n, limit=10**15)
    vc_dimension = count("vc_dimension", vc_dimension, limit=1_000)
    return sum(comb(n, k) for k in range(vc_dimension + 1))


def pac_sample_size(epsilon: float, delta: float) -> int:
    """The least N ≥ (4/ε) ln(4/δ).

    With so many examples, the tightest rectangle errs by more than ε with probability at most δ.
    """
    for name, value in (("epsilon", epsilon), ("delta", delta)):
        if number(name, value, above=0) >= 1:
            raise ValueError(f"{name} must be less than 1, but is {value:g}")
    return ceil(4 / epsilon * log(4 / delta))
