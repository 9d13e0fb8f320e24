"""The one account of a run. Views and grading read this and nothing else."""

from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.errors import FileError, InputError
from labrider.formats.files import read_bytes
from labrider.model import Mission, Tile, limits, seconds
from labrider.record.endings import Ending
from labrider.record.events import (
    Action,
    Belief,
    Event,
    Fill,
    People,
    Served,
    Shut,
    Write,
)
from labrider.record.itinerary import Itinerary, Stop
from labrider.record.script import Script

VERSION = 1


class Leg(msgspec.Struct):
    """The drive to one arrival. `stops` are served there; the last leg may never get there."""

    start: Tile
    stops: list[Stop]
    began: int
    first_event: int
    path: list[Tile]  # the start, then each tile entered
    turns: int = 0
    arrived: int | None = None
    ended: int = 0  # after any handover and charging
    end_event: int = 0  # one past its last event

    @property
    def finish(self) -> Tile:
        return self.stops[0].tile

    @property
    def moves(self) -> int:
        return len(self.path) - 1


class Record(msgspec.Struct, frozen=True, dict=True, kw_only=True):
    format: Literal["labrider-run"] = "labrider-run"
    version: int = VERSION
    mission: Mission
    itinerary: Itinerary
    script: Script
    ending: Ending
    sensor_reads: int = 0
    events: list[Event]

    @cached_property
    def legs(self) -> list[Leg]:
        """Every leg that was begun. Stops served before the robot moved make a leg of no moves."""
        stops, served, here, clock = self.itinerary.stops, 0, self.mission.start, 0
        legs: list[Leg] = []

        def begin(index: int) -> Leg:
            last = served
            while last + 1 < len(stops) and stops[last + 1].tile == stops[served].tile:
                last += 1
            legs.append(
                Leg(here, list(stops[served : last + 1]), clock, index, [here], ended=clock)
            )
            return legs[-1]

        leg, group_end = (begin(0), len(legs[0].stops)) if stops else (None, 0)
        for index, event in enumerate(self.events):
            if leg is None:
                break
            if type(event) is Action:
                clock = leg.ended = event.time
                if (event.x, event.y) != here:
                    leg.path.append(here := (event.x, event.y))
                leg.turns += event.kind in ("left", "right") and event.result == "done"
            elif type(event) is Served:
                served, leg.arrived = event.stop + 1, event.arrived
                clock = leg.ended = event.left
                if served == group_end:
                    leg.end_event = index + 1
                    leg = begin(index + 1) if served < len(stops) else None
                    group_end += len(leg.stops) if leg else 0
        if leg:
            leg.end_event = len(self.events)
        return legs

    @cached_property
    def arrivals(self) -> dict[int, int]:
        """When each delivery that was made arrived, by its index in the mission."""
        drops = ((stop, leg) for leg in self.legs for stop in leg.stops if stop.kind == "drop")
        return {stop.delivery or 0: leg.arrived for stop, leg in drops if leg.arrived is not None}

    def lateness(self, delivery: int) -> float:
        """Seconds past its deadline; 0 for one that was on time or never arrived."""
        deadline = self.mission.deliveries[delivery].deadline
        if deadline is None or delivery not in self.arrivals:
            return 0.0
        return max(0.0, round(seconds(self.arrivals[delivery]) - deadline, 6))

    @cached_property
    def actions(self) -> list[Action]:
        return [event for event in self.events if type(event) is Action]

    def values_at(self, events: int | None = None) -> NDArray[np.float64]:
        """`map.value` as an `[x, y]` array, after the first `events` events or at the end."""
        shape = self.mission.world.width, self.mission.world.height
        values, writes = np.zeros(shape), []
        for event in reversed(self.events[:events]):
            if type(event) is Fill:
                values[:] = event.values(shape)
                break
            if type(event) is Write:
                writes.append(event)
        for write in reversed(writes):
            values[write.x, write.y] = write.number
        return values

    def summary(self) -> dict[str, Any]:
        """The figures of `--json`, times in seconds."""
        best_time = self.itinerary.best_time
        return {
            "mission": self.mission.name,
            "controller": self.script.name,
            "outcome": self.ending.outcome,
            "message": self.ending.full_message,
            "line": self.ending.line,
            "delivered": len(self.arrivals),
            "deliveries": len(self.mission.deliveries),
            "late": sum(self.lateness(delivery) > 0 for delivery in self.arrivals),
            "safety_stops": sum(action.result == "safety_stop" for action in self.actions),
            "time": seconds(self.legs[-1].ended if self.legs else 0),
            "best_time": None if best_time is None else seconds(best_time),
            "moves": sum(leg.moves for leg in self.legs),
            "best_moves": self.itinerary.best_moves,
            "turns": sum(leg.turns for leg in self.legs),
            "order": self.itinerary.order,
            "path": [self.mission.start, *(tile for leg in self.legs for tile in leg.path[1:])],
        }

    def to_json(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


class _Header(msgspec.Struct):
    format: Literal["labrider-run"]
    version: int


def read_record(path: Path) -> Record:
    data = read_bytes(path, limits.RECORD_FILE_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(data, type=_Header).version
        if version != VERSION:
            problem = f"this LabRider reads runs of format version {VERSION}, not {version}."
            raise FileError(path, f"{problem} Upgrade LabRider to open a newer run.")
        record = msgspec.json.decode(data, type=Record)
        _check_references(record)
    except FileError:
        raise
    except (msgspec.ValidationError, InputError, RecursionError) as error:
        problem = f'this is not a run that "--out run.json" wrote, or it was changed ({error}).'
        raise FileError(path, problem) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        cut_off = "truncated" in str(error)
        problem = "the run is cut off" if cut_off else f"this is not a saved run ({error})"
        line = data.count(b"\n") + 1 if cut_off else None
        raise FileError(path, f'{problem}. Save it again with "--out run.json".', line) from None
    return record


def _check_references(record: Record) -> None:
    """Make sure that every tile and number in the record points at something."""
    mission, stops = record.mission, record.itinerary.stops
    tiles = {stop.tile for stop in stops}
    numbers = {(stop.delivery, len(mission.deliveries)) for stop in stops if stop.kind == "drop"}
    numbers |= {(s.delivery, len(mission.deliveries)) for s in stops if s.delivery is not None}
    served = []
    for event in record.events:
        if isinstance(event, Action | Write):
            tiles.add((event.x, event.y))
        elif isinstance(event, Served):
            served.append(event.stop)
        elif isinstance(event, People):
            tiles.update((x, y) for _, x, y, _ in event.moved)
            numbers.update((moved[0], len(mission.people)) for moved in event.moved)
        elif isinstance(event, Shut | Belief):
            numbers.update((number, len(mission.closures)) for number in event.closures)
        if isinstance(event, Belief):
            tiles.update(event.doors_cleared)
            numbers.update((number, len(mission.people)) for number in event.people)
    if not all(map(mission.world.contains, tiles)):
        raise InputError("a tile is outside the map")
    if served != list(range(len(stops)))[: len(served)] or not stops:
        raise InputError("its stops are out of order")
    if any(number not in range(count) for number, count in numbers):
        raise InputError("it names a delivery, closure or person that the mission lacks")
