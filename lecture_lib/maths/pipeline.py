"""One model for a whole table: scale the features, raise them to powers, scale again, fit ridge.

Each feature gets its own powers, with no products of two features. A 0/1 feature gets none, as
1² = 1. w₀ is free of the penalty, so the fit does not depend on where y's zero lies.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib.maths import arguments
from lecture_lib.maths.arguments import Array
from lecture_lib.maths.features import Scaler, fit_scaler
from lecture_lib.maths.regularization import ridge_path

MAX_DEGREE = 10
MAX_EXPANDED = 600
MAX_EXPANDED_VALUES = 200_000_000
_BLOCK_ROWS = 2048  # the powers of all rows never have to be in memory at once


@dataclass(frozen=True, eq=False)
class Powers:
    """Turns inputs into 1, the scaled features, then their squares, cubes… up to `degree`."""

    scaler: Scaler
    curved: NDArray[np.bool_]  # which features get powers
    degree: int

    def width(self, degree: int) -> int:
        """How many of the columns a model of this degree uses. They are the first ones."""
        return 1 + len(self.curved) + (degree - 1) * int(self.curved.sum())

    def blocks(self, inputs: Array) -> Iterator[tuple[slice, Array]]:
        """The columns, for a block of rows at a time."""
        for first in range(0, len(inputs), _BLOCK_ROWS):
            rows = slice(first, first + _BLOCK_ROWS)
            scaled = self.scaler.transform(inputs[rows]).T
            columns = np.empty((self.width(self.degree), scaled.shape[1]))
            columns[0], columns[1 : self.width(1)] = 1, scaled
            power = base = columns[1 : self.width(1)][self.curved]
            for degree in range(2, self.degree + 1):
                place = columns[self.width(degree - 1) : self.width(degree)]
                power = np.multiply(power, base, out=place)
            yield rows, columns.T


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted model. Call it on inputs in their own units, and it predicts in y's own units."""

    powers: Powers
    weights: Array
    lam: float

    def __call__(self, inputs: ArrayLike) -> Array:
        inputs = arguments.finite("inputs", inputs)
        if inputs.ndim < 2:  # one new row, or the values of the only feature
            inputs = inputs.reshape((1, -1) if len(self.powers.curved) > 1 else (-1, 1))
        inputs = arguments.matrix("inputs", inputs, check_finite=False)
        return np.concatenate([block @ self.weights for _, block in self.powers.blocks(inputs)])

    def __repr__(self) -> str:
        return (
            f"Model(degree={self.powers.degree}, lam={self.lam:.3g}, {len(self.weights)} weights)"
        )


def fit_model(inputs: ArrayLike, y: ArrayLike, degree: int, lam: float) -> Model:
    """Fit the scalers and the weights on these examples. `inputs` has no column of ones."""
    inputs, y = training_examples(inputs, y)
    curved = curved_features(inputs)
    degree = checked_degree("degree", degree, curved, len(y))
    lam = arguments.number("lam", lam, above=0)
    powers, weights = fit_all(inputs, y, curved, degree, np.array([lam]), lowest=degree)
    return Model(powers, weights[0, 0], lam)


def training_examples(inputs: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    inputs, y = arguments.matrix("inputs", inputs), arguments.vector("y", y)
    arguments.same_length("inputs", inputs, "y", y)
    return inputs, y


def curved_features(inputs: Array) -> NDArray[np.bool_]:
    """Which features take values other than 0 and 1."""
    return ((inputs != 0) & (inputs != 1)).any(axis=0)


def checked_degree(name: str, degree: int, curved: NDArray[np.bool_], rows: int) -> int:
    degree = arguments.count(name, degree, least=1, limit=MAX_DEGREE)
    expanded = len(curved) + (degree - 1) * int(curved.sum())
    limit = min(MAX_EXPANDED, MAX_EXPANDED_VALUES // rows)
    if expanded > limit:
        raise ValueError(
            f"{name}={degree} expands {len(curved)} features to {expanded:,}, and the limit for "
            f"{rows:,} rows is {limit}: lower {name}, or choose fewer features"
        )
    return degree


def fit_all(
    inputs: Array, y: Array, curved: NDArray[np.bool_], degree: int, lams: Array, lowest: int = 1
) -> tuple[Powers, Array]:
    """The weights for each degree from `lowest` and each λ, from one pass over the rows.

    They have shape (degrees, λs, columns), with zeros for the columns that a degree leaves out.
    """
    powers, y_scaler = Powers(fit_scaler(inputs), curved, degree), fit_scaler(y)
    means, inverse_scales, summary = _summarise(powers, inputs, y_scaler.transform(y))
    weights = np.zeros((degree - lowest + 1, len(lams), powers.width(degree)))
    for rows, this_degree in zip(weights, range(lowest, degree + 1), strict=True):
        n = powers.width(this_degree) - 1
        rows[:, 1 : n + 1] = ridge_path(summary[:, :n], summary[:, -1], lams) * inverse_scales[:n]
    weights *= y_scaler.scale
    weights[:, :, 0] = y_scaler.centre - weights[:, :, 1:] @ means
    return powers, weights


def _summarise(powers: Powers, inputs: Array, y: Array) -> tuple[Array, Array, Array]:
    """The means and 1/scales of the powers, and a few rows [X y] that stand for all the rows.

    Ridge sees the data only through XᵀX and Xᵀy, so any rows with the same products will do.
    Forming them costs digits (notebook 04), but scaled columns and λ > 0 leave plenty.
    """
    m, width = len(y), powers.width(powers.degree)
    products = np.zeros((width + 1, width + 1))
    for rows, block in powers.blocks(inputs):
        products[:-1, :-1] += block.T @ block
        products[-1, :-1] += y[rows] @ block
    products[:-1, -1], products[-1, -1] = products[-1, :-1], y @ y

    means = products[0, 1:] / m
    centred = products[1:, 1:] - m * np.outer(means, means)
    variances = centred.diagonal() / m
    varies = variances > 1e-12 * means**2 + 1e-24
    inverse_scales = varies / np.sqrt(np.where(varies, variances, 1))
    squares, directions = np.linalg.eigh(centred * np.outer(inverse_scales, inverse_scales))
    summary = (directions * np.sqrt(squares.clip(0))).T[-m:]
    return means[:-1], inverse_scales[:-1], summary
