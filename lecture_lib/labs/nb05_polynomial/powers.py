"""A polynomial is a weighted sum of fixed curves."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.live import style
from lecture_lib.live.controls import slider
from lecture_lib.live.lab import Lab
from lecture_lib.maths.features import polynomial_features

x = np.linspace(-1, 1, 61)
POWERS = polynomial_features(x, 3)
NAMES = ("w₀", "w₁", "w₂", "w₃")
FACTORS = ("", " x", " x²", " x³")
LOOKS = [{"color": style.SERIES[j], "linestyle": style.SERIES_DASHES[j]} for j in range(4)]
HEIGHT = 2.5


def powers_lab() -> Lab:
    """Set four weights, and see the four terms beside their sum."""
    start = 0.5, -1.2, -0.3, 1.0
    controls = {f"w{j}": slider(NAMES[j], start[j], -2.0, 2.0, 0.1) for j in range(4)}
    for control in controls.values():
        control.layout.flex = "1 1 40%"  # two to a row, so that equal weights look equal
    return Lab(
        _backdrop,
        _draw,
        controls=controls,
        presets={
            "A line": {"w0": 0.5, "w1": 1.0, "w2": 0.0, "w3": 0.0},
            "One bend": {"w0": -1.0, "w1": 0.0, "w2": 2.0, "w3": 0.0},
            "Two bends": {"w0": 0.0, "w1": -1.6, "w2": 0.0, "w3": 2.0},
        },
        size=(9.6, 3.2),
    )


def _backdrop(fig: Figure) -> Any:
    panels = fig.subplots(1, 2)
    for axes, title in zip(panels, ("The four terms", "Their sum, y(x, w)"), strict=True):
        axes.axhline(0, color=style.FAINT, linewidth=1)
        axes.set(xlim=(-1, 1), ylim=(-HEIGHT, HEIGHT), xticks=[-1, 0, 1], xlabel="x", title=title)
    key = {name + factor: look for name, factor, look in zip(NAMES, FACTORS, LOOKS, strict=True)}
    style.legend(fig, key | {"the sum": style.MODEL_LINE})
    return panels


def _draw(panels: Any, w0: float, w1: float, w2: float, w3: float) -> str:
    w = np.array([w0, w1, w2, w3])
    for term, look in zip((POWERS * w).T, LOOKS, strict=True):
        panels[0].plot(x, term, linewidth=2, **look)
    y = POWERS @ w
    panels[1].plot(x, y, **style.MODEL_LINE)

    terms = "".join(
        f" {'−' if weight < 0 else '+'} {abs(weight):.1f}{factor}"
        for weight, factor in zip(w, FACTORS, strict=True)
    )
    formula = "−" * (w0 < 0) + terms[3:]
    slopes = np.sign(np.diff(y).round(12))
    turns = np.count_nonzero(np.diff(slopes[slopes != 0]))
    shape = ("never turns round", "turns round once", "turns round twice")[turns]
    shape += " between −1 and 1"
    if w2 == w3 == 0:
        shape = "is a straight line"
    outside = " Part of it is outside the picture." * bool(abs(y).max() > HEIGHT)
    return f"Here y(x, w) = {formula}, which {shape}.{outside}"
