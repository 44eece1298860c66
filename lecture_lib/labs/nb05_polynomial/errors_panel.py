"""Training and test error against the degree, and what they say about a fit."""

from matplotlib.axes import Axes
from matplotlib.transforms import blended_transform_factory

from lecture_lib.live import style
from lecture_lib.maths.arguments import Array

from ..sine_curve import describe_error

TRAINING: style.Style = style.TRAIN_LINE | {"marker": "o", "markersize": 4}
TESTING: style.Style = style.TEST_LINE | {"marker": "s", "markersize": 4}


def label_errors(axes: Axes, most: int, top: float) -> None:
    axes.set(xlim=(-0.5, most + 1), ylim=(-0.03 * top, top), xticks=range(0, most + 1, 3))
    axes.set(xlabel="degree M", ylabel="RMS error", title="Error against degree")


def draw_errors(axes: Axes, errors: Array) -> None:
    axes.plot(errors[0], **TRAINING)
    axes.plot(errors[1], **TESTING)


def shade_unsettled(axes: Axes, n: int) -> None:
    """A grey band over the degrees that have more weights than there are points."""
    start, end = n - 0.5, axes.get_xlim()[1]
    if start < end:
        axes.axvspan(start, end, color=style.FAINT, alpha=0.5, linewidth=0)
        across = blended_transform_factory(axes.transData, axes.transAxes)
        words: style.Style = {"rotation": 90, "ha": "center", "va": "center", "color": style.MUTED}
        middle = (start + end) // 2 + 0.5  # between two degrees, clear of their mark
        axes.text(middle, 0.5, "too few points", transform=across, size=9, **words)


def verdict(axes: Axes, errors: Array, degree: int) -> str:
    """Judge a degree by its test error, beside that of the best degree for the same points."""
    highest = errors.shape[1] - 1
    train, test = errors[:, min(degree, highest)]
    both = f"Training RMS {describe_error(train)}, test RMS {describe_error(test)}"
    above = errors[1] > axes.get_ylim()[1]
    if above[min(degree, highest)]:
        both += " (above the plot)."
    elif above.any():
        both += f". The test RMS leaves the plot at M = {above.argmax()}."
    else:
        both += "."
    if degree > highest:
        return (
            f"Too few points: {highest + 1} different x cannot settle {degree + 1} weights. Many "
            f"curves fit equally well; this one has degree {highest}. {both}"
        )
    good = errors[1] <= 1.08 * errors[1].min() + 0.02
    if good[degree]:
        return f"On these points, no degree does much better than M = {degree}. {both}"
    best = int(errors[1].argmin())
    if degree < best:
        # Name the first good degree: among near ties, the very best owes its place to luck.
        enough = degree + int(good[degree:].argmax())
        return f"Underfitting: M = {degree} is too stiff, and M = {enough} predicts better. {both}"
    return f"Overfitting: M = {degree} is too flexible, and M = {best} predicts better. {both}"
