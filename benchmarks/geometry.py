"""Time the geometry beside scipy's linear programs: `python -m benchmarks.geometry`."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from scipy.optimize import linprog

from benchmarks.timing import Case, best_seconds, duration, print_comparison, print_table
from lecture_lib import find_hypothesis, labellings, shatters, version_space
from lecture_lib.maths.least_error import least_error_rectangle
from lecture_lib.maths.vc import FAMILIES, verdicts

COUNTS = 100, 1_000, 10_000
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


def shattered_by_programs(points: np.ndarray, family: str) -> bool:
    everything = product([False, True], repeat=len(points))
    return all(by_linear_program(points, np.array(labels), family) for labels in everything)


def labelling_cases() -> Iterator[Case]:
    for family, count in product(["threshold", "interval", "half-plane", "disc"], [4, 10]):
        case, size = (sample(count, family), family), f"N = {count}"
        ours, theirs = partial(labellings, *case), partial(one_program_per_labelling, *case)
        assert ours() == theirs()
        yield f"`labellings`, {family}", size, ours, "`linprog` for each", theirs
        asked = partial(shatters, *case), partial(shattered_by_programs, *case)
        yield f"`shatters`, {family}", size, asked[0], "`linprog` until one fails", asked[1]


def hypothesis_cases() -> Iterator[Case]:
    for family, count in product(["half-plane", "disc"], [4, 40, 400, 10_000]):
        points = sample(count, family)
        score = points @ [1, 2] if family == "half-plane" else -np.hypot(*(points - 0.3).T)
        case = points, score > np.median(score), family
        ours, theirs = partial(find_hypothesis, *case), partial(by_linear_program, *case)
        yield f"`find_hypothesis`, {family}", f"N = {count:,}", ours, "`linprog`", theirs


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
    for sizes in zip(*map(layouts, COUNTS), strict=True):
        row = [f"`version_space`, {sizes[0][0]}"]
        for _, points, labels in sizes:
            (seconds,) = best_seconds(partial(size_of_g, points, labels))
            row.append(f"{duration(seconds)} ({size_of_g(points, labels)})")
        yield row


def least_error_row() -> list[str]:
    row = ["`least_error_rectangle`, a tenth positive"]
    for count in COUNTS:
        points, labels = rng.random((count, 2)), np.arange(count) < count // 10
        row += map(duration, best_seconds(partial(least_error_rectangle, points, labels)))
    return row


if __name__ == "__main__":
    print_comparison(labelling_cases())
    print_comparison(hypothesis_cases())
    header = ["Family", "`labellings`, N = 10", "N = 30", "At the limit", "`verdicts`, N = 4"]
    print_table([*header, "N = 6"], map(family_row, FAMILIES))
    header = ["Job (size of G)", *(f"N = {count:,}" for count in COUNTS)]
    print_table(header, [*version_space_rows(), least_error_row()])
