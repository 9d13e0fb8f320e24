"""Animated GIFs of runs and searches."""

import io
from collections.abc import Hashable, Sequence
from typing import Any, Protocol

import numpy as np
from PIL import Image

from labrider.views.frames import Frame
from labrider.views.painter.layers import Layers
from labrider.views.painter.sheet import Sheet
from labrider.views.terminal import progress

DPI = 100
MOST_PIXELS = 1_200_000
PALETTE_SAMPLES = 6
MOST_COLOURS = 200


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

    palette = _palette([draw(frame) for frame in frames[:: -1 - len(frames) // PALETTE_SAMPLES]])
    file, images = io.BytesIO(), []
    with progress("Drawing the GIF", len(frames)) as advance:
        for frame in frames:
            images.append(draw(frame).quantize(palette=palette, dither=Image.Dither.NONE))
            advance()
        lasting = [frame.milliseconds for frame in frames]
        images[0].save(
            file, "GIF", save_all=True, append_images=images[1:], duration=lasting, loop=0
        )
    return file.getvalue()


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    """One palette for every frame, so nothing flickers: the commonest colours that differ."""
    counted = (pair for image in samples for pair in image.getcolors(1 << 20) or ())
    ranked = np.array(list(dict.fromkeys(colour for _, colour in sorted(counted, reverse=True))))
    for apart in 5, 9, 14, 22, 40:
        rest, chosen = ranked, list[object]()
        while len(rest) and len(chosen) < MOST_COLOURS:
            chosen.append(rest[0])
            rest = rest[np.abs(rest - rest[0]).max(axis=1) > (apart if len(chosen) > 48 else 5)]
        if not len(rest):
            break
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.array(chosen, np.uint8).tobytes())
    return palette
