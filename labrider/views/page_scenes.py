"""Scenes as the player's JavaScript takes them: plain values, and an array for each long column."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labrider.interfaces.sensors import SENSORS
from labrider.interfaces.values import OUTSIDE
from labrider.model import HEADINGS, Tile, World, seconds
from labrider.planning.route import Route
from labrider.record.record import Record
from labrider.simulation.patches import PERSON_RADIUS
from labrider.views.fold import fold
from labrider.views.run_text import task
from labrider.views.scene import NARRATION
from labrider.views.search_scene import SearchScene, fold_search

Data = dict[str, Any]

MARGIN = "_"  # beside a world's own symbols: floor that is too near a wall for the robot


def run_data(record: Record, at: int | None = None) -> Data:
    scene, mission, ending = fold(record), record.mission, record.ending
    world, summary = mission.world, record.summary()
    kinds = {kind: number for number, kind in enumerate(NARRATION)}
    opening = 0 if ending.outcome == "completed" else scene.last
    places = [mission.start, *(stop.tile for stop in record.stops)]
    chargers = [place.tile for place in mission.battery.chargers] if mission.battery else ()
    del summary["path"]
    return {
        "kind": "run",
        "title": f"{mission.name or 'A mission'}, driven by {record.script.name}",
        "summary": summary,
        "opening": opening if at is None else scene.after_actions(at),
        "script": record.script,
        "world": _world(world, mission.walls, [*places, *chargers]),
        "radius": mission.robot.radius / world.tile,
        "personRadius": PERSON_RADIUS / world.tile,
        "capacity": mission.battery.capacity if mission.battery else None,
        "chargers": chargers,
        "crash": scene.crash,
        "closures": mission.closures,
        "legs": _legs(record),
        "stops": [stop.tile for stop in record.stops],
        "headings": HEADINGS,
        "sensors": SENSORS,
        "outside": OUTSIDE,
        "kinds": list(NARRATION),
        "narration": NARRATION,
        "remarks": scene.remarks,
        "steps": _columns(scene.steps, "line", "pose", "item")
        | {"kind": np.array([kinds[step.kind] for step in scene.steps], np.uint8)},
        "poses": _columns(scene.poses, "x", "y", "heading", "leg", "actions", "moves", "served")
        | {"time": np.array([seconds(pose.time) for pose in scene.poses])}
        | {"battery": np.array([seconds(pose.battery or 0) for pose in scene.poses])},
        "path": dict(zip("xy", np.array(scene.path).T, strict=True)),
        "actionSteps": np.array(scene.action_steps, int),
        "writes": _columns(scene.writes.items, "x", "y", "line")
        | {"value": np.array([write.number for write in scene.writes.items], float)}
        | {"steps": np.array(scene.writes.steps, int)},
        "fills": [
            {"dtype": fill.dtype, "line": fill.line, "data": np.frombuffer(fill.data, np.uint8)}
            for fill in scene.fills
        ],
        "rings": scene.rings,
        "prints": scene.prints,
        "people": [
            _track(person.route[0], track.steps, track.items)
            for person, track in zip(mission.people, scene.people, strict=True)
        ],
        "shut": scene.shut,
        "believedShut": scene.believed_shut,
        "peopleSeen": scene.people_seen,
        "doorsCleared": scene.doors_cleared,
    }


def search_data(world: World, routes: Mapping[str, Route], start: Tile, goal: Tile) -> Data:
    title = f"From {world.label(start)} to {world.label(goal)}"
    return {
        "kind": "search",
        "title": f"{world.name}: f{title[1:]}" if world.name else title,
        "world": _world(world, world.walls, []) | {"stations": []},
        "start": start,
        "goal": goal,
        "searches": [_search(fold_search(world, *labelled)) for labelled in routes.items()],
    }


def _search(scene: SearchScene) -> Data:
    numbers = "fgh" if scene.is_guided else "g"
    return {
        "label": scene.label,
        "counts": scene.counts,
        "path": scene.route.path,
        "cells": scene.cells,
        "states": scene.states,
        "stepEnds": scene.step_ends,
        # The player shows three figures at most, and the rest of a square root packs badly.
        "numbers": {name: getattr(scene, name).astype(np.float32) for name in numbers},
    }


def _world(world: World, walls: NDArray[np.bool_], places: Sequence[Tile]) -> Data:
    letters, names = world.letter_on, world.name_on
    is_plain = world.tile == 1 and not any(world.origin)
    return {
        "width": world.width,
        "height": world.height,
        "symbols": np.where(walls & ~world.walls, np.uint8(ord(MARGIN)), world.symbols),
        "stations": [
            {"tile": tile, "letter": letters.get(tile, ""), "name": names.get(tile, "")}
            for tile in dict.fromkeys([*places, *world.labels])
        ],
        "metres": None if is_plain else [world.to_metres(*t) for t in ((0, 0), (1, 0), (0, 1))],
    }


def _legs(record: Record) -> list[Data]:
    """Every leg that was begun, and then the stops for which the robot never set out."""
    mission, begun = record.mission, sum(len(leg.stops) for leg in record.legs)
    groups = [(leg.stops, leg.moves, leg.arrived) for leg in record.legs]
    groups += [([stop], 0, None) for stop in record.stops[begun:]]
    rows, moves_before, served = [], 0, 0
    for stops, moves, arrived in groups:
        drops = [stop.request or 0 for stop in stops if stop.kind == "drop"]
        deadlines = [due for drop in drops if (due := mission.requests[drop].deadline) is not None]
        served += len(stops)
        rows.append(
            {
                "to": mission.world.label(stops[0].tile),
                "task": ", ".join(task(record, stop) for stop in stops),
                "firstMove": moves_before,
                "moves": moves,
                "served": served,
                "due": min(deadlines, default=None),
                "arrived": None if arrived is None else seconds(arrived),
                "late": max(map(record.lateness, drops), default=0),
            }
        )
        moves_before += moves
    return rows


def _track(first: Tile, steps: list[int], places: list[tuple[int, int, bool]]) -> Data:
    x, y, aside = np.array([(*first, False), *places]).T
    return {"steps": np.array([0, *steps]), "x": x, "y": y, "aside": aside}


def _columns(rows: Sequence[object], *names: str) -> Data:
    return {name: np.fromiter(map(attrgetter(name), rows), np.int32, len(rows)) for name in names}
