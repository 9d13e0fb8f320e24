"""The scene of one robot's run. Its time counts steps: actions, writes, prints and arrivals."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from labrider.errors import InputError
from labrider.model import Tile
from labrider.record.record import Record
from labrider.views import theme
from labrider.views.focus import Focus
from labrider.views.scene import leg_lines, marks, notes, pacing, symbols, tracks, words
from labrider.views.scene.floors import FloorMarks
from labrider.views.scene.marks import Mark, Marker, Panel, Scene, Symbol, line_through, marker_at
from labrider.views.scene.plans import plan_lines, plans_of
from labrider.views.scene.steps import Steps
from labrider.views.scene.timeline import timeline

DETAILS = "details"  # the group of marks that only matter while the run is under way
MOST_LEGS_IN_LEGEND = 12
MOST_PANELS = 36
ANY_LEG = "A leg, and its number"


class RunSceneBuilder:
    def __init__(self, record: Record) -> None:
        self.record, self.steps = record, Steps(record)
        self._extra: dict[int, Mark] = {}  # by floor
        at = self.steps.of_event
        (self.visits,) = tracks.visits(record, lambda index, _: (at[index] - 1, at[index]))
        self.values = notes.value_layers(self.steps)
        self._floor_marks = FloorMarks(record, at)
        self._annotations = notes.annotation_layers(record, at)
        self._plans = [] if record.mission.known else list(plans_of(self.steps, self.values))

    def time_of(self, focus: Focus) -> float | None:
        steps = self.steps
        if focus.seconds is not None:
            return max(bisect_right(range(steps.last + 1), focus.seconds, key=steps.clock) - 1, 0)
        return None if focus.actions is None else steps.after_actions(focus.actions)

    def scene(self, with_chart: bool = True) -> Scene:
        steps, floors = self.steps, range(len(self.record.mission.site.floors))
        return Scene(
            words.title(self.record),
            [self.panel(floor) for floor in floors],
            steps.last,
            status=self._status,
            caption=self._caption,
            chart=timeline(steps) if with_chart else None,
            action_times=steps.of_action,
            groups=lambda step: (DETAILS,) if step < steps.last else (),
            first_keys=self._leg_keys,
            frames=partial(pacing.run_frames, steps),
        )

    def panel(self, floor: int, only_leg: int | None = None) -> Panel:
        record, floor_marks, (under, over) = self.record, self._floor_marks, self._annotations
        legs = [n for n, leg in enumerate(record.legs) if leg.floor == floor]
        legs = legs if only_leg is None else [only_leg]
        panel = floor_marks.panel(floor, [self.values[floor], *under], over)
        panel.marks += plan_lines(self._plans, floor)
        people = list(floor_marks.people(floor))
        standing = [m.poses(self.steps.last)[0, :2] for m in people if m.until > self.steps.last]
        panel.marks += leg_lines.leg_marks(self.steps, self.visits, floor, legs, standing)
        panel.marks += filter(None, [self._extra.get(floor)])
        panel.marks += [*self._details(floor), *floor_marks.stations(floor)]
        size = tracks.robot_size(record.mission)
        here = [visit for visit in self.visits if visit.floor == floor]
        panel.marks += [visit.marker(symbols.ROBOT, size=size, focus=True) for visit in here]
        panel.marks += [*floor_marks.signs(floor), *people]
        if record.ending.outcome != "completed" and self.visits[-1].floor == floor:
            panel.marks.append(tracks.failure(record, self.visits[-1], self.steps.last))
        driven = (
            tile for number in legs[-leg_lines.MOST_LEGS :] for tile in record.legs[number].path
        )
        leg = None if only_leg is None else record.legs[only_leg]
        panel.marks += floor_marks.names(floor, driven, (leg.start, leg.finish) if leg else None)
        return panel

    def add_better_route(self, step: float, tiles: Sequence[Tile]) -> None:
        """Have the scene show another way over the leg that is under way at a step."""
        leg = self.steps.leg_at(step)
        shown = {"since": self.steps.leg_starts[leg], "until": self.steps.end_of_leg(leg) + 1}
        line = line_through(symbols.BETTER_ROUTE, tiles, arrows=True, key="A better route", **shown)
        self._extra[self.record.legs[leg].floor] = line

    def _details(self, floor: int) -> Iterator[Mark]:
        steps, layer = self.steps, self.values[floor]
        x, y = np.divmod(layer.tiles, self.record.mission.site.floors[floor].height)
        yield Marker(symbol=symbols.WRITTEN, x=x, y=y, times=layer.times, lasts=1, group=DETAILS)
        for visit in self.visits if layer.fills or len(layer.times) else ():
            if visit.floor == floor:
                yield visit.marker(symbols.SENSORS, smooth=False, group=DETAILS)
        for number, leg in enumerate(self.record.legs):
            if leg.floor == floor and leg.stops:
                shown = {"since": steps.leg_starts[number], "until": steps.end_of_leg(number)}
                yield marker_at(symbols.NEXT_STOP, [leg.finish], group=DETAILS, **shown)

    def _status(self, step: float) -> str:
        steps, battery = self.steps, self.record.mission.battery
        if step >= steps.last:
            return words.verdict(self.record)
        parts = [f"Action {steps.actions_by(step):,} of {len(steps.of_action):,}"]
        parts.append(f"leg {steps.leg_at(step) + 1}")
        parts.append(words.when(self.record.mission, steps.clock(int(step))))
        if battery:
            levels = steps.batteries
            left = levels[bisect_right(levels, step, key=lambda level: level[0]) - 1][1]
            parts.append(f"battery {left / battery.capacity:.0%}")
        return ", ".join(parts)

    def _caption(self, step: float) -> str:
        return (
            self.steps.narrate(int(step)) if step < self.steps.last else words.problem(self.record)
        )

    def _leg_keys(self, step: float) -> list[Symbol]:
        """The legs that are drawn, with the times of those that are over."""
        steps, keys = self.steps, []
        legs = [n for n in leg_lines.coloured_legs(steps, step) if self.record.legs[n].moves]
        for number in legs[:MOST_LEGS_IN_LEGEND] if steps.actions_by(step) else ():
            text = words.leg_name(self.record, number)
            if step >= steps.end_of_leg(number):
                text += f", {words.leg_time(self.record, number)}"
            keys.append(_leg_key(number, text))
        if len(legs) > MOST_LEGS_IN_LEGEND:
            keys.append(Symbol(key=f"and {theme.count(len(legs) - len(keys), 'more leg')}"))
        return keys


def legs_scene(record: Record) -> Scene:
    """A panel for each leg, with the values that the robot had when that leg ended."""
    if record.mission.is_fleet:
        raise InputError("--legs is for one robot. For a fleet, use --robot or --request.")
    if len(record.legs) > MOST_PANELS:
        problem = f"this run has {len(record.legs)} legs, and a figure holds {MOST_PANELS} panels."
        raise InputError(f"{problem} Plot one moment with --at.")
    builder, panels = RunSceneBuilder(record), []
    for number, leg in enumerate(record.legs):
        counts = f"{theme.count(leg.moves, 'move')}, {theme.count(leg.turns, 'turn')}"
        title = f"{number + 1}. {words.leg_name(record, number)}"
        status = f"{counts}, {words.leg_time(record, number)}"
        panel, end = builder.panel(leg.floor, number), builder.steps.end_of_leg(number)
        panels.append(_frozen(panel, end, title, status))
    return _side_by_side(words.title(record), words.verdict(record), panels, [_leg_key(0, ANY_LEG)])


def comparison_scene(records: Mapping[str, Record], scenes: Sequence[Scene]) -> Scene:
    """The ends of several runs of one mission, each under its label."""
    panels: list[Panel] = []
    for (name, record), scene in zip(records.items(), scenes, strict=True):
        for panel in scene.panels:
            title = f"{theme.label(name, 32)} {panel.title}".strip()
            panels.append(_frozen(panel, scene.end, title, words.figures(record)))
    if len(panels) > MOST_PANELS:
        raise InputError(f"a figure holds {MOST_PANELS} maps, not {len(panels)}.")
    furthest = max(records.values(), key=lambda record: len(record.legs))
    keys = [_leg_key(0, ANY_LEG)] * furthest.mission.is_round
    same_stops = len({tuple(record.stops) for record in records.values()}) == 1
    if keys and same_stops and len(furthest.legs) <= MOST_LEGS_IN_LEGEND:
        keys = [_leg_key(n, words.leg_name(furthest, n)) for n in range(len(furthest.legs))]
    title = f"{theme.label(furthest.mission.name, 32) or 'A mission'}: {len(records)} runs"
    return _side_by_side(title, words.best(furthest).capitalize(), panels, keys)


def _side_by_side(title: str, status: str, panels: list[Panel], keys: list[Symbol]) -> Scene:
    return Scene(title, panels, status=lambda _: status, first_keys=lambda _: keys)


def _frozen(panel: Panel, time: float, title: str, status: str) -> Panel:
    return replace(panel, frozen_at=time, title=title, status=lambda _: status)


def _leg_key(number: int, text: str) -> Symbol:
    dash = line_through(leg_lines.leg_shape(number), []).icon().shapes
    badge = symbols.badge(str(number + 1), theme.series_colour(number))
    return Symbol((*dash, *marks.icon(badge).shapes[: 2 if number < 99 else 0]), text)
