"""The building as the fleet knows it, and the quickest ways through it with no robots about."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import permutations
from typing import NamedTuple

import numpy as np

from labrider.model import Place, Tile, microseconds
from labrider.planning import Grid
from labrider.planning.making_way import FLOOR, Roadmap
from labrider.planning.reservations import FOREVER, Reservations, Spacing
from labrider.planning.space_time import SpaceTimePlanner
from labrider.simulation import Simulation
from labrider.simulation.patches import with_patches


class Link(NamedTuple):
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
        self.links: dict[int, list[Link]] = {}
        for number, lift in enumerate(mission.site.lifts):
            for a, b in permutations(lift.at, 2):
                time = max(microseconds(lift.ride_time(a.floor, b.floor) + lift.wait), 1)
                link = Link(number, self.node(a), self.node(b), time)
                self.links.setdefault(link.start, []).append(link)
        self._landings = [[n for n in self.links if n // FLOOR == f] for f in range(len(spacings))]
        self._from_landings = lru_cache(4096)(self._search_landings)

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
        link = self.choose_lift(node, heading, goal, lambda link: 0)
        return link and link.start

    def choose_lift(
        self, node: int, heading: int, goal: int, delay: Callable[[Link], float]
    ) -> Link | None:
        """The first ride of the quickest way, given how long each lift's queue will take.

        A ride must bring the goal nearer, so that changing queues cannot send a robot in circles.
        """
        left = self._from_landings(goal)
        options = [
            (self.drive_time(node, heading, link.start) + link.time + left[link.end][0], link)
            for link in self._links_from(node // FLOOR)
            if link.end in left
        ]
        least = min(options, default=(math.inf,))[0]
        useful = [(t, link) for t, link in options if t < math.inf and left[link.end][0] < least]
        return min(((t + delay(link), link) for t, link in useful), default=(0, None))[1]

    def drain(self, node: int, heading: int, goal: int) -> float:
        """The time spent driving on the quickest way to a goal, lifts left out."""
        if (direct := self.drive_time(node, heading, goal)) < math.inf:
            return direct
        link = self.choose_lift(node, heading, goal, lambda link: 0)
        if link is None:
            return math.inf
        return self.drive_time(node, heading, link.start) + self._from_landings(goal)[link.end][1]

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
        self._from_landings.cache_clear()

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

    def _links_from(self, floor: int) -> Iterator[Link]:
        return (link for landing in self._landings[floor] for link in self.links[landing])

    def _search_landings(self, goal: int) -> dict[int, tuple[float, float]]:
        """From each landing that has a way to a goal: the least time, and the driving in that."""
        left: dict[int, tuple[float, float]] = {}
        open_set = [(0.0, 0.0, goal)]
        while open_set:
            time, driving, node = heappop(open_set)
            if node in left or not self.is_open(node):
                continue
            left[node] = time, driving
            for link in self.links.get(node, ()):
                heappush(open_set, (time + link.time, driving, link.end))
            for landing in self._landings[node // FLOOR]:
                drive = max(self.drive_time(landing, heading, node) for heading in range(4))
                if drive < math.inf:
                    heappush(open_set, (time + drive, driving + drive, landing))
        return left
