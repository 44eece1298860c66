"""Tries a function on one case of an exercise, and records what it did."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from lecture_lib.exercises.definitions import Exercise, Function
from lecture_lib.exercises.time_limit import run_limited
from lecture_lib.exercises.values import agree, plain, unchanged

SECONDS_PER_CASE = 3.0


@dataclass(frozen=True)
class Trial:
    """`value` is made plain for comparing; `changed` names the arguments that were altered."""

    returned: Any
    value: Any
    error: BaseException | None
    timed_out: bool
    changed: tuple[str, ...]
    printed: str

    @property
    def finished(self) -> bool:
        return self.error is None and not self.timed_out

    def matches(self, other: "Trial", tolerance: float) -> bool:
        """Whether both gave the same value, or raised the same kind of error."""
        if self.finished and other.finished:
            return agree(self.value, other.value, tolerance)
        return not self.timed_out and type(self.error) is type(other.error)


def try_case(exercise: Exercise, function: Function, case: tuple[Any, ...]) -> Trial:
    # Copied one by one, so that arguments which are one object in the case become two.
    arguments = [deepcopy(argument) for argument in case]

    def job() -> tuple[Any, Any]:
        returned = function(*arguments)
        return returned, plain(returned)

    run = run_limited(job, SECONDS_PER_CASE)
    returned, value = run.value or (None, None)
    compared = zip(exercise.parameters, arguments, case, strict=True)
    changed = tuple(name for name, after, before in compared if not unchanged(after, before))
    return Trial(returned, value, run.error, run.timed_out, changed, run.printed)
