"""The matplotlib painter: one artist that draws a panel's marks at a time.

It sizes them whenever it is drawn, so zooming in shows more.
"""

import math
from collections.abc import Collection, Hashable, Iterable
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D, Bbox

from labrider.model import World
from labrider.views import theme
from labrider.views.plots.pen import Pen, text_width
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
        pen, to_screen = Pen(renderer), self.to_screen
        matrix = to_screen.get_matrix()[:2, :2]
        tile = np.hypot(*matrix) * (CELL if self.panel.thin else 1) / pen.point
        self._arrows: set[Hashable] = set()
        inside, overhang = self.ax.bbox.padded(pen.point), self.ax.bbox.padded(8 * pen.point)
        marks = self._showing(marks, Line | Marker | Label)
        for mark in marks:
            pen.clip = inside if isinstance(mark, Line) else overhang
            if isinstance(mark, Line):
                self._draw_line(pen, mark, to_screen, tile[0])
            elif isinstance(mark, Marker) and mark.symbol.needs <= tile[0]:
                symbol, yaw = mark.symbol, math.atan2(matrix[1, 0], matrix[0, 0])
                size = np.maximum(np.minimum(tile, symbol.most) * mark.size, symbol.least)
                poses = mark.poses(self.time)
                for turns in set(poses[:, 2]):
                    at = to_screen.transform(poses[poses[:, 2] == turns, :2])
                    angle = 0 if mark.angles is None else yaw + turns * math.pi / 2
                    pen.symbol(symbol, at, size * pen.point, angle)
        self._draw_labels(pen, [m for m in marks if isinstance(m, Label)], to_screen, tile[0])

    def _draw_line(self, pen: Pen, line: Line, to_screen: Affine2D, tile: float) -> None:
        tiles, gaps = line.points(self.time)
        if not _has_length(tiles):
            return
        points = to_screen.transform(tiles)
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
            if ahead and spot not in self._arrows:
                self._arrows.add(spot)
                arrows.append(middle + ARROW * ahead / abs(ahead) * size)
        if arrows:
            corners = np.array(arrows)[:, :-1]
            heads = Path.make_compound_path_from_polys(np.stack([corners.real, corners.imag], -1))
            pen.path(heads, Shape(fill=colour, stroke=theme.PAPER, width=0.6))

    def _draw_labels(self, pen: Pen, labels: list[Label], to_screen: Affine2D, tile: float) -> None:
        if not labels:
            return
        point, (low, high) = pen.point, self.ax.bbox.padded(4 * pen.point).get_points()
        font = min(max(max(self.ax.bbox.size) / point / 42, 6.5), 8.5 if self.panel.world else 7.5)
        gap = min(max(tile / 2, 8), 22) * point
        centres = to_screen.transform([(label.x, label.y) for label in labels])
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
