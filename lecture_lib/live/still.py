"""A figure as a PNG, for the notebook's saved copy."""

import io
import warnings

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

STILL_DPI = 2 * 96


def still_png(figure: Figure) -> bytes:
    """The figure as it stands, on white. A palette makes it a third of the size."""
    image = _pixels(figure).quantize(256, Image.Quantize.FASTOCTREE)
    palette = np.reshape(image.getpalette() or [], (-1, 3)).astype(np.uint8)
    palette[palette.min(axis=1) > 252] = 255  # white was averaged with the faintest edges
    image.putpalette(palette.tobytes())
    png = io.BytesIO()
    image.save(png, format="png")
    return png.getvalue()


def _pixels(figure: Figure) -> Image.Image:
    """`savefig` would draw twice, and would follow the student's own settings for saving."""
    live_canvas, live_dpi = figure.canvas, figure.dpi
    figure.patch.set_visible(True)
    try:
        figure.dpi = STILL_DPI
        canvas = FigureCanvasAgg(figure)
        with warnings.catch_warnings():
            # A script with no font here shows as boxes in the still only: the browser has its own.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            canvas.draw()
        return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    finally:
        figure.set_canvas(live_canvas)
        figure.dpi = live_dpi
