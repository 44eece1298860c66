"""One matplotlib figure: a backdrop drawn once, under layers that are redrawn as controls move."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogFormatter, NullFormatter

from .renderer import DPI, SvgCanvas
from .style import number

BACKDROPS_KEPT = 8


class Wired:
    """An author's function, which is handed the controls that its parameters name."""

    def __init__(self, function: Callable[..., Any], controls: Mapping[str, Any], skip: int = 1):
        self.function = function
        self.names: list[str] = []
        for parameter in list(inspect.signature(function).parameters.values())[skip:]:
            if parameter.kind is parameter.VAR_KEYWORD:
                self.names = list(controls)
            elif parameter.name in controls:
                self.names.append(parameter.name)
            elif parameter.default is parameter.empty:
                raise ValueError(
                    f"{getattr(function, '__name__', function)} has a parameter "
                    f"{parameter.name!r}, but the controls are {list(controls)}."
                )

    def inputs(self, values: Mapping[str, Any]) -> tuple[Any, ...]:
        return tuple(values[name] for name in self.names)

    def __call__(self, values: Mapping[str, Any], *first: Any) -> Any:
        return self.function(*first, **{name: values[name] for name in self.names})


@dataclass
class Layer:
    draw: Wired
    inputs: tuple[Any, ...] | None = None
    artists: list[Artist] = field(default_factory=list)
    svg: list[str] = field(default_factory=list)
    caption: str = ""


class Scene:
    def __init__(
        self,
        backdrop: Wired,
        layers: list[Wired],
        values: Mapping[str, Any],
        size: tuple[float, float],
    ) -> None:
        self.figure = Figure(figsize=size, dpi=DPI, layout="constrained")
        self.renderer = SvgCanvas(self.figure).renderer
        self.stage = backdrop(values, self.figure)
        for axes in self.figure.axes:
            _write_log_ticks_as_text(axes)
        if not any(axes.get_subplotspec() for axes in self.figure.axes):
            self.figure.set_layout_engine("none")  # the author has placed everything
        self.figure.patch.set_visible(False)
        self.figure.draw(self.renderer)
        self.backdrop = self.renderer.take()
        self.figure.set_layout_engine("none")
        for axes in self.figure.axes:
            _fix_limits(axes)
        self.layers = [Layer(draw) for draw in layers]
        self._values = values
        self._frames = [_frame_of(axes) for axes in self.figure.axes]

    @property
    def caption(self) -> str:
        return " ".join(layer.caption for layer in self.layers if layer.caption)

    def shows(self, values: Mapping[str, Any]) -> bool:
        return all(map(_same, values.values(), self._values.values()))

    def update(self, values: Mapping[str, Any]) -> None:
        """Redraw the layers whose controls have changed."""
        for layer in self.layers:
            inputs = layer.draw.inputs(values)
            if layer.inputs is None or not all(map(_same, inputs, layer.inputs)):
                layer.inputs = None  # until it has been drawn without error
                self._redraw(layer, values)
                layer.inputs = inputs
        self._values = values

    def _redraw(self, layer: Layer, values: Mapping[str, Any]) -> None:
        for artist in layer.artists:
            artist.remove()
        for axes in self.figure.axes:
            axes.set_prop_cycle(None)  # or a line without a colour would get a new one each move
        before = set(self._artists())
        try:
            caption = layer.draw(values, self.stage)
        finally:
            layer.artists = [artist for artist in self._artists() if artist not in before]
            self._keep_frames()
        layer.caption = caption if isinstance(caption, str) else ""
        layer.svg = [self._svg(artist) for artist in sorted(layer.artists, key=Artist.get_zorder)]

    def _artists(self) -> list[Artist]:
        figure = self.figure
        return [*figure.texts, *(child for axes in figure.axes for child in axes.get_children())]

    def _svg(self, artist: Any) -> str:
        if hasattr(artist, "do_3d_projection"):
            artist.do_3d_projection()
        artist.draw(self.renderer)
        return self.renderer.take()

    def _keep_frames(self) -> None:
        """The backdrop's ticks and titles are already on screen, and would now be wrong."""
        for axes, frame in zip(self.figure.axes, self._frames, strict=True):
            changed = [name for name, now in _frame_of(axes).items() if now != frame[name]]
            if changed:
                axes.set(**{name: frame[name] for name in changed})
                raise ValueError(
                    f"Only the backdrop can set {' and '.join(changed)}. Give it the control as "
                    "a parameter, or write changing words with ax.text."
                )


class Design:
    """What a lab draws. A backdrop is slow, so the scenes of the last few are kept."""

    def __init__(self, backdrop: Wired, layers: list[Wired], size: tuple[float, float]) -> None:
        self.backdrop, self.layers, self.size = backdrop, layers, size
        self._scenes: dict[tuple[Any, ...], Scene] = {}

    def scene(self, values: Mapping[str, Any], zoom: float) -> Scene:
        """The picture for these values of the controls, with text and lines `zoom` times larger."""
        key = (zoom, *self.backdrop.inputs(values))
        size = self.size[0] / zoom, self.size[1] / zoom
        scene = self._scenes.pop(key, None) or Scene(self.backdrop, self.layers, values, size)
        self._scenes[key] = scene
        if len(self._scenes) > BACKDROPS_KEPT:
            del self._scenes[next(iter(self._scenes))]
        scene.update(values)
        return scene


def _same(a: Any, b: Any) -> bool:
    return a is b or (isinstance(a, float) and isinstance(b, float) and a == b)


def _fix_limits(axes: Any) -> None:
    axes.set_autoscale_on(False)
    # Matplotlib would still measure each new artist: a quarter of a line's time, most of a patch's.
    axes._update_line_limits = axes._update_patch_limits = lambda artist: None


def _frame_of(axes: Axes) -> dict[str, Any]:
    names = "xlim", "ylim", "xscale", "yscale", "title", "xlabel", "ylabel"
    return {name: getattr(axes, f"get_{name}")() for name in names}


def _write_log_ticks_as_text(axes: Axes) -> None:
    """Matplotlib typesets them as mathematics, which takes longer than the rest of a figure."""
    for axis in axes.xaxis, axes.yaxis:
        if isinstance(axis.get_major_formatter(), LogFormatter):
            axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
            low, high = sorted(axis.get_view_interval())
            if high > 10 * low:
                axis.set_minor_formatter(NullFormatter())
                axis.set_ticks([], minor=True)
