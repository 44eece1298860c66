"""Chromium's painting of our SVG, against matplotlib's own painting of the same figure."""

import io

import numpy as np
import pytest
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.patches import Circle, Rectangle
from PIL import Image, ImageFilter

from lecture_lib.live.lab import Lab

X, Y = np.random.default_rng(0).uniform(0.1, 0.9, size=(2, 12))
GRID = np.linspace(0, 1, 20)
TRIANGLE = np.array([(0.1, 0.1), (0.7, 0.2), (0.4, 0.8)])


def clipped_line(ax):
    ax.plot(X, Y, linewidth=6)[0].set_clip_path(Circle((0.5, 0.5), 0.3, transform=ax.transData))


DRAWINGS = {
    "line with gaps": lambda ax: ax.plot(X, np.where(Y > 0.7, np.nan, Y), linewidth=4),
    "dashes": lambda ax: ax.plot([0.1, 0.9], [0.2, 0.7], "-.", linewidth=4),
    "markers": lambda ax: [
        ax.plot(x, y, m, ms=22, mew=3) for x, y, m in zip(X, Y, "os^vxD*+Pp<h", strict=True)
    ],
    "scatter": lambda ax: ax.scatter(X, Y, 400, c=X, marker="^", edgecolors="k"),
    "scatter of many sizes": lambda ax: ax.scatter(X, Y, 900 * X, alpha=0.5),
    "fill": lambda ax: ax.fill_between(GRID, GRID**2, GRID, alpha=0.6),
    "patch": lambda ax: ax.add_patch(Circle((0.9, 0.5), 0.3, facecolor="r", edgecolor="b", lw=5)),
    "huge patch": lambda ax: ax.add_patch(Rectangle((0.5, 0.5), 1e9, -1e9)),
    "lines": lambda ax: ax.add_collection(
        LineCollection(np.c_[X, Y].reshape(4, 3, 2), colors=["r", "b"], linewidths=[3, 8])
    ),
    "overlapping polygons": lambda ax: ax.add_collection(
        PolyCollection([TRIANGLE, TRIANGLE[::-1] + 0.1], alpha=0.5)
    ),
    "ellipses": lambda ax: ax.add_collection(
        EllipseCollection(
            X / 4, Y / 4, 30, units="xy", offsets=np.c_[X, Y], offset_transform=ax.transData
        )
    ),
    "contours": lambda ax: ax.contourf(GRID, GRID, np.outer(GRID, GRID**2)),
    "image": lambda ax: ax.imshow(np.outer(X, Y), extent=(0.1, 0.9, 0.3, 1), aspect="auto"),
    "arrow": lambda ax: ax.annotate("", (0.8, 0.8), (0.1, 0.3), arrowprops={"width": 8}),
    "clip path": clipped_line,
    "mathematics": lambda ax: ax.text(0.1, 0.4, r"$\theta_0^2$", fontsize=80),
}


def lab_of(draw):
    return Lab(
        lambda fig: fig.add_axes((0.1, 0.1, 0.8, 0.8), xticks=[], yticks=[]), draw, size=(4, 3)
    )


def blurred(png):
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return np.asarray(image.filter(ImageFilter.GaussianBlur(4)), float)


def painted(browser, lab):
    page = browser.new_page(viewport={"width": 768, "height": 576})
    view = "0 0 {} {}".format(*lab.picture.size)
    page.set_content(
        f'<svg viewBox="{view}" style="position:fixed;inset:0">{lab.picture.svg}</svg>'
    )
    png = page.screenshot()
    page.close()
    return blurred(png)


@pytest.mark.parametrize("name", DRAWINGS)
def test_it_looks_as_matplotlib_draws_it(browser, name):
    lab = lab_of(DRAWINGS[name])
    expected = blurred(lab.png())
    assert np.abs(expected - blurred(lab_of(lambda ax: None).png())).max() > 80
    assert np.abs(painted(browser, lab) - expected).max() < 40


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("far", [1e6, 1e30, 1e300])
def test_a_line_to_a_huge_coordinate_keeps_its_direction(browser, far):
    near = lab_of(lambda ax: ax.plot([0.2, 2.2], [0.1, 1.1], "o-", linewidth=4))
    huge = lab_of(lambda ax: ax.plot([0.2, 2 * far, np.inf], [0.1, far, 0], "o-", linewidth=4))
    assert np.abs(painted(browser, huge) - painted(browser, near)).max() < 20
