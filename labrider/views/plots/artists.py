"""Artists that live on tiles. They size themselves when drawn, so zooming in shows more."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from labrider.model import World
from labrider.views import theme
from labrider.views.plots import shapes

LEAST_FONT = 4.6  # points: smaller numbers drop out

Style = dict[str, Any]
Window = tuple[slice, slice]


class Site:
    """Axes in a world's own metres, on which things are placed by tile."""

    def __init__(self, ax: Axes, world: World) -> None:
        self.ax, self.shape = ax, (world.width, world.height)
        left, bottom, self.yaw = world.origin
        to_metres = Affine2D().translate(0.5, 0.5).scale(world.tile).rotate(self.yaw)
        self.to_metres = to_metres.translate(left, bottom)
        self.to_screen = self.to_metres + ax.transData

    @property
    def tile_pixels(self) -> float:
        return math.hypot(*self.to_screen.get_matrix()[:2, 0])

    @property
    def tile_points(self) -> float:
        return self.tile_pixels * 72 / self.ax.figure.dpi

    def window(self) -> Window:
        """The tiles in view."""
        corners = self.to_screen.inverted().transform(self.ax.bbox.corners()) + 0.5
        (left, bottom), (right, top) = np.maximum([corners.min(0), corners.max(0) + 1], 0)
        return slice(int(left), int(right)), slice(int(bottom), int(top))

    def add(self, artist: Artist) -> None:
        self.ax.add_artist(artist)
        artist.set_in_layout(False)


class Ground(Artist):
    """A colour for each tile. Unlike `imshow`, it costs by the pixel and not by the tile."""

    def __init__(self, site: Site) -> None:
        super().__init__()
        self._site, self._picture = site, Image.new("RGB", site.shape)
        self._reduced: dict[int, Image.Image] = {}
        site.add(self)

    def show(self, codes: NDArray[np.uint8], colours: Sequence[str]) -> None:
        """Give the tile `(x, y)` the colour `colours[codes[x, y]]`."""
        self._picture, self._reduced = Image.fromarray(np.ascontiguousarray(codes.T)), {}
        self._picture.putpalette(
            (to_rgba_array(colours) * 255).round().astype("u1").tobytes(), "RGBA"
        )
        self.stale = True

    def draw(self, renderer: RendererBase) -> None:
        site, zoom = self._site, renderer.get_image_magnification()
        left, bottom, right, top = (
            np.round(site.ax.bbox.get_points().ravel() * zoom).astype(int).tolist()
        )
        # Tiles smaller than a pixel are averaged, so that a thin wall fades but never vanishes.
        block = math.ceil(1 / (site.tile_pixels * zoom))
        if block not in self._reduced:
            self._reduced = {block: self._picture.convert("RGBA").reduce(block)}
        to_screen = Affine2D().translate(left, bottom).scale(1 / zoom)
        to_block = Affine2D().translate(0.5, 0.5).scale(1 / block)
        matrix = (to_screen + site.to_screen.inverted() + to_block).get_matrix()[:2].ravel()
        size = max(right - left, 1), max(top - bottom, 1)
        pixels = self._reduced[block].transform(size, Image.Transform.AFFINE, matrix.tolist())
        pen = renderer.new_gc()
        renderer.draw_image(pen, left / zoom, bottom / zoom, np.array(pixels))
        pen.restore()


class Marks(PathCollection):
    """Shapes sized for a tile, counted as no less than `least` points and no more than `most`."""

    def __init__(self, site: Site, least: float = 0, most: float = math.inf, **style: Any) -> None:
        style = {
            "linewidth": 0,
            "joinstyle": "round",
            "snap": False,
            **normalize_kwargs(style, PathCollection),
        }
        super().__init__([], offset_transform=site.to_screen, transform=Affine2D(), **style)
        self.site, self._least, self._most = site, least, most
        site.add(self)

    @property
    def points(self) -> float:
        return min(max(self.site.tile_points, self._least), self._most)

    def put(self, paths: Path | Sequence[Path], tiles: ArrayLike) -> None:
        """One shape for all the tiles, or one for each."""
        tiles = np.reshape(tiles, (-1, 2))
        self.set_paths([paths] * min(len(tiles), 1) if isinstance(paths, Path) else paths)
        self.set_offsets(tiles)

    def draw(self, renderer: RendererBase) -> None:
        if self.get_paths():
            self.set_sizes([self.points**2])
            # A mark that is larger than its tile may overhang the map's edge.
            overhang = (
                max(self.points - self.site.tile_points, 0) / 2 * self.site.ax.figure.dpi / 72
            )
            self.set_clip_box(self.site.ax.bbox.padded(overhang))
            super().draw(renderer)


