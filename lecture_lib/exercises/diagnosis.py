"""Names a mistake from what a function does, however it is written."""

import dis
import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from numbers import Real
from types import CodeType
from typing import Any

import numpy as np

from lecture_lib.exercises.definitions import Exercise, Function, Mistake
from lecture_lib.exercises.trials import Trial, try_case
from lecture_lib.exercises.values import agree, fits

_MOST_AT_ONCE = 3
_CONSTANTS = {"pi", "inf", "nan"}


@dataclass(frozen=True)
class Finding:
    name: str
    explanation: str


_INTEGERS = Finding(
    "Integer truncation",
    "Your function gives another result when the same numbers arrive as integers. An integer "
    "array drops the decimals of whatever is stored in it, and overflows on large values. "
    "Convert first, with `.astype(float)`.",
)


def diagnose(
    exercise: Exercise,
    answer: Function,
    cases: Sequence[tuple[Any, ...]],
    trials: Sequence[Trial],
    right: Sequence[Trial],
) -> list[Finding]:
    """Every mistake that the `trials` of `answer` show, beside the solution's `right` ones."""
    changed = [_changed_argument(trial.changed[0]) for trial in trials if trial.changed][:1]
    findings = _explain_values(exercise, cases, trials, right)
    if findings is None:
        with_floats = [
            trial if floats is case else try_case(exercise, answer, floats)
            for trial, case, floats in zip(trials, cases, map(_as_floats, cases), strict=True)
        ]
        findings = _explain_values(exercise, cases, with_floats, right)
        if findings is None:
            return [*_notebook_variables(answer, exercise.parameters), *changed]
        return [*findings, *changed, _INTEGERS]
    return findings + changed


def _explain_values(
    exercise: Exercise,
    cases: Sequence[tuple[Any, ...]],
    trials: Sequence[Trial],
    right: Sequence[Trial],
) -> list[Finding] | None:
    """The mistakes that account for the result of every case: none if all are right."""
    tolerance = exercise.tolerance
    if all(got.matches(wanted, tolerance) for got, wanted in zip(trials, right, strict=True)):
        return []
    # Errors alone are too alike to tell one mistake from another.
    if not any(trial.finished for trial in trials):
        return None
    for mistakes, function in _suspects(exercise.mistakes):
        if all(
            trial.matches(try_case(exercise, function, case), tolerance)
            for trial, case in zip(trials, cases, strict=True)
        ):
            return [Finding(mistake.name, mistake.explanation) for mistake in mistakes]
    return _constant_factor(trials, right, tolerance)


def _suspects(mistakes: Sequence[Mistake]) -> Iterator[tuple[Sequence[Mistake], Function]]:
    """Each mistake alone, and then those that can be made together, fewest first."""
    yield from (([mistake], mistake.function) for mistake in mistakes)
    for count in range(2, _MOST_AT_ONCE + 1):
        for group in combinations(mistakes, count):
            parts = [each.function for each in group if isinstance(each.function, partial)]
            keywords = {key: value for part in parts for key, value in part.keywords.items()}
            if (
                len(parts) == count
                and len({part.func for part in parts}) == 1
                and len(keywords) == sum(len(part.keywords) for part in parts)
            ):
                yield group, partial(parts[0], **keywords)


def _constant_factor(
    trials: Sequence[Trial], right: Sequence[Trial], tolerance: float
) -> list[Finding] | None:
    pairs = [(got.value, wanted.value) for got, wanted in zip(trials, right, strict=True)]
    if not all(
        isinstance(got, np.ndarray) and isinstance(wanted, np.ndarray) and fits(got, wanted.shape)
        for got, wanted in pairs
    ):
        return None
    got, wanted = (np.concatenate([pair[side].ravel() for pair in pairs]) for side in (0, 1))
    # One ratio, as between answers that are all True or False, is no evidence of a factor.
    if len(np.unique(wanted[wanted != 0])) < 2 or not np.isfinite([got, wanted]).all():
        return None
    largest = np.abs(wanted).argmax()
    factor = float(got[largest]) / float(wanted[largest])
    if factor == 0 or not all(agree(a, np.asarray(factor * b), tolerance) for a, b in pairs):
        return None
    if np.isclose(factor, -1):
        return [Finding("Flipped sign", "Every result has the right size and the wrong sign.")]
    explanation = f"Every result is {factor:.6g} times the right one. Check the constants."
    return [Finding("Constant factor", explanation)]


def _as_floats(case: tuple[Any, ...]) -> tuple[Any, ...]:
    def holds_integers(value: Any) -> bool:
        return isinstance(value, np.ndarray) and value.dtype.kind in "iu"

    if not any(map(holds_integers, case)):
        return case
    return tuple(value.astype(float) if holds_integers(value) else value for value in case)


def _notebook_variables(answer: Function, parameters: Sequence[str]) -> list[Finding]:
    """Code copied from the lecture still runs, because the lecture's own data is still there."""
    if not inspect.isfunction(answer):
        return []
    names = [
        f"`{name}`"
        for name in dict.fromkeys(_globals_read(answer.__code__))
        if isinstance(answer.__globals__.get(name), np.ndarray | Real)
        and name not in _CONSTANTS
        and not (name.isupper() and len(name) > 1)
    ]
    explanation = (
        f"Your function takes {' and '.join(names)} from another cell, which knows nothing of the "
        f"input being tried. Work out all that you need from `{', '.join(parameters)}`."
    )
    return [Finding("Notebook variable", explanation)] if names else []


def _globals_read(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield step.argval
        elif isinstance(step.argval, CodeType):  # a comprehension or an inner function
            yield from _globals_read(step.argval)


def _changed_argument(name: str) -> Finding:
    return Finding(
        "Changed argument",
        f"Your function changes `{name}`, which the caller still needs. `{name} -= ...` and "
        f"`{name}[j] = ...` write into the caller's own data, and `new = {name}` makes no copy. "
        f"Build a new value, or start from `{name}.copy()`.",
    )
