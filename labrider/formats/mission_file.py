"""Reads a mission file, and resolves its places and times."""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, partial
from operator import attrgetter
from pathlib import Path

from msgspec.structs import replace

from labrider.errors import FileError, InputError
from labrider.formats.bundled import beside
from labrider.formats.document import Document
from labrider.formats.mission_keys import (
    BatteryEntry,
    ClosureEntry,
    DeliveryEntry,
    MissionFile,
    PersonEntry,
)
from labrider.formats.places import WrittenPlace, locate_in_site
from labrider.formats.requests import draw_demand, expected_count, request_from
from labrider.formats.times import Calendar, time_of_day
from labrider.model import (
    HEADINGS,
    Battery,
    Closure,
    Mission,
    Person,
    Place,
    Request,
    RobotSpec,
    Site,
    limits,
)
from labrider.planning import find_path

# A delivery, and what gives an error in it a file and a line.
Entry = tuple[DeliveryEntry, Callable[[], AbstractContextManager[None]]]


class MissionReader:
    """Reads the file once, and makes its mission for any number of robots and any seed."""

    def __init__(self, document: Document, file: MissionFile, site: Site) -> None:
        self._document, self._file, self._site = document, file, site
        self._robot = file.robot or RobotSpec()
        self._locate = cache(self._drivable)
        self.seed, self.has_demand = file.seed, bool(file.demand)

        entries = self._entries()
        with document.at("clock"):
            clock = None if file.clock is None else time_of_day(file.clock)
        moments = [time for entry, _ in entries for time in (entry.ready, entry.deadline)]
        moments += [time for entry in file.closures or () for time in (entry.start, entry.until)]
        self._calendar = Calendar(clock, (time for time in moments if isinstance(time, str)))
        self._listed = []
        for entry, blamed in entries:
            with blamed():
                self._listed.append(request_from(entry, self._locate, self._calendar))
        self._streamed = self.has_demand or isinstance(file.deliveries, str)
        self._streamed |= any(entry.ready is not None for entry, _ in entries)

    def mission(self, robots: int | None = None, seed: int | None = None) -> Mission:
        file, seed = self._file, self.seed if seed is None else seed
        requests = (*self._listed, *self._demand(seed))
        battery = self._battery(file.battery) if file.battery else None
        with self._document.at("world"):
            for place in self._site.landings:
                self._check_room(place)
        mission = Mission(
            self._site,
            self._starts(robots, battery),
            requests,
            heading=HEADINGS.index(file.heading),
            name=file.name or self._document.path.stem,
            robot=self._robot,
            order=file.order or ("any" if self._streamed or file.robots or robots else "fixed"),
            end=None if file.end is None else self._place(file.end, "end"),
            closures=tuple(self._closure(*entry) for entry in enumerate(file.closures or ())),
            people=tuple(self._person(*entry) for entry in enumerate(file.people or ())),
            battery=battery,
            clearance=file.clearance,
            known=file.known,
            streamed=self._streamed,
            clock=self._calendar.clock,
            seed=seed,
        )
        return self._checked(mission, may_be_fleet=bool(file.robots or robots))

    def _checked(self, mission: Mission, may_be_fleet: bool) -> Mission:
        error, count = self._document.error, len(mission.requests)
        if mission.is_fleet and mission.end:
            raise error('"end" needs a single robot. A fleet stops where it is.', "end")
        most = limits.DELIVERIES_IN_ANY_ORDER if mission.order == "any" else limits.DELIVERIES
        if mission.is_round and count > most and may_be_fleet:
            return replace(mission, streamed=True)  # a fleet of one, dispatched like the others
        if mission.is_round and count > most:
            problem = f'one round with "order: {mission.order}" takes at most {most:,} deliveries.'
            advice = 'For more, give them "ready" times, and a dispatcher will take them in turn.'
            raise error(f"{problem} {advice}", "order" if self._file.order else "deliveries")
        return mission

    def _entries(self) -> list[Entry]:
        document, written = self._document, self._file.deliveries
        if not written and not self._file.demand:
            raise document.error('a mission needs "deliveries" or "demand".', "deliveries")
        if isinstance(written, str):
            from labrider.formats.request_table import read_request_table

            path = beside(document.path.parent, written)
            if not path.suffix:
                problem = '"deliveries" must be a list, such as [B, C], or the path of a CSV file.'
                raise document.error(problem, "deliveries")
            return [(entry, partial(_on_line, path, n)) for n, entry in read_request_table(path)]
        return [
            (
                entry if isinstance(entry, DeliveryEntry) else DeliveryEntry(to=entry),
                partial(document.at, "deliveries", index),
            )
            for index, entry in enumerate(written or ())
        ]

    def _demand(self, seed: int) -> list[Request]:
        file, document, clock = self._file, self._document, self._calendar.clock or 0
        if file.duration > limits.DURATION:
            raise document.error(
                f"demand lasts at most {limits.DURATION:,} s: 31 days.", "duration"
            )
        count = sum(expected_count(entry, file.duration, clock) for entry in file.demand or ())
        if count + len(self._listed) > limits.REQUESTS:
            problem = f"this is about {count:,.0f} requests, and the most is {limits.REQUESTS:,}."
            raise document.error(problem, "demand")
        requests: list[Request] = []
        for index, entry in enumerate(file.demand or ()):
            with document.at("demand", index):
                requests += draw_demand(
                    entry, self._locate, file.duration, clock, f"{seed} {index}"
                )
        return sorted(requests, key=attrgetter("ready"))

    def _starts(self, count: int | None, battery: Battery | None) -> tuple[Place, ...]:
        file, document = self._file, self._document
        if count is not None and not 1 <= count <= limits.ROBOTS:
            raise InputError(f"a fleet has 1 to {limits.ROBOTS} robots, not {count}.")
        if isinstance(file.robots, list):
            if file.start is not None:
                raise document.error('give "start" or a list of "robots", not both.', "start")
            starts = [self._place(place, "robots", n) for n, place in enumerate(file.robots)]
            self._check_apart(starts)
            if count is None or count <= len(starts):
                return tuple(starts[:count])
        elif file.start is None:
            raise document.error('the file needs a "start".')
        else:
            starts, count = [self._place(file.start, "start")], count or file.robots or 1
            if count == 1:
                return tuple(starts)

        from labrider.planning.parking import choose_starts

        (floor, start), site, radius = starts[0], self._site, self._robot.radius
        listed = starts if isinstance(file.robots, list) else []
        used = {place for request in self._listed for place in (request.pickup, request.to)}
        used.update(battery.chargers if battery else (), listed, site.landings)
        # Stations, not the places that were drawn, so that every day starts alike.
        clear = {*site.floors[floor].labels, *(p.tile for p in used if p and p.floor == floor)}
        grid, more = site.floors[floor].grid_for(radius), count - len(listed)
        with document.at("robots" if file.robots else "start"):
            tiles = choose_starts(grid, start, more, radius / site.tile, sorted(clear))
        return (*listed, *(Place(floor, tile) for tile in tiles))

    def _check_apart(self, starts: list[Place]) -> None:
        least = max(2 * self._robot.radius / self._site.tile - 1e-9, 1e-9)
        for number, (floor, tile) in enumerate(starts):
            for other, place in enumerate(starts[:number]):
                if place.floor == floor and math.dist(place.tile, tile) < least:
                    problem = (
                        f"robots {other + 1} and {number + 1} would overlap. Move one of them."
                    )
                    raise self._document.error(problem, "robots", number)

    def _place(self, written: WrittenPlace, *keys: str | int) -> Place:
        with self._document.at(*keys):
            return self._locate(written)

    def _drivable(self, written: WrittenPlace) -> Place:
        place = locate_in_site(self._site, written)
        if self._site.floors[place.floor].walls[place.tile]:
            raise InputError(
                f"the tile {place.tile} is a wall. Pick a floor tile; (0, 0) is the bottom left."
            )
        self._check_room(place)
        return place

    def _check_room(self, place: Place) -> None:
        if self._site.floors[place.floor].walls_for(self._robot.radius)[place.tile]:
            raise InputError(
                f"{self._site.label(place)} is nearer to a wall than the robot's radius of "
                f"{self._robot.radius:g} m. Move it, or make the radius smaller."
            )

    def _closure(self, index: int, entry: ClosureEntry) -> Closure:
        document, keys = self._document, ("closures", index)
        with document.at(*keys, "from"):
            start = self._calendar.moment(str(entry.start))
        with document.at(*keys, "until"):
            until = None if entry.until is None else self._calendar.moment(str(entry.until), start)
        if until is not None and until <= start:
            raise document.error('"until" must be later than "from".', *keys)
        with document.at(*keys, "at"):
            floor, (x, y) = locate_in_site(self._site, entry.at)
        world, (width, height) = self._site.floors[floor], entry.size or (0, 0)
        across, up = self._span(x, width, world.width), self._span(y, height, world.height)
        if world.walls[across.start : across.stop, up.start : up.stop].all():
            problem = f"the tile {(x, y)} is a wall already; (0, 0) is the bottom left."
            raise document.error(problem, *keys, "at")
        return Closure((across.start, up.start), (len(across), len(up)), start, until, floor)

    def _span(self, centre: int, metres: float, side: int) -> range:
        tiles = max(1, math.ceil(round(metres / self._site.tile, 6)))
        first = centre - (tiles - 1) // 2
        return range(max(first, 0), min(first + tiles, side))

    def _person(self, index: int, entry: PersonEntry) -> Person:
        keys = ("people", index, "route")
        route = [self._place(place, *keys, at) for at, place in enumerate(entry.route)]
        floor = route[0].floor
        grid = self._site.floors[floor].grid_for(self._robot.radius)
        for at, place in enumerate(route[1:], 1):
            if place.floor != floor:
                raise self._document.error("a person stays on one floor.", *keys, at)
            if find_path(grid, route[at - 1].tile, place.tile).path is None:
                problem = f"walls keep this person from walking to {self._site.label(place)}."
                raise self._document.error(problem, *keys, at)
        return Person(tuple(place.tile for place in route), entry.pace, floor)

    def _battery(self, entry: BatteryEntry) -> Battery:
        places = enumerate(entry.chargers)
        chargers = tuple(self._place(place, "battery", "chargers", at) for at, place in places)
        return Battery(entry.capacity, chargers, entry.charge_rate)


@contextmanager
def _on_line(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise FileError(path, str(error), line) from None
