"""A matplotlib renderer that writes compact SVG, quickly enough to run on every mouse move.

Unlike matplotlib's own, it joins a line's markers into one path, leaves text to the browser and
names the course's colours as CSS variables, so that a picture follows JupyterLab's theme.
"""

import base64
import io
import unicodedata
from collections import defaultdict
from functools import lru_cache
from html import escape
from itertools import cycle, groupby, islice
from typing import Any

import numpy as np
from matplotlib.backend_bases import FigureCanvasBase, GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.transforms import Transform
from PIL import Image

from .path_data import Array, joined, outline, outlines, stamps
from .style import DARK_VERSION

# Ten units to a CSS pixel, so that whole numbers are precise enough.
UNITS_PER_PIXEL = 10
DPI = 96 * UNITS_PER_PIXEL
_POINT = DPI / 72


def css_variable(colour: str) -> str:
    return f"--ll-{colour[1:]}"


@lru_cache(maxsize=1024)
def _paint(role: str, rgba: tuple[float, ...] | None) -> str:
    if rgba is None or rgba[3] == 0:
        return f"{role}:none;"
    colour = to_hex((rgba[0], rgba[1], rgba[2]))
    paint = f"var({css_variable(colour)},{colour})" if colour in DARK_VERSION else colour
    return f"{role}:{paint};" + (f"{role}-opacity:{rgba[3]:.3g};" if rgba[3] < 1 else "")


def _style(gc: GraphicsContextBase, face: Any, edge: Any, width: float, dashes: Any) -> str:
    style = _paint("fill", None if face is None else tuple(face))
    if edge is None or width == 0:
        return style
    cap = gc.get_capstyle().replace("projecting", "square")
    style += f"{_paint('stroke', tuple(edge))}stroke-width:{width * _POINT:.0f};"
    style += f"stroke-linecap:{cap};stroke-linejoin:{gc.get_joinstyle()};"
    if dashes is not None:
        style += "stroke-dasharray:" + " ".join(f"{dash * _POINT:.0f}" for dash in dashes)
    return style


def _style_of(gc: GraphicsContextBase, face: Any) -> str:
    if face is not None and (gc.get_forced_alpha() or len(face) == 3):
        face = (*face[:3], gc.get_alpha())
    return _style(gc, face, gc.get_rgb(), gc.get_linewidth(), gc.get_dashes()[1])


