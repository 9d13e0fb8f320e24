"""Draws shapes, symbols and text straight onto a matplotlib renderer, in pixels.

An artist for each would take many times as long to make as to draw.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from PIL import ImageFont

from labrider.views.scene.marks import Array, Shape, Symbol
from labrider.views.scene.outlines import OUTLINES

LEAST_FONT = 4.6  # points: smaller text is left out
DIGIT_WIDTH, DIGIT_HEIGHT = 0.636, 0.73  # in DejaVu Sans, as parts of the font's size
ROW_HEIGHT = 1.36
HATCH_GAP = 5  # points
PIXELS = IdentityTransform()


class Pen:
    def __init__(self, renderer: Any, clip: Bbox | None = None) -> None:
        self.renderer, self.clip = renderer, clip
        self.point: float = renderer.points_to_pixels(1)

    def path(
        self, path: Path, shape: Shape, transform: Any = PIXELS, at: Array | None = None
    ) -> None:
        """Draw a path in a shape's colours: once, or moved to each of the points `at`."""
        context = self.renderer.new_gc()
        context.set_clip_rectangle(self.clip)
        context.set_snap(False)
        context.set_linewidth(shape.width if shape.stroke else 0)
        context.set_foreground(_rgba(shape.stroke or shape.fill), isRGBA=True)
        context.set_capstyle("butt" if shape.dashes else "round")
        if shape.dashes:
            context.set_dashes(0, shape.dashes)
        fill = _rgba(shape.fill) if shape.fill else None
        if at is None:
            self.renderer.draw_path(context, path, transform, fill)
        elif len(at) > 1:
            self.renderer.draw_markers(context, path, transform, Path(at), PIXELS, fill)
        elif len(at):
            moved = transform.get_matrix().copy()
            moved[:2, 2] += at[0]
            self.renderer.draw_path(context, path, Affine2D(moved), fill)
        context.restore()

    def symbol(self, symbol: Symbol, at: Array, size: Sequence[float], angle: float = 0) -> None:
        """Draw it at some points, on a tile of a given width and height. Text stays upright."""
        (width, height), cos, sin = size, math.cos(angle), math.sin(angle)
        turned = np.array([[cos * width, -sin * height], [sin * width, cos * height]])
        for shape in symbol.shapes:
            matrix = np.identity(3)
            matrix[:2, :2] = np.diag(size) * shape.scale if shape.text else turned * shape.scale
            matrix[:2, 2] = turned @ (shape.x, shape.y)
            if not shape.text:
                self.path(_outline(shape.outline), shape, Affine2D(matrix), at)
            elif height * shape.scale >= LEAST_FONT * self.point:
                self.path(glyphs(shape.text, shape.bold), shape, Affine2D(matrix), at)
            if shape.hatch:
                gaps = np.multiply(size, shape.scale / (HATCH_GAP * self.point)).tolist()
                lines, thin = _hatching(shape.hatch, *gaps), Shape(stroke=shape.stroke, width=0.7)
                self.path(lines, thin, Affine2D(matrix), at)

    def text(self, text: str, x: float, y: float, size: float, colour: str) -> None:
        """Real text, which an SVG or a PDF keeps as text. `y` is the middle of its capitals."""
        context, y = self.renderer.new_gc(), y - DIGIT_HEIGHT * size * self.point / 2
        if not isinstance(self.renderer, RendererAgg | Recorder):
            context.set_foreground(_rgba(colour), isRGBA=True)
            y = self.renderer.get_canvas_width_height()[1] - y if self.renderer.flipy() else y
            self.renderer.draw_text(context, x, y, text, _font(size), 0)
        elif text.strip():
            left, bottom, pixels = _bitmap(text, size * self.point, colour)
            self.renderer.draw_image(context, round(x) + left, round(y) + bottom, pixels)
        context.restore()


