"""Hold out a test set, and choose a table's degree and λ by cross-validation on the rest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib.maths import arguments, pipeline
from lecture_lib.maths.arguments import Array

FOLDS = 5
TEST_SHARE = 0.2
LN_LAMS = np.arange(-6.0, 13.0)

Rows = NDArray[np.intp]


def split_rows(m: int, seed: int = 0) -> tuple[Rows, Rows]:
    """Shuffle the row numbers 0…m − 1. Four fifths are for training, and the rest for the test."""
    if m <= FOLDS:
        raise ValueError(
            f"there are only {m} examples, but {FOLDS} folds and a test set need {FOLDS + 1}"
        )
    shuffled = np.random.default_rng(seed).permutation(m)
    test, train = np.split(shuffled, [round(TEST_SHARE * m)])
    return train, test


def folds(m: int, k: int) -> list[tuple[Rows, Rows]]:
    """k pairs of (training, validation) row numbers. Every row is for validation exactly once."""
    k = arguments.count("the number of folds", k, least=2, limit=m)
    fold_of = np.arange(m) % k
    return [(np.flatnonzero(fold_of != i), np.flatnonzero(fold_of == i)) for i in range(k)]


@dataclass(frozen=True, eq=False, repr=False)
class Search:
    """The RMS error on each fold, for each degree from 1 and each λ."""

    lams: Array
    fold_errors: Array  # (folds, degrees, λs)

    @property
    def errors(self) -> Array:
        """The mean over the folds: one row per degree, one column per λ."""
        return self.fold_errors.mean(axis=0)

    @property
    def degree(self) -> int:
        return self._best[0] + 1

    @property
    def lam(self) -> float:
        return float(self.lams[self._best[1]])

    @property
    def _best(self) -> tuple[int, int]:
        # A higher degree does not win by rounding alone.
        return divmod(int(np.argmax(self.errors <= self.errors.min() * (1 + 1e-9))), len(self.lams))

    def __repr__(self) -> str:
        return (
            f"Best of {self.errors.size} choices: degree {self.degree} and "
            f"ln λ = {np.log(self.lam):.3g}, with a validation RMS of {self.errors.min():.4g}"
        )


def search_models(
    inputs: ArrayLike,
    y: ArrayLike,
    max_degree: int = 5,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Search:
    """Cross-validate `fit_model` for each degree up to `max_degree` and each ln λ in `LN_LAMS`.

    Give it the training rows only. Within each fold, the scalers too are fitted without the
    validation rows. `progress` is told how many of how many folds are done.
    """
    inputs, y = pipeline.training_examples(inputs, y)
    curved = pipeline.curved_features(inputs)
    max_degree = pipeline.checked_degree("max_degree", max_degree, curved, len(y))
    lams = np.exp(LN_LAMS)
    errors: list[Array] = []
    for train, validation in folds(len(y), FOLDS):
        progress(len(errors), FOLDS)
        powers, weights = pipeline.fit_all(inputs[train], y[train], curved, max_degree, lams)
        errors.append(rms_errors(powers, weights, inputs[validation], y[validation]))
    progress(FOLDS, FOLDS)
    return Search(lams, np.array(errors))


def rms_errors(powers: pipeline.Powers, weights: Array, inputs: Array, y: Array) -> Array:
    """The RMS error of every model in `weights`, as `fit_all` gives them."""
    models = weights.reshape(-1, weights.shape[-1])
    squares = np.zeros(len(models))
    for rows, block in powers.blocks(inputs):
        residuals = models @ block.T - y[rows]
        squares += np.einsum("ij,ij->i", residuals, residuals)
    return np.sqrt(squares / len(y)).reshape(weights.shape[:-1])
