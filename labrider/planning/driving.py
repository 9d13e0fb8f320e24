"""Least-time driving for something that faces one way and pays to turn.

Headings 0 to 3 step (+1, 0), (0, +1), (-1, 0) and (0, -1). A left turn adds one.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.planning.flood import flat_fill
from labrider.planning.grid import Cell, Grid
from labrider.planning.kernels.common import CLOSED, OUT_OF_ROOM
from labrider.planning.kernels.frontier import new_frontier
from labrider.planning.kernels.pose_search import BEGIN, pose_search

ANY = -1  # heading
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
    arriving: int | None = None,
) -> list[DriveLeg] | None:
    """The legs through the stops, in order, with the least cost in all.

    A leg ends as it first enters its stop, and the last does so in the heading `arriving` if it
    can. Gives None if a stop is a wall or cut off.
    """
    places = [grid.index(start, "start"), *(grid.index(stop, "stop") for stop in stops)]
    if grid.flat_walls[places].any():
        return None
    legs = list(drive_legs(grid, start, heading, stops, costs, arriving))
    return legs if len(legs) == len(stops) else None


def drive_legs(
    grid: Grid,
    start: Cell,
    heading: int,
    stops: Sequence[Cell],
    costs: ActionCosts,
    arriving: int | None = None,
) -> Iterator[DriveLeg]:
    """The same legs, each as soon as no later stop can change it. Ends early if one is cut off."""
    search, cell = _LegSearch(grid, costs), start
    # The best way to end one leg can be a poor way to begin the next, so keep every heading,
    # each with the actions of the undecided legs that lead to it.
    so_far, drives = _facing(heading), {heading: list[str]()}
    for leg, ends in enumerate(pairwise([start, *stops])):
        here, stop = (grid.index(end, "stop") for end in ends)
        fill = flat_fill(grid, stop, until=here)
        if fill[here] <= 0:
            return
        is_last = leg == len(stops) - 1
        slack, wanted = 0.0 if is_last else 2 * costs.turn, ANY
        if is_last and arriving is not None:
            step = 1 if arriving % 2 else grid.stride
            if not grid.flat_walls[[stop - step, stop + step]].all():
                slack, wanted = math.inf, arriving
        search.run(here, fill, so_far, slack, wanted)
        so_far = search.arrivals(stop)
        kept = [end for end in range(4) if so_far[end] < math.inf]
        if is_last:
            kept = [wanted if wanted in kept else int(so_far.argmin())]
        ways = {end: search.way_to(stop, end) for end in kept}
        drives = {end: [*drives[first], actions] for end, (first, actions) in ways.items()}
        while all(drives.values()) and len({drive[0] for drive in drives.values()}) == 1:
            actions, *_ = [drive.pop(0) for drive in drives.values()]
            decided = follow_actions(grid, cell, heading, actions, costs)
            cell = decided.cells[-1] if decided.cells else cell
            heading = (heading + actions.count("L") - actions.count("R")) % 4
            yield decided


def quickest_descent(
    grid: Grid, values: NDArray[np.int32], start: Cell, heading: int, costs: ActionCosts, moves: int
) -> DriveLeg:
    """The quickest drive to any cell that is `moves` nearer the finish of a flood, or to it.

    `grid` and `values` may be cut from a larger map, and need reach only `moves` from `start`.
    """
    here = grid.index(start, "start")
    fill = np.full(grid.size, -1, np.int32)
    lowest = max(values[start] - moves, 1)
    grid.inside(fill)[...] = np.where(values > 0, np.maximum(values - lowest + 1, 1), -1)
    search = _LegSearch(grid, costs)
    pose = search.run(here, fill, _facing(heading), 0)
    return follow_actions(grid, start, heading, search.way_to(*divmod(pose, 4))[1], costs)


class _LegSearch:
    """Searches one leg after another in the same working memory."""

    def __init__(self, grid: Grid, costs: ActionCosts) -> None:
        self.grid, self.costs = grid, costs
        self.came = np.empty(4 * grid.size, np.uint8)
        self.best = np.empty(4 * grid.size)
        self.frontier = new_frontier(grid.shape)

    def run(
        self,
        start: int,
        fill: NDArray[np.int32],
        so_far: NDArray[np.float64],
        slack: float,
        wanted: int = ANY,
    ) -> int:
        """The cheapest pose on a cell where `fill` is 1. See `pose_search`."""
        grid, prices = self.grid, tuple(map(float, self.costs))
        layout = grid.flat_cost, grid.cost_range[1], grid.stride
        while True:
            self.came.fill(0)
            memory = self.came, self.best, self.frontier
            pose = pose_search(fill, *memory, *layout, start, so_far, prices, float(slack), wanted)
            if pose != OUT_OF_ROOM:
                return pose
            self.frontier = new_frontier(grid.shape, outgrown=self.frontier)

    def arrivals(self, stop: int) -> NDArray[np.float64]:
        """The latest search's total on entering `stop` in each heading; inf if it did not."""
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


def follow_actions(
    grid: Grid, start: Cell, heading: int, actions: str, costs: ActionCosts
) -> DriveLeg:
    (x, y), cells, total = start, [], 0
    for action in actions:
        if _TURN[action]:
            heading = (heading + _TURN[action]) % 4
            total += costs.turn
        else:
            x += _MOVE[action] * (1, 0, -1, 0)[heading]
            y += _MOVE[action] * (0, 1, 0, -1)[heading]
            cells.append((x, y))
            price = costs.forward if action == "F" else costs.backward
            total += price if grid.cost is None else price * grid.cost.item(x, y)
    return DriveLeg(actions, cells, total)
