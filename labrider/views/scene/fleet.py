"""The scene of a fleet's day. Its time is the mission's clock, in seconds."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from math import inf
from typing import Any

import numpy as np

from labrider.model import Tile, seconds
from labrider.record.events import Action, Ride, Served, Shut
from labrider.record.legs import tiles_entered
from labrider.record.record import Record
from labrider.views import theme
from labrider.views.focus import Focus
from labrider.views.scene import pacing, symbols, tracks, words
from labrider.views.scene.floors import FloorMarks
from labrider.views.scene.marks import Array, Mark, Panel, Scene, Shape, Tiles, marker_at
from labrider.views.scene.tracks import Visit

TRAFFIC, TRAILS, ROBOT, REQUEST = "traffic", "trails", "robot {}", "request {}"  # groups of marks
TRAIL = 15  # metres behind a robot at full speed; a robot that is followed has ten times that


def is_by_the_clock(record: Record, focus: Focus) -> bool:
    """A student's controller is stepped through, even when its requests come over time."""
    follows = focus.robot is not None or focus.request is not None
    is_day = record.mission.streamed and record.script.kind == "built-in"
    return record.mission.is_fleet or is_day or follows


def traffic(record: Record) -> list[Array]:
    """For each floor, how many times a robot entered each tile."""
    mission, places = record.mission, list(record.mission.starts)
    entered: list[list[Tile]] = [[] for _ in mission.site.floors]
    for event in record.events:
        if type(event) is Action:
            floor, here = places[event.robot]
            entered[floor] += tiles_entered(here, (event.x, event.y))
            places[event.robot] = places[event.robot]._replace(tile=(event.x, event.y))
        elif type(event) is Ride:
            places[event.robot] = event.to
    counts = [np.zeros(world.walls.shape, np.int32) for world in mission.site.floors]
    for count, tiles in zip(counts, entered, strict=True):
        np.add.at(count, tuple(np.array(tiles, np.intp).reshape(-1, 2).T), 1)
    return counts


def second(time: int) -> float:
    """A record's time as the scene's. Hundredths of a second pack well."""
    return round(seconds(time), 2)