class Recorder:
    """Stands in for a renderer, and keeps what is drawn so that it can be drawn again quickly."""

    def __init__(self, renderer: Any) -> None:
        self.renderer, self.calls = renderer, list[Callable[[], None]]()

    def __getattr__(self, name: str) -> Any:
        method = getattr(self.renderer, name)
        if not name.startswith("draw_"):
            return method
        return lambda *arguments: self.calls.append(partial(method, *arguments))


class QuickText(Text):
    """Rows of text that start at its place and go down. It draws many times faster than `Text`."""

    def draw(self, renderer: Any) -> None:
        pen, size = Pen(renderer), float(self.get_fontsize())
        x, y = self.get_transform().transform(self.get_position())
        for row, text in enumerate(self.get_text().split("\n")):
            middle = y + (DIGIT_HEIGHT / 2 - ROW_HEIGHT * row) * size * pen.point
            pen.text(text, x, middle, size, str(self.get_color()))


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    """As a part of the font's size."""
    return _bitmap_font(100).getlength(text) / 100


@lru_cache(maxsize=256)
def _bitmap(text: str, pixels: float, colour: str) -> tuple[int, int, Array]:
    """Its left and bottom from the start of its baseline, and its pixels from the bottom up."""
    mask, (left, top) = _bitmap_font(pixels).getmask2(text, "L", anchor="ls")
    width, height = mask.size
    image = np.full((height, width, 4), np.multiply(_rgba(colour), 255).round(), np.uint8)
    image[::-1, :, 3] = np.frombuffer(bytes(mask), np.uint8).reshape(height, width)
    return left, -top - height, image


@lru_cache(maxsize=16)
def _bitmap_font(pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(findfont(_font(1)), pixels)


@lru_cache(maxsize=8192)
def glyphs(text: str, bold: bool = False) -> Path:
    """Short text as an outline of size 1 round the origin. It draws far faster than real text."""
    text = text.replace("-", "\N{MINUS SIGN}")
    if len(text) > 1 and text.isdigit():  # digits are all of one width, so they can be reused
        width = DIGIT_WIDTH * (1.09 if bold else 1)
        places = (np.arange(len(text)) - (len(text) - 1) / 2) * width
        digits = zip((glyphs(digit, bold) for digit in text), places, strict=True)
        return Path.make_compound_path(
            *(Path(d.vertices + np.array([x, 0]), d.codes) for d, x in digits)
        )
    outline = TextPath((0, 0), text, 1, _font(1, bold))
    ink = np.asarray(outline.vertices)[outline.codes != Path.CLOSEPOLY, 0]
    middle = (ink.min() + ink.max()) / 2 if len(ink) else 0
    return Path(outline.vertices - np.array([middle, DIGIT_HEIGHT / 2]), outline.codes)


def _hatching(kind: str, width: float, height: float) -> Path:
    """Diagonals across a square of size 1, which is to be stretched to so many of their gaps."""
    along = np.arange(0.5, width + height, 1 + (width + height) // 2000)  # in a huge one, fewer
    lower = np.maximum(along - height, 0) / width, np.maximum(height - along, 0) / height
    upper = np.minimum(along, width) / width, 1 - np.maximum(along - width, 0) / height
    ends = np.column_stack([*lower, *upper]).reshape(-1, 2) - 0.5
    ends = np.vstack([ends, ends * (1, -1)]) if kind == "x" else ends
    return Path(ends, np.resize([Path.MOVETO, Path.LINETO], len(ends)))


@cache
def _outline(name: str) -> Path:
    strokes = (Path(stroke, closed=stroke[0] == stroke[-1]) for stroke in OUTLINES[name])
    return Path.make_compound_path(*strokes)


@lru_cache(maxsize=64)
def _font(size: float, bold: bool = False) -> FontProperties:
    return FontProperties(
        family="DejaVu Sans", style="normal", weight="bold" if bold else "normal", size=size
    )


_rgba = cache(to_rgba)