class Pattern(Marks):
    """A shape on each of many tiles, left out where tiles are under `needs` points."""

    def __init__(self, site: Site, shape: Path, needs: float, **style: Any) -> None:
        super().__init__(site, **style)
        self._shape, self._needs = shapes.turned(shape, site.yaw), needs
        self.where = np.zeros((0, 0), bool)

    def draw(self, renderer: RendererBase) -> None:
        if self.site.tile_points >= self._needs:
            self.put(self._shape, _tiles_in(self.where, self.site.window()))
            super().draw(renderer)


class Numbers(Marks):
    """A number on each of many tiles, left out where they would be too small to read.

    `size` is the font's and `room` the widest that a number may be, both in tiles.
    """

    def __init__(
        self,
        site: Site,
        size: float,
        room: float,
        corner: tuple[int, int] = (0, 0),
        colour: str = theme.INK,
        bold: bool = False,
        text: Callable[[float], str] = theme.number,
    ) -> None:
        super().__init__(site, facecolors=colour)
        self._size, self.room, self._text = size, room, text
        upright = 1 / (
            abs(math.cos(site.yaw)) + abs(math.sin(site.yaw))
        )  # in a tile that is turned
        self._placing = corner[0] * upright, corner[1] * upright, bold
        self.values: NDArray[Any] = np.zeros((0, 0))
        self.where = np.zeros((0, 0), bool)
        self.least_font = LEAST_FONT
        self.instead_of: Numbers | None = None  # these are drawn only where those do not fit
        self.longest = 1  # characters to leave room for, so that a set of numbers has one size

    def show(self, values: NDArray[Any], where: NDArray[np.bool_]) -> None:
        self.values, self.where = values, where

    def font_size(self) -> float:
        """In tiles; 0 where the numbers do not fit."""
        size = min(self._size, self.room / (self.longest * shapes.DIGIT_WIDTH))
        wanted = not (self.instead_of and self.instead_of.font_size())
        return size if wanted and size * self.site.tile_points >= self.least_font else 0

    def draw(self, renderer: RendererBase) -> None:
        self.put([], [])
        if size := self.font_size():
            tiles = _tiles_in(self.where, self.site.window())
            distinct, which = np.unique(self.values[*tiles.T], return_inverse=True)
            paths = [self._glyphs(self._text(value), size) for value in distinct.tolist()]
            self.put([paths[index] for index in which], tiles)
        super().draw(renderer)

    def _glyphs(self, text: str, size: float) -> Path:
        squeezed = min(size, self.room / (len(text) * shapes.DIGIT_WIDTH))
        return shapes.glyphs(text, squeezed, *self._placing)


class GridLines(Artist):
    """The edges of the tiles, where they are large enough, and the edge of the map."""

    def __init__(self, site: Site) -> None:
        super().__init__()
        self._site = site
        self.set_zorder(1)
        site.add(self)

    def draw(self, renderer: RendererBase) -> None:
        width, height = self._site.shape
        pen = renderer.new_gc()
        pen.set_clip_rectangle(Bbox(self._site.ax.bbox.padded(1).get_points()))
        pen.set_foreground(theme.WALL)
        pen.set_linewidth(0.8)
        edge = shapes.box(width, height, (width - 1) / 2, (height - 1) / 2)
        renderer.draw_path(pen, edge, self._site.to_screen)
        if self._site.tile_points >= 6 and width + height > 2:
            ends = [end for x in range(1, width) for end in ((x, 0), (x, height))]
            ends += [end for y in range(1, height) for end in ((0, y), (width, y))]
            lines = Path(np.array(ends) - 0.5, np.tile([Path.MOVETO, Path.LINETO], len(ends) // 2))
            pen.set_alpha(0.24)
            pen.set_linewidth(0.5)
            renderer.draw_path(pen, lines, self._site.to_screen)
        pen.restore()


def _tiles_in(where: NDArray[np.bool_], window: Window) -> NDArray[np.intp]:
    tiles = np.argwhere(where[window])
    tiles += window[0].start, window[1].start
    return tiles
