"""How long a robot takes between two places, by the floor plans alone."""

import math
from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from labrider.model import Mission, Place, Stop, seconds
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
        landings = dict.fromkeys(place for lift in site.lifts for place in lift.at)
        self._landings = [[p for p in landings if p.floor == n] for n in range(len(site.floors))]
        largest = max(world.width * world.height for world in site.floors)
        self._seconds_to = lru_cache(max(CACHED_TILES // largest, 2))(self._field)
        self._by_lift = lru_cache(10_000)(self._search_landings)
        self.trip = lru_cache(CACHED_TRIPS)(self._trip)

    def with_lifts(self, start: Place, stops: Sequence[Stop]) -> list[Stop]:
        planned: list[Stop] = []
        for stop in stops:
            planned += [*self.trip(start, stop.place).rides, stop]
            start = stop.place
        return planned

    def _trip(self, start: Place, goal: Place) -> Trip:
        time = self._drive(start, goal) if start.floor == goal.floor else math.inf
        if time < math.inf or not self._landings[start.floor]:
            return Trip(time, time)
        best = NO_WAY
        for landing, rest in self._by_lift(goal)[start.floor]:
            drive = self._drive(start, landing)
            if drive + rest.time < best.time:
                best = Trip(drive + rest.time, drive + rest.driving, rest.rides)
        return best

    def _drive(self, start: Place, goal: Place) -> float:
        floor, (x, y) = start
        return self._seconds_to(goal)[(x + 1) * self._strides[floor] + y + 1]

    def _field(self, goal: Place) -> Sequence[float]:
        grid = self._mission.grid_on(goal.floor)
        field = time_field(grid, self._mission.action_costs, grid.index(goal.tile, "place"))
        poses = np.asarray(field).reshape(-1, 4).T
        times: Sequence[float] = (np.minimum.reduce(list(poses)) * seconds(1)).round(6).data
        return times

    def _search_landings(self, goal: Place) -> list[list[tuple[Place, Trip]]]:
        """For each floor, the landings with the best trip to the goal that begins with a ride."""
        found: list[list[tuple[Place, Trip]]] = [[] for _ in self._landings]
        left: set[tuple[Place, bool]] = set()
        # Each entry is a trip from a place, which begins with a ride or with a drive.
        open_set: list[tuple[float, float, Place, bool, int]] = [(0, 0, goal, True, 0)]
        rides: list[tuple[Stop, ...]] = [()]
        while open_set:
            time, driving, place, boards, way = heappop(open_set)
            if (place, boards) in left:
                continue
            left.add((place, boards))
            if boards:
                if way:
                    found[place.floor].append((place, Trip(time, driving, rides[way])))
                for landing in self._landings[place.floor]:
                    if (drive := self._drive(landing, place)) < math.inf:
                        heappush(open_set, (time + drive, driving + drive, landing, False, way))
                continue
            for lift in self._mission.site.lifts:
                for start in lift.at if place in lift.at else ():
                    if start != place and (start, True) not in left:
                        rides.append((Stop("lift", start, to=place), *rides[way]))
                        ride = lift.ride_time(start.floor, place.floor) + lift.wait
                        heappush(open_set, (time + ride, driving, start, True, len(rides) - 1))
        return found