@lru_cache(maxsize=4096)
def _width_in_ems(character: str, weight: Any) -> float:
    """In the still picture's font, which is wider than the browser's: what fits there fits here."""
    font = get_font(findfont(FontProperties(family="DejaVu Sans", weight=weight)))
    if not font.get_char_index(ord(character)):
        return 0.0 if unicodedata.combining(character) else 1.0
    font.set_size(100, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 100


class SvgRenderer(RendererBase):
    """Collects SVG elements until `take` is called. Its arguments are matplotlib's."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self._elements: list[str] = []

    def take(self) -> str:
        markup, self._elements = "".join(self._elements), []
        return markup

    def flipy(self) -> bool:
        return True

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * _POINT

    def get_image_magnification(self) -> float:
        return 2 / UNITS_PER_PIXEL

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        data = self._outline(path, transform, filled=rgbFace is not None or bool(gc.get_hatch()))
        self._add(gc, f'<path d="{data}" style="{_style_of(gc, rgbFace)}"/>')
        if gc.get_hatch():
            self._hatch(gc, data)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Any,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        shape = marker_trans.transform(marker_path.vertices) * (1, -1)
        data = stamps(shape, marker_path.codes, self._placed(path.vertices, trans))
        self._add(gc, f'<path d="{data}" style="{_style_of(gc, rgbFace)}"/>')

    def draw_path_collection(self, gc: GraphicsContextBase, *parts: Any, **options: Any) -> None:
        master, paths, sizes, offsets, offset_transform, faces, edges, widths, dashes = parts[:9]
        if not len(paths):
            return
        scatter = len(paths) == 1 and len(offsets) > 1 and len(sizes) == 1
        shifts = offset_transform.transform(offsets)
        if gc.get_hatch() or not (scatter or (len(sizes) == 0 and not shifts.any())):
            super().draw_path_collection(gc, *parts, **options)  # member by member
            return
        looks = zip(
            cycle(map(tuple, np.asarray(faces).tolist()) if len(faces) else [None]),
            cycle(map(tuple, np.asarray(edges).tolist()) if len(edges) else [None]),
            cycle(widths if len(widths) else [0]),
            cycle([pattern and tuple(pattern) for _, pattern in dashes] or [None]),
        )
        if scatter:
            shape = master.transform(paths[0].vertices @ sizes[0][:2, :2].T + sizes[0][:2, 2])
            self._scatter(gc, shape * (1, -1), paths[0].codes, self._flipped(shifts), looks)
        else:
            self._shapes(gc, paths, master, looks)

    def draw_image(self, gc: GraphicsContextBase, x: float, y: float, im: Any, *_: Any) -> None:
        png = io.BytesIO()
        Image.fromarray(im[::-1]).save(png, format="png")
        height, width = np.array(im.shape[:2]) / self.get_image_magnification()
        self._add(
            gc,
            f'<image x="{x:.0f}" y="{self.height - y - height:.0f}" width="{width:.0f}" '
            f'href="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"/>',
        )

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        size, weight = prop.get_size_in_points() * _POINT, prop.get_weight()
        return size * sum(_width_in_ems(character, weight) for character in s), size, 0.24 * size

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)  # as outlines
            return
        style = f"{_paint('fill', gc.get_rgb())}font-size:{prop.get_size() * _POINT:.0f}px;"
        for name, value in ("weight", prop.get_weight()), ("style", prop.get_style()):
            style += "" if value == "normal" else f"font-{name}:{value};"
        turn = f' transform="rotate({-angle:g} {x:.0f} {y:.0f})"' if angle else ""
        # The browser's font is narrower, so anchor the text where its author aligned it.
        align = mtext.get_horizontalalignment() if mtext else "center"
        if angle and mtext and mtext.get_rotation_mode() != "anchor":
            align = "center"
        width = self.get_text_width_height_descent(s, prop, False)[0]
        if align != "left":
            x += width if align == "right" else width / 2
            style += "text-anchor:" + ("end" if align == "right" else "middle")
        # One line of several comes without its alignment, so it keeps matplotlib's width instead.
        fit = "" if mtext else f' textLength="{width:.0f}" lengthAdjust="spacingAndGlyphs"'
        place = f'x="{x:.0f}" y="{y:.0f}"{turn}{fit}'
        self._add(gc, f'<text {place} style="{style}">{escape(s)}</text>')

    def _scatter(
        self, gc: GraphicsContextBase, shape: Array, codes: Any, centres: Array, looks: Any
    ) -> None:
        members = defaultdict(list)
        for index, look in enumerate(islice(looks, len(centres))):
            members[look].append(index)
        self._add(
            gc,
            "".join(
                f'<path d="{stamps(shape, codes, centres[chosen])}" style="{_style(gc, *look)}"/>'
                for look, chosen in members.items()
            ),
        )

    def _shapes(self, gc: GraphicsContextBase, paths: Any, master: Transform, looks: Any) -> None:
        markup = ""
        for look, run in groupby(zip(looks, paths, strict=False), key=lambda pair: pair[0]):
            vertices, codes, starts = joined([path for _, path in run])
            face, edge = look[:2]
            filled = face is not None and face[3] > 0
            placed = self._placed(vertices, master)
            if filled or (edge is not None and edge[3] < 1):
                # Overlaps must darken, as they would not within a single path.
                data = '"/><path d="'.join(outlines(placed, codes, starts, filled))
            else:
                data = outline(placed, codes, filled)
            markup += f'<g style="{_style(gc, *look)}"><path d="{data}"/></g>'
        self._add(gc, markup)

    def _hatch(self, gc: Any, data: str) -> None:
        tile, colour = gc.get_hatch_path(), tuple(gc.get_hatch_color())
        lines = outline(tile.vertices * (DPI, -DPI) + (0, DPI), tile.codes, filled=True)
        style = _style(gc, colour, colour, gc.get_hatch_linewidth(), None)
        name = f"ll-hatch{hash((lines, style))}"
        self._add(
            gc,
            f'<pattern id="{name}" patternUnits="userSpaceOnUse" width="{DPI}" height="{DPI}">'
            f'<path d="{lines}" style="{style}"/></pattern><path d="{data}" fill="url(#{name})"/>',
        )

    def _flipped(self, points: Array) -> Array:
        return points * (1, -1) + (0, self.height)

    def _placed(self, vertices: Any, transform: Transform) -> Array:
        return self._flipped(transform.transform(vertices))

    def _outline(self, path: Any, transform: Transform, filled: bool) -> str:
        return outline(self._placed(path.vertices, transform), path.codes, filled)

    def _add(self, gc: GraphicsContextBase, markup: str) -> None:
        shape, transform = gc.get_clip_path()
        if shape is not None and transform is not None:
            data = self._outline(shape, transform, filled=True)
            name = f"ll-clip{hash(data)}"
            markup = (
                f'<clipPath id="{name}"><path d="{data}"/></clipPath>'
                f'<g clip-path="url(#{name})">{markup}</g>'
            )
        if (box := gc.get_clip_rectangle()) is not None:
            (left, bottom), (right, top) = box.get_points().tolist()
            x, y, w, h = map(round, (left, self.height - top, right - left, top - bottom))
            markup = (
                f'<svg x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}">'
                f"{markup}</svg>"
            )
        self._elements.append(markup)


class SvgCanvas(FigureCanvasBase):
    """Lets matplotlib lay a figure out with the renderer that will draw it."""

    def __init__(self, figure: Any) -> None:
        super().__init__(figure)
        self.renderer = SvgRenderer(*figure.bbox.size)

    def get_renderer(self) -> SvgRenderer:
        return self.renderer
