"""Quick redrawing, for windows and GIFs: only what has changed is drawn, or written, again."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import GifImagePlugin, Image

from labrider.views.plots.panel import PanelArtist
from labrider.views.scene.marks import Array

UNCHANGED = 255  # the transparent colour of a GIF's frame


class Blitter:
    """Keeps a copy of the background, and another with the panels' lower parts on it."""

    def __init__(
        self, figure: Figure, panels: Sequence[PanelArtist], others: Sequence[Artist]
    ) -> None:
        self._figure, self._panels, self._others = figure, panels, others
        self._maps = [each for each in panels if each.panel.world]
        self._canvas: Any = figure.canvas  # any that is built on Agg
        self._background: object = None
        self._lower: tuple[Hashable, object] | None = None
        for artist in *panels, *others:
            artist.set_animated(True)
        self._canvas.mpl_connect("draw_event", self._after_full_draw)

    def redraw(self) -> None:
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
        else:
            for chart in (each for each in self._panels if not each.panel.world):
                chart.draw_lower(self._canvas.get_renderer())  # which never changes
            self._background, self._lower = self._canvas.copy_from_bbox(self._figure.bbox), None
            self._draw_over_background()

    def _draw_over_background(self) -> None:
        canvas, renderer = self._canvas, self._canvas.get_renderer()
        version = tuple(panel.lower_version() for panel in self._maps)
        if self._lower and self._lower[0] == version:
            canvas.restore_region(self._lower[1])
        else:
            canvas.restore_region(self._background)
            for panel in self._maps:
                panel.draw_lower(renderer)
            self._lower = version, canvas.copy_from_bbox(self._figure.bbox)
        for panel in self._panels:
            panel.draw_upper(renderer)
        for artist in self._others:
            artist.draw(renderer)


def gif(frames: Iterable[tuple[Array, int]]) -> bytes:
    """From RGBA pictures and their milliseconds. A frame holds only the pixels that changed."""
    parts: list[bytes] = []
    shown: Array | None = None
    for picture, milliseconds in frames:
        pixels = picture.view(np.uint32)[..., 0]
        changed = np.arange(pixels.size) if shown is None else np.flatnonzero(pixels != shown)
        changed = changed if len(changed) else np.zeros(1, np.intp)
        palette, codes = _quantized(pixels.take(changed))
        rows, columns = np.divmod(changed, pixels.shape[1])
        left, top = int(columns.min()), int(rows[0])
        patch = np.full((rows[-1] + 1 - top, columns.max() + 1 - left), UNCHANGED, np.uint8)
        patch[rows - top, columns - left] = codes
        image = Image.fromarray(patch)
        image.putpalette(palette.tobytes().ljust(768, b"\0"))
        if shown is None:
            parts += GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0]
        style = {"duration": milliseconds, "transparency": UNCHANGED, "include_color_table": True}
        parts += GifImagePlugin.getdata(image, (left, top), disposal=1, **style)
        shown = pixels.copy()
    return b"".join([*parts, b";"])


def _quantized(pixels: Array) -> tuple[Array, Array]:
    """The commonest colours are kept exactly, so that flat areas never flicker."""
    starts = np.flatnonzero(np.r_[True, pixels[1:] != pixels[:-1]])
    lengths = np.diff(starts, append=len(pixels))
    distinct, which = np.unique(pixels[starts], return_inverse=True)
    colours = distinct.view(np.uint8).reshape(-1, 4)[:, :3]
    ranked = np.argsort(-np.bincount(which, lengths), kind="stable")
    # After the very commonest, one of each coarse colour, so that rare hues are not crowded out.
    coarse = np.unique((distinct[ranked] >> 4) & 0x0F0F0F, return_index=True)[1]
    chosen = ranked[np.union1d(np.arange(min(96, len(ranked))), coarse)[:UNCHANGED]]
    wide = colours.astype(np.float32)
    distances = (wide[chosen] ** 2).sum(axis=1) - 2 * wide @ wide[chosen].T
    return colours[chosen], distances.argmin(axis=1).astype(np.uint8)[which].repeat(lengths)
