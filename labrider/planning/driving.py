"""Least-time driving for something that faces one way and pays to turn.

Headings 0 to 3 step (+1, 0), (0, +1), (-1, 0) and (0, -1). A left turn adds one.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.planning.flood import flat_fill
from labrider.planning.grid import Cell, Grid
from labrider.planning.kernels.common import CLOSED
from labrider.planning.kernels.frontier import new_frontier
from labrider.planning.kernels.pose_search import BEGIN, pose_search

# The quarter turns from one heading to another.
TURNS = np.array([[0, 1, 2, 1], [1, 0, 1, 2], [2, 1, 0, 1], [1, 2, 1, 0]])


class ActionCosts(NamedTuple):
    """A move costs this much times the grid's cost of the cell that it enters."""

    forward: int
    backward: int
    turn: int


class DriveLeg(NamedTuple):
    actions: str  # F forward, B backward, L left, R right
    cells: list[Cell]  # each cell entered
    cost: float


def quickest_drive(
    grid: Grid,
    start: Cell,
    heading: int,
    stops: Sequence[Cell],
    costs: ActionCosts,
    weights: Sequence[float] | None = None,
) -> list[DriveLeg] | None:
    """The legs through the stops, in order, with the least sum of weight times cost.

    A leg ends as it first enters its stop. Weights must not grow from one leg to the next.
    Gives None if a stop is a wall or is cut off.
    """
    places = [grid.index(start, "start"), *(grid.index(stop, "stop") for stop in stops)]
    if grid.flat_walls[places].any():
        return None
    weights = [*([1] * len(stops) if weights is None else weights), 0]
    search = _LegSearch(grid, costs)

    # The best way to end one leg can be a poor way to begin the next, so keep every heading.
    so_far = _facing(heading)
    choices: list[dict[int, tuple[int, str]]] = []
    for leg in range(len(stops)):
        here, stop = places[leg : leg + 2]
        fill = flat_fill(grid, stop, until=here)
        if not fill[here]:
            return None
        so_far = search.arrivals(here, stop, fill, so_far, weights[leg], weights[leg + 1])
        choices.append(
            {end: search.way_to(stop, end) for end in range(4) if so_far[end] < math.inf}
        )

    chosen, heading = [], int(so_far.argmin())
    for ways in reversed(choices):
        heading, actions = ways[heading]
        chosen.append((heading, actions))
    return [
        _follow(grid, cell, heading, actions, costs)
        for cell, (heading, actions) in zip([start, *stops], reversed(chosen), strict=False)
    ]


def drive_costs(grid: Grid, places: Sequence[Cell], costs: ActionCosts) -> NDArray[np.float64]:
    """`[i, h, j, k]` is the least cost from place i facing h to place j facing k, or inf."""
    cells = [grid.index(place, "place") for place in places]
    table = np.full((len(cells), 4, len(cells), 4), math.inf)
    search = _LegSearch(grid, costs)
    for j, stop in enumerate(cells):
        if grid.flat_walls[stop]:
            continue
        fill = flat_fill(grid, stop)
        for i, start in enumerate(cells):
            if i < j and grid.is_uniform:  # the drive from j, played backwards and turned about
                table[i, :, j] = np.roll(table[j, :, i].T, 2, axis=(0, 1))
            elif fill[start] > 0:
                for heading in range(4):
                    arrivals = search.arrivals(start, stop, fill, _facing(heading), 1, 1)
                    table[i, heading, j] = (arrivals + costs.turn * TURNS).min(axis=1)
    return table


class _LegSearch:
    """Searches one leg after another in the same working memory."""

    def __init__(self, grid: Grid, costs: ActionCosts) -> None:
        self.grid, self.costs = grid, costs
        self.came = np.empty(4 * grid.size, np.uint8)
        self.best = np.empty(4 * grid.size)
        self.frontier = new_frontier(grid.shape)

    def arrivals(
        self,
        start: int,
        stop: int,
        fill: NDArray[np.int32],
        so_far: NDArray[np.float64],
        weight: float,
        next_weight: float,
    ) -> NDArray[np.float64]:
        """The total cost on entering `stop` in each heading; inf where turning there is as good."""
        grid = self.grid
        prices = tuple(float(weight * price) for price in self.costs)
        slack = 2.0 * next_weight * self.costs.turn
        request = (
            grid.flat_cost,
            grid.cost_range[1],
            grid.stride,
            start,
            stop,
            so_far,
            prices,
            slack,
        )
        self.came.fill(0)
        while not pose_search(fill, self.came, self.best, self.frontier, *request):
            self.came.fill(0)
            self.frontier = new_frontier(grid.shape, outgrown=self.frontier)
        poses = slice(4 * stop, 4 * stop + 4)
        return np.where(self.came[poses] >= CLOSED, self.best[poses], math.inf)

    def way_to(self, cell: int, heading: int) -> tuple[int, str]:
        """The first heading and the actions by which the latest search came to a pose."""
        came, steps = self.came.data, (self.grid.stride, 1, -self.grid.stride, -1)
        actions = []
        while (action := came[4 * cell + heading] - CLOSED) != BEGIN:
            letter = " FBLR"[action]
            actions.append(letter)
            cell -= _MOVE[letter] * steps[heading]
            heading = (heading - _TURN[letter]) % 4
        return heading, "".join(reversed(actions))


_MOVE = {"F": 1, "B": -1, "L": 0, "R": 0}
_TURN = {"F": 0, "B": 0, "L": 1, "R": -1}


def _facing(heading: int) -> NDArray[np.float64]:
    return np.where(np.arange(4) == heading, 0.0, math.inf)


def _follow(grid: Grid, start: Cell, heading: int, actions: str, costs: ActionCosts) -> DriveLeg:
    (x, y), cells, total = start, [], 0
    for action in actions:
        if _TURN[action]:
            heading = (heading + _TURN[action]) % 4
            total += costs.turn
        else:
            x, y = (
                x + _MOVE[action] * (1, 0, -1, 0)[heading],
                y + _MOVE[action] * (0, 1, 0, -1)[heading],
            )
            cells.append((x, y))
            price = costs.forward if action == "F" else costs.backward
            total += price if grid.cost is None else price * grid.cost.item(x, y)
    return DriveLeg(actions, cells, total)
