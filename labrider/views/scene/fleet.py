"""The scene of a fleet's day. Its time is the mission's clock, in seconds."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from math import inf

import numpy as np

from labrider.model import Tile, seconds
from labrider.record.events import Action, Ride, Served, Shut
from labrider.record.legs import tiles_entered
from labrider.record.record import Record
from labrider.views import theme
from labrider.views.focus import Focus
from labrider.views.scene import pacing, symbols, tracks, words
from labrider.views.scene.hospital import Hospital
from labrider.views.scene.marks import Array, Mark, Panel, Scene, Shape, Tiles, marker_at

TRAFFIC, TRAILS = "traffic", "trails"  # groups of marks, as are each robot's and request's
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


class FleetSceneBuilder:
    def __init__(self, record: Record) -> None:
        self.record, self.end = record, round(seconds(record.time), 2)
        self.visits = tracks.visits(record, _timing)
        self._hospital = Hospital(record, [round(seconds(e.time), 2) for e in record.events])
        self.traffic = traffic(record)
        self._trail = TRAIL * record.mission.robot.forward
        self.remark_times, self.remarks, shut = [0.0], ["The run begins."], list[int]()
        for event in record.events:
            if type(event) is Served:
                self.remarks.append(words.served(record, event))
            elif type(event) is Shut:
                change = words.closures_change(record.mission, shut, event.closures, *words.SHUTS)
                self.remarks += [change] * bool(change)
                shut = event.closures
            self.remark_times += [round(seconds(event.time), 2)] * (
                len(self.remarks) - len(self.remark_times)
            )
        self._ready = sorted(seconds(request.ready) for request in record.requests)
        self._delivered = sorted(map(seconds, record.arrivals.values()))

    def time_of(self, focus: Focus) -> float | None:
        """A request that is followed is shown when it has just been delivered."""
        if focus.seconds is not None:
            return min(focus.seconds, self.end)
        if focus.actions is not None and focus.actions < len(self.record.actions):
            return round(seconds(self.record.actions[focus.actions].time), 2)
        arrived = self.record.arrivals.get(-1 if focus.request is None else focus.request)
        return self.end if focus.actions is not None else arrived and round(seconds(arrived), 2)

    def scene(self, robots: Sequence[int] = (), requests: Sequence[int] = ()) -> Scene:
        """With the marks for following some robots and requests, all of which then show."""
        record = self.record
        panels = [self.panel(floor) for floor in range(len(record.mission.site.floors))]
        followed = [f"robot {n}" for n in robots] + [f"request {n}" for n in requests]
        marks = [pair for number in robots for pair in self._following_robot(number)]
        for floor, mark in marks + [pair for n in requests for pair in self._following_request(n)]:
            panels[floor].marks.append(mark)
        for floor, panel in enumerate(panels):
            panel.marks += self._robots(floor)
        first = (
            seconds(record.requests[requests[0]].ready) if requests else min(self._ready, default=0)
        )

        def groups(time: float) -> list[str]:
            return [TRAFFIC] if time >= self.end and not followed else [TRAILS, *followed]

        return Scene(
            words.title(record),
            panels,
            self.end,
            status=self.status,
            caption=self._caption,
            action_times=self.remark_times,
            groups=groups,
            frames=partial(pacing.clock_frames, first),
        )

    def panel(self, floor: int) -> Panel:
        """A floor with its traffic, and no robots."""
        hospital, counts = self._hospital, self.traffic[floor]
        heat = Tiles(name="passes", ramp=theme.TRAFFIC, initial=counts, group=TRAFFIC)
        panel = hospital.panel(floor, [heat])
        panel.marks += [*hospital.stations(floor), *hospital.signs(floor)]
        panel.marks += hospital.names(floor, ((x, y) for x, y in np.argwhere(counts).tolist()))
        return panel

    def _robots(self, floor: int) -> list[Mark]:
        size, trails, robots = tracks.robot_size(self.record.mission), list[Mark](), list[Mark]()
        for number, visits in enumerate(self.visits):
            colour = theme.series_colour(number)
            trail, symbol = (
                Shape(stroke=f"{colour}99", width=1.8),
                symbols.fleet_robot(str(number + 1), colour),
            )
            for visit in (visit for visit in visits if visit.floor == floor):
                shown = {"since": visit.since, "until": visit.until + self._trail}
                trails.append(visit.line(trail, lasts=self._trail, group=TRAILS, **shown))
                robots.append(visit.marker(symbol, size=size))
        return [*trails, *self._hospital.people(floor), *robots]

    def _following_robot(self, number: int) -> list[tuple[int, Mark]]:
        group, lasts = f"robot {number}", 10 * self._trail
        shape, marks = (
            Shape(stroke=theme.series_colour(number), width=2.4),
            list[tuple[int, Mark]](),
        )
        for visit in self.visits[number]:
            shown = {"since": visit.since, "until": visit.until + lasts, "group": group}
            marks.append(
                (visit.floor, visit.line(shape, lasts=lasts, arrows=True, key="Its trail", **shown))
            )
            marks.append((visit.floor, self._ring(visit, group)))
        return marks

    def _following_request(self, number: int) -> list[tuple[int, Mark]]:
        """Its two ends, and its robot from taking it to delivering it."""
        request, progress = self.record.mission.requests[number], self.record.requests[number]
        group, marks = f"request {number}", list[tuple[int, Mark]]()
        for symbol, place in (symbols.PICKUP, request.pickup), (symbols.DESTINATION, request.to):
            marks += [(place.floor, marker_at(symbol, [place.tile], group=group))] if place else []
        if progress.robot is None or progress.taken is None:
            return marks
        taken, picked_up, delivered = (
            inf if time is None else round(seconds(time), 2)
            for time in (
                progress.taken,
                progress.picked_up if request.pickup else progress.taken,
                progress.delivered,
            )
        )
        colour = theme.series_colour(progress.robot)
        for visit in self.visits[progress.robot]:
            for first, last, shape, key in (
                (taken, picked_up, Shape(stroke=colour, width=2, dashes=(4, 3)), "Fetching"),
                (picked_up, delivered, Shape(stroke=colour, width=2.6), "On board"),
            ):
                part = max(first, visit.since), min(last, visit.until, self.end)
                if part[0] < part[1]:
                    line = visit.line(
                        shape, part=part, arrows=True, key=key, group=group, since=part[0]
                    )
                    marks.append((visit.floor, line))
            since, until = max(taken, visit.since), min(delivered + 0.01, visit.until)
            if since < until:
                marks.append((visit.floor, self._ring(visit, group, since=since, until=until)))
        return marks

    def _ring(self, visit: tracks.Visit, group: str, **times: float) -> Mark:
        size = tracks.robot_size(self.record.mission)
        return visit.marker(symbols.FOLLOWED, size=size, focus=True, group=group, **times)

    def status(self, time: float) -> str:
        if time >= self.end:
            return words.verdict(self.record)
        ready, delivered = (
            bisect_right(times, time + 0.005) for times in (self._ready, self._delivered)
        )
        clock = words.when(self.record.mission, time)
        return f"{clock}: {delivered:,} delivered, {ready - delivered:,} open"

    def _caption(self, time: float) -> str:
        if time < self.end:
            return self.remarks[bisect_right(self.remark_times, time) - 1]
        return "" if words.is_clean(self.record) else self.record.ending.full_message


def _timing(_: int, event: Action | Ride) -> tuple[float, float]:
    ended = event.ended if isinstance(event, Action) else event.arrived
    return round(seconds(event.time), 2), round(seconds(ended), 2)
