"""Notebook 00: one small exercise and one question, to show how both work."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lecture_lib.exercises.definitions import Exercise, Mistake, Question, Quiz


def mean_error(predicted: np.ndarray, actual: np.ndarray) -> float:
    return np.mean(np.abs(predicted - actual))


def _cases(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield np.array([3.0, 5.0]), np.array([4.0, 2.0])
    for count in (3, 5, 20):
        yield rng.normal(size=count).round(1), rng.normal(size=count).round(1)


def _wrong_mean_error(
    predicted: np.ndarray,
    actual: np.ndarray,
    *,
    size: np.ufunc = np.abs,
    mean: bool = True,
) -> float:
    errors = size(predicted - actual)
    return errors.mean() if mean else errors.sum()


MEAN_ERROR = Exercise(
    name="mean-error",
    title="The mean error",
    task="Return the mean distance between the predicted values and the actual ones.",
    solution=mean_error,
    why="`np.abs` turns each error into a distance, so that errors cannot cancel in the mean.",
    cases=_cases,
    hints=[
        "`predicted - actual` is an array with one error for each example.",
        "A distance is never negative: use `np.abs`. Then take `np.mean` of the distances.",
    ],
    mistakes=[
        Mistake(
            "Errors cancel",
            "The errors keep their signs, so a guess that is too high cancels one that is too low.",
            partial(_wrong_mean_error, size=np.positive),
        ),
        Mistake(
            "Squares in place of distances",
            "You square each error. This exercise asks for its absolute value.",
            partial(_wrong_mean_error, size=np.square),
        ),
        Mistake(
            "Sum in place of mean",
            "You add the errors up. Divide by how many there are.",
            partial(_wrong_mean_error, mean=False),
        ),
        Mistake(
            "Absolute value taken too late",
            "The errors have already cancelled in the mean. Take `np.abs` first, then the mean.",
            lambda predicted, actual: abs(np.mean(predicted - actual)),
        ),
        Mistake(
            "One distance between two vectors",
            "That is the root of the sum of squares. Take each entry's distance, then their mean.",
            lambda predicted, actual: np.linalg.norm(predicted - actual),
        ),
    ],
)

WARM_UP = Quiz(
    name="warm-up",
    title="Errors that cancel",
    questions=[
        Question(
            "One guess is 3 too high and another is 3 too low. How far off is a guess, on average?",
            right=("3", "Each guess is a distance of 3 from the truth, and so the mean is 3."),
            wrong={
                "0": "The errors +3 and −3 cancel, but neither guess is right. Use distances.",
                "6": "That is the sum of the distances. The mean divides it by the 2 guesses.",
            },
        )
    ],
)
