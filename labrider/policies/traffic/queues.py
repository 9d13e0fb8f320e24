"""Whose turn it is at each lift, station and charger, and where the others wait."""

import math
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from labrider.model import Place
from labrider.planning.making_way import FLOOR
from labrider.planning.parking import parking_places
from labrider.policies.traffic.fleet_map import FleetMap, LiftRide
from labrider.policies.traffic.timetable import Timetable
from labrider.simulation import Simulation

CALLED_TO_A_STOP = 3  # so many drive up to it at once; only one to a lift, so that none meet there
WAITING_PLACES = 12  # round each; any more robots wait wherever they are


class Ticket(NamedTuple):
    target: int  # the node that the robot drives to in its turn
    ride: LiftRide | None = None

    @property
    def queue(self) -> int:
        """A stop's node, or a number below 0 that all the landings of a lift share."""
        return ~self.ride.lift if self.ride else self.target


class Queues:
    """A robot joins a queue as it sets off, in the order of when it would get there."""

    def __init__(self, simulation: Simulation, fleet_map: FleetMap, timetable: Timetable) -> None:
        self._simulation, self._map, self._timetable = simulation, fleet_map, timetable
        self.tickets: dict[int, Ticket] = {}  # by robot
        self._arrivals: defaultdict[int, dict[int, float]] = defaultdict(dict)
        self._waiting_places = cache(self._find_waiting_places)

    def join(self, robot: int, goal: int) -> Ticket | None:
        """Queue for a goal, or for a lift on the way to it. None if there is no way."""
        if robot not in self.tickets:
            node, (_, heading, _, now) = (
                self._timetable.plans[robot].node,
                self._timetable.here(robot),
            )
            if self._map.drive_time(node, heading, goal) < math.inf:
                ticket = Ticket(goal)
            elif ride := self._map.choose_lift(node, heading, goal, self._delay):
                ticket = Ticket(ride.start, ride)
            else:
                return None
            self.tickets[robot] = ticket
            arrival = now + self._map.drive_time(node, heading, ticket.target)
            self._set_arrival(ticket.queue, robot, arrival)
        return self.tickets[robot]

    def leave(self, robot: int) -> None:
        if ticket := self.tickets.pop(robot, None):
            self._set_arrival(ticket.queue, robot, None)

    def drop_cut_off(self) -> None:
        """After a change to the map, have those whose ticket is of no more use choose again."""
        fleet_map = self._map
        for robot, (target, ride) in list(self.tickets.items()):
            plan = self._timetable.plans[robot]
            time = fleet_map.drive_time(plan.node, 0, target)
            if ride and plan.goal:
                time += fleet_map.drain(ride.end, 0, fleet_map.node(plan.goal))
            if time == math.inf:
                self.leave(robot)
                self._timetable.replan(robot)

    def is_called(self, robot: int) -> bool:
        return robot in self._called(self.tickets[robot].queue)

    def waiting_place(self, robot: int, detour: float) -> int | None:
        """A free node out of the way near a robot's target, at most `detour` out of its own way."""
        target, node = self.tickets[robot].target, self._timetable.plans[robot].node
        rests, time = self._timetable.rests(node // FLOOR), self._map.drive_time
        taken = self._map.roadmap({}).covered(rest for n, rest in rests.items() if n != robot)
        free = [place for place in self._waiting_places(target) if place not in taken]
        near = (place for place in free if 2 * time(place, 0, target) < detour)
        return None if node in free else next(near, None)

    def _called(self, queue: int) -> list[int]:
        arrivals = self._arrivals[queue]
        return sorted(arrivals, key=arrivals.__getitem__)[: 1 if queue < 0 else CALLED_TO_A_STOP]

    def _set_arrival(self, queue: int, robot: int, arrival: float | None) -> None:
        before = self._called(queue)
        if arrival is None:
            del self._arrivals[queue][robot]
        else:
            self._arrivals[queue][robot] = arrival
        for other in sorted({*before}.symmetric_difference(self._called(queue)) - {robot}):
            self._timetable.replan(other)

    def _delay(self, ride: LiftRide) -> float:
        """Roughly how long until a lift has taken all who queue for it."""
        busy = max(self._simulation.cars[ride.lift].free_at - self._simulation.time, 0)
        return busy + len(self._arrivals[~ride.lift]) * ride.time

    def _find_waiting_places(self, target: int) -> list[int]:
        mission, (floor, tile) = self._simulation.mission, self._map.place(target)
        used = {place for request in mission.requests for place in (request.pickup, request.to)}
        used.update(mission.chargers)
        used.update(map(self._map.place, self._map.landings))
        keep_clear = [place.tile for place in used if place and place.floor == floor]
        count, grid = min(len(mission.starts), WAITING_PLACES), self._map.planners[floor].grid
        tiles = parking_places(grid, tile, count, self._map.radius, keep_clear)
        return [self._map.node(Place(floor, tile)) for tile in tiles]
