"""How long drives take, without their routes: to one stop, or to and from every cell.

Times are whole numbers. With a timetable, the robot waits wherever that gets it there sooner.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.planning.driving import ActionCosts
from labrider.planning.flood import flat_fill
from labrider.planning.grid import Cell, Grid
from labrider.planning.kernels.timed_search import NEVER, timed_search

__all__ = ["NEVER", "Arrival", "DriveTimes", "Shutting"]

FILL_CELLS = 12_000_000  # of floods kept for use again


class Shutting(NamedTuple):
    """Cells that no move may begin to enter for `start <= t < until`."""

    corner: Cell  # where `mask[0, 0]` lies, which may be outside the grid
    mask: NDArray[np.bool_]
    start: int
    until: int


class Arrival(NamedTuple):
    time: int
    used: int  # time in motion, which is what drains a battery
    heading: int
    departure: int  # its index


class DriveTimes:
    def __init__(self, grid: Grid, costs: ActionCosts, timetable: Iterable[Shutting] = ()) -> None:
        self.grid, self.costs = grid, costs
        self.steps = grid.stride, 1, -grid.stride, -1
        self._zones = _zones(grid, sorted(timetable, key=lambda shutting: shutting.start))
        self._cost = (np.empty(0) if grid.cost_range[1] == 1 else grid.flat_cost).astype(np.int32)
        self._least = np.empty(4 * grid.size, np.int64)
        self._fills: dict[int, tuple[NDArray[np.int32], int]] = {}
        self._actions = np.ravel(
            [
                [
                    (4 * step, costs.forward),
                    (-4 * step, costs.backward),
                    ((heading + 1) % 4 - heading, costs.turn),
                    ((heading - 1) % 4 - heading, costs.turn),
                ]
                for heading, step in enumerate(self.steps)
            ]
        ).astype(np.int64)

    def arrivals(
        self,
        start: Cell,
        departures: Sequence[tuple[int, int, int]],
        stop: Cell,
        limit: int = NEVER,
        count_charge: bool = False,
    ) -> list[Arrival]:
        """The earliest ways to enter `stop`, for departures of (time, charge used, heading).

        A heading is left out if turning on the stop is as good.
        With `count_charge`, later ways are given too, if they have used less.
        """
        here, goal = self.grid.index(start, "start"), self.grid.index(stop, "stop")
        fill, farthest = self.fill(goal, here)
        if fill[here] <= 0:
            return []
        starts = [(4 * here + heading, time, used) for time, used, heading in departures]
        # No move enters the stop along an axis that is walled at both ends.
        facing = [NEVER * (max(fill[goal + step], fill[goal - step]) >= 0) for step in self.steps]
        turn = self.costs.turn
        estimate = min(self.costs.forward, self.costs.backward), turn, farthest
        self._least.fill(NEVER)
        found = timed_search(
            *(fill, self._least, self._cost, self._zones, self._actions),
            *(np.array(starts, np.int64).ravel(), np.array(facing, np.int64)),
            *((goal, self.grid.stride), estimate, limit, count_charge, False),
        )
        return list(map(Arrival._make, found))

    def leaving(self, start: Cell, heading: int) -> NDArray[np.int64]:
        """`[cell, k]` is the least time from a pose to a flat cell, facing k; or NEVER."""
        pose = 4 * self.grid.index(start, "start") + heading
        return self._spread(pose, self._actions)

    def entering(self, stop: Cell, heading: int) -> NDArray[np.int64]:
        """`[cell, h]` is the least time from a flat cell, facing h, to a pose; or NEVER."""
        # A drive played backwards is a drive too, with the robot turned about.
        pose = 4 * self.grid.index(stop, "stop") + (heading + 2) % 4
        return np.roll(self._spread(pose, self._actions, backwards=True), 2, axis=1)

    def without_turns(self, start: Cell) -> NDArray[np.int64]:
        """The least time to each flat cell for a robot that drives forward and turns for free."""
        here = self.grid.index(start, "start")
        if not len(self._cost):
            moves = flat_fill(self.grid, here).astype(np.int64) - 1
            return np.where(moves >= 0, moves * self.costs.forward, NEVER)
        actions = np.array([(4 * step, self.costs.forward) for step in self.steps], np.int64)
        return self._spread(4 * here, actions.ravel())[:, 0]

    def fill(self, goal: int, here: int) -> tuple[NDArray[np.int32], int]:
        """A flood from a flat cell as far as another, and the least number that it left out.

        That is 0 for a flood of the whole grid, which is made for a goal that is asked for again
        from farther away, or from a wall.
        """
        known = self._fills.pop(goal, None)
        if self.grid.flat_walls[goal]:
            known = -self.grid.flat_walls.astype(np.int32), 0
        elif known is None or (known[1] and known[0][here] <= 0):
            fill = flat_fill(self.grid, goal, until=0 if known else here)
            known = fill, 0 if known else max(int(fill[here]), 0)
        if len(self._fills) * self.grid.size > FILL_CELLS:
            del self._fills[next(iter(self._fills))]
        self._fills[goal] = known
        return known

    def _spread(
        self, pose: int, actions: NDArray[np.int64], backwards: bool = False
    ) -> NDArray[np.int64]:
        """The result is good until the next search."""
        walls, labels = -self.grid.flat_walls.astype(np.int32), np.array([pose, 0, 0], np.int64)
        self._least.fill(NEVER)
        timed_search(
            *(walls, self._least, self._cost, self._zones, actions, labels, np.zeros(4, np.int64)),
            *((0, self.grid.stride), (0, 0, 0), NEVER, False, backwards),
        )
        return self._least.reshape(-1, 4)


def _zones(grid: Grid, timetable: list[Shutting]) -> tuple[NDArray[np.int64], ...]:
    zone = np.zeros(grid.size if timetable else 0, np.int64)
    members: list[list[int]] = [[]]
    for number, shutting in enumerate(timetable):
        cells = np.argwhere(shutting.mask) + shutting.corner
        inside = cells[((cells >= 0) & (cells < grid.shape)).all(axis=1)]
        flat = ((inside + 1) @ (grid.stride, 1)).astype(np.intp)
        before, which = np.unique(zone[flat], return_inverse=True)
        zone[flat] = len(members) + which
        members += [[*members[old], number] for old in before]
    lists = (
        [0, *accumulate(map(len, members))],
        [number for numbers in members for number in numbers],
        [shutting.start for shutting in timetable],
        [shutting.until for shutting in timetable],
    )
    return zone, *(np.array(numbers, np.int64) for numbers in lists)
