"""Controls for a lab's panel. Any ipywidgets control with a `value` works as well."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets as widgets
import traitlets


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """An IntSlider if all four numbers are ints, otherwise a FloatSlider."""
    options = {"description": label, "value": value, "min": low, "max": high, "step": step}
    if all(isinstance(number, int) for number in (value, low, high, step)):
        return widgets.IntSlider(**options)
    decimals = len(f"{step:.10f}".rstrip("0").partition(".")[2])
    return widgets.FloatSlider(**options, readout_format=f".{decimals}f")


def log_slider(label: str, value: float, low: float, high: float, per_decade: int = 10) -> Any:
    """A slider that multiplies, with `per_decade` stops from each power of ten to the next."""
    return widgets.FloatLogSlider(
        description=label,
        value=value,
        min=math.log10(low),
        max=math.log10(high),
        step=1 / per_decade,
        readout_format=".3g",
    )


class Resample(widgets.Button):
    """A button whose value counts up at each click: a seed for a new random sample."""

    value = traitlets.Int(0, min=0)

    def __init__(self, label: str = "New sample", value: int = 0) -> None:
        super().__init__(description=label, icon="random", value=value)
        self.add_class("ll-resample")
        self.on_click(lambda _: setattr(self, "value", self.value + 1))


class Job(widgets.HBox):
    """A button for work that is too slow to follow a slider, with a progress bar.

    `work` names the controls that it needs and yields (fraction done, result so far). Each result
    becomes this control's value, so the picture grows as the work goes on. It starts as None.
    """

    value = traitlets.Any(None)

    def __init__(self, label: str, work: Callable[..., Iterator[tuple[float, Any]]]) -> None:
        self.work = work
        self.button = widgets.Button(description=label, button_style="primary", icon="play")
        self.progress = widgets.FloatProgress(max=1)
        super().__init__([self.button, self.progress])
        self.add_class("ll-job")

    def follow(self, results: Iterator[tuple[float, Any]]) -> None:
        self.button.disabled = True
        self.progress.value = 0
        try:
            for self.progress.value, self.value in results:
                pass
        finally:
            self.button.disabled = False

    @traitlets.observe("value")
    def _empty_bar_on_reset(self, change: Any) -> None:
        if change.new is None:
            self.progress.value = 0


def mute_echo(control: Any) -> None:
    """The kernel would echo each move back, for other tabs, which delays the picture."""
    control._value_metadata = control._index_metadata = {"echo_update": False}


def read(control: Any) -> Any:
    """A control's value, less the rounding error with which a browser's slider reaches 0.3."""
    if isinstance(control, widgets.FloatSlider):
        return round(control.value, 11 - math.floor(math.log10(control.step or 1e-9))) + 0.0
    if isinstance(control, widgets.FloatLogSlider):
        return float(f"{control.value:.12g}")
    return control.value


def assign(name: str, control: Any, value: Any) -> None:
    """A slider would silently clamp a value beyond its ends."""
    if hasattr(control, "min") and isinstance(value, int | float):
        low, high = control.min, control.max
        if hasattr(control, "base"):
            low, high = control.base**low * (1 - 1e-9), control.base**high * (1 + 1e-9)
        if not low - 1e-12 <= value <= high + 1e-12:
            raise ValueError(f"{name} must be from {low:g} to {high:g}, not {value:g}.")
    control.value = value
