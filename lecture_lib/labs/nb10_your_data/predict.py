"""Describe a new case in the file's own units, and get its prediction."""

import math
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.data.tables import Examples
from lecture_lib.live import style
from lecture_lib.live.lab import Lab
from lecture_lib.live.style import number
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.pipeline import Model

from .cars import cars
from .marks import AS_TEXT, limits, short, some_rows

MOST_CONTROLS = 8
OVERSHOOT = 0.3  # how far a slider reaches past the data, as a share of the data's range
_TARGETS = style.TRAIN_LINE | {"linewidth": 8, "alpha": 0.35}
_STEM = style.MODEL_LINE | {"marker": "o", "ms": 8, "markevery": [1], "clip_on": False}
_HEIGHT = 1.15


def predict_lab(training: Examples | None = None, model: Model | None = None) -> Lab:
    """One control for each of the columns that matter most. The others keep one row's values."""
    if training is None or model is None:
        training, _, _, model = cars()
    examples, fitted = training, model
    sample = examples.inputs[some_rows(len(examples.y))[0]]
    order = np.argsort(fitted(sample))
    lowest, middle, highest = sample[order[[0, len(order) // 2, -1]]]
    columns = [_Column(examples, name, middle) for name in examples.columns]
    by_effect = sorted(columns, key=lambda column: -column.effect(fitted, sample))
    shown = {f"x{i}": c for i, c in enumerate(columns, 1) if c in by_effect[:MOST_CONTROLS]}
    target, span = short(examples.target), limits(examples.y, 0.3)

    def backdrop(fig: Figure) -> Axes:
        ax = fig.subplots()
        counts, edges = np.histogram(examples.y, 30)
        ax.stairs(counts / counts.max(), edges, fill=True, color=style.TRAIN, alpha=0.35)
        ax.set(xlim=span, ylim=(0, 1.3), yticks=[])
        ax.spines["left"].set_visible(False)
        ax.set_xlabel(target, **AS_TEXT)
        style.legend(
            fig, {"targets of the training rows": _TARGETS, "prediction": style.MODEL_POINT}
        )
        return ax

    def draw(ax: Axes, **values: Any) -> str:
        row = middle.copy()
        for key, column in shown.items():
            row[column.places] = column.encode(values[key])
        prediction = fitted(row)[0]
        caption = f"The model predicts “{target}” = {number(prediction, 4)}"
        if span[0] <= prediction <= span[1]:
            ax.plot([prediction] * 2, [0, _HEIGHT], **_STEM)
            caption += "."
        else:
            x, head = ([0.06, 0.01], "<") if prediction < span[0] else ([0.94, 0.99], ">")
            ax.plot(np.interp(x, [0, 1], span), [_HEIGHT] * 2, **_STEM | {"marker": head, "ms": 12})
            caption += ", which is off the scale."
        if len(shown) < len(columns):
            caption += " The columns without a control keep a middle row's values."
        for key, column in shown.items():
            if not column.has_seen(values[key]):
                return f"{caption} Do not trust it: “{column.name}” is beyond the training data."
        return caption

    def settings(row: Array) -> dict[str, Any]:
        return {key: column.setting(row) for key, column in shown.items()}

    presets = {"A low row": settings(lowest), "A high row": settings(highest)}
    if beyond := {key: c.control.max for key, c in shown.items() if not c.categories}:
        presets["Beyond the data"] = beyond
    controls = {key: column.control for key, column in shown.items()}
    return Lab(backdrop, draw, controls=controls, presets=presets, size=(9.6, 2.2))


class _Column:
    """One column of the file: its control, and the features that it sets."""

    def __init__(self, examples: Examples, name: str, start: Array) -> None:
        self.name, self.categories = short(name), examples.categories.get(name, [])
        self.places = [j for j, feature in enumerate(examples.features) if feature.column == name]
        self._ones_for = [examples.features[j].category for j in self.places]
        # A control's label is typeset, so "$" and "\" would start mathematics.
        label = self.name.replace("\\", "\\\\").replace("$", "\\$")
        if self.categories:
            self.control = widgets.Dropdown(
                description=label, options=self.categories, value=self.setting(start)
            )
            return
        x = examples.inputs[:, self.places[0]]
        self._seen = x.min(), x.max()
        low, high = limits(x, OVERSHOOT)
        self._step = 10.0 ** math.floor(math.log10((high - low) / 30))
        if (x == x.round()).all():
            self._step = max(1.0, self._step)
        low = max(low, 0) if x.min() >= 0 else low
        self.control = widgets.FloatSlider(
            description=label,
            value=self.setting(start),
            min=self._step * math.floor(low / self._step),
            max=self._step * math.ceil(high / self._step),
            step=self._step,
            readout_format=f".{max(0, -round(math.log10(self._step)))}f",
        )

    def setting(self, row: Array) -> Any:
        if self.categories:
            present = (kind for kind, j in zip(self._ones_for, self.places, strict=True) if row[j])
            return next(present, self.categories[0])
        return self._step * round(row[self.places[0]] / self._step)

    def encode(self, value: Any) -> Any:
        return [value == kind for kind in self._ones_for] if self.categories else value

    def has_seen(self, value: Any) -> bool:
        if self.categories:
            return True
        return self._seen[0] - 0.51 * self._step <= value <= self._seen[1] + 0.51 * self._step

    def effect(self, model: Model, sample: Array) -> float:
        """How much the predictions move when this column's values are dealt to other rows."""
        mixed = sample.copy()
        mixed[:, self.places] = sample[::-1, self.places]
        return float(np.std(model(mixed) - model(sample)))
