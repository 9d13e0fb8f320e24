"""A figure's layout: its style, where maps, legend and captions go on it, and saving it."""

import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation, Transform
from PIL import Image

from labrider.model import World
from labrider.views import theme
from labrider.views.plots.pen import QuickText
from labrider.views.theme import label as label

STYLE = {
    "font.size": 9,
    "text.color": theme.INK,
    "text.parse_math": False,  # so that a name such as $x$ stays as it is
    "axes.labelcolor": theme.FAINT_INK,
    "axes.edgecolor": theme.FAINT_INK,
    "hatch.linewidth": 0.7,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "labrider",  # with no date either, the same picture is the same bytes
}
NO_DATE: dict[str, dict[str, Any]] = {
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
DPI = {"png": 160, "svg": 288, "pdf": 288}
THINNEST = 10  # the most by which one side of the axes is longer than the other
MOST_PARAGRAPHS, MOST_PARAGRAPH_ROWS = 14, 8  # of a caption

# In inches.
LEFT, RIGHT, TOP, BOTTOM = 0.68, 0.18, 0.72, 0.52
PANEL_TITLE, PANEL_GAP = 0.45, 0.3
CAPTION_LINE = 0.17
ON_PAPER, IN_A_GIF, IN_A_WINDOW = 11, 7.5, 5.2  # the longest side of a map


@contextmanager
def styled() -> Iterator[None]:
    """Make and draw pictures inside this, and the user's own matplotlib settings stay out."""
    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # it is drawn as a box
        yield


def wrapped(text: str, inches: float) -> list[str]:
    """A user's text as the rows of a caption. Each paragraph, such as a hint, keeps its start."""
    width, paragraphs = int(inches * 13), text.split("\n")
    if len(paragraphs) > MOST_PARAGRAPHS:
        paragraphs[MOST_PARAGRAPHS // 2 : -MOST_PARAGRAPHS // 2] = ["…"]
    shortened = (label(paragraph, width * MOST_PARAGRAPH_ROWS) for paragraph in paragraphs)
    return [row for paragraph in shortened for row in textwrap.wrap(paragraph, width)]


def extent(world: World) -> tuple[float, float, float, float]:
    """The least and most x, and the least and most y, in metres. A thin map gets some room."""
    xs, ys = (-0.5, world.width - 0.5), (-0.5, world.height - 0.5)
    across, up = zip(*(world.to_metres(x, y) for x in xs for y in ys), strict=True)
    width, height = max(across) - min(across), max(up) - min(up)
    wider, taller = max(height / THINNEST - width, 0) / 2, max(width / THINNEST - height, 0) / 2
    return min(across) - wider, max(across) + wider, min(up) - taller, max(up) + taller


def new_figure() -> Figure:
    """A figure that needs no display and that pyplot does not keep."""
    return FigureCanvasAgg(Figure()).figure


def still(figure: Figure, suffix: str) -> bytes:
    kind, file = suffix.lower().lstrip("."), io.BytesIO()
    if kind == "png":  # without alpha, it is quicker to pack as well as smaller
        figure.set_dpi(DPI[kind])
        canvas: Any = FigureCanvasAgg(figure)
        canvas.draw()
        image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        image.save(file, kind, dpi=(DPI[kind], DPI[kind]), compress_level=3)
    else:
        figure.savefig(file, format=kind, dpi=DPI[kind], metadata=NO_DATE[kind])
    return file.getvalue()


class Sheet:
    """Maps of one size in rows, a column for the legend, and strips under them.

    The layout is worked out in inches. A layout engine would take longer than the drawing.
    """

    def __init__(self, figure: Figure, worlds: Sequence[World], longest: float = ON_PAPER) -> None:
        """A map for each world, with no side of more than `longest` inches."""
        self.figure, maps = figure, len(worlds)
        boxes = [extent(world) for world in worlds]
        self._sizes = [(right - left, top - bottom) for left, right, bottom, top in boxes]
        self._largest = max(width for width, _ in self._sizes), max(up for _, up in self._sizes)
        shape, self._alike = self._largest[0] / self._largest[1], len(set(boxes)) == 1
        tiles = max(max(world.width, world.height) for world in worlds)
        most = min(max(0.27 * tiles, 5.6), 8, 2 + 0.5 * tiles)
        self.columns = min(range(1, maps + 1), key=lambda n: _awkwardness(maps, n, shape))
        self.rows = math.ceil(maps / self.columns)
        area = most**2 * 0.83 * (1 if maps == 1 else max(0.95 / maps**0.55, 0.2))
        longest = min(math.sqrt(area * max(shape, 1 / shape)), 1.3 * most, longest)
        self.map_size = longest * min(shape, 1), longest * min(1 / shape, 1)
        self.tile_points = 72 * self.map_size[0] / self._largest[0] * worlds[0].tile
        # A narrow map's cell is wider than the map, for the sake of its title.
        self._cell = max(self.map_size[0], 2.5 if maps > 1 else 0), self.map_size[1]
        self._title_room = PANEL_TITLE * (maps > 1)
        self.maps = [figure.add_axes((0, 0, 1, 1)) for _ in range(maps)]
        self._strips: list[tuple[Axes | Text, float, float]] = []

    def title(self, title: str, subtitle: str) -> Text:
        """Returns the subtitle. A lone map has the title as its own."""
        if len(self.maps) == 1:
            return add_titles(self.maps[0], title, subtitle)
        ax, above = self.maps[0], 72 * self._title_room
        ax.text(0, 1, title, transform=_above(ax, above + 23), size=12.5, weight="bold")
        return _over(ax, subtitle, above + 8, color=theme.FAINT_INK)

    @property
    def legend_corner(self) -> tuple[Axes, float]:
        """The map that a legend hangs beside, and by how many inches it is narrower than most."""
        share = self._sizes[self.columns - 1][0] / self._largest[0]
        return self.maps[self.columns - 1], self.map_size[0] * (1 - share)

    def add_strip(self, height: float, under: float) -> Axes:
        """Axes as wide as the sheet, with room under them for their labels."""
        ax = self.figure.add_axes((0, 0, 1, 1))
        self._strips.append((ax, height, under))
        return ax

    def add_caption(self, lines: int) -> Text:
        self.figure.add_artist(caption := QuickText(color=theme.INK))
        self._strips.append((caption, lines * CAPTION_LINE, 0.1))
        return caption

    def fit_width(self, beside: float, left: float = LEFT, least: float = 6.4) -> None:
        """Settle the width, with so many inches `beside` the maps for a legend."""
        maps = (self.columns - 1) * (self._cell[0] + PANEL_GAP)
        maps += max(self.map_size[0] + beside, self._cell[0])
        headings = [text for text in (self.maps[0].title, *self.maps[0].texts) if text.get_text()]
        heading = max((text.get_window_extent().width for text in headings), default=0)
        self.left = left
        self.width = max(left + max(maps, heading / self.figure.dpi) + RIGHT, least)

    def arrange(self, side_height: float, footer: float = 0) -> None:
        """Size the figure and place everything, once the width is settled."""
        (width, height), left = self.map_size, self.left
        across, down = self._cell[0] + PANEL_GAP, height + PANEL_GAP / 2 + self._title_room
        down += 0 if self._alike else PANEL_GAP / 2
        maps_height = max((self.rows - 1) * down + height + BOTTOM, side_height + 0.15)
        strips_top = TOP + self._title_room + maps_height
        self.height = strips_top + footer + sum(tall + under for _, tall, under in self._strips)
        self.figure.set_size_inches(self.width, self.height)

        for index, (ax, size) in enumerate(zip(self.maps, self._sizes, strict=True)):
            row, column = divmod(index, self.columns)
            own = (metres * width / self._largest[0] for metres in size)
            self._place(ax, left + column * across, TOP + self._title_room + row * down, *own)
            if column:
                ax.set_ylabel("")
                ax.tick_params(labelleft=not self._alike)
            if index + self.columns < len(self.maps):
                ax.set_xlabel("")
                ax.tick_params(labelbottom=not self._alike)
        for strip, tall, under in self._strips:
            if isinstance(strip, Text):
                strip.set_position((left / self.width, 1 - (strips_top + 0.1) / self.height))
            else:
                self._place(strip, left, strips_top, self.width - left - RIGHT, tall)
            strips_top += tall + under

    def _place(self, ax: Axes, left: float, top: float, width: float, height: float) -> None:
        bottom = 1 - (top + height) / self.height
        ax.set_position((left / self.width, bottom, width / self.width, height / self.height))
        ax.set_anchor("NW")


def add_titles(ax: Axes, title: str, subtitle: str, small: bool = False) -> Text:
    """A title over the axes' left edge, with a quieter line under it, which is returned."""
    size = 9.5 if small else 12.5
    ax.set_title(title, x=0, y=1, ha="left", pad=18 if small else 23, size=size, weight="bold")
    return _over(ax, subtitle, 6 if small else 8, color=theme.FAINT_INK, size=8 if small else 9)


def _over(ax: Axes, text: str, points: float, **style: Any) -> Text:
    ax.add_artist(over := QuickText(0, 1, text, transform=_above(ax, points), **style))
    over.set_clip_on(False)
    return over


def _above(ax: Axes, points: float) -> Transform:
    return ax.transAxes + ScaledTranslation(0, points / 72, ax.figure.dpi_scale_trans)


def _awkwardness(maps: int, columns: int, shape: float) -> float:
    """How far so many columns are from filling a landscape page."""
    rows = math.ceil(maps / columns)
    return abs(math.log(columns * shape / rows / 1.9)) + 1.6 * (rows * columns - maps) / maps
