"""What a misplaced bracket in the error function would ask for."""

from matplotlib.figure import Figure

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.live.lab import Lab, figure
from lecture_lib.maths.features import polynomial_features
from lecture_lib.maths.polynomial import fit_polynomial

from ..shapes import residuals
from ..sine_curve import GRID, NOISE, SEED, N

DEGREE = 3


def bracket_figure() -> Lab:
    """The cubic that minimises the correct sum, beside the one that minimises the misprint."""
    x, t = data.noisy_sine(N, NOISE, SEED)
    # Taking t from every weight gives y(x, w − t) = y(x, w) − t (1 + x + x² + x³).
    targets = {
        "Correct: minimise Σ (y(xₙ, w) − tₙ)²": t,
        "Misprinted: minimise Σ y(xₙ, w − tₙ)²": t * polynomial_features(x, DEGREE).sum(axis=1),
    }

    def draw(fig: Figure) -> str:
        errors = []
        for axes, title in zip(fig.subplots(1, 2, sharey=True), targets, strict=True):
            model = fit_polynomial(x, targets[title], DEGREE)
            axes.plot(*residuals(x, t, model(x)), **style.RESIDUAL_LINE | {"linewidth": 1.5})
            axes.plot(GRID, model(GRID), **style.MODEL_LINE)
            axes.plot(x, t, **style.TRAIN_POINTS)
            axes.set(title=title, xlabel="x", ylabel="t")
            axes.label_outer()
            errors.append(((model(x) - t) ** 2).sum() / 2)
        key = {"training set": style.TRAIN_POINTS, "the cubic": style.MODEL_LINE}
        style.legend(fig, key | {"residuals": style.RESIDUAL_LINE})
        return (
            f"The correct sum measures the residuals, and its cubic has E = {errors[0]:.2f}. The "
            f"misprint measures something else, and its cubic has E = {errors[1]:.2f}."
        )

    return figure(draw, size=(9.6, 2.9))
