"""Whole figures of runs: one moment, a panel for each leg, or several runs side by side."""

from collections.abc import Mapping, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from labrider.errors import InputError
from labrider.views import theme
from labrider.views.plots import captions, legend
from labrider.views.plots.layers import Layers
from labrider.views.plots.run_map import RunMap
from labrider.views.plots.sheet import (
    IN_A_GIF,
    IN_A_WINDOW,
    LEFT,
    ON_PAPER,
    Sheet,
    add_titles,
    label,
    new_figure,
    wrapped,
)
from labrider.views.plots.timeline import LABEL_ROOM, TimelineStrip, has_timeline
from labrider.views.plots.values import add_colour_bar, highest_value
from labrider.views.scene import Scene

MOST_LEGS_IN_LEGEND = 12
MOST_PANELS = 36
MESSAGE_LINES, NARRATION_LINES = 4, 2


class RunFigure:
    """A run's map with its legend, timeline and caption, at a step or moving through them all."""

    def __init__(self, figure: Figure, scene: Scene, step: int | None, controls: float = 0) -> None:
        """In a window, so many inches of `controls` take the place of the timeline."""
        longest = IN_A_WINDOW if controls else IN_A_GIF if step is None else ON_PAPER
        self.scene, record = scene, scene.record
        self.sheet = sheet = Sheet(figure, record.mission.world, longest=longest)
        last = scene.last if step is None else step
        self._details = step != scene.last
        self.map, beside = _draw_map(sheet.maps[0], scene, step)
        self.status = sheet.title(captions.title(record), captions.verdict(record))
        timed = has_timeline(record) and not controls
        self.timeline = TimelineStrip(sheet, scene) if timed else None
        failed = last == scene.last and record.ending.outcome != "completed"
        self._lines = MESSAGE_LINES if failed else NARRATION_LINES * self._details
        self.caption = sheet.add_caption(self._lines) if self._lines else None
        sheet.arrange(beside, LABEL_ROOM if self.timeline else LEFT, controls)
        if step is not None:
            self.show(last)

    def layers(self, *others: Artist) -> Layers:
        cursor = self.timeline.cursor if self.timeline else None
        changing = self.status, self.caption, cursor, *others
        return Layers(self.sheet.figure, self.sheet.maps, changing)

    def show(self, step: int) -> tuple[int, int]:
        """Returns what `Layers.redraw` needs."""
        scene, at_end = self.scene, step == self.scene.last
        self.map.show(step, details=self._details and not at_end)
        self.status.set_text(
            captions.verdict(scene.record) if at_end else captions.status(scene, step)
        )
        if self.timeline:
            self.timeline.show(step)
        if self.caption:
            said = scene.record.ending.full_message if at_end else scene.narrate(step)
            self.caption.set_text(wrapped(said, self.sheet.width - LABEL_ROOM, self._lines))
        return scene.values_version(step)


def draw_on(ax: Axes, scene: Scene) -> None:
    """The end of a run on someone else's axes, which give up some width to the legend."""
    run_map, beside = _draw_map(ax, scene, scene.last)
    run_map.show(scene.last)
    add_titles(ax, captions.title(scene.record), captions.verdict(scene.record))
    if ax.figure.figure.get_layout_engine() is None:
        needed = beside[0].get_window_extent().width + legend.GAP * ax.figure.dpi
        left, bottom, width, height = ax.get_position(original=True).bounds
        width -= min(needed / ax.figure.bbox.width, width / 2)
        ax.set_position((left, bottom, width, height))


def legs_figure(scene: Scene) -> Figure:
    """Each leg with the values that the robot had when that leg ended."""
    record = scene.record
    if len(record.legs) > MOST_PANELS:
        problem = f"this run has {len(record.legs)} legs, and a figure holds {MOST_PANELS} panels."
        raise InputError(f"{problem} Plot one moment with --at.")
    sheet = Sheet(new_figure(), record.mission.world, len(record.legs))
    ends = [scene.end_of_leg(leg) for leg in range(len(record.legs))]
    highest, names = highest_value(map(scene.values, ends)), captions.place_names(scene)
    for number, (ax, leg) in enumerate(zip(sheet.maps, record.legs, strict=True)):
        run_map = RunMap(ax, scene, [number], highest)
        run_map.show_names({tile: names[tile] for tile in (leg.start, leg.finish) if tile in names})
        run_map.show(ends[number])
        counts = f"{captions.count(leg.moves, 'move')}, {captions.count(leg.turns, 'turn')}"
        title = f"{number + 1}. {captions.leg_name(scene, number)}"
        add_titles(ax, title, f"{counts}, {captions.leg_time(record, number)}", small=True)
    sheet.title(captions.title(record), captions.verdict(record))
    keys = run_map.keys(details=False, failed=record.ending.outcome != "completed")
    route = legend.Key("Route of the leg", legend.line(theme.leg_colour(0)))
    sheet.arrange(_add_legend(sheet.legend_map, [route, *keys], highest))
    return sheet.figure


