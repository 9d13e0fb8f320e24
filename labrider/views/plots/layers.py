"""Quick redrawing: the background is drawn once, and then only what has changed on top of it."""

from collections.abc import Hashable, Iterable, Sequence
from operator import attrgetter
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from numpy.typing import NDArray

LOWER_LAYER = 2  # below this zorder: the floor and the numbers on it


class Layers:
    """Three of them: the background, the maps' floors, and whatever stands or moves on those."""

    def __init__(
        self, figure: Figure, maps: Sequence[Axes], others: Iterable[Artist | None]
    ) -> None:
        self._figure, self._maps = figure, maps
        self._others = [artist for artist in others if artist]
        self._canvas: Any = figure.canvas  # any that is built on Agg
        self._background: object = None
        self._floors: tuple[Hashable, object] | None = None
        self._version: Hashable = None
        for artist in *self._on_maps(), *self._others:
            artist.set_animated(True)
        self._canvas.mpl_connect("draw_event", self._after_full_draw)

    def redraw(self, version: Hashable) -> None:
        """The floors are drawn again only if `version` is not what it was last time."""
        self._version = version
        if self._background is None:
            self._canvas.draw()
        else:
            self._draw_over_background()
            self._canvas.blit()

    def forget_background(self) -> None:
        self._background = None

    def _after_full_draw(self, _: object) -> None:
        if self._canvas.is_saving():
            self.forget_background()
            return
        self._background, self._floors = self._canvas.copy_from_bbox(self._figure.bbox), None
        width, height = self._canvas.get_width_height(physical=True)
        self._scratch: Any = RendererAgg(width, height, self._figure.dpi)  # type: ignore[no-untyped-call]
        self._names = WeakKeyDictionary[Text, tuple[int, int, NDArray[np.uint8]]]()
        self._draw_over_background()

    def _draw_over_background(self) -> None:
        canvas, artists = self._canvas, self._on_maps()
        renderer = canvas.get_renderer()
        if self._floors and self._floors[0] == self._version:
            canvas.restore_region(self._floors[1])
        else:
            canvas.restore_region(self._background)
            for artist in artists:
                if artist.zorder < LOWER_LAYER:
                    artist.draw(renderer)
            self._floors = self._version, canvas.copy_from_bbox(self._figure.bbox)
        for artist in *(a for a in artists if a.zorder >= LOWER_LAYER), *self._others:
            if isinstance(artist, Text) and artist.get_bbox_patch() and artist.get_visible():
                self._draw_name(artist, renderer)
            else:
                artist.draw(renderer)

    def _draw_name(self, name: Text, renderer: RendererAgg) -> None:
        """Text is slow to draw and names never change, so each becomes a small image."""
        if name not in self._names:
            self._scratch.clear()
            name.draw(self._scratch)
            corners = name.get_window_extent(self._scratch).padded(renderer.dpi / 12).get_points()
            (left, bottom), (right, top) = np.maximum(corners, 0).astype(int).tolist()
            pixels = np.asarray(self._scratch.buffer_rgba())[::-1][bottom:top, left:right]
            self._names[name] = left, bottom, pixels.copy()
        renderer.draw_image(renderer.new_gc(), *self._names[name])

    def _on_maps(self) -> list[Artist]:
        """Titles are on the axes too, but in the layout, which nothing on a map is."""
        artists = (a for ax in self._maps for a in (*ax.artists, *ax.collections, *ax.texts))
        return sorted((a for a in artists if not a.get_in_layout()), key=attrgetter("zorder"))
