"""How long a robot takes between two places, by the floor plans alone."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from labrider.model import Mission, Place, Stop, seconds
from labrider.planning import engine
from labrider.planning.lift_network import LiftNetwork, Ways
from labrider.planning.time_fields import time_field

CACHED_TILES = 24_000_000
CACHED_TRIPS = 200_000


class Trip(NamedTuple):
    """In seconds, from the best heading. Both are infinite if there is no way."""

    time: float
    driving: float  # the part that drains a battery
    rides: tuple[Stop, ...] = ()


NO_WAY = Trip(math.inf, math.inf)


class Travel:
    def __init__(self, mission: Mission) -> None:
        self._mission, site = mission, mission.site
        self._strides = [world.height + 2 for world in site.floors]
        self._rides = site.rides()
        self._landings = list(dict.fromkeys(start for _, start, _, _ in self._rides))
        self._landings_on = [
            [n for n, place in enumerate(self._landings) if place.floor == floor]
            for floor in range(len(site.floors))
        ]
        largest = max(world.width * world.height for world in site.floors)
        self._seconds_to = lru_cache(max(CACHED_TILES // largest, 2))(self._field)
        self._by_lift = lru_cache(10_000)(self._ways_to)
        self.trip = lru_cache(CACHED_TRIPS)(self._trip)

    def with_lifts(self, start: Place, stops: Sequence[Stop]) -> list[Stop]:
        planned: list[Stop] = []
        for stop in stops:
            planned += [*self.trip(start, stop.place).rides, stop]
            start = stop.place
        return planned

    def _trip(self, start: Place, goal: Place) -> Trip:
        time = self._drive(start, goal) if start.floor == goal.floor else math.inf
        if time < math.inf or not (numbers := self._landings_on[start.floor]):
            return Trip(time, time)
        ways = self._by_lift(goal)
        drives = {number: self._drive(start, self._landings[number]) for number in numbers}
        at = min(numbers, key=lambda number: drives[number] + ways.time[number])
        if (time := drives[at] + ways.time[at]) == math.inf:
            return NO_WAY
        driving, rides = drives[at] + ways.driving[at], []
        while at >= 0:
            _, landing, to, _ = self._rides[ways.ride[at]]
            rides.append(Stop("lift", landing, to=to))
            at = ways.next_landing[at]
        return Trip(time, driving, tuple(rides))

    def _drive(self, start: Place, goal: Place) -> float:
        floor, (x, y) = start
        return self._seconds_to(goal)[(x + 1) * self._strides[floor] + y + 1]

    def _field(self, goal: Place) -> Sequence[float]:
        grid = self._mission.grid_on(goal.floor)
        field = time_field(grid, self._mission.action_costs, grid.index(goal.tile, "place"))
        poses = np.asarray(field).reshape(-1, 4).T
        times: Sequence[float] = (np.minimum.reduce(list(poses)) * seconds(1)).round(6).data
        return times

    def _ways_to(self, goal: Place) -> Ways:
        here = ((n, self._landings[n]) for n in self._landings_on[goal.floor])
        drives = {number: self._drive(landing, goal) for number, landing in here}
        return self._network.ways([drives.get(n, math.inf) for n in range(len(self._landings))])

    @cached_property
    def _network(self) -> LiftNetwork:
        landings, floors = self._landings, self._mission.site.floors
        # A field costs about ten searches, and there will be as many for stations as for landings.
        engine.expect(sum(20 * floors[place.floor].walls.size for place in landings))
        number = {place: n for n, place in enumerate(landings)}
        return LiftNetwork(
            [place.floor for place in landings],
            [(number[start], number[end], time) for _, start, end, time in self._rides],
            lambda a, b: self._drive(landings[a], landings[b]),
        )
