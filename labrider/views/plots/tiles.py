"""Draws a panel's layers of tiles: their colours as one image, then their symbols and numbers."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, to_rgba_array
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from labrider.views import theme
from labrider.views.plots.pen import DIGIT_HEIGHT, DIGIT_WIDTH, LEAST_FONT, Pen, glyphs
from labrider.views.scene.marks import CELL, Array, Numbers, Panel, Shape, Tiles

BANDS = 20  # few enough that their edges show a fill's rings on a fine map
MOST_VALUE = 1e15  # more than this, as with sys.maxsize, stands for infinity
THIN = 8  # parts in a cell and a wall together, of which the wall is one


def highest_value(samples: Iterable[Array]) -> float:
    """The top of the colour scale. A lone 9999 that stands for "not reached" does not count."""
    highest = 0.0
    for values in samples:
        usable = values < MOST_VALUE
        top = values.max(initial=0, where=usable)
        second = values.max(initial=0, where=usable & (values < top))
        highest = max(highest, float(second if 0 < second < top / 4 else top))
    return highest


@cache
def ramp_colours(ramp: tuple[str, ...]) -> Array:
    """Blank, then each band, then the colour of values below 0."""
    bands = LinearSegmentedColormap.from_list("", ramp, BANDS)(range(BANDS))
    return np.vstack([np.zeros(4), bands, to_rgba_array(theme.NEGATIVE)])


@lru_cache(maxsize=4)
def _grid_lines(width: int, height: int, thin: bool) -> Path:
    """Between the tiles, or along the places where a maze could have walls."""
    xs, ys = (np.arange(0, n, 2) if thin else np.arange(n - 1) + 0.5 for n in (width, height))
    rim = 0 if thin else 0.5
    ends: list[Any] = [end for x in xs for end in ((x, -rim), (x, height - 1 + rim))]
    ends += [end for y in ys for end in ((-rim, y), (width - 1 + rim, y))]
    return Path(ends, np.resize([Path.MOVETO, Path.LINETO], len(ends)))


class TilePainter:
    """For one drawing of a panel, whose tiles `to_screen` puts inside `box`."""

    def __init__(self, pen: Pen, panel: Panel, to_screen: Affine2D, box: Bbox) -> None:
        self._pen, self._panel, self._to_screen, self._box = pen, panel, to_screen, box
        across, up = to_screen.get_matrix()[:2, 0]
        self._pixels, self._angle = math.hypot(across, up), math.atan2(up, across)
        self._size = self._pixels * (CELL if panel.thin else 1)
        self._points = self._size / pen.point
        corners = to_screen.inverted().transform(box.corners()) + 0.5
        (left, bottom), (right, top) = np.maximum([corners.min(0), corners.max(0) + 1], 0)
        self._window = slice(int(left), int(right)), slice(int(bottom), int(top))

    def draw(
        self, layers: Sequence[Tiles], time: float, highest: float, taken: Array | None
    ) -> None:
        """Numbers move to the corners of the tiles that are `taken`; with None, of all tiles."""
        wanted = [each for each in layers if each.palette or each.ramp or self._points >= 9]
        filled = (each for each in wanted if each.initial is not None or any(each.version(time)))
        shown = [(layer, layer.at(time, self._panel.shape)) for layer in filled]
        image = self._draw_colours(shown, highest)
        self._draw_grid()
        for layer, values in shown:
            if any(s.symbol.shapes and s.symbol.needs <= self._points for s in layer.palette):
                for value, at in self._by_value(values, values != layer.blank):
                    symbol = layer.palette[value].symbol
                    if symbol.needs <= self._points:
                        self._pen.symbol(symbol, at, (self._size, self._size), self._angle)
        for layer, values in shown:
            if layer.numbers and self._points >= 9:
                is_dark = np.asarray(image.convert("L")).T < 128
                longest = len(theme.number(highest if layer.ramp else layer.values.max(initial=0)))
                written = values != layer.blank
                self._draw_numbers(layer.numbers, values, written, is_dark, taken, longest)

    def _draw_colours(self, shown: Sequence[tuple[Tiles, Array]], highest: float) -> Image.Image:
        """Unlike `imshow`, this costs by the pixel and not by the tile."""
        renderer, zoom = self._pen.renderer, self._pen.renderer.get_image_magnification()
        # Tiles smaller than a pixel are averaged, so that a thin wall fades but never vanishes.
        block = 1 if self._panel.thin else math.ceil(1 / (self._pixels * zoom))
        width, height = (math.ceil(side / block) for side in self._panel.shape)
        image = Image.new("RGBA", (width, height), theme.PAPER)
        for layer, values in shown:
            if coloured := self._coloured(layer, values, highest):
                image.alpha_composite(coloured.reduce(block))

        to_image, whole = Affine2D().translate(0.5, 0.5).scale(1 / block), image
        if self._panel.thin:
            across, up = (np.resize([1, THIN - 1], side) for side in self._panel.shape)
            whole = Image.fromarray(np.asarray(image).repeat(up, 0).repeat(across, 1))
            to_image = Affine2D().scale(THIN / 2).translate(0.5, 0.5)
        left, bottom, right, top = np.round(self._box.extents * zoom).astype(int).tolist()
        from_pixels = Affine2D().translate(left, bottom).scale(1 / zoom)
        matrix = (from_pixels + self._to_screen.inverted() + to_image).get_matrix()[:2].ravel()
        size = max(right - left, 1), max(top - bottom, 1)
        pixels = whole.transform(size, Image.Transform.AFFINE, matrix.tolist())
        context = renderer.new_gc()
        renderer.draw_image(context, left / zoom, bottom / zoom, np.array(pixels))
        context.restore()
        return image

    def _coloured(self, layer: Tiles, values: Array, highest: float) -> Image.Image | None:
        if layer.ramp:
            with np.errstate(all="ignore"):
                bands = np.ceil(np.clip(values * (BANDS / (highest or 1)), 0, BANDS))
                codes = np.where(values < 0, BANDS + 1, bands).astype(np.uint8)
            colours = ramp_colours(layer.ramp)
        else:
            fills = [(self._points < s.symbol.needs and s.small) or s.colour for s in layer.palette]
            if not any(fills):
                return None
            codes, colours = values.astype(np.uint8), to_rgba_array([c or "none" for c in fills])
        image = Image.fromarray(np.ascontiguousarray(codes.T))
        image.putpalette((colours[:256] * 255).round().astype(np.uint8).tobytes(), "RGBA")
        return image.convert("RGBA")

    def _draw_grid(self) -> None:
        (width, height), thin = self._panel.shape, self._panel.thin
        if self._points >= 6 and width + height > 2:
            lines = _grid_lines(width, height, thin)
            self._pen.path(lines, Shape(stroke=f"{theme.WALL}38", width=0.5), self._to_screen)
        if not thin:
            edge = Affine2D().scale(width, height).translate(-0.5, -0.5) + self._to_screen
            self._pen.path(Path.unit_rectangle(), Shape(stroke=theme.WALL, width=0.8), edge)

    def _draw_numbers(
        self,
        style: Numbers,
        values: Array,
        written: Array,
        is_dark: Array,
        taken: Array | None,
        longest: int,
    ) -> None:
        def fit(size: float, room: float) -> float:
            size = min(size, room / (longest * DIGIT_WIDTH))
            return size if size * self._points >= LEAST_FONT else 0

        if any(style.corner):
            room = 0.7 if style.bold else 0.44
            self._write(values, written, style, fit(0.23, room), room)
            return
        aside = np.full(values.shape, taken is None)
        if taken is not None:
            aside[*taken.T] = True
        light = written & ~is_dark
        self._write(
            values, written & is_dark, Numbers(colour=theme.PALE_INK), fit(0.23, 0.62), 0.62
        )
        if fit(0.27, 0.62):
            self._write(values, light & aside, Numbers((-1, 1)), fit(0.27, 0.62), 0.62)
            self._write(values, light & ~aside, style, fit(0.4, 0.86), 0.86)
        elif fit(0.5, 0.86) * self._points >= 5.6:
            self._write(values, light, Numbers(colour=theme.FAINT_INK), fit(0.5, 0.86), 0.86)

    def _write(self, values: Array, where: Array, style: Numbers, size: float, room: float) -> None:
        """`size` is the font's and `room` the widest that a number may be, both in tiles."""
        upright = 1 / (abs(math.cos(self._angle)) + abs(math.sin(self._angle)))
        for value, at in self._by_value(values, where) if size else ():
            text = theme.number(value)
            font = min(size, room / (len(text) * DIGIT_WIDTH))
            across = style.corner[0] * (0.44 - len(text) * DIGIT_WIDTH * font / 2)
            up = style.corner[1] * (0.44 - DIGIT_HEIGHT * font / 2)
            scale = Affine2D.from_values(font, 0, 0, font, across * upright, up * upright).scale(
                self._size
            )
            self._pen.path(glyphs(text, style.bold), Shape(fill=style.colour), scale, at)

    def _by_value(self, values: Array, where: Array) -> list[tuple[int, Array]]:
        """The middles of the tiles in view, in pixels, grouped by their value."""
        tiles = np.argwhere(where[self._window]) + [side.start for side in self._window]
        if self._panel.thin:
            tiles = tiles[(tiles % 2).all(axis=1)]
        groups: dict[int, list[int]] = {}
        for row, value in enumerate(values[*tiles.T].tolist()):
            groups.setdefault(value, []).append(row)
        points = self._to_screen.transform(tiles)
        return [(value, points[rows]) for value, rows in groups.items()]
