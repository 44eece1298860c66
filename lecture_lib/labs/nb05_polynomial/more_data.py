"""The same flexible model on more and more points."""

from matplotlib.figure import Figure

from lecture_lib import data
from lecture_lib.live import style
from lecture_lib.live.lab import Lab, figure
from lecture_lib.maths.polynomial import fit_polynomial, rms_error

from .. import sine_curve
from ..sine_curve import GRID, NOISE, SEED

SIZES = (10, 30, 300)


def more_data_figure() -> Lab:
    """Degree 9 on 10, 30 and 300 points."""

    def draw(fig: Figure) -> str:
        x_test, t_test = sine_curve.test_set()
        errors = []
        for axes, n in zip(fig.subplots(1, 3, sharey=True), SIZES, strict=True):
            x, t = data.noisy_sine(n, NOISE, SEED)
            model = fit_polynomial(x, t, 9)
            axes.plot(x, t, **style.TRAIN_POINTS | {"markersize": 5 if n < 100 else 2.5})
            axes.plot(GRID, model(GRID), **style.MODEL_LINE)
            sine_curve.draw_sine(axes, f"M = 9, N = {n}")
            axes.label_outer()
            errors.append(f"{rms_error(model(x_test), t_test):.2f} with {n} points")
        key = {"training set": style.TRAIN_POINTS, "the fit": style.MODEL_LINE}
        style.legend(fig, key | sine_curve.TRUE_CURVE)
        floor = rms_error(data.sine(x_test), t_test)
        return f"The test RMS is {', '.join(errors)}. The true curve itself scores {floor:.2f}."

    return figure(draw, size=(9.6, 2.9))
