"""Who rides each lift next, and where the others wait."""

import math
from functools import cache

from labrider.model import Place
from labrider.planning.making_way import FLOOR
from labrider.planning.parking import parking_places
from labrider.policies.traffic.fleet_map import FleetMap, Link
from labrider.policies.traffic.timetable import Timetable
from labrider.simulation import Simulation

WAITING_PLACES = 8  # at each landing; any more robots wait wherever they are


class LiftQueues:
    """A robot joins a queue as it sets off, in the order of when it would reach the landing.

    Only the first drives onto its landing, so no two robots wait there for each other.
    """

    def __init__(self, simulation: Simulation, fleet_map: FleetMap, timetable: Timetable) -> None:
        self._simulation, self._map, self._timetable = simulation, fleet_map, timetable
        self.rides: dict[int, Link] = {}  # by robot
        self._queues: list[dict[int, float]] = [{} for _ in simulation.cars]
        self._waiting_places = cache(self._find_waiting_places)

    def join(self, robot: int, goal: int) -> Link | None:
        """The ride that a robot queues for on its way to a goal; None if there is no way."""
        if robot in self.rides:
            return self.rides[robot]
        node, (_, heading, _, now) = self._timetable.plans[robot].node, self._timetable.here(robot)
        link = self._map.choose_lift(node, heading, goal, self._delay)
        if link:
            first = self._first(link.lift)
            self.rides[robot] = link
            self._queues[link.lift][robot] = now + self._map.drive_time(node, heading, link.start)
            if first is not None and self.is_first(robot):
                self._timetable.replan(first)
        return link

    def leave(self, robot: int) -> None:
        if robot in self.rides:
            was_first, lift = self.is_first(robot), self.rides.pop(robot).lift
            del self._queues[lift][robot]
            if was_first and (first := self._first(lift)) is not None:
                self._timetable.replan(first)

    def drop_cut_off(self) -> None:
        """After a change to the map, have those whose ride is of no more use choose again."""
        for robot, link in list(self.rides.items()):
            stops, node = self._simulation.robots[robot].stops, self._timetable.plans[robot].node
            goal = self._map.node(stops[0].place) if stops else node
            legs = self._map.drive_time(node, 0, link.start), self._map.drain(link.end, 0, goal)
            if sum(legs) == math.inf or not self._map.is_open(link.end):
                self.leave(robot)
                self._timetable.replan(robot)

    def is_first(self, robot: int) -> bool:
        return self._first(self.rides[robot].lift) == robot

    def waiting_place(self, robot: int) -> int | None:
        """A free node near the robot's landing and out of the way, unless it is as near already."""
        landing, node = self.rides[robot].start, self._timetable.plans[robot].node
        rests = self._timetable.rests(node // FLOOR)
        taken = self._map.roadmap({}).covered(rest for n, rest in rests.items() if n != robot)
        places = self._waiting_places(landing)
        if node in places and node not in taken:
            return None
        reachable = (p for p in places if self._map.drive_time(p, 0, landing) < math.inf)
        return next((place for place in reachable if place not in taken), None)

    def _first(self, lift: int) -> int | None:
        return min(self._queues[lift], key=self._queues[lift].__getitem__, default=None)

    def _delay(self, lift: int) -> float:
        """Roughly how long until the lift has taken all who queue for it."""
        busy = max(self._simulation.cars[lift].free_at - self._simulation.time, 0)
        return busy + sum(self.rides[robot].time for robot in self._queues[lift])

    def _find_waiting_places(self, landing: int) -> list[int]:
        mission, (floor, tile) = self._simulation.mission, self._map.place(landing)
        used = {place for request in mission.requests for place in (request.pickup, request.to)}
        used.update(mission.battery.chargers if mission.battery else ())
        used.update(map(self._map.place, self._map.links))
        keep_clear = [place.tile for place in used if place and place.floor == floor]
        count, grid = min(len(mission.starts), WAITING_PLACES), self._map.planners[floor].grid
        tiles = parking_places(grid, tile, count, self._map.radius, keep_clear)
        return [self._map.node(Place(floor, tile)) for tile in tiles]
