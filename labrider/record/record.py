"""The one account of a run. Views and grading read this and nothing else."""

from functools import cached_property
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.model import Mission, Stop, Tile, microseconds, seconds
from labrider.record.endings import Ending
from labrider.record.events import Action, Event, Fill, Ride, Served, Taken, Write
from labrider.record.legs import Leg, legs_from
from labrider.record.script import Script
from labrider.record.timelines import Span, Waypoint, activities_from, track_from

Order = Literal["fixed", "exact", "heuristic", "dispatched"]  # how the stops' order was chosen


class Progress(msgspec.Struct, gc=False):
    """How far one request got. Times are in microseconds, and None for what never happened."""

    ready: int
    deadline: int | None
    robot: int | None = None
    taken: int | None = None  # by that robot
    picked_up: int | None = None
    delivered: int | None = None

    @property
    def lateness(self) -> int:
        """0 for one that was on time or never arrived."""
        if self.deadline is None or self.delivered is None:
            return 0
        return max(0, self.delivered - self.deadline)


class Record(msgspec.Struct, frozen=True, dict=True, kw_only=True):
    mission: Mission
    script: Script  # the controller, or a fleet's dispatcher
    ending: Ending
    events: list[Event]
    unserved: tuple[tuple[Stop, ...], ...]  # each robot's stops when the run ended
    order: Order = "fixed"
    dispatcher: str = ""  # its name, where one chose the order
    best_time: int | None = None
    best_moves: int | None = None
    refused: bool = False  # the mission could not be done, so the run never began
    sensor_reads: int = 0

    @cached_property
    def _by_robot(self) -> list[list[tuple[int, Action | Served | Ride]]]:
        """What each robot did, with each event's index."""
        found: list[list[tuple[int, Action | Served | Ride]]] = [[] for _ in self.mission.starts]
        for index, event in enumerate(self.events):
            if type(event) is Action or type(event) is Served or type(event) is Ride:
                found[event.robot].append((index, event))
        return found

    @property
    def is_day(self) -> bool:
        """Whether it has the figures of a day: a fleet, or requests over time, that began."""
        return not self.mission.is_round and not self.refused

    def events_of(self, robot: int) -> list[Action | Served | Ride]:
        return [event for _, event in self._by_robot[robot]]

    def legs_of(self, robot: int) -> list[Leg]:
        start, unserved = self.mission.starts[robot], self.unserved[robot]
        return legs_from(self._by_robot[robot], start, unserved, len(self.events))

    def track(self, robot: int) -> list[Waypoint]:
        return track_from(self.events_of(robot), self.mission.starts[robot], self.time)

    def activities(self, robot: int) -> list[Span]:
        working = sorted(
            (request.taken, self.time if request.delivered is None else request.delivered)
            for request in self.requests
            if request.robot == robot and request.taken is not None
        )
        whole_run = [(0, self.time)]
        events = self.events_of(robot)
        return activities_from(events, whole_run if self.mission.is_round else working, self.time)

    @cached_property
    def legs(self) -> list[Leg]:
        """The first robot's."""
        return self.legs_of(0)

    @cached_property
    def stops(self) -> list[Stop]:
        """The first robot's: those that it served, and then those that it had left."""
        served = (event.stop for event in self.events_of(0) if type(event) is Served)
        return [*served, *self.unserved[0]]

    @cached_property
    def actions(self) -> list[Action]:
        return [event for event in self.events if type(event) is Action]

    @cached_property
    def time(self) -> int:
        """When the run ended. Other robots may still be under way after the last delivery."""
        time = self.events[-1].time if self.events else 0
        if self.ending.outcome == "completed":
            served = (event for event in self.events if type(event) is Served)
            return max((e.left for e in served if e.stop.kind in ("drop", "end")), default=time)
        lasts = (events[-1][1] for events in self._by_robot if events)
        return max(
            [time, *(last.left if isinstance(last, Served) else last.ended for last in lasts)]
        )

    @cached_property
    def requests(self) -> list[Progress]:
        """In the mission's order."""
        requests = [
            Progress(
                microseconds(r.ready), None if r.deadline is None else microseconds(r.deadline)
            )
            for r in self.mission.requests
        ]
        for event in self.events:
            if type(event) is Taken:
                request = requests[event.request]
                request.robot, request.taken = event.robot, event.time
            elif type(event) is Served and event.stop.request is not None:
                if event.stop.kind == "pickup":
                    requests[event.stop.request].picked_up = event.arrived
                else:
                    requests[event.stop.request].delivered = event.arrived
        return requests

    @cached_property
    def arrivals(self) -> dict[int, int]:
        """When each delivery that was made arrived, by its index in the mission."""
        return {n: r.delivered for n, r in enumerate(self.requests) if r.delivered is not None}

    def lateness(self, request: int) -> float:
        """In seconds."""
        return seconds(self.requests[request].lateness)

    def values_at(self, events: int | None = None) -> NDArray[np.float64]:
        """`map.value` as an `[x, y]` array, after the first `events` events or at the end."""
        floor, notes = self.mission.starts[0].floor, []
        for event in self.events[:events]:
            if type(event) is Write:
                notes.append(event)
            elif type(event) is Fill:
                notes = [event]  # type: ignore[list-item]
            elif type(event) is Ride and event.robot == 0:
                floor, notes = event.to.floor, []
        world = self.mission.site.floors[floor]
        values = np.zeros((world.width, world.height))
        for note in notes:
            if isinstance(note, Fill):
                values[:] = note.values((world.width, world.height))
            else:
                values[note.x, note.y] = note.number
        return values

    def summary(self) -> dict[str, Any]:
        """The figures of `--json`, times in seconds."""
        robots = [self._robot_summary(robot) for robot in range(len(self.mission.starts))]
        return {
            "mission": self.mission.name,
            "controller": self.script.name,
            "outcome": self.ending.outcome,
            "message": self.ending.full_message,
            "line": self.ending.line,
            "file": self.script.files[self.ending.file].name if self.ending.line else None,
            "delivered": len(self.arrivals),
            "deliveries": len(self.requests),
            "late": sum(request.lateness > 0 for request in self.requests),
            "safety_stops": sum(action.result == "safety_stop" for action in self.actions),
            "time": seconds(self.time),
            "best_time": _seconds(self.best_time),
            "moves": sum(robot["moves"] for robot in robots),
            "best_moves": self.best_moves,
            "turns": sum(robot["turns"] for robot in robots),
            "order": self.order,
            "path": self._path(),
            "requests": [
                {"item": asked.item, "robot": request.robot}
                | {name: _seconds(getattr(request, name)) for name in REQUEST_TIMES}
                for asked, request in zip(self.mission.requests, self.requests, strict=True)
            ],
            "robots": robots,
        }

    def _robot_summary(self, robot: int) -> dict[str, Any]:
        (x, y), moves, turns = self.mission.starts[robot].tile, 0, 0
        for event in self.events_of(robot):
            if type(event) is Action:
                moves += abs(event.x - x) + abs(event.y - y)
                turns += event.kind in ("left", "right") and event.result == "done"
                x, y = event.x, event.y
            elif type(event) is Ride:
                x, y = event.to.tile
        idle = 0
        if not self.mission.is_round:
            idle = sum(s.ended - s.began for s in self.activities(robot) if s.activity == "idle")
        busy = 1 - idle / self.time if self.time else 0.0
        return {"name": robot_name(robot), "moves": moves, "turns": turns, "busy": busy}

    def _path(self) -> list[Tile]:
        """The first robot's tiles. After a ride comes the lift's tile on the other floor."""
        path, floor = [], None
        for leg in self.legs:
            path += leg.path[leg.floor == floor :]
            floor = leg.floor
        return path


REQUEST_TIMES = ("ready", "picked_up", "delivered", "deadline")


def robot_name(robot: int) -> str:
    return f"Robot {robot + 1}"


def _seconds(time: int | None) -> float | None:
    return None if time is None else seconds(time)
