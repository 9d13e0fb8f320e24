"""What it takes to drive from one place to another on a floor, by three kinds of driver."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from labrider.model import Mission, Place, microseconds
from labrider.planning import Grid
from labrider.planning.drive_times import NEVER, DriveTimes, Shutting
from labrider.planning.driving import TURNS
from labrider.simulation.patches import closure_patch

Departure = tuple[int, int, int]  # time, charge used, heading
Ways = list[tuple[int, int]]  # each heading on arrival, with the time that the drive takes

MANY_PLACES = 12  # for which one search of a whole floor costs less than a search for each
CLEARLY_NEARER = 2  # moves, which may make up for a turn
TIMED_CELLS = 1_000_000  # searched with both a timetable and a battery, in all


class QuickestDrives:
    """The least time, with turns, reversing and slow tiles. Times are in microseconds."""

    is_timed = False
    turns_at_will = True

    def __init__(
        self, mission: Mission, grid_on: Callable[[int], Grid], places: Collection[Place] = ()
    ) -> None:
        """Drives between chargers and any of `places` are worked out together, if they are many."""
        self.mission, self.costs = mission, mission.action_costs
        self.on_floor = cache(lambda floor: DriveTimes(grid_on(floor), self.costs))
        self._chargers = set(mission.chargers)
        listed = {*places, *self._chargers} if len(set(places)) > MANY_PLACES else ()
        self._rows = {place: row for row, place in enumerate(listed)}
        self._to_charger = cache(self._find_to_charger)
        self._from_charger = cache(self._find_from_charger)
        self._ways: dict[tuple[Place, int, Place], Ways] = {}

    @property
    def has_headings(self) -> bool:
        """Whether a plan of these drives depends on the heading in which each one ends."""
        return self.mission.known and self.costs.turn > 0

    def arrivals(
        self, start: Place, departures: Sequence[Departure], stop: Place
    ) -> Iterable[tuple[int, int, int, int]]:
        """Each has a time, the charge used, a heading and the index of its departure."""
        return [
            (time + drive, used + drive, arriving, index)
            for index, (time, used, heading) in enumerate(departures)
            for arriving, drive in self.ways(start, heading, stop)
        ]

    def ways(self, start: Place, heading: int, stop: Place) -> Ways:
        """A heading is left out if it is as quick to arrive in another, and turn."""
        key = start, heading, stop
        if (ways := self._ways.get(key)) is None:
            ways = self._ways[key] = self._find_ways(*key)
        return ways

    def handy_chargers(self, start: Place, stop: Place) -> list[Place]:
        """On one floor, those than which no other is clearly nearer both ends of a leg."""
        floor = self.on_floor(start.floor)
        cells = [floor.grid.index(place.tile, "stop") for place in (start, stop)]
        moves = []
        for charger in self._chargers:
            fill = floor.fill(floor.grid.index(charger.tile, "charger"), 0)[0]
            if fill.item(cells[0]) > 0:
                moves.append((fill.item(cells[0]), fill.item(cells[1]), charger))
        return [
            charger
            for there, on, charger in sorted(moves)
            if not any(
                a + CLEARLY_NEARER <= there and b + CLEARLY_NEARER <= on for a, b, _ in moves
            )
        ]

    def _find_ways(self, start: Place, heading: int, stop: Place) -> Ways:
        listed = start in self._rows and stop in self._rows
        if listed and stop in self._chargers:
            times = self._to_charger(stop)[self._rows[start], heading]
        elif listed and start in self._chargers:
            times = self._from_charger(start, heading)[self._rows[stop]]
        else:
            found = self.on_floor(start.floor).arrivals(start.tile, [(0, 0, heading)], stop.tile)
            return [(way.heading, way.time) for way in found]
        return [way for way in enumerate(times.tolist()) if way[1] < NEVER]

    def _find_to_charger(self, charger: Place) -> NDArray[np.int64]:
        floor, cells = self.on_floor(charger.floor), self._cells_on(charger.floor)
        return self._useful(np.dstack([floor.entering(charger.tile, k)[cells] for k in range(4)]))

    def _find_from_charger(self, charger: Place, heading: int) -> NDArray[np.int64]:
        times = self.on_floor(charger.floor).leaving(charger.tile, heading)
        return self._useful(times[self._cells_on(charger.floor)])

    def _useful(self, times: NDArray[np.int64]) -> NDArray[np.int64]:
        """Times by the last heading, with NEVER for a heading that is best reached by turning."""
        turning = np.where(TURNS, TURNS * self.costs.turn, NEVER)
        useful = times < (times[..., None, :] + turning).min(axis=-1)
        useful[..., 0] |= self.costs.turn == 0
        return np.where(useful, times, NEVER)

    def _cells_on(self, floor: int) -> list[int]:
        """The flat cell of each listed place; a wall for those on other floors."""
        index = self.on_floor(floor).grid.index
        return [index(place.tile, "stop") if place.floor == floor else 0 for place in self._rows]


class DownhillDrives(QuickestDrives):
    """The fewest moves, as the lesson drives them: ahead if that is downhill, or right, or left."""

    turns_at_will = False

    @property
    def has_headings(self) -> bool:
        return self.mission.known

    def _find_ways(self, start: Place, heading: int, stop: Place) -> Ways:
        floor = self.on_floor(start.floor)
        cell, goal = floor.grid.index(start.tile, "start"), floor.grid.index(stop.tile, "stop")
        fill, slowness = floor.fill(goal, cell)[0].data, floor.grid.flat_cost.data
        steps, moves, turns = floor.steps, 0, 0
        for number in range(fill[cell] - 1, 0, -1):
            while fill[cell + steps[heading]] != number:
                heading = (heading + (3 if fill[cell + steps[heading - 1]] == number else 1)) % 4
                turns += 1
            cell += steps[heading]
            moves += int(slowness[cell]) if len(slowness) else 1
        time = moves * self.costs.forward + turns * self.costs.turn
        return [(heading, time)] if cell == goal else []


class TimedDrives(QuickestDrives):
    """The least time for a robot that knows when each closure is shut, and so when to wait."""

    is_timed = True

    def __init__(self, mission: Mission, untimed: QuickestDrives) -> None:
        super().__init__(mission, mission.grid_on)
        self.on_floor = cache(
            lambda floor: DriveTimes(mission.grid_on(floor), self.costs, self._timetable(floor))
        )
        self._untimed, self._cells_left = untimed, TIMED_CELLS
        ends = (NEVER if c.until is None else microseconds(c.until) for c in mission.closures)
        self._all_open = max(ends)

    @property
    def gave_up(self) -> bool:
        """Weighing charge against time took too long, so the later drives ignored closures."""
        return self._cells_left < 0

    def arrivals(
        self, start: Place, departures: Sequence[Departure], stop: Place
    ) -> Iterable[tuple[int, int, int, int]]:
        floor, battery = self.on_floor(start.floor), self.mission.battery
        self._cells_left -= floor.grid.size if battery else 0
        if min(departures)[0] >= self._all_open or self.gave_up:
            return self._untimed.arrivals(start, departures, stop)
        limit = microseconds(battery.capacity) if battery else NEVER
        search = stop.tile, limit, battery is not None
        if not self.mission.site.lifts:
            return floor.arrivals(start.tile, departures, *search)
        return [  # each on its own, as a later one may have left the cars on better floors
            arrival._replace(departure=index)
            for index, departure in enumerate(departures)
            for arrival in floor.arrivals(start.tile, [departure], *search)
        ]

    def _timetable(self, floor: int) -> Iterator[Shutting]:
        mission = self.mission
        for closure in mission.closures:
            if closure.floor == floor:
                sizes = closure.size, mission.robot.radius, mission.site.tile
                left, bottom, mask = closure_patch(closure.corner, *sizes)
                until = NEVER if closure.until is None else microseconds(closure.until)
                yield Shutting((left, bottom), mask, microseconds(closure.start), until)
