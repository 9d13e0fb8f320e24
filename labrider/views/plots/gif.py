"""Animated GIFs of runs and searches."""

import io
from collections.abc import Hashable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from labrider.views.frames import Frame
from labrider.views.plots.layers import Layers
from labrider.views.plots.sheet import Sheet
from labrider.views.terminal import progress

DPI = 100
MOST_PIXELS = 1_200_000
PALETTE_SAMPLES = 6
MOST_COLOURS = 250


class Moving(Protocol):
    sheet: Sheet

    def layers(self) -> Layers: ...

    def show(self, step: int) -> Hashable:
        """Returns what `Layers.redraw` needs."""


def gif(picture: Moving, frames: Sequence[Frame]) -> bytes:
    figure, layers = picture.sheet.figure, picture.layers()
    figure.set_dpi(min(DPI, int((MOST_PIXELS / figure.get_size_inches().prod()) ** 0.5)))
    canvas: Any = figure.canvas

    def draw(frame: Frame) -> Image.Image:
        layers.redraw(picture.show(frame.step))
        return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")

    colours = _commonest([draw(frame) for frame in frames[:: -1 - len(frames) // PALETTE_SAMPLES]])
    # Pillow matches a pixel by its top six bits, which would turn white into a near-white.
    matching = Image.new("P", (1, 1))
    matching.putpalette((colours & 0b11111100).tobytes())
    file, images = io.BytesIO(), []
    with progress("Drawing the GIF", len(frames)) as advance:
        for frame in frames:
            images.append(draw(frame).quantize(palette=matching, dither=Image.Dither.NONE))
            images[-1].putpalette(colours.tobytes())
            advance()
        lasting = [frame.milliseconds for frame in frames]
        images[0].save(
            file, "GIF", save_all=True, append_images=images[1:], duration=lasting, loop=0
        )
    return file.getvalue()


def _commonest(samples: Sequence[Image.Image]) -> NDArray[np.uint8]:
    """One palette for every frame, so nothing flickers: the commonest colours that differ."""
    counted = (pair for image in samples for pair in image.getcolors(1 << 20) or ())
    ranked = np.array(list(dict.fromkeys(colour for _, colour in sorted(counted, reverse=True))))
    chosen = np.empty((0, 3), int)
    for apart, most in (3, 64), (12, MOST_COLOURS):  # the large areas, then the edges of things
        rest = ranked[(np.abs(ranked[:, None] - chosen).max(axis=2) > apart).all(axis=1)]
        while len(rest) and len(chosen) < most:
            chosen = np.vstack([chosen, rest[0]])
            rest = rest[np.abs(rest - rest[0]).max(axis=1) > apart]
    return chosen.astype(np.uint8)
