"""Scenes as picture files, and on a user's own axes."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from labrider.record.record import Record
from labrider.views.plots.animation import gif
from labrider.views.plots.figure import SceneFigure, draw_on
from labrider.views.plots.sheet import add_titles, new_figure, still, styled
from labrider.views.scene.fleet import TRAFFIC, FleetSceneBuilder
from labrider.views.scene.marks import Array, Frame, Scene
from labrider.views.terminal import progress_bar

GIF_DPI, GIF_PIXELS = 100, 1_200_000


@styled()
def picture(scene: Scene, suffix: str, time: float | None = None) -> bytes:
    """The bytes of a file with a given extension: the scene's end or a time. A GIF plays to it."""
    time = scene.end if time is None else time
    if suffix == ".gif":
        return gif(_animated(scene, scene.frames(time)))
    return still(SceneFigure(new_figure(), scene, [Frame(time, 0)]).sheet.figure, suffix)


@styled()
def plot(scene: Scene, ax: Axes | None, panel: int) -> Axes:
    """On given axes, only one of the scene's panels."""
    if ax is None:
        from matplotlib import pyplot

        return SceneFigure(pyplot.figure(), scene, [Frame(scene.end, 0)]).sheet.maps[panel]
    draw_on(ax, scene, panel)
    add_titles(ax, scene.title, scene.status(scene.end))
    return ax


def draw_traffic(axes: Sequence[Axes], record: Record, legend_on: int) -> None:
    """A heat map for each floor, all on one colour scale."""
    builder = FleetSceneBuilder(record)
    panels = [builder.panel(floor) for floor in range(len(axes))]
    scene = Scene("", panels, builder.end, groups=lambda _: [TRAFFIC])
    for floor, ax in enumerate(axes):
        draw_on(ax, scene, floor, floor == legend_on)


def _animated(scene: Scene, frames: list[Frame]) -> Iterator[tuple[Array, int]]:
    drawn = SceneFigure(figure := new_figure(), scene, frames)
    figure.set_dpi(min(GIF_DPI, int((GIF_PIXELS / figure.get_size_inches().prod()) ** 0.5)))
    canvas: Any = figure.canvas
    blitter = drawn.blitter()
    with progress_bar("Drawing the GIF", len(frames)) as advance:
        for frame in frames:
            drawn.show(frame.time)
            blitter.redraw()
            yield np.asarray(canvas.buffer_rgba()), frame.milliseconds
            advance()
