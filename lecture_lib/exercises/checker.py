"""`check`: tries a student's function, and says what a teaching assistant would."""

import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecture_lib.exercises import markup, problems, scorecard, trials
from lecture_lib.exercises.catalogue import find
from lecture_lib.exercises.definitions import Exercise
from lecture_lib.exercises.diagnosis import Finding, diagnose
from lecture_lib.exercises.solutions import solution_source
from lecture_lib.exercises.time_limit import PRINT_LIMIT
from lecture_lib.exercises.trials import Trial, try_case
from lecture_lib.exercises.values import show, size


@dataclass(frozen=True, repr=False)
class Result:
    """A verdict. It shows itself in a notebook, with the hints and the solution folded away."""

    exercise: Exercise
    verdict: str
    passed: bool = False
    findings: Sequence[Finding] = ()
    evidence: str = ""
    printed: str = ""

    @property
    def attempted(self) -> bool:
        return self.verdict not in (problems.NOT_ATTEMPTED, problems.EMPTY)

    @property
    def mistakes(self) -> list[str]:
        """The names of the mistakes that were recognised."""
        return [finding.name for finding in self.findings]

    @property
    def message(self) -> str:
        named = [f"{finding.name}. {finding.explanation}" for finding in self.findings]
        return "\n".join(filter(None, [self.verdict, *named, self.evidence, self._output]))

    @property
    def _output(self) -> str:
        cut = "\n[Your function printed much more. A print inside a long loop floods the page.]"
        rest = cut if len(self.printed) > PRINT_LIMIT else ""
        return self.printed and f"It printed:\n{self.printed[:PRINT_LIMIT].rstrip()}{rest}"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        sign, colour = ("✗", markup.WRONG) if self.attempted else ("○", markup.NEUTRAL)
        if self.passed:
            sign, colour = "✓", markup.RIGHT
        lines = [f"<b>{sign} {markup.text(self.exercise.title)}.</b> {markup.text(self.verdict)}"]
        lines += [
            f"<b>{markup.text(finding.name)}.</b> {markup.text(finding.explanation)}"
            for finding in self.findings
        ]
        listings = map(markup.listing, filter(None, [self.evidence, self._output]))
        return markup.panel(
            colour, "".join([*map(markup.paragraph, lines), *listings, self._help()])
        )

    def _help(self) -> str:
        """Each hint holds the next, and the last one holds the solution."""
        exercise = self.exercise
        html = markup.fold(
            "Compare with the solution" if self.passed else "Solution",
            markup.listing(solution_source(exercise)) + markup.paragraph(markup.text(exercise.why)),
        )
        hints = [] if self.passed else list(enumerate(exercise.hints, 1))
        for number, hint in reversed(hints):
            summary = f"Hint {number} of {len(hints)}"
            html = markup.fold(summary, markup.paragraph(markup.text(hint)) + html)
        return html


def check(name: str | Exercise, answer: Any) -> Result:
    """Try the function `answer` on an exercise: one of the course's by name, or your own."""
    exercise = find(Exercise, name)
    result = _judge(exercise, answer)
    scorecard.record_check(exercise, passed=result.passed, attempted=result.attempted)
    return result


def _judge(exercise: Exercise, answer: Any) -> Result:
    if problems.is_blank(answer):
        return Result(exercise, problems.NOT_ATTEMPTED if answer is ... else problems.EMPTY)
    if not callable(answer):
        return Result(exercise, problems.not_a_function(answer))
    if not _takes(answer, exercise.parameters):
        names = ", ".join(exercise.parameters)
        return Result(exercise, f"Your function must take these arguments, in order: `{names}`.")

    cases = sorted(exercise.inputs(), key=size)
    right = [_solve(exercise, case) for case in cases]
    tried = []
    for case, wanted in zip(cases, right, strict=True):
        tried.append(trial := try_case(exercise, answer, case))
        if trial.timed_out:
            verdict = problems.too_slow(trials.SECONDS_PER_CASE)
            evidence = _evidence(exercise, case, trial, wanted)
            return Result(exercise, verdict, evidence=evidence, printed=trial.printed)
    if all(each.value is ... or isinstance(each.error, NotImplementedError) for each in tried):
        return Result(exercise, problems.NOT_ATTEMPTED, printed=tried[0].printed)

    failures = [
        (case, trial, wanted)
        for case, trial, wanted in zip(cases, tried, right, strict=True)
        if trial.changed or not trial.matches(wanted, exercise.tolerance)
    ]
    if not failures:
        verdict = f"Correct on all {len(cases)} inputs."
        return Result(exercise, verdict, passed=True, printed=tried[0].printed)
    case, trial, wanted = failures[0]
    verdict = f"Not right yet: it fails on {len(failures)} of {len(cases)} inputs."
    findings = diagnose(exercise, answer, cases, tried, right)
    if trial.error is not None:
        verdict += " " + problems.raised(trial.error, answer)
    elif not findings and (symptom := _symptom(trial.value, wanted.value)):
        verdict += " " + symptom
    evidence = _evidence(exercise, case, trial, wanted)
    return Result(exercise, verdict, findings=findings, evidence=evidence, printed=trial.printed)


def _takes(function: Any, arguments: Sequence[str]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions publish no signature.
        pass
    return True


def _solve(exercise: Exercise, case: tuple[Any, ...]) -> Trial:
    trial = try_case(exercise, exercise.solution, case)
    if not trial.finished:
        raise ValueError(
            f"The solution of {exercise.name!r} fails on {show(case)}"
        ) from trial.error
    return trial


def _symptom(got: Any, expected: Any) -> str | None:
    if not isinstance(expected, np.ndarray):
        return problems.unusable(got, None) if got is None else None
    if symptom := problems.unusable(got, expected.shape):
        return symptom
    return problems.not_finite(got) if np.isfinite(expected).all() else None


def _evidence(exercise: Exercise, case: tuple[Any, ...], trial: Trial, wanted: Trial) -> str:
    rows = list(zip(exercise.parameters, map(show, case), strict=True))
    if trial.finished:
        rows.append(("your result", show(trial.returned)))
    rows.append(("expected", show(wanted.returned)))
    width = max(len(label) for label, _ in rows)
    lines = [
        f"{label:>{width}} = {textwrap.indent(value, ' ' * (width + 3)).lstrip()}"
        for label, value in rows
    ]
    return "\n".join(["The smallest input that fails:", *lines])
