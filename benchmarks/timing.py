"""Time calls side by side and print the ratios as a Markdown table."""

import math
import time
from collections.abc import Callable, Iterable, Sequence

Call = Callable[[], object]
Case = tuple[str, str, Call, str, Call]  # the job, its size, our call, the rival, and its call


def best_seconds(*calls: Call, budget: float = 0.1) -> list[float]:
    """The shortest time of each call, given about `budget` seconds each and three runs at least.

    The calls take turns, so that a busy spell of the machine slows them all alike.
    """
    best = [math.inf] * len(calls)
    for _ in range(3):
        for index, call in enumerate(calls):
            deadline = time.perf_counter() + budget / 3
            end = -math.inf
            while end < deadline:
                start = time.perf_counter()
                call()
                end = time.perf_counter()
                best[index] = min(best[index], end - start)
    return best


def duration(seconds: float) -> str:
    """Three significant figures in a fitting unit."""
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is known."""
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def print_comparison(cases: Iterable[Case]) -> None:
    """One row per job and rival, one column per size: our time, and how many times faster it is."""
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for job, size, ours, rival, theirs in cases:
        our_time, their_time = best_seconds(ours, theirs)
        speed_up = their_time / our_time
        cell = f"{duration(our_time)}, **{speed_up:,.{int(speed_up < 10)}f}×**"
        rows.setdefault((job, rival), {})[size] = cell
    sizes = list(dict.fromkeys(size for cells in rows.values() for size in cells))
    print_table(
        ["Job", "Beside", *sizes],
        ([*names, *(cells.get(size, "") for size in sizes)] for names, cells in rows.items()),
    )
