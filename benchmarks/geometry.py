"""Time the geometry beside scipy's linear programs: `python -m benchmarks.geometry`."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from scipy.optimize import linprog

from benchmarks.timing import Call, best_seconds, duration, print_comparison, print_table
from lecture_lib import find_hypothesis, labellings, version_space
from lecture_lib.maths.least_error import least_error_rectangle
from lecture_lib.maths.vc import FAMILIES, verdicts

rng = np.random.default_rng(0)


def sample(count: int, family: str) -> np.ndarray:
    return rng.normal(size=count if FAMILIES[family].dimensions == 1 else (count, 2))


def by_linear_program(points: np.ndarray, labels: np.ndarray, family: str) -> bool:
    """Is the labelling realisable? Rectangles have no such program."""
    points = points.reshape(len(points), -1)
    columns, bounds = [np.ones(len(points)), *points.T], [(-np.inf, np.inf)] * (points.shape[1] + 1)
    if family == "threshold":
        bounds[-1] = (0, np.inf)
    if family in ("interval", "disc"):
        columns.append((points**2).sum(axis=1))
        bounds.append((-np.inf, 0))
    rows = np.where(labels, -1, 1)[:, None] * np.column_stack(columns)
    return linprog(np.zeros(len(bounds)), rows, -np.ones(len(rows)), bounds=bounds).status == 0


def one_program_per_labelling(points: np.ndarray, family: str) -> set[tuple[bool, ...]]:
    everything = product([False, True], repeat=len(points))
    return {labels for labels in everything if by_linear_program(points, np.array(labels), family)}


def comparisons() -> Iterator[tuple[str, str, Call, str, Call]]:
    linear = [family for family in FAMILIES if family != "rectangle"]
    for family in linear:
        points = sample(10, family)
        ours = partial(labellings, points, family)
        theirs = partial(one_program_per_labelling, points, family)
        assert ours() == theirs()
        yield "labellings", f"{family}, N = 10", ours, "1,024 × `linprog`", theirs
    for family, count in product(["half-plane", "disc"], [4, 30, 10_000]):
        points = sample(count, family)
        score = points @ [1, 2] if family == "half-plane" else -np.hypot(*(points - 0.3).T)
        case = points, score > np.median(score), family
        ours_too, rival = partial(find_hypothesis, *case), partial(by_linear_program, *case)
        yield "find_hypothesis", f"{family}, N = {count:,}", ours_too, "`linprog`", rival


def family_row(family: str) -> list[str]:
    limit = FAMILIES[family].max_points
    calls = [partial(labellings, sample(count, family), family) for count in (10, 30, limit)]
    calls += [partial(verdicts, sample(count, family), family) for count in (4, 6)]
    times = [duration(seconds) for seconds in best_seconds(*calls)]
    times[2] += f" (N = {limit:,})"
    return [family, *times]


def layouts(count: int) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    scattered = rng.uniform(-1, 1, (count, 2))
    yield "scattered", scattered, np.abs(scattered).max(axis=1) < 0.3
    yield "scattered, no positives", scattered, np.zeros(count, dtype=bool)
    k = np.arange(1, count // 2)
    stairs, first = np.column_stack([k, count // 2 - k]), np.arange(2 * len(k) + 1) == 0
    yield "staircases side by side", np.vstack([[[0, 0]], stairs, stairs * [-1, 1]]), first
    yield "staircases in opposite corners", np.vstack([[[0, 0]], stairs, -stairs]), first


def size_of_g(points: np.ndarray, labels: np.ndarray) -> str:
    try:
        return f"{len(version_space(points, labels).general):,}"
    except ValueError:
        return "refused"


def version_space_rows() -> Iterator[list[str]]:
    for count in (100, 1_000, 10_000):
        for name, points, labels in layouts(count):
            calls = partial(version_space, points, labels), partial(size_of_g, points, labels)
            times = map(duration, best_seconds(*calls))
            yield [name, f"{count:,}", *times, size_of_g(points, labels)]


def least_error_rows() -> Iterator[list[str]]:
    for count in (10, 100, 1_000):
        points, labels = rng.random((2 * count, 2)), np.arange(2 * count) < count
        (seconds,) = best_seconds(partial(least_error_rectangle, points, labels))
        yield [f"{count:,}", duration(seconds)]


if __name__ == "__main__":
    print_comparison(comparisons())
    header = ["Family", "`labellings`, N = 10", "N = 30", "At the limit", "`verdicts`, N = 4"]
    print_table([*header, "N = 6"], map(family_row, FAMILIES))
    print_table(["`version_space`", "N", "S", "S and G", "Size of G"], version_space_rows())
    print_table(["`least_error_rectangle`, positives", "Time"], least_error_rows())
