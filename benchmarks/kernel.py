"""The kernel's share of a move, for every control: python -m benchmarks.kernel [NN or a name]

Needs no browser, so it is the quick way to tune a lab.
"""

import json
import statistics
import sys
import time
from collections.abc import Iterator
from typing import Any

from benchmarks.timing import print_table
from lecture_lib.live.handles import Points
from lecture_lib.live.lab import Lab
from tests.labs.sweep import builders, stops

MOVES = 15


def values_to_visit(lab: Lab, control: Any) -> list[Any]:
    if isinstance(control, Points) and control.value:
        (x, y, *label), *others = control.value
        left, right = lab.scene.figure.axes[control.axes].get_xlim()
        return [[(x + (right - left) * i / 200, y, *label), *others] for i in range(1, MOVES)]
    values = stops(lab, control)
    return values[:: max(1, len(values) // MOVES)]


def rows(wanted: str) -> Iterator[list[str]]:
    for title, build in builders().items():
        if wanted not in title:
            continue
        start = time.process_time()
        lab = build()
        yield [title, "(first picture)", f"{1000 * (time.process_time() - start):.0f}", "", ""]
        for name, control in lab.controls.items():
            times, sizes = [], []
            for value in values_to_visit(lab.preset(), control):
                before = lab.picture.get_state()
                start = time.process_time()
                lab.set(**{name: value})
                times.append(1000 * (time.process_time() - start))
                sent = [v for key, v in lab.picture.get_state().items() if v != before[key]]
                sizes.append(len(json.dumps(sent)) / 1000)
            if times:
                figures = statistics.median(times), max(times), statistics.median(sizes)
                yield [title, name, *(f"{figure:.1f}" for figure in figures)]


if __name__ == "__main__":
    print_table(["Lab", "Control", "Median CPU, ms", "Worst", "kB"], rows("".join(sys.argv[1:])))
