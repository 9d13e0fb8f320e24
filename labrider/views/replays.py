"""What the player gets: a scene's marks, and the text and tables that go beside them.

A *track* has `times`, and what holds from each of them on. Numbers are rounded here, so that a page
agrees with the terminal.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain
from math import inf
from typing import Any

import numpy as np
from msgspec.structs import replace

from labrider.interfaces.sensors import SENSORS
from labrider.interfaces.values import OUTSIDE
from labrider.model import Stop, Tile, seconds
from labrider.record.events import Action, Print, Served, Write
from labrider.record.record import Record, robot_name
from labrider.record.timelines import Span
from labrider.views import theme
from labrider.views.focus import WHOLE_RUN, Focus
from labrider.views.packing import packed_fills
from labrider.views.scene import fleet, leg_lines, words
from labrider.views.scene.fleet import second
from labrider.views.scene.marks import Array, Panel, Scene, Shape, Symbol, Tiles, line_through
from labrider.views.scene.run import DETAILS, RunSceneBuilder
from labrider.views.scene.steps import Steps

Data = dict[str, Any]

# Seconds for each kind of step, and the most for all of that kind, however long the run.
PACES = (0.25, 25), (0.02, 12), (0.08, 12)  # actions, writes and the rest
ACTIVITIES = {"traffic": "held up", "lift": "using a lift", "serving": "at a stop"}


def run_data(record: Record, focus: Focus = WHOLE_RUN, better_route: Sequence[Tile] = ()) -> Data:
    """It opens at the moment that is asked for, or else at the failure, or at the start."""
    ending = record.ending
    by_clock = fleet.is_by_the_clock(record, focus)
    data = _day(record, focus) if by_clock else _steps(record, focus, better_route)
    hint = (ending.afterwards and ending.afterwards.hint) or ending.hint
    return data | {
        "title": words.title(record, 200),
        "outcome": ending.outcome,
        "verdict": words.figures(record, in_full=True),
        "message": words.problem(record).removesuffix(f"\n{hint}"),
        "hint": hint and str(hint),
        "timeOfDay": record.mission.clock,
    }


def search_data(scene: Scene) -> Data:
    """For searches, or for a bare map."""
    counts = [panel.status(scene.end) for panel in scene.panels]
    return _scene(scene) | {"kind": "search", "opening": scene.end, "counts": counts}


def _scene(scene: Scene) -> Data:
    panels = [_panel(panel) for panel in scene.panels]
    return {"title": scene.title, "panels": panels, "legend": scene.legend(), "end": scene.end}


def _panel(panel: Panel) -> Data:
    world = panel.world
    assert world
    marks = list(panel.marks)
    for number, mark in enumerate(marks):
        if isinstance(mark, Tiles):
            marks[number] = replace(mark, fills=packed_fills(mark.fills, panel.shape))
    named = (world.letter_on | world.name_on).items()
    places = dict.fromkeys(np.flatnonzero(world.doors).tolist(), "a door")
    places |= {x * world.height + y: name for (x, y), name in named}
    corners = [world.to_metres(*tile) for tile in ((0, 0), (1, 0), (0, 1))]
    return {
        "title": panel.title,
        "shape": panel.shape,
        "thin": panel.thin,
        "marks": marks,
        "places": places,
        "metres": None if world.metres_are_tiles else corners,
    }


def _steps(record: Record, focus: Focus, better_route: Sequence[Tile]) -> Data:
    builder, script, battery = RunSceneBuilder(record), record.script, record.mission.battery
    steps = builder.steps
    opening = 0 if words.is_clean(record) else steps.last
    opening = opening if (asked := builder.time_of(focus)) is None else int(asked)
    if len(better_route):
        builder.add_better_route(min(opening + 1, steps.last), better_route)
    sentences, (said, kinds, files, lines, clock) = _columns(steps)
    counts = np.bincount(kinds.astype(int), minlength=3).tolist()
    written = [np.r_[layer.times, [r.time for r in layer.resets]] for layer in builder.values]
    data = _scene(builder.scene(with_chart=False))
    data["legend"][1:1] = [
        line_through(leg_lines.leg_shape(0), [], arrows=True, key="A leg").icon()
    ]
    return data | {
        "kind": "steps",
        "opening": opening,
        "groups": [DETAILS],
        "sentences": sentences,
        "said": said,
        "kinds": kinds,
        "paces": [min(each, all / max(n, 1)) for (each, all), n in zip(PACES, counts, strict=True)],
        "actions": np.array(steps.of_action),
        "written": np.sort(np.concatenate(written)),
        "highest": [_highest_writes(steps, layer) for layer in builder.values],
        "clock": clock,
        "capacity": battery and battery.capacity,
        "battery": _numbers((step, round(left, 2)) for step, left in steps.batteries),
        "sensors": SENSORS,
        "outside": OUTSIDE,
        "files": script.files,
        "firstLine": script.first_line,
        "fileAt": files,
        "lineAt": lines,
        "prints": _texts((n, i.text) for n, i in enumerate(steps.items) if type(i) is Print),
        "tables": [_legs(steps)],
    }


def _columns(steps: Steps) -> tuple[list[str], Array]:
    """The sentences, and for each step: its sentence, its kind of pace, file, line and clock."""
    sentences: dict[str, int] = {}
    rows: list[tuple[float, ...]] = []
    same: dict[object, tuple[float, ...]] = {}  # most steps are writes, and their rows repeat
    for step, item in enumerate(steps.items):
        key = None
        if type(item) is Write and step not in steps.remarks:
            key = item.file, item.line, item.time
        if key is None or key not in same:
            said = sentences.setdefault(steps.narrate(step, template=True), len(sentences))
            kind = 0 if type(item) is Action else 1 if type(item) is Write else 2
            same[key] = said, kind, *steps.location(step), round(steps.clock(step), 2)
        rows.append(same[key])
    return list(sentences), np.fromiter(chain.from_iterable(rows), float).reshape(-1, 5).T


def _highest_writes(steps: Steps, layer: Tiles) -> Data:
    """For each leg, so that the colours hold still while a script writes its values."""
    highest = np.zeros(len(steps.leg_starts))
    legs = np.searchsorted(steps.leg_starts, layer.times, "right") - 1
    np.maximum.at(highest, legs, np.where(layer.values < 1e15, layer.values, 0))
    first = np.unique(legs, return_index=True)[1]
    return {"times": layer.times[first], "values": highest[legs[first]]}


def _legs(steps: Steps) -> Data:
    """Every leg that was begun, and then the stops for which the robot never set out."""
    record, mission, rows = steps.record, steps.record.mission, list[Data]()
    later = record.stops[sum(len(leg.stops) for leg in record.legs) :]
    groups: list[Sequence[Stop]] = [*(leg.stops for leg in record.legs), *([s] for s in later)]
    has_tasks = any(words.task(mission, stop) != "deliver" for stop in record.stops)
    has_deadlines = any(request.deadline is not None for request in mission.requests)
    for number, stops in enumerate(groups):
        drops = [stop.request or 0 for stop in stops if stop.kind == "drop"]
        due = [time for drop in drops if (time := mission.requests[drop].deadline) is not None]
        to = mission.site.label(stops[0].place) if stops else ""
        to += f": {', '.join(words.task(mission, stop) for stop in stops)}" * has_tasks
        cells: list[object] = [to, *[words.when(mission, min(due)) if due else ""] * has_deadlines]
        row: Data = {"number": number + 1, "colour": theme.series_colour(number), "cells": cells}
        if number < len(record.legs):
            leg, end = record.legs[number], steps.end_of_leg(number)
            late = max(map(record.lateness, drops), default=0)
            arrival = "" if leg.arrived is None else _arrival(record, leg.arrived, late)
            served = end - (end == steps.last)
            cells += _texts([(served, f"{leg.moves:,}")]), _texts([(served, arrival)])
            row |= {"since": steps.leg_starts[number], "until": end + 1}
        rows.append(row)
    best = words.best(record)
    columns = ["Leg", "To", *["Due"] * has_deadlines, "Moves", "Arrived"]
    return {"title": "Legs" + f" ({best})" * bool(best), "columns": columns, "rows": rows}


def _day(record: Record, focus: Focus) -> Data:
    builder, mission = fleet.FleetSceneBuilder(record), record.mission
    scene = builder.scene(range(len(mission.starts)), range(len(mission.requests)))
    first = min((request.ready for request in mission.requests), default=0)
    followed = "" if focus.robot is None else fleet.ROBOT.format(focus.robot)
    if focus.request is not None:
        first, followed = mission.requests[focus.request].ready, fleet.REQUEST.format(focus.request)
    opening = first if words.is_clean(record) else builder.end
    data = _scene(scene)
    ends = (Shape(fill=theme.TRAFFIC[n], scale=0.7, x=x) for n, x in ((0, -0.35), (-1, 0.35)))
    data["legend"].append(Symbol(tuple(ends), "Traffic, light to heavy"))
    return data | {
        "kind": "clock",
        "opening": opening if focus[:2] == (None, None) else builder.time_of(focus),
        "followed": followed,
        "groups": [fleet.TRAILS],
        "remarks": _texts(builder.remarks),
        "tables": [_robots(record), _requests(record)],
    }


def _robots(record: Record) -> Data:
    rows = []
    for robot in range(len(record.mission.starts)):
        spans = record.activities(robot)
        doing = _texts((second(s.began), ACTIVITIES.get(s.activity, s.activity)) for s in spans)
        row = {"number": robot + 1, "colour": theme.series_colour(robot), "name": robot_name(robot)}
        stops = [event for event in record.events_of(robot) if type(event) is Served]
        heading_for = _texts((second(s.began), _next_stop(record, stops, s)) for s in spans)
        rows.append(row | {"group": fleet.ROBOT.format(robot), "cells": [heading_for, doing]})
    return {"title": "Robots", "columns": ["Robot", "Stop", "Doing"], "rows": rows}


def _next_stop(record: Record, stops: Sequence[Served], span: Span) -> str:
    coming = bisect_right(stops, span.began, key=lambda served: served.left)
    if span.activity == "idle" or coming == len(stops):
        return ""
    return record.mission.site.label(stops[coming].stop.place)


def _requests(record: Record) -> Data:
    mission, rows = record.mission, list[Data]()
    for number, request in enumerate(mission.requests):
        progress = record.requests[number]
        ends = " → ".join(mission.site.label(end) for end in (request.pickup, request.to) if end)
        name, robot = f"{request.item}: {ends}" if request.item else ends, (progress.robot or 0) + 1
        late = record.lateness(number)
        states = (
            (progress.ready, "waiting"),
            (progress.taken, f"taken by {robot}"),
            (progress.picked_up, f"on board {robot}"),
            (progress.delivered, _arrival(record, progress.delivered or 0, late)),
        )
        state = _texts((second(time), text) for time, text in states if time is not None)
        until = inf if progress.delivered is None else second(progress.delivered)
        rows.append(
            {"number": number + 1, "name": f"Request {number + 1}, {name}"}
            | {
                "group": fleet.REQUEST.format(number),
                "since": second(progress.ready),
                "until": until,
            }
            | {"cells": [name, words.when(mission, request.ready), state]}
        )
    rows.sort(key=lambda row: row["since"])
    return {"title": "Requests", "columns": ["No.", "What", "Ready", "State"], "rows": rows}


def _arrival(record: Record, time: int, late: float) -> str:
    verdict = f", {theme.duration(late)} late" if late else " ✓"
    return words.when(record.mission, seconds(time)) + verdict


def _texts(changes: Iterable[tuple[float, str]]) -> Data:
    pairs = list(changes)
    return {"times": np.array([time for time, _ in pairs]), "values": [text for _, text in pairs]}


def _numbers(changes: Iterable[tuple[float, float]]) -> Data:
    times, values = np.array(list(changes)).reshape(-1, 2).T
    return {"times": times, "values": values}
