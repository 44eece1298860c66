"""Every labelling of the points on the board, each with a witness or a reason."""

import re
from collections import Counter

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.labs import regions
from lecture_lib.labs.shapes import residuals
from lecture_lib.live import style
from lecture_lib.live.handles import Points
from lecture_lib.live.lab import Lab

from . import gallery
from .gallery import PLURALS, Panel
from .outlines import on_a_line

DIAMOND = [(4.5, 8.5, 1), (8.5, 5.5, 1), (5.5, 1.5, 1), (1.5, 4.5, 0)]
SQUARE = [(2.5, 7.5, 1), (7.5, 7.5, 0), (7.5, 2.5, 1), (2.5, 2.5, 0)]
_ONE_INSIDE = [*DIAMOND[:3], (6, 5, 0)]
_COLLINEAR = [(2, 2.5, 1), (5, 5, 0), (8, 7.5, 1)]
_TRIANGLE = [(2, 2.5, 1), (4, 8, 0), (8, 4, 1)]
_SIX = [(2, 3.5, 1), (3.5, 8, 0), (5, 5.5, 1), (6, 1.5, 1), (7.5, 7.5, 0), (8.5, 4, 0)]

_CHOSEN = regions.area(style.INK, 0, 1.4, "--")

_HANDLES = {**style.GUIDE_LINE, "marker": "o", "markersize": 5, "mew": 0, "markevery": (0, 3)}


def family_chooser(value: str) -> widgets.Dropdown:
    options = [(plural, family) for family, plural in PLURALS.items()]
    return widgets.Dropdown(description="Class H", options=options, value=value)


def shattering_lab() -> Lab:
    return Lab(
        _backdrop,
        _draw,
        controls={
            "family": family_chooser("rectangle"),
            "points": Points(DIAMOND, labelled=True, count=(1, 6), snap=gallery.SNAP),
        },
        presets={
            "Diamond": {"points": DIAMOND},
            "One inside": {"points": _ONE_INSIDE},
            "Square": {"points": SQUARE},
            "Triangle": {"family": "half-plane", "points": _TRIANGLE},
            "Collinear": {"family": "half-plane", "points": _COLLINEAR},
            "XOR": {"family": "half-plane", "points": SQUARE},
            "Six points": {"family": "disc", "points": _SIX},
        },
        size=gallery.SIZE,
    )


def _backdrop(figure: Figure) -> tuple[Axes, Axes]:
    return gallery.board_and_gallery(figure, "Drag a point; click it to relabel")


def _draw(axes: tuple[Axes, Axes], family: str, points: tuple) -> str:
    board, sheet = axes
    places, labels = Points.arrays(points)
    panels = gallery.every_labelling(places, family)
    chosen = [panel.verdict.labels for panel in panels].index(tuple(labels.tolist()))
    if on_a_line(family):
        x, y = residuals(places[:, 0], places[:, 1], panels[chosen].places[:, 1])
        regions.mark(board, np.column_stack([x, y]), _HANDLES)
    gallery.draw_large(board, panels[chosen])
    tiles = gallery.draw_gallery(sheet, panels)
    frame = tiles.frames[chosen]
    regions.fill(sheet, [frame + 0.07 * (frame - np.mean(frame, axis=0))], _CHOSEN)
    # A reason speaks of "these 2 positives", which the picture joins with a line.
    return re.sub(r"these (\d) (?=pos|neg)", r"the \1 joined ", _caption(panels, panels[chosen]))


def _caption(panels: list[Panel], chosen: Panel) -> str:
    subject = PLURALS[chosen.family].capitalize()
    reasons = Counter(panel.verdict.reason.text for panel in panels if panel.verdict.reason)
    note = " The grey dots are the handles; only left and right count." * on_a_line(chosen.family)
    if not reasons:
        these = "this point" if len(panels) == 2 else f"these {len(chosen.places)} points"
        return (
            f"Shattered! {subject} realise all {len(panels)} labellings of {these}. "
            f"The dashed panel is the one shown large.{note}"
        )
    score = (
        f"Not shattered: {subject.lower()} realise {len(panels) - reasons.total()} of the "
        f"{len(panels)} labellings."
    )
    if chosen.verdict.reason:
        return f"{score} The large one is impossible: {chosen.verdict.reason.text}.{note}"
    text, count = reasons.most_common(1)[0]
    orange = style.counted(count, "orange panel")
    if count < reasons.total():
        orange = f"{count} of the {reasons.total()} orange panels"
    return f"{score} In {orange}, {text}.{note}"
