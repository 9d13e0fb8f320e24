"""A legend of symbols, and a colour scale, to the right of some axes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from labrider.views import theme
from labrider.views.plots.pen import Pen, text_width
from labrider.views.plots.tiles import BANDS, ramp_colours
from labrider.views.scene.marks import Shape, Symbol

# In points.
GAP, ICON, ROW, FONT = 13, 25, 15, 8.5
SCALE_WIDTH, SCALE_HEIGHT = 108, 50


class Scale(NamedTuple):
    title: str
    ramp: tuple[str, ...]
    highest: float


class Legend(Artist):
    def __init__(self, keys: Sequence[Symbol], scale: Scale | None) -> None:
        super().__init__()
        self.keys, self.scale = keys, scale
        widths = [ICON + FONT * text_width(symbol.key) for symbol in keys]
        widths += [SCALE_WIDTH + 8, FONT * text_width(scale.title)] if scale else []
        height = ROW * len(keys) + SCALE_HEIGHT * bool(scale)
        self.inches = (GAP + max(widths, default=-GAP)) / 72, height / 72

    def hang_beside(self, ax: Axes, inches_away: float = 0) -> None:
        self._ax, self._gap = ax, GAP + 72 * inches_away
        ax.add_artist(self).set_clip_on(False)

    def get_window_extent(self, renderer: Any = None) -> Bbox:
        width, height = np.multiply(self.inches, self._ax.figure.dpi)
        left, top = self._ax.bbox.max
        return Bbox.from_bounds(left, top - height, width, height)

    def draw(self, renderer: Any) -> None:
        pen = Pen(renderer)
        corner = self._ax.bbox.max + np.array([self._gap, 0]) * pen.point

        def place(across: float, down: float) -> tuple[float, float]:
            return corner[0] + across * pen.point, corner[1] - down * pen.point

        for row, symbol in enumerate(self.keys):
            middle = (row + 0.35) * ROW
            pen.symbol(symbol, np.array([place(10, middle)]), (11.5 * pen.point,) * 2)
            pen.text(symbol.key, *place(ICON, middle), FONT, theme.INK)
        if scale := self.scale:
            top, band = ROW * len(self.keys) + 12, SCALE_WIDTH / BANDS
            pen.text(scale.title, *place(0, top), FONT, theme.INK)
            for number, colour in enumerate(ramp_colours(scale.ramp)[1:-1]):
                fill = "#" + (colour * 255).round().astype(np.uint8).tobytes().hex()
                at = np.array([place((number + 0.5) * band, top + 13)])
                pen.symbol(
                    Symbol((Shape(fill=fill, stroke=fill, width=0.5),)),
                    at,
                    (band * pen.point, 9 * pen.point),
                )
            ticks = MaxNLocator(4, steps=[1, 2, 5, 10], integer=True).tick_values(0, scale.highest)
            for tick in (tick for tick in ticks if tick <= scale.highest):
                text = theme.number(tick)
                left = tick / scale.highest * SCALE_WIDTH - 4 * text_width(text)
                pen.text(text, *place(left, top + 25), 8, theme.FAINT_INK)
