"""The map that a search is asked about, and the right answers on it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labrider.errors import InputError
from labrider.model import STEPS, Mission, World
from labrider.planning import Cell, Route, find_path


@dataclass
class Floor:
    world: World
    start: Cell
    goal: Cell

    @classmethod
    def of(cls, mission: Mission) -> "Floor":
        """From a mission's start to its first delivery."""
        if len(mission.site.floors) > 1 or not mission.requests:
            raise InputError(f'a search needs one floor and a delivery, unlike "{mission.name}".')
        return cls(mission.world, mission.start, mission.requests[0].to.tile)

    @cached_property
    def _costs(self) -> list[list[int]]:
        """0 for a wall."""
        costs: list[list[int]] = np.where(self.world.walls, 0, self.world.cost).tolist()
        return costs

    def is_free(self, cell: Cell) -> bool:
        costs, (x, y) = self._costs, cell
        return 0 <= x < len(costs) and 0 <= y < len(costs[0]) and costs[x][y] > 0

    def neighbours(self, cell: Cell) -> list[tuple[Cell, int]] | None:
        """Each with the cost of entering it. None for a cell that is not free itself."""
        if not self.is_free(cell):
            return None
        beside = ((cell[0] + dx, cell[1] + dy) for dx, dy in STEPS)
        return [((x, y), self._costs[x][y]) for x, y in beside if self.is_free((x, y))]

    def route(self, algorithm: str, trace: bool = False) -> Route:
        return find_path(self.world.grid, self.start, self.goal, algorithm, trace=trace)

    @cached_property
    def cheapest(self) -> Route:
        return self.route("astar")

    @cached_property
    def costs_from_start(self) -> dict[Cell, float]:
        """The least cost to each cell that Dijkstra's search takes before it ends."""
        trace = self.route("dijkstra", trace=True).trace
        assert trace
        cells, costs = trace.cells[trace.taken].tolist(), trace.g[trace.taken].tolist()
        return {(x, y): cost for (x, y), cost in zip(cells, costs, strict=True)}

    def estimate(self, cell: Cell) -> int:
        return abs(cell[0] - self.goal[0]) + abs(cell[1] - self.goal[1])

    def most_for_astar(self) -> int:
        """How many cells A* expands if every tie goes the worst way, the goal included."""
        costs, least = self.costs_from_start, self.cheapest.cost
        return sum(cost + self.estimate(cell) <= least for cell, cost in costs.items())