def comparison_figure(scenes: Mapping[str, Scene]) -> Figure:
    """The ends of several runs of one mission, each under its label."""
    if len(scenes) > MOST_PANELS:
        raise InputError(f"a figure holds {MOST_PANELS} runs, not {len(scenes)}.")
    furthest = max(scenes.values(), key=lambda scene: len(scene.record.legs))
    sheet = Sheet(new_figure(), furthest.record.mission.world, len(scenes))
    highest = highest_value(scene.values(scene.last) for scene in scenes.values())
    failed = any(scene.record.ending.outcome != "completed" for scene in scenes.values())
    keys: dict[str, legend.Key] = {}
    for ax, (name, scene) in zip(sheet.maps, scenes.items(), strict=True):
        run_map = RunMap(ax, scene, range(len(scene.record.legs)), highest)
        run_map.show(scene.last)
        keys |= {key.text: key for key in run_map.keys(details=False, failed=failed)}
        add_titles(ax, label(name, 32), captions.figures(scene.record), small=True)
    sheet.title(
        f"{captions.mission_name(furthest.record)}: {len(scenes)} runs",
        captions.best(furthest.record).capitalize(),
    )
    legs = _leg_keys(furthest, len(furthest.record.legs), timed=0)
    if len({tuple(scene.record.stops) for scene in scenes.values()}) > 1:
        legs = [legend.Key("A leg, and its number", legend.line(theme.leg_colour(0), "1"))]
    sheet.arrange(_add_legend(sheet.legend_map, legs + list(keys.values()), highest))
    return sheet.figure


def _draw_map(ax: Axes, scene: Scene, step: int | None) -> tuple[RunMap, list[Artist]]:
    """A map with its legend, for one step, or for every step if that is None."""
    record, last = scene.record, scene.last if step is None else step
    pose = scene.poses[scene.steps[last].pose]
    if step is None:
        ends = map(scene.end_of_leg, range(0, pose.leg + 1, 1 + pose.leg // 12))
        highest = highest_value(map(scene.values, ends))
    else:
        highest = highest_value([scene.values(step)])
    run_map = RunMap(ax, scene, range(pose.leg + 1), highest, driven=pose.moves > 0)
    timed = 0 if step is None else pose.leg + (step == scene.last)
    failed = last == scene.last and record.ending.outcome != "completed"
    keys = _leg_keys(scene, pose.leg + 1 if pose.moves else 0, timed)
    keys += run_map.keys(details=step != scene.last, failed=failed)
    if (step is None and scene.writes.items) or scene.steps[last].kind == "write":
        keys.append(legend.WRITTEN)
    leg = f", leg {pose.leg + 1}" if step is not None and len(record.legs) > 1 else ""
    return run_map, _add_legend(ax, keys, highest, f"Tile value{leg}")


def _add_legend(
    ax: Axes, keys: Sequence[legend.Key], highest: float, scale: str = "Tile value"
) -> list[Artist]:
    drawn = legend.add_legend(ax, keys)
    return [drawn, add_colour_bar(ax, drawn, highest, scale)] if highest else [drawn]


def _leg_keys(scene: Scene, count: int, timed: int) -> list[legend.Key]:
    """The first legs, with the times of those that are over."""
    keys = []
    for number in range(min(count, MOST_LEGS_IN_LEGEND)):
        text = captions.leg_name(scene, number)
        if number < timed:
            text += f", {captions.leg_time(scene.record, number)}"
        keys.append(legend.Key(text, legend.line(theme.leg_colour(number), str(number + 1))))
    if count > len(keys):
        keys.append(
            legend.Key(f"and {captions.count(count - len(keys), 'more leg')}", ({"alpha": 0},))
        )
    return keys
