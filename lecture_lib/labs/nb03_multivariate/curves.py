"""Reading J against the step: several learning rates at once, and curves to diagnose."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lecture_lib.live import style
from lecture_lib.live.controls import log_slider
from lecture_lib.live.lab import Lab, figure
from lecture_lib.live.style import number
from lecture_lib.maths.regression import gradient_descent

from .cars import LOWEST_COST, RAW, SCALED, mini_batch_descent, y

STEPS = 40
DIVISORS = {"α": 1, "α / 3": 3, "α / 10": 10, "α / 30": 30}
_LOOKS: list[style.Style] = [
    {"color": style.SERIES[index], "linestyle": style.SERIES_DASHES[index], "linewidth": 2}
    for index in (0, 4, 2, 3)  # not the greens, which would pass for the lowest cost
]


def cost_axes(axes: Axes) -> None:
    axes.axhline(LOWEST_COST, **style.TRUTH_LINE)
    axes.set(xlim=(-1, STEPS + 1), yscale="log", ylim=(7, 1200), xlabel="step", ylabel="cost J")
    axes.set_yticks([10, 30, 100, 300, 1000], ["10", "30", "100", "300", "1000"])
    axes.minorticks_off()


def rates_lab() -> Lab:
    """Four learning rates on the raw cars, and four on the scaled ones."""
    return Lab(
        _backdrop,
        lambda panels, raw: _draw(panels[0], "Raw", RAW, raw),
        lambda panels, scaled: _draw(panels[1], "Scaled", SCALED, scaled),
        controls={
            "raw": log_slider("α for raw", 10**-6.6, 1e-8, 10),
            "scaled": log_slider("α for scaled", 10**0.1, 1e-8, 10),
        },
        presets={
            "Both at 0.1": {"raw": 0.1, "scaled": 0.1},
            "Both at 10⁻⁷": {"raw": 1e-7, "scaled": 1e-7},
            "Just under each limit": {"raw": 10**-6.7, "scaled": 1.0},
        },
    )


def _backdrop(fig: Figure) -> Any:
    panels = fig.subplots(1, 2)
    for axes, title in zip(panels, ["Raw: pounds and cylinders", "Scaled"], strict=True):
        cost_axes(axes)
        axes.set_title(title)
    style.legend(fig, dict(zip(DIVISORS, _LOOKS, strict=True)) | {"lowest cost": style.TRUTH_LINE})
    return panels


def _draw(axes: Axes, name: str, X: NDArray, alpha: float) -> str:
    runs = {label: gradient_descent(X, y, alpha / by, STEPS) for label, by in DIVISORS.items()}
    for run, look in zip(runs.values(), _LOOKS, strict=True):
        axes.plot(run.costs, **look)
    stable = {label: run.costs[-1] for label, run in runs.items() if not run.diverged}
    limit = f"the limit {number(runs['α'].limit)}"
    if not stable:
        return f"{name}: all four rates are past {limit}, and shoot out of the picture."
    past = len(runs) - len(stable)
    count = ["no rate is", "one rate is", "two rates are", "three rates are"][past]
    lowest = min(stable.values())
    if lowest > 0.99 * runs["α"].costs[0]:
        return f"{name}: all four rates are so far below {limit} that J hardly moves."
    times = lowest / LOWEST_COST
    verdict = "the bottom" if times < 1.01 else f"which is {number(times)} times the lowest"
    return f"{name}: {count} past {limit}; the best reaches J = {number(lowest)}, {verdict}."


def mystery_curves() -> dict[str, NDArray]:
    """Past the limit, too slow, by mini-batches, and zig-zagging."""
    return {
        "Curve 1": gradient_descent(SCALED, y, 1.08, STEPS).costs,
        "Curve 2": gradient_descent(SCALED, y, 0.01, STEPS).costs,
        "Curve 3": mini_batch_descent(0.4, STEPS)[1],
        "Curve 4": gradient_descent(SCALED, y, 0.97, STEPS).costs,
    }


def mystery_curves_figure() -> Lab:
    """Four unlabelled runs on the scaled cars, for the quiz."""

    def draw(fig: Figure) -> str:
        panels = fig.subplots(1, 4, sharey=True)
        for axes, (title, costs) in zip(panels, mystery_curves().items(), strict=True):
            cost_axes(axes)
            axes.plot(costs, **style.MODEL_LINE)
            axes.set_title(title)
            axes.label_outer()
        style.legend(fig, {"a run": style.MODEL_LINE, "lowest cost": style.TRUTH_LINE})
        return (
            "Four runs on the scaled cars. Curve 1 falls and then climbs. Curve 2 falls slowly. "
            "Curve 3 falls and then jumps up and down. Curve 4 falls and levels out."
        )

    return figure(draw, size=(9.6, 2.7))
