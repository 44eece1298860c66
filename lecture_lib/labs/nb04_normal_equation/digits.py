"""How many digits the literal formula loses, against answers worked out in exact fractions."""

from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.live.lab import Lab, figure
from lecture_lib.maths.features import fit_scaler, polynomial_features
from lecture_lib.maths.regression import add_intercept

ALL_DIGITS = 16
_FORMULA: style.Style = {"facecolor": "none", "edgecolor": style.ERROR, "linewidth": 2}
_FACTORISED: style.Style = {"facecolor": style.TRUTH}


def problems() -> dict[str, tuple[NDArray, NDArray]]:
    """The features and targets of two classic tests of least squares."""
    longley = data.load("longley")
    employed = longley.pop("employed")
    powers = polynomial_features(np.arange(21), 5)
    return {
        "Longley": (np.column_stack(list(longley.values())), employed),
        "Wampler1": (powers[:, 1:], powers.sum(axis=1)),
    }


def exact_solution(X: NDArray, y: NDArray) -> NDArray:
    """The normal equation by elimination on fractions, which never round."""
    table = np.vectorize(Fraction, otypes=[object])(np.column_stack([X, y]))
    rows = table[:, :-1].T @ table
    for j in range(len(rows)):
        pivot = rows[j] / rows[j, j]
        rows -= np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return rows[:, -1].astype(float)


def correct_digits(features: NDArray, y: NDArray) -> tuple[float, float]:
    """In the worst parameter: by the literal inverse, and by factorising X."""
    X = add_intercept(features)
    Q, R = np.linalg.qr(X)
    answers = np.array([np.linalg.inv(X.T @ X) @ X.T @ y, np.linalg.solve(R, Q.T @ y)])
    errors = np.abs(answers / exact_solution(X, y) - 1).max(axis=1)
    formula, factorised = -np.log10(errors.clip(10.0**-ALL_DIGITS, 1))
    return formula, factorised


def digits_figure() -> Lab:
    """Both methods on both problems, raw and scaled, computed on this machine."""

    def draw(fig: Figure) -> str:
        losses = []
        for axes, (name, (raw, y)) in zip(fig.subplots(1, 2), problems().items(), strict=True):
            scaled = fit_scaler(raw).transform(raw)
            formula, factorised = np.transpose([correct_digits(each, y) for each in (raw, scaled)])
            for shift, digits, look in (-0.19, formula, _FORMULA), (0.19, factorised, _FACTORISED):
                bars = axes.barh(np.arange(2) + shift, digits, 0.32, **look)
                axes.bar_label(bars, fmt="%.1f", padding=4)
            axes.set_yticks([0, 1], ["raw", "scaled"])
            axes.set(xlim=(0, ALL_DIGITS), ylim=(1.55, -0.55), title=name)
            axes.set_xlabel(f"correct digits, of about {ALL_DIGITS}")
            lost = factorised - formula
            losses.append(f"on {name}, {lost[0]:.1f} raw and {lost[1]:.1f} scaled")
        key = {
            "the formula, with (XᵀX)⁻¹": Patch(**_FORMULA),
            "factorising X": Patch(**_FACTORISED),
        }
        style.legend(fig, key)
        return f"Digits that the formula loses and factorising keeps: {'; '.join(losses)}."

    return figure(draw, size=(9.6, 3))
