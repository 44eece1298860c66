"""S, every member of G, the margin and the region of doubt, for points that the student places."""

from math import inf

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.labs import regions
from lecture_lib.live import style
from lecture_lib.live.handles import Points
from lecture_lib.live.lab import Lab
from lecture_lib.maths.rectangles import EMPTY, VersionSpace, tightest_rectangle, version_space

from .lemonade import DISLIKED, LIKED, WINDOW, editable, recipe_axes, rows

MOST_TILES = 12

_SPECIFIC = regions.area(style.MODEL, 0.25, 2.2)
_GENERAL = regions.area(style.MODEL, 0, 0.9)
_GENERAL_ALONE = regions.area(style.MODEL, 0.14, 0.9)
_DOUBT = regions.area(style.MUTED, 0.16)
_WIDEST = regions.area(style.TRUTH, 0, 2, "-.")
_FAILED = regions.area(style.ERROR, 0, 1.6, ":")


def version_space_lab() -> Lab:
    close_in = [(3, 4), (6, 6), (9, 4), (5.5, 2)]
    return Lab(
        _backdrop,
        _draw,
        controls={
            "points": editable(rows(LIKED, DISLIKED)),
            "margin": widgets.Checkbox(False, description="widest margin", indent=False),
        },
        presets={
            "One negative": {"points": rows(LIKED, [(9.5, 6.5)])},
            "Staircase": {"points": rows(LIKED, [(8.25, 7.25), (9.5, 6.5), (10.75, 5.75)])},
            "Widest margin": {"margin": True},
            "More examples": {
                "points": rows([*LIKED, (3.75, 2.5), (8.25, 5.5)], DISLIKED + close_in)
            },
            "No rectangle fits": {"points": rows(LIKED, [*DISLIKED, (6.5, 4.5)])},
        },
        size=(9.6, 4.0),
    )


def _backdrop(figure: Figure) -> tuple[Axes, Axes]:
    plane, gallery = figure.subplots(1, 2, width_ratios=[1.05, 1])
    recipe_axes(plane, "Click to add or relabel, drag to move")
    regions.blank_axes(gallery, 11, 7.5, "The members of G, one by one")
    areas = {"S": _SPECIFIC, "members of G": _GENERAL, "doubt": _DOUBT, "widest margin": _WIDEST}
    key = {name: regions.swatch(look) for name, look in areas.items()}
    style.legend(figure, {**regions.CLASS_KEY, **key})
    return plane, gallery


def _draw(axes: tuple[Axes, Axes], points: tuple, margin: bool) -> str:
    plane, gallery = axes
    places, labels = Points.arrays(points)
    space = version_space(places, labels)
    if space.specific is None:
        regions.fill(plane, [regions.corners(tightest_rectangle(places, labels))], _FAILED)
        regions.mark(plane, places[space.conflicts], style.MISTAKE_RINGS)
        regions.mark_classes(plane, places, labels)
        gallery.text(5.5, 4, "G is empty", ha="center", color=style.MUTED)
        return (
            "The version space is empty. A rectangle that holds every positive holds the dotted "
            f"box, and so takes in {style.counted(len(space.conflicts), 'ringed negative')}."
        )

    # An unbounded side is drawn beyond the axes, where its outline is cut off.
    general = [regions.corners(member, WINDOW.grown(1)) for member in space.general]
    specific = regions.corners(space.specific)
    holes = [specific[::-1]] * len(general)  # S lies in every member, and is not in doubt
    regions.fill(plane, general + holes, _GENERAL | {"facecolor": _DOUBT["facecolor"]})
    regions.fill(plane, [specific], _SPECIFIC)
    if margin and space.margin is not None and space.margin < inf:
        regions.fill(plane, [regions.corners(space.specific.grown(space.margin))], _WIDEST)
    regions.mark_classes(plane, places, labels)

    shown = space.general[:MOST_TILES]
    tiles = regions.Tiles(gallery, WINDOW, max(4, len(shown)))
    members = [tiles.place(i, regions.corners(member, WINDOW)) for i, member in enumerate(shown)]
    regions.fill(gallery, members, _GENERAL_ALONE)
    regions.fill(gallery, tiles.frames[: len(shown)], regions.FRAME)
    copies = tiles.in_each(places)[: len(shown)].reshape(-1, 2)
    regions.mark_classes(gallery, copies, np.tile(labels, len(shown)), 1.7 * tiles.zoom)
    return _caption(space, margin)


def _caption(space: VersionSpace, margin: bool) -> str:
    count = len(space.general)
    general = f"G has {style.counted(count, 'member')}"
    if count > MOST_TILES:
        general += f" (the first {MOST_TILES} are on the right)"
    if space.specific == EMPTY:
        return f"With no positive, S is the empty rectangle and there is no margin. {general}."
    if space.margin == inf:
        return "With no negative, G is the whole plane: everything outside S is in doubt."
    text = f"S is one rectangle, and {general}. The grey region is in doubt."
    if margin:
        return f"{text} The green rectangle stays {space.margin:g} spoons clear of every point."
    if np.isinf(space.general).any():
        return f"{text} A side that no negative stops runs off the plot, for ever."
    return f"{text} Each side of each member rests against a negative."