class FleetSceneBuilder:
    def __init__(self, record: Record) -> None:
        self.record, self.end = record, second(record.time)
        self.visits = tracks.visits(record, _timing)
        self.remarks = [(0.0, "The run begins."), *_remarks(record)]
        self._floor_marks = FloorMarks(record, [second(event.time) for event in record.events])
        self._traffic, self._size = traffic(record), tracks.robot_size(record.mission)
        self._trail = TRAIL * record.mission.robot.forward
        self._ready = sorted(second(request.ready) for request in record.requests)
        self._delivered = sorted(map(second, record.arrivals.values()))

    def time_of(self, focus: Focus) -> float | None:
        """A request that is followed is shown when it has just been delivered."""
        if focus.seconds is not None:
            return min(focus.seconds, self.end)
        if focus.actions is not None:
            later = self.record.actions[focus.actions :]
            return second(later[0].time) if later else self.end
        arrived = None if focus.request is None else self.record.arrivals.get(focus.request)
        return arrived and second(arrived)

    def scene(self, robots: Sequence[int] = (), requests: Sequence[int] = ()) -> Scene:
        """With the marks for following some robots and requests, all of which then show."""
        record, followed = self.record, [*map(ROBOT.format, robots), *map(REQUEST.format, requests)]
        ways: list[list[Mark]] = [[] for _ in record.mission.site.floors]
        following = *map(self._following_robot, robots), *map(self._following_request, requests)
        for floor, mark in chain(self._trails(), *following):
            ways[floor].append(mark)
        panels = [self.panel(floor, marks) for floor, marks in enumerate(ways)]
        for floor, panel in enumerate(panels):
            panel.marks += self._floor_marks.people(floor)
        for number, visits in enumerate(self.visits):
            symbol = symbols.fleet_robot(str(number + 1), theme.series_colour(number))
            for visit in visits:
                panels[visit.floor].marks.append(visit.marker(symbol, size=self._size))
        first = second(record.requests[requests[0]].ready) if requests else [*self._ready, 0][0]
        scene = Scene(words.title(record), panels, self.end, self.status, self._caption)
        scene.groups = lambda time: (
            [TRAILS, *followed] if followed or time < self.end else [TRAFFIC]
        )
        scene.action_times = [time for time, _ in self.remarks]
        scene.frames = partial(pacing.clock_frames, first)
        return scene

    def panel(self, floor: int, ways: Sequence[Mark] = ()) -> Panel:
        """A floor with its traffic, and no robots."""
        floor_marks, counts = self._floor_marks, self._traffic[floor]
        heat = Tiles(name="passes", ramp=theme.TRAFFIC, initial=counts, group=TRAFFIC)
        panel = floor_marks.panel(floor, [heat])
        panel.marks += [*ways, *floor_marks.stations(floor), *floor_marks.signs(floor)]
        panel.marks += floor_marks.names(floor, ((x, y) for x, y in np.argwhere(counts).tolist()))
        return panel

    def _trails(self) -> Iterator[tuple[int, Mark]]:
        for number, visits in enumerate(self.visits):
            shape = Shape(stroke=f"{theme.series_colour(number)}99", width=1.8)
            yield from ((v.floor, _trail(v, shape, self._trail, group=TRAILS)) for v in visits)

    def _following_robot(self, number: int) -> Iterator[tuple[int, Mark]]:
        group, shape = ROBOT.format(number), Shape(stroke=theme.series_colour(number), width=2.4)
        for visit in self.visits[number]:
            yield visit.floor, _trail(visit, shape, 10 * self._trail, arrows=True, group=group)
            yield visit.floor, self._ring(visit, group, visit.since, visit.until)

    def _following_request(self, number: int) -> Iterator[tuple[int, Mark]]:
        """Its two ends, and its robot from taking it to delivering it."""
        request, progress = self.record.mission.requests[number], self.record.requests[number]
        group, robot = REQUEST.format(number), progress.robot or 0
        for symbol, place in (symbols.PICKUP, request.pickup), (symbols.DESTINATION, request.to):
            if place:
                yield place.floor, marker_at(symbol, [place.tile], group=group)
        times = (
            progress.taken,
            progress.picked_up if request.pickup else progress.taken,
            progress.delivered,
        )
        taken, loaded, delivered = (inf if time is None else second(time) for time in times)
        stages = (taken, loaded, (4, 3), "Fetching"), (loaded, delivered, (), "On board")
        visits = self.visits[robot]
        for visit in visits[bisect_right(visits, taken, key=lambda visit: visit.until) :]:
            if visit.since > delivered:
                break
            yield visit.floor, self._ring(visit, group, taken, delivered + 0.01)
            for first, last, dashes, key in stages:
                part = max(first, visit.since), min(last, visit.until, self.end)
                shape = Shape(stroke=theme.series_colour(robot), width=2.4, dashes=dashes)
                style = {"part": part, "since": part[0], "key": key, "group": group}
                if part[0] < part[1]:
                    yield visit.floor, visit.line(shape, arrows=True, **style)

    def _ring(self, visit: Visit, group: str, since: float, until: float) -> Mark:
        shown = {"since": max(since, visit.since), "until": min(until, visit.until), "group": group}
        return visit.marker(symbols.FOLLOWED, size=self._size, focus=True, **shown)

    def status(self, time: float) -> str:
        if time >= self.end:
            return words.verdict(self.record)
        ready, delivered = bisect_right(self._ready, time), bisect_right(self._delivered, time)
        clock = words.when(self.record.mission, time)
        return f"{clock}: {delivered:,} delivered, {ready - delivered:,} open"

    def _caption(self, time: float) -> str:
        latest = self.remarks[bisect_right(self.remarks, time, key=lambda remark: remark[0]) - 1]
        return latest[1] if time < self.end else words.problem(self.record)


def _trail(visit: Visit, shape: Shape, lasts: float, **more: Any) -> Mark:
    return visit.line(shape, lasts=lasts, since=visit.since, until=visit.until + lasts, **more)


def _remarks(record: Record) -> Iterator[tuple[float, str]]:
    shut: list[int] = []
    for event in record.events:
        if type(event) is Served:
            yield second(event.time), words.served(record, event)
        elif type(event) is Shut and event.closures != shut:
            change = words.closures_change(record.mission, shut, event.closures, *words.SHUTS)
            yield second(event.time), change
            shut = event.closures


def _timing(_: int, event: Action | Ride) -> tuple[float, float]:
    return second(event.time), second(event.ended if isinstance(event, Action) else event.arrived)
