"""Descent against the normal equation as n grows: counted, and timed on this machine."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.live import style
from lecture_lib.live.controls import Job, slider
from lecture_lib.live.lab import Lab
from lecture_lib.live.style import number
from lecture_lib.maths.regression import descent_step

# At the last size, X and two copies of XᵀX take 330 MB.
SIZES = (50, 100, 200, 400, 800, 1600, 3200)
SECONDS = 15
ROWS_PER_FEATURE = 2
RULE_OF_THUMB = 10_000
_SPAN = np.array([30.0, 1e5])
_DESCENT: style.Style = {"color": style.SERIES[0], "linewidth": 2, "marker": "o"}
_EQUATION: style.Style = {"color": style.SERIES[1], "linewidth": 2, "marker": "s"}
_FORECAST: style.Style = {"color": style.MUTED, "linewidth": 1.5, "linestyle": "--"}


class Lap(NamedTuple):
    """Seconds for one step of descent and for the whole normal equation, with n features."""

    n: int
    step: float
    equation: float


def race(sizes: Sequence[int] = SIZES) -> Iterator[tuple[float, tuple[Lap, ...]]]:
    """Time one size after another, and stop before a size that might not end within SECONDS."""
    start, laps = perf_counter(), []
    for count, n in enumerate(sizes, 1):
        before = perf_counter()
        laps.append(_lap(n))
        now = perf_counter()
        # Twice the size takes up to eight times as long.
        last = count == len(sizes) or now - start + 8 * (now - before) > SECONDS
        yield 1 if last else count / len(sizes), tuple(laps)
        if last:
            return


def _lap(n: int) -> Lap:
    rng = np.random.default_rng(n)
    X, theta = rng.random((ROWS_PER_FEATURE * n, n)), np.zeros(n)
    y = rng.random(len(X))
    step = _seconds(lambda: descent_step(X, y, theta, 0.001))
    return Lap(n, step, _seconds(lambda: np.linalg.solve(X.T @ X, X.T @ y)))


def _seconds(work: Callable[[], Any]) -> float:
    """The mean over a tenth of a second. On a busy server, the minimum would favour short jobs."""
    start, runs = perf_counter(), 0
    while not runs or perf_counter() - start < 0.1:
        work()
        runs += 1
    return (perf_counter() - start) / runs


def crossing(lap: Lap, steps: int) -> float:
    """The n at which both take equally long, if a step grows as n² and the equation as n³."""
    return lap.n * steps * lap.step / lap.equation


def race_lab() -> Lab:
    """The operations that each method needs, and on a button, the time that it takes."""
    return Lab(
        _backdrop,
        _draw_counts,
        _draw_times,
        controls={
            "laps": Job("Start the race", lambda: race()),
            "steps": slider("steps of descent k", 300, 50, 2000, 10),
        },
    )


def _backdrop(fig: Figure) -> Any:
    counts, times = fig.subplots(1, 2)
    counts.plot(_SPAN, (ROWS_PER_FEATURE + 1) * _SPAN**3, **_EQUATION)
    counts.set(ylabel="operations", title="Counted: kmn against mn² + n³")
    times.set(title="Timed on this computer")
    for axes in counts, times:
        axes.axvline(RULE_OF_THUMB, **style.GUIDE_LINE)
        axes.set(xscale="log", yscale="log", xlim=(20, 1.5e5), xlabel="features n, with m = 2n")
        axes.set_xticks([100, 1000, 10_000, 100_000], ["100", "1,000", "10,000", "100,000"])
        axes.minorticks_off()
    counts.set(ylim=(1e4, 1e16), yticks=[1e6, 1e9, 1e12, 1e15])
    times.set_ylim(1e-5, 1e6)
    times.set_yticks([1e-3, 1, 60, 3600, 86400], ["1 ms", "1 s", "1 minute", "1 hour", "1 day"])
    key = {"gradient descent": _DESCENT, "normal equation": _EQUATION, "forecast": _FORECAST}
    style.legend(fig, key | {"rule of thumb": style.GUIDE_LINE})
    return counts, times


def _draw_counts(panels: Any, steps: int) -> str:
    panels[0].plot(_SPAN, steps * ROWS_PER_FEATURE * _SPAN**2, **_DESCENT)
    even = steps * ROWS_PER_FEATURE / (ROWS_PER_FEATURE + 1)
    return f"By the count, {steps:,} steps of descent win beyond n ≈ {number(even, 2)}."


def _draw_times(panels: Any, steps: int, laps: tuple[Lap, ...] | None) -> str:
    axes = panels[1]
    if laps is None:
        axes.text(0.33, 0.5, "Not timed yet", ha="center", transform=axes.transAxes)
        return f"Press “Start the race” to time both, in about {SECONDS} seconds at most."
    n, step, equation = np.transpose(laps)
    last = laps[-1]
    ahead = np.array([last.n, _SPAN[-1]])
    growth = ahead / last.n
    for seconds, power, look in (steps * step, 2, _DESCENT), (equation, 3, _EQUATION):
        axes.plot(n, seconds, **look)
        axes.plot(ahead, seconds[-1] * growth**power, **_FORECAST | {"color": look["color"]})
    return (
        f"By the clock, at n = {last.n:,} descent takes {number(steps * last.step, 2)} s and the "
        f"normal equation {number(last.equation, 2)} s. {_verdict(laps, steps)}"
    )


def _verdict(laps: tuple[Lap, ...], steps: int) -> str:
    """A crossing among the timed sizes is read from them; only a later one is forecast."""
    won = [*takewhile(lambda lap: steps * lap.step < lap.equation, reversed(laps))]
    if won:
        return f"Descent wins from n = {won[-1].n:,} on."
    even = crossing(laps[-1], steps)
    away = " (off the picture)" if even > _SPAN[-1] else ""
    return f"At that pace descent wins beyond n ≈ {number(even, 2)}{away}."
