"""A figure as a PNG, for the notebook's saved copy."""

import io
import warnings

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text
from PIL import Image

STILL_DPI = 2 * 96
# The quick way to a palette merges levels in sixteens, and so a pale tint with the white paper.
# It is therefore given the levels on a scale that sets the pale ones far apart.
_PALE_APART = [255 - round((255 * (255 - level)) ** 0.5) for level in range(256)]
_PALE_BACK = [255 - round((255 - level) ** 2 / 255) for level in range(256)]
_CHINESE_FONTS = {"Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", "Noto Sans CJK JP"}
_FIRST_CHINESE = "\u2e80"


def still_png(figure: Figure) -> bytes:
    """The figure as it stands, on white. A palette makes it a third of the size."""
    image = _pixels(figure).point(_PALE_APART * 3).quantize(256, Image.Quantize.FASTOCTREE)
    image.putpalette([_PALE_BACK[level] for level in image.getpalette() or []])
    png = io.BytesIO()
    image.save(png, format="png")
    return png.getvalue()


def _pixels(figure: Figure) -> Image.Image:
    """`savefig` would draw twice, and would follow the student's own settings for saving."""
    live_canvas, live_dpi = figure.canvas, figure.dpi
    figure.patch.set_visible(True)
    _add_chinese_fonts(figure)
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


def _add_chinese_fonts(figure: Figure) -> None:
    """Only to the labels that need them, since each further font slows every label."""
    for text in figure.findobj(Text):
        if max(text.get_text(), default="") >= _FIRST_CHINESE:
            installed = _CHINESE_FONTS & set(fontManager.get_font_names())
            text.set_fontfamily(["DejaVu Sans", *sorted(installed)])
