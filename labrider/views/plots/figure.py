"""A scene as a whole figure: its maps, legend, timeline and caption."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from labrider.views import theme
from labrider.views.plots import sheet
from labrider.views.plots.animation import Blitter
from labrider.views.plots.legend import Legend, Scale
from labrider.views.plots.panel import PanelArtist
from labrider.views.plots.sheet import Sheet, add_titles, wrapped
from labrider.views.plots.tiles import highest_value
from labrider.views.scene.marks import Chart, Frame, Scene, Tiles

SAMPLES = 12  # of an animation's frames, which its legend and colour scale must suit
CHART_ROW, CHART_LABELS = 0.21, 1.0  # inches
MOVING_CAPTION_ROWS = 2
SCALES = {"value": "Tile value", "passes": "Times that a robot entered a tile"}


class SceneFigure:
    def __init__(
        self, figure: Figure, scene: Scene, frames: Sequence[Frame], controls: float = 0
    ) -> None:
        """For one frame, or for moving through many. A window has so many inches of `controls`."""
        self.scene, moves, last = scene, len(frames) > 1, frames[-1].time
        longest = sheet.IN_A_WINDOW if controls else sheet.IN_A_GIF if moves else sheet.ON_PAPER
        worlds = [panel.world for panel in scene.panels if panel.world]
        self.sheet = paper = Sheet(figure, worlds, longest)
        legend = legend_for(scene, [frame.time for frame in frames], paper.tile_points)
        legend.hang_beside(*paper.legend_corner)
        highest = legend.scale.highest if legend.scale else 0
        self.maps = [
            PanelArtist(*pair, highest) for pair in zip(paper.maps, scene.panels, strict=True)
        ]
        self.status = paper.title(scene.title, scene.status(last))
        titled = self.maps if len(self.maps) > 1 else []
        self._statuses = [add_titles(each.ax, each.panel.title, "", small=True) for each in titled]
        chart = None if controls else scene.chart
        self._charts = [_add_chart(paper, chart)] if chart else []
        for each in self.maps:
            each.last_time = last if moves else None

        paper.fit_width(legend.inches[0], CHART_LABELS if chart else sheet.LEFT)
        self._rows = len(wrapped(scene.caption(last), self._caption_width))
        if moves and any(scene.caption(frame.time) for frame in frames[:2]):
            self._rows = max(self._rows, MOVING_CAPTION_ROWS)
        self.caption = paper.add_caption(self._rows) if self._rows else None
        paper.arrange(legend.inches[1], controls)
        self.show(last)

    @property
    def _caption_width(self) -> float:
        return self.sheet.width - self.sheet.left - sheet.RIGHT

    def show(self, time: float) -> None:
        for each in *self.maps, *self._charts:
            each.show(time, self.scene.groups(time))
        self.status.set_text(self.scene.status(time))
        for each, status in zip(self.maps, self._statuses, strict=False):
            status.set_text(each.panel.status(time))
        if self.caption:
            rows = wrapped(self.scene.caption(time), self._caption_width)
            self.caption.set_text("\n".join(rows[: self._rows]))

    def blitter(self, *others: Artist) -> Blitter:
        texts = [self.status, *self._statuses, *filter(None, [self.caption]), *others]
        return Blitter(self.sheet.figure, [*self.maps, *self._charts], texts)


def legend_for(scene: Scene, times: Sequence[float], tile_points: float) -> Legend:
    """For whatever shows at some times."""
    samples = [times[-1], *times[:: 1 + len(times) // SAMPLES]][: len(times)]
    keys = [key for key in scene.legend(samples) if key.needs <= tile_points]
    shaded = [
        (layer, layer.at(time, panel.shape))
        for panel in scene.panels
        for time in (samples if panel.frozen_at is None else [panel.frozen_at])
        for layer in panel.marks
        if isinstance(layer, Tiles) and layer.ramp and layer.shows(time, scene.groups(time))
    ]
    highest = highest_value(values for _, values in shaded)
    scale = Scale(SCALES[shaded[0][0].name], shaded[0][0].ramp, highest) if highest else None
    return Legend([*scene.first_keys(times[-1]), *keys], scale)


def draw_on(ax: Axes, scene: Scene, panel: int, with_legend: bool = True) -> None:
    """One map at the scene's end, on someone else's axes, which give up width to the legend."""
    legend = legend_for(scene, [scene.end], 0)
    artist = PanelArtist(ax, scene.panels[panel], legend.scale.highest if legend.scale else 0)
    artist.show(scene.end, scene.groups(scene.end))
    if with_legend:
        legend.hang_beside(ax)
    if with_legend and ax.figure.figure.get_layout_engine() is None:
        left, bottom, width, height = ax.get_position(original=True).bounds
        width -= min(legend.inches[0] * ax.figure.dpi / ax.figure.bbox.width, width / 2)
        ax.set_position((left, bottom, width, height))


def _add_chart(paper: Sheet, chart: Chart) -> PanelArtist:
    ax = paper.add_strip(len(chart.rows) * CHART_ROW, 0.5)
    ax.set(xlim=(0, chart.seconds * 1.01), ylim=(len(chart.rows) - 0.5, -0.5), xlabel="time (s)")
    ax.set_yticks(list(chart.rows), list(chart.rows.values()))
    ax.tick_params(color=theme.FAINT_INK, labelcolor=theme.FAINT_INK, labelsize=8, length=3)
    ax.tick_params("y", length=0, labelcolor=theme.INK)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.grid(axis="x", color=theme.GRID, linewidth=0.5)
    ax.set_axisbelow(True)
    return PanelArtist(ax, chart.panel)
