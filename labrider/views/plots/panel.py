"""The matplotlib painter: one artist that draws a panel's marks at a time.

It sizes them whenever it is drawn, so zooming in shows more.
"""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D, Bbox

from labrider.model import World
from labrider.views import theme
from labrider.views.plots.pen import Pen, Recorder, text_width
from labrider.views.plots.sheet import extent
from labrider.views.plots.tiles import TilePainter
from labrider.views.scene.marks import CELL, Array, Label, Line, Mark, Marker, Panel, Shape, Tiles
from labrider.views.scene.outlines import OUTLINES

ARROW_GAP = 55  # points
MOST_ARROWS = 200  # on one line
ARROW = np.array([complex(*point) for point in OUTLINES["arrow"][0]])


class PanelArtist(Artist):
    def __init__(self, ax: Axes, panel: Panel, highest: float = 0) -> None:
        """`highest` is the value at the top of the colour scale."""
        super().__init__()
        self.ax, self.panel, self.highest = ax, panel, highest
        self.time: float = 0
        self.groups: Collection[str] = ()
        self.last_time: float | None = None  # of an animation, whose numbers hold still
        self._to_data = Affine2D()
        self._view: object = None  # that the next two hold for
        self._drawn: dict[int, tuple[object, list[Callable[[], None]]]] = {}
        self._arrows: dict[tuple[float, float], int] = {}  # which line has an arrow on each spot
        if world := panel.world:
            left, bottom, yaw = world.origin
            self._to_data.translate(0.5, 0.5).scale(world.tile).rotate(yaw).translate(left, bottom)
            _label_axes(ax, world)
        self.set(zorder=0.9, in_layout=False)  # under whatever a user adds to the axes
        ax.add_artist(self)

    @property
    def to_screen(self) -> Affine2D:
        return Affine2D(self.ax.transData.get_matrix() @ self._to_data.get_matrix())

    def show(self, time: float, groups: Collection[str] = ()) -> None:
        frozen_at = self.panel.frozen_at
        self.time, self.groups = (time, groups) if frozen_at is None else (frozen_at, ())

    def draw(self, renderer: Any) -> None:
        self.draw_lower(renderer)
        self.draw_upper(renderer)

    def lower_version(self) -> Hashable:
        """Equal at two times only if `draw_lower` draws the same."""
        layers = self._showing(self.panel.marks, Tiles)
        return self.panel, *((id(layer), layer.version(self.time)) for layer in layers)

    def draw_lower(self, renderer: Any) -> None:
        """The tiles, and the marks that never change and have no others under them."""
        if layers := self._showing(self.panel.marks, Tiles):
            pen = Pen(renderer, self.ax.bbox.padded(1))
            painter = TilePainter(pen, self.panel, self.to_screen, self.ax.bbox)
            painter.draw(layers, self.time, self.highest, self._taken())
        self._draw_marks(renderer, takewhile(_is_fixed, self.panel.marks))

    def draw_upper(self, renderer: Any) -> None:
        marks = self.panel.marks
        self._draw_marks(renderer, marks[len(list(takewhile(_is_fixed, marks))) :])

    def _showing(self, marks: Iterable[Mark], kind: Any) -> list[Any]:
        return [m for m in marks if isinstance(m, kind) and m.shows(self.time, self.groups)]

    def _taken(self) -> Array | None:
        """The tiles that markers stand on; or None, for all, once a line has begun to grow."""
        time = self.time if self.last_time is None else self.last_time
        for line in self.panel.marks:
            if isinstance(line, Line) and line.arrows and _has_length(line.points(time)[0]):
                return None
        markers = self._showing(self.panel.marks, Marker)
        poses = [pose[:2] for m in markers if not m.group for pose in m.poses(self.time)]
        tiles = np.array(poses).reshape(-1, 2).round().astype(int)
        return np.asarray(tiles.clip(0, np.subtract(self.panel.shape, 1)))

    def _draw_marks(self, renderer: Any, marks: Iterable[Mark]) -> None:
        self._to_screen, self._point = self.to_screen, renderer.points_to_pixels(1)
        matrix = self._to_screen.get_matrix()
        self._tile = np.hypot(*matrix[:2, :2]) * (CELL if self.panel.thin else 1) / self._point
        view = self.panel, renderer, matrix.tobytes()
        if view != self._view:
            self._view, self._drawn, self._arrows = view, {}, {}
        marks = self._showing(marks, Line | Marker | Label)
        for mark in marks:
            if isinstance(mark, Line):
                self._draw_or_repeat(renderer, self._draw_line, [mark], mark.ends(self.time))
            elif isinstance(mark, Marker) and mark.symbol.needs <= self._tile[0]:
                state = mark.times is not None and mark.poses(self.time).tobytes()
                self._draw_or_repeat(renderer, self._draw_marker, [mark], state)
        if labels := [mark for mark in marks if isinstance(mark, Label)]:
            self._draw_or_repeat(renderer, self._draw_labels, labels, len(labels))

    def _draw_or_repeat(
        self, renderer: Any, draw: Callable[..., None], marks: Sequence[Mark], state: object
    ) -> None:
        """In an animation, marks whose state has not changed repeat their calls to the renderer."""
        key = id(marks[0])
        if key not in self._drawn or self._drawn[key][0] != state:
            recorder = (
                Recorder(renderer)
                if self.get_animated() and isinstance(renderer, RendererAgg)
                else None
            )
            overhang = 1 if isinstance(marks[0], Line) else 8
            draw(Pen(recorder or renderer, self.ax.bbox.padded(overhang * self._point)), *marks)
            if recorder is None:
                return
            self._drawn[key] = state, recorder.calls
        for call in self._drawn[key][1]:
            call()

    def _draw_marker(self, pen: Pen, marker: Marker) -> None:
        symbol = marker.symbol
        poses = marker.poses(self.time)
        across, up = self._to_screen.get_matrix()[:2, 0]
        size = np.maximum(np.minimum(self._tile, symbol.most) * marker.size, symbol.least)
        for turns in set(poses[:, 2]):
            at = self._to_screen.transform(poses[poses[:, 2] == turns, :2])
            angle = 0 if marker.angles is None else math.atan2(up, across) + turns * math.pi / 2
            pen.symbol(symbol, at, size * pen.point, angle)

    def _draw_line(self, pen: Pen, line: Line) -> None:
        (tiles, gaps), tile = line.points(self.time), self._tile[0]
        if not _has_length(tiles):
            return
        points = self._to_screen.transform(tiles)
        path = Path(points, np.r_[Path.MOVETO, np.where(gaps[1:], Path.MOVETO, Path.LINETO)])
        if not line.arrows:
            pen.path(path, line.shape)
            return
        colour, width = line.shape.stroke, line.shape.width * min(max(tile / 34, 0.7), 1)
        pen.path(path, Shape(stroke=theme.PAPER, width=width + 1.2))
        pen.path(path, Shape(stroke=colour, width=width, dashes=line.shape.dashes))
        # Arrows stand between tiles, clear of the numbers.
        ends, every = points @ (1, 1j), max(round(ARROW_GAP / tile), 2)
        along = np.r_[0, np.abs(np.diff(tiles, axis=0)).max(axis=1).cumsum()]
        spots = np.arange(every // 2 + 0.5, along[-1], every)[-MOST_ARROWS:]
        middles, aheads = np.interp(spots, along, ends), np.interp(spots + 0.1, along, ends)
        arrows, size = [], (4.5 + 2 * width) * pen.point
        for middle, ahead in zip(middles.tolist(), (aheads - middles).tolist(), strict=True):
            spot = middle.real // (16 * pen.point), middle.imag // (16 * pen.point)
            if ahead and self._arrows.setdefault(spot, id(line)) == id(line):
                arrows.append(middle + ARROW * ahead / abs(ahead) * size)
        if arrows:
            corners = np.array(arrows)[:, :-1]
            heads = Path.make_compound_path_from_polys(np.stack([corners.real, corners.imag], -1))
            pen.path(heads, Shape(fill=colour, stroke=theme.PAPER, width=0.6))

    def _draw_labels(self, pen: Pen, *labels: Label) -> None:
        point, (low, high) = pen.point, self.ax.bbox.padded(4 * pen.point).get_points()
        font = min(max(max(self.ax.bbox.size) / point / 42, 6.5), 8.5 if self.panel.world else 7.5)
        gap = min(max(self._tile[0] / 2, 8), 22) * point
        centres = self._to_screen.transform([(label.x, label.y) for label in labels])
        taken = [(centre, np.full(2, 0.6 * gap)) for centre in centres if self.panel.world]
        for label, centre in zip(labels, centres, strict=True):
            half = np.array([text_width(label.text) / 2 + 0.25, 0.7]) * font * point
            for side in label.sides if ((low <= centre) & (centre <= high)).all() else ():
                middle = centre + np.multiply(side, half + gap / math.hypot(*side))
                middle = np.clip(middle, low + half, high - half)
                if not any((abs(middle - at) < half + reach).all() for at, reach in taken):
                    taken.append((middle, half))
                    plate = Shape(
                        fill=theme.PAPER, stroke="" if label.colour else theme.WALL, width=0.5
                    )
                    pen.path(_plate(Bbox([middle - half, middle + half]), 2 * point), plate)
                    left = middle[0] - half[0] + 0.25 * font * point
                    pen.text(label.text, left, middle[1], font, label.colour or theme.INK)
                    break


def _is_fixed(mark: Mark) -> bool:
    always = (mark.since, mark.until, mark.group) == (0, math.inf, "")
    return isinstance(mark, Tiles) or (always and getattr(mark, "times", None) is None)


def _has_length(points: Array) -> bool:
    return bool((points != points[:1]).any())


def _plate(box: Bbox, radius: float) -> Path:
    corners = np.array(OUTLINES["rounded"][0])
    rounding = (corners - np.sign(corners) * 0.5) * radius / 0.19
    return Path(box.min + (corners > 0) * box.size + rounding, closed=True)


def _label_axes(ax: Axes, world: World) -> None:
    left, right, bottom, top = extent(world)
    ax.set(xlim=(left, right), ylim=(bottom, top), xlabel="x (m)", ylabel="y (m)", aspect="equal")
    ax.spines[:].set_visible(False)
    ax.grid(False)
    ax.tick_params(color=theme.FAINT_INK, labelcolor=theme.FAINT_INK, labelsize=8, length=3)
    ax.ticklabel_format(useOffset=False, style="plain")
    ax.format_coord = partial(_describe, world)  # type: ignore[method-assign]
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(
            MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=3)
        )


def _describe(world: World, x: float, y: float) -> str:
    """What a window shows for the mouse's place."""
    return f"tile {world.tile_at(x, y)}, at {x:.2f} m, {y:.2f} m"
