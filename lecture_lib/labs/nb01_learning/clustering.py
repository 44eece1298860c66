"""k-means sorts penguins into groups, with no labels to go by."""

from functools import cache
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lecture_lib import data
from lecture_lib.labs.shapes import contours, with_gaps
from lecture_lib.live import style
from lecture_lib.live.controls import slider
from lecture_lib.live.lab import Lab

MOST_ITERATIONS = 12
GROUP_COUNTS = range(2, 7)
# Seeds that pick the first centres. B is here because it gets stuck at k = 3.
STARTS = {"A": 18, "B": 0, "C": 2}

_PENGUINS = data.load("penguins")
SPECIES = _PENGUINS["species"]
SIZES = np.column_stack([_PENGUINS["flipper_length_mm"], _PENGUINS["bill_length_mm"]])
_SCALED = (SIZES - SIZES.mean(axis=0)) / SIZES.std(axis=0)

_PENGUIN = {"color": style.INK, "marker": "o", "markersize": 2.8, "linestyle": "none"}
_PENGUIN |= {"markeredgewidth": 0}
_CENTRE = style.MODEL_POINT | {"marker": "X", "markersize": 13}
_TRAIL = style.MODEL_PATH | {"zorder": 3}
_NAME_PLACES = {"Adelie": (205, 33.5), "Chinstrap": (182, 55.5), "Gentoo": (228, 41.5)}


class Iteration(NamedTuple):
    """The centres in millimetres, each penguin's group, and the mean squared scaled distance."""

    centres: NDArray
    groups: NDArray
    spread: float


def clustering_lab() -> Lab:
    """Each iteration of k-means, for several k and several starts."""
    return Lab(
        _backdrop,
        _draw_groups,
        _draw_species,
        controls={
            "k": slider("groups k", 3, GROUP_COUNTS[0], GROUP_COUNTS[-1]),
            "iteration": slider("iteration", MOST_ITERATIONS, 0, MOST_ITERATIONS),
            "start": widgets.Dropdown(description="start", options=list(STARTS)),
            "species": widgets.Checkbox(description="show species"),
        },
        presets={
            "Random start": {"iteration": 0},
            "Reveal the species": {"species": True},
            "Unlucky start": {"start": "B", "species": True},
            "Six groups": {"k": 6},
        },
        play="iteration",
        size=(9.6, 4.2),
    )


@cache
def runs() -> dict[tuple[int, str], list[Iteration]]:
    """Every run that the controls can reach: a fit is too slow to follow a slider."""
    from sklearn import config_context
    from sklearn.cluster import KMeans
    from threadpoolctl import threadpool_limits

    def run(k: int, seed: int) -> list[Iteration]:
        centres = _SCALED[np.random.default_rng(seed).permutation(len(SIZES))[:k]]
        history = [_grouped(centres)]
        while len(history) < 2 or (history[-1].groups != history[-2].groups).any():
            one_step = KMeans(k, init=centres, n_init=1, max_iter=1, tol=0)
            centres = one_step.fit(_SCALED).cluster_centers_
            history.append(_grouped(centres))
        return history

    # On so few points, threads and checks of the input take far longer than the work.
    with threadpool_limits(1), config_context(assume_finite=True, skip_parameter_validation=True):
        return {(k, start): run(k, seed) for k in GROUP_COUNTS for start, seed in STARTS.items()}


def _grouped(centres: NDArray) -> Iteration:
    distances = np.sum((_SCALED[:, None] - centres) ** 2, axis=2)
    in_millimetres = centres * SIZES.std(axis=0) + SIZES.mean(axis=0)
    return Iteration(in_millimetres, distances.argmin(axis=1), distances.min(axis=1).mean())


def agreement(groups: NDArray) -> int:
    """How many penguins are of the commonest species in their group."""
    members = np.array([np.bincount(groups, name == SPECIES) for name in _NAME_PLACES])
    return int(members.max(axis=0).sum())


def _backdrop(fig: Figure) -> Any:
    plane, curve = fig.subplots(1, 2, width_ratios=[4, 3])
    plane.plot(*SIZES.T, **_PENGUIN)
    # One standard deviation is as long on both axes, so that the nearest centre looks nearest.
    plane.set(xlim=(158, 246), ylim=(31, 61), aspect=SIZES[:, 0].std() / SIZES[:, 1].std())
    plane.set(xlabel="flipper length (mm)", ylabel="bill length (mm)")
    plane.set_title(f"{len(SIZES)} penguins, with no labels")
    highest = max(history[0].spread for history in runs().values())
    curve.set(xlim=(-0.4, MOST_ITERATIONS + 0.4), ylim=(0, 1.05 * highest), xlabel="iteration")
    curve.set(ylabel="mean squared distance to centre", title="The groups get tighter")
    style.legend(
        fig,
        {
            "penguin": _PENGUIN,
            "link to its centre": {"color": style.SERIES[1]},
            "centre": _CENTRE,
            "the path so far": _TRAIL,
            "species (when shown)": style.TRUTH_LINE,
        },
    )
    return plane, curve


def _draw_groups(panels: Any, k: int, iteration: int, start: str) -> str:
    plane, curve = panels
    whole = runs()[k, start]
    so_far = [whole[min(step, len(whole) - 1)] for step in range(iteration + 1)]
    centres, groups, spread = so_far[-1]

    links = np.stack([centres[groups], SIZES], axis=1)
    stars = [links[groups == group].reshape(-1, 2) for group in range(k)]
    look: style.Style = {"colors": list(style.SERIES[:k]), "linewidths": 0.9, "alpha": 0.6}
    plane.add_collection(LineCollection(stars, joinstyle="round", **look), autolim=False)
    trails = np.array([state.centres for state in so_far[: len(whole)]]).T
    plane.plot(*with_gaps(*trails), **_TRAIL | {"marker": "none", "linewidth": 1.8})
    plane.plot(*centres.T, **_CENTRE)
    curve.plot([state.spread for state in so_far], **_TRAIL)

    if iteration == 0:
        return f"The start: {k} random penguins are the centres. Each penguin joins the nearest."
    if iteration < len(whole) - 1:
        moved = np.sum(groups != so_far[-2].groups)
        return (
            f"Iteration {iteration}: each centre moved to the mean of its group, and then "
            f"{style.counted(moved, 'penguin')} changed group."
        )
    caption = (
        f"Settled at iteration {len(whole) - 1}: no penguin changes group any more. "
        f"The mean squared distance is {spread:.2f}."
    )
    best = min(STARTS, key=lambda other: runs()[k, other][-1].spread)
    if (lowest := runs()[k, best][-1].spread) < spread - 0.01:
        caption += f" This run is stuck: start {best} reaches {lowest:.2f}."
    return caption


def _draw_species(panels: Any, species: bool, k: int, iteration: int, start: str) -> str | None:
    if not species:
        return None
    panels[0].plot(*_species_outlines(), **style.TRUTH_LINE)
    for name, place in _NAME_PLACES.items():
        panels[0].text(*place, name, color=style.TRUTH, ha="center", weight="bold")
    groups = runs()[k, start][: iteration + 1][-1].groups
    return f"Of {len(SIZES)} penguins, {agreement(groups)} belong to their group's main species."


@cache
def _species_outlines() -> NDArray:
    """For each species, an ellipse that holds about nine birds in ten."""
    flocks = [SIZES[name == SPECIES] for name in _NAME_PLACES]
    return np.hstack(
        [contours(np.linalg.inv(np.cov(f.T)), f.mean(axis=0), [np.log(10)]) for f in flocks]
    )
