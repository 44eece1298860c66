"""Time calls side by side and print the ratios as a Markdown table."""

import math
import time
from collections.abc import Callable, Iterable, Sequence

Call = Callable[[], object]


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


def print_comparison(cases: Iterable[tuple[str, str, Call, str, Call]]) -> None:
    """Time and print cases of (function, size, our call, the rival's name, the rival's call)."""

    def row(name: str, size: str, ours: Call, rival: str, theirs: Call) -> list[str]:
        our_time, their_time = best_seconds(ours, theirs)
        ratio = f"{their_time / our_time:.1f}×"
        return [f"`{name}`", size, duration(our_time), rival, duration(their_time), ratio]

    header = ["Function", "Size", "Time", "Beside", "Its time", "Speed-up"]
    print_table(header, (row(*case) for case in cases))
