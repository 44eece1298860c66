"""Find every lab and figure of the course, and the settings at which to try each."""

import pkgutil
import random
from importlib import import_module

import ipywidgets as widgets
import numpy as np

import lecture_lib.labs
from lecture_lib.live.controls import Job, Resample
from lecture_lib.live.handles import Box, Points


def builders():
    """Functions named *_lab or *_figure in lecture_lib.labs.nbNN_*, by "NN-name"."""
    found = {}
    for info in pkgutil.iter_modules(lecture_lib.labs.__path__):
        if info.name.startswith("nb"):
            module = import_module(f"lecture_lib.labs.{info.name}")
            for name, function in vars(module).items():
                if name.endswith(("_lab", "_figure")) and callable(function) and name[0] != "_":
                    found[f"{info.name[2:4]}-{name}"] = function
    return found


def stops(lab, control):
    """The values that a hand can give a control, with its two ends first and last."""
    if isinstance(control, widgets.FloatLogSlider):
        count = round((control.max - control.min) / control.step) + 1
        return (control.base ** np.linspace(control.min, control.max, count)).tolist()
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        count = round((control.max - control.min) / control.step) + 1
        return [round(control.min + index * control.step, 10) for index in range(count)]
    if isinstance(control, Resample):
        return list(range(20))
    if isinstance(control, Points | Box):
        return _arrangements(control, lab.scene.figure.axes[control.axes])
    if isinstance(control, Job):
        return []
    if hasattr(control, "options"):
        return list(control._options_values)
    return [False, True] if isinstance(getattr(control, "value", None), bool) else []


def _arrangements(control, axes):
    """Scattered points, and the degenerate ones that students make on purpose."""
    rng = random.Random(0)
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()

    def scattered(count):
        return [(rng.uniform(left, right), rng.uniform(low, high)) for _ in range(count)]

    if isinstance(control, Box):
        some = [np.sort(scattered(2), axis=0).T.ravel() for _ in range(5)]
        return [(left, left, low, low), *some, (left, right, low, high)]
    fewest, most = control.count or (len(control.value),) * 2
    usual = max(fewest, min(most, 5))
    in_a_row = [(x, (low + high) / 2) for x in np.linspace(left, right, usual)]
    in_a_column = [((left + right) / 2, y) for y in np.linspace(low, high, usual)]
    places = [scattered(fewest), [(left, low)] * usual, in_a_row, in_a_column, scattered(most)]
    if not control.labelled:
        return places
    alike = [[(*place, label) for place in scattered(usual)] for label in (True, False)]
    mixed = [[(*place, rng.random() < 0.5) for place in some] for some in places]
    return [mixed[0], *alike, *mixed[1:]]


def settings_to_try(lab, combinations=8):
    """Move the lab to one setting after another, yielding a name for each."""
    yield "the start"
    for name in lab.presets:
        lab.preset(name)
        yield f"preset {name}"
    for name, control in lab.controls.items():
        lab.preset()
        values = stops(lab, control)
        for value in values if len(values) <= 8 else (values[0], values[-1]):
            lab.set(**{name: value})
            yield f"{name} = {value}"
    rng = random.Random(1)
    for _ in range(combinations if lab.controls else 0):
        for name, control in lab.controls.items():
            if values := stops(lab, control):
                lab.set(**{name: rng.choice([values[0], values[-1], *rng.choices(values, k=2)])})
        yield str(lab.settings)
