"""Draw verdicts, large on the board or as many small panels in one axes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.labs import regions
from lecture_lib.live import style
from lecture_lib.maths.vc import FAMILIES, Verdict, verdicts

from .outlines import BOARD, NUMBER_LINE, as_seen_by, evidence, on_a_line, region

SNAP = 0.25
SIZE = (9.6, 4.1)
PLURALS = {family: f"{family}s" for family in FAMILIES}

_FORCED = regions.area(style.ERROR, 0.14, 2.2)
_NUMBER_LINE = regions.area(style.MUTED, 0, 0.6)
_IMPOSSIBLE = regions.area(style.ERROR, 0.1, 2)


class Panel(NamedTuple):
    places: np.ndarray
    family: str
    verdict: Verdict


def every_labelling(places: np.ndarray, family: str) -> list[Panel]:
    """In order of the number of positives, so that a labelling keeps its panel as points move."""
    points, drawn = as_seen_by(family, places)
    ordered = sorted(verdicts(points, family), key=lambda verdict: sum(verdict.labels))
    return [Panel(drawn, family, verdict) for verdict in ordered]


def board_and_gallery(figure: Figure, title: str) -> tuple[Axes, Axes]:
    board, gallery = figure.subplots(1, 2, width_ratios=[1, 2])
    square_board(board, title)
    regions.blank_axes(gallery, 20, 11.2)
    add_key(figure)
    return board, gallery


def square_board(ax: Axes, title: str) -> None:
    ax.set(xlim=BOARD[:2], ylim=BOARD[2:], aspect="equal", title=title, xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=style.FAINT, linewidth=2)


def add_key(figure: Figure) -> None:
    key: dict = {
        "a hypothesis that works": regions.swatch(regions.HYPOTHESIS),
        "impossible": regions.swatch(_IMPOSSIBLE),
        "the points to blame": {**style.MISTAKE_RINGS, "markersize": 10, "linestyle": "-"},
    }
    style.legend(figure, {**regions.CLASS_KEY, **key})


def draw_large(ax: Axes, panel: Panel) -> None:
    _draw_contents(ax, [panel], np.zeros((1, 2)), 1, scale=1.3, steps=96)
    regions.fill(ax, [regions.corners(BOARD)], {**regions.FRAME, "linewidth": 2, "clip_on": False})


def draw_small(ax: Axes, panels: Sequence[Panel], tiles: regions.Tiles, scale: float) -> None:
    possible = np.array([panel.verdict.reason is None for panel in panels])
    regions.fill(ax, tiles.frames[~possible], regions.scaled(_IMPOSSIBLE, 1.5 * scale))
    _draw_contents(ax, panels, tiles.origins, tiles.zoom, scale, steps=round(20 + 20 * scale))
    regions.fill(ax, tiles.frames[possible], regions.FRAME)


def draw_gallery(ax: Axes, panels: Sequence[Panel]) -> regions.Tiles:
    tiles = regions.Tiles(ax, BOARD, len(panels), gap=0.1)
    draw_small(ax, panels, tiles, scale=min(1, 0.22 + 1.4 * tiles.zoom))
    return tiles


def _draw_contents(
    ax: Axes, panels: Sequence[Panel], origins: np.ndarray, zoom: float, scale: float, steps: int
) -> None:
    witnesses, forced, opposed, ringed, points = (list[np.ndarray]() for _ in range(5))
    for (places, family, verdict), origin in zip(panels, origins, strict=True):
        points.append(places * zoom + origin)
        if verdict.reason is None:
            witnesses.append(region(verdict.hypothesis, steps) * zoom + origin)
            continue
        parts = evidence(verdict.reason, places, family)
        for shapes, part in zip((forced, opposed, ringed), parts, strict=True):
            shapes.append(part * zoom + origin)
    flat = [on_a_line(panel.family) for panel in panels]
    regions.fill(ax, NUMBER_LINE * zoom + origins[flat, None], _NUMBER_LINE)
    regions.fill(ax, witnesses, regions.scaled(regions.HYPOTHESIS, 0.6 * scale))
    regions.fill(ax, forced, regions.scaled(_FORCED, 0.6 * scale))
    regions.fill(ax, opposed, regions.scaled(_FORCED | {"facecolor": "none"}, 0.6 * scale))
    if ringed:
        regions.mark(ax, np.concatenate(ringed), regions.scaled(style.MISTAKE_RINGS, scale))
    labels = np.concatenate([panel.verdict.labels for panel in panels])
    regions.mark_classes(ax, np.concatenate(points), labels, scale)
