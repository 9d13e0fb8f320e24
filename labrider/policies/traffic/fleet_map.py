"""The building as the fleet knows it, and the quickest ways through it with no robots about."""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from labrider.model import Place, Tile, microseconds
from labrider.planning import Grid
from labrider.planning.lift_network import LiftNetwork, Ways
from labrider.planning.making_way import FLOOR, Roadmap
from labrider.planning.reservations import FOREVER, Reservations, Spacing
from labrider.planning.space_time import SpaceTimePlanner
from labrider.simulation import Simulation
from labrider.simulation.patches import with_patches


class LiftRide(NamedTuple):
    """A ride from one landing to another, both as nodes."""

    lift: int
    start: int
    end: int
    time: int


class FleetMap:
    """What one robot has seen, all know. A closure counts from when it is seen until it opens.

    Here a place is a node, `floor * FLOOR + cell`, as the planners number them.
    """

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, mission = simulation, simulation.mission
        self._strides = [world.height + 2 for world in mission.site.floors]
        self.radius = mission.robot.radius / mission.site.tile
        spacings = [Spacing(self.radius, stride, mission.action_costs) for stride in self._strides]
        self.reservations = [Reservations(spacing) for spacing in spacings]
        self.closures: dict[int, int] = {}  # when each will open
        self.next_opening = FOREVER
        self.planners = [self._planner(floor) for floor in range(len(spacings))]
        self.lift_rides = [
            LiftRide(lift, self.node(start), self.node(end), max(microseconds(time), 1))
            for lift, start, end, time in mission.site.rides()
        ]
        self.landings = list(dict.fromkeys(ride.start for ride in self.lift_rides))
        self._landings_on = [
            [n for n, node in enumerate(self.landings) if node // FLOOR == floor]
            for floor in range(len(spacings))
        ]
        self._chargers = [*map(self.node, mission.chargers)]
        self._network = cache(self._make_network)
        self._ways_to = lru_cache(4096)(self._find_ways)
        self.nearest_charger = lru_cache(4096)(self._find_charger)

    def node(self, place: Place) -> int:
        floor, (x, y) = place
        return floor * FLOOR + (x + 1) * self._strides[floor] + y + 1

    def place(self, node: int) -> Place:
        floor, cell = divmod(node, FLOOR)
        return Place(floor, self.tile(floor, cell))

    def tile(self, floor: int, cell: int) -> Tile:
        x, y = divmod(cell, self._strides[floor])
        return x - 1, y - 1

    def is_open(self, node: int) -> bool:
        return not self.planners[node // FLOOR].walls[node % FLOOR]

    def roadmap(self, links: dict[int, list[int]]) -> Roadmap:
        offsets = [table.spacing.offsets for table in self.reservations]
        return Roadmap([planner.grid for planner in self.planners], offsets, links)

    def drive_time(self, node: int, heading: int, goal: int) -> float:
        """Without a lift, so infinite from another floor."""
        if node // FLOOR != goal // FLOOR:
            return math.inf
        return self.planners[goal // FLOOR].time_to(goal % FLOOR)[4 * (node % FLOOR) + heading]

    def route(self, node: int, heading: int, goal: int) -> list[int]:
        """The nodes of the quickest drive on one floor."""
        floor, cell = divmod(node, FLOOR)
        visits = self.planners[floor].route(cell, heading, goal % FLOOR)
        return [node, *(floor * FLOOR + visit[0] for visit in visits)]

    def next_target(self, node: int, heading: int, goal: int) -> int | None:
        """The goal, if no lift is needed, or else the first landing on the quickest way to it."""
        if self.drive_time(node, heading, goal) < math.inf:
            return goal
        ride = self.choose_lift(node, heading, goal, lambda ride: 0)
        return ride and ride.start

    def choose_lift(
        self, node: int, heading: int, goal: int, delay: Callable[[LiftRide], float]
    ) -> LiftRide | None:
        """The first ride of the quickest way, given how long each lift's queue will take.

        A ride must bring the goal nearer, so that changing queues cannot send a robot in circles.
        """
        ways, times = self._times_by_lift(node, heading, goal)
        least = min(times.values(), default=0)
        rides = ((times[n], ways.time[n], self.lift_rides[ways.ride[n]]) for n in times)
        useful = [(t + delay(ride), ride) for t, left, ride in rides if left - ride.time < least]
        return min(useful)[1] if useful else None

    def drain(self, node: int, heading: int, goal: int) -> float:
        """The time spent driving on the quickest way to a goal, lifts left out."""
        if (direct := self.drive_time(node, heading, goal)) < math.inf:
            return direct
        ways, times = self._times_by_lift(node, heading, goal)
        quickest = min(times, key=times.__getitem__, default=None)
        if quickest is None:
            return math.inf
        return times[quickest] - ways.time[quickest] + ways.driving[quickest]

    def learn_closures(self, numbers: set[int], now: int) -> set[int]:
        """Add some closures and forget those that have opened. Returns the floors affected."""
        closures = self._simulation.mission.closures
        opened = {number for number, until in self.closures.items() if until <= now}
        for number in numbers:
            until = closures[number].until
            self.closures[number] = FOREVER if until is None else microseconds(until)
        for number in opened:
            del self.closures[number]
        self.next_opening = min(self.closures.values(), default=FOREVER)
        return {closures[number].floor for number in numbers | opened}

    def refresh(self, floor: int) -> None:
        """Plan from now on with all that is known of a floor."""
        shut_until = self.planners[floor].shut_until
        self.planners[floor] = self._planner(floor)
        self.planners[floor].shut_until = shut_until
        for cached in (self._network, self._ways_to, self.nearest_charger):
            cached.cache_clear()

    def _planner(self, floor: int) -> SpaceTimePlanner:
        simulation, mission = self._simulation, self._simulation.mission
        grid = mission.grid_on(floor)
        if not mission.known:
            known = [robot.knowledge_of(floor) for robot in simulation.robots]
            walls = np.any([knowledge.walls for knowledge in known], axis=0)
            grid = Grid(walls, np.max([knowledge.cost for knowledge in known], axis=0))
        if shut := [n for n in self.closures if mission.closures[n].floor == floor]:
            patches = (simulation.occupancy.patches[number] for number in shut)
            grid = Grid(with_patches(grid.walls, patches), grid.cost)
        return SpaceTimePlanner(grid, mission.action_costs, self.reservations[floor])

    def _times_by_lift(self, node: int, heading: int, goal: int) -> tuple[Ways, dict[int, float]]:
        """The time to a goal by each landing that gives a way, which is known by its number."""
        if not (numbers := self._landings_on[node // FLOOR]):
            return Ways((), (), (), ()), {}
        ways = self._ways_to(goal)
        times = (
            (n, self.drive_time(node, heading, self.landings[n]) + ways.time[n]) for n in numbers
        )
        return ways, {number: time for number, time in times if time < math.inf}

    def _longest_drive(self, node: int, goal: int) -> float:
        """Whichever way the robot faces."""
        if node // FLOOR != goal // FLOOR:
            return math.inf
        pose = 4 * (node % FLOOR)
        return max(self.planners[goal // FLOOR].time_to(goal % FLOOR)[pose : pose + 4])

    def _make_network(self) -> LiftNetwork:
        landings = self.landings
        number = {node: n for n, node in enumerate(landings)}
        return LiftNetwork(
            [node // FLOOR for node in landings],
            [(number[ride.start], number[ride.end], ride.time) for ride in self.lift_rides],
            lambda a, b: self._longest_drive(landings[a], landings[b]),
        )

    def _find_ways(self, goal: int) -> Ways:
        return self._network().ways([self._longest_drive(node, goal) for node in self.landings])

    def _find_charger(self, node: int) -> tuple[float, int]:
        """The most driving that the way to the nearest charger takes, and that charger."""
        turning = 2 * self._simulation.mission.action_costs.turn
        drain, charger = min((self.drain(node, 0, charger), charger) for charger in self._chargers)
        return drain and drain + turning, charger
