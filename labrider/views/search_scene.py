"""A traced search laid out as steps. Each step takes one cell and reaches its neighbours."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.model import Tile, World
from labrider.planning.route import Route
from labrider.views import theme

# What a cell is at some step. FROM_GOAL is added in the wave that began at the goal.
UNSEEN, FRONTIER, EXPLORED, FROM_GOAL = 0, 1, 2, 2


class SearchMoment(NamedTuple):
    """Both arrays are indexed `[x, y]`."""

    states: NDArray[np.uint8]
    events: NDArray[np.int32]  # each cell's latest event, whose f, g and h it shows; or -1
    explored: int
    current: Tile | None  # the cell that was just taken
    finished: bool  # only then is the route shown


class SearchScene(NamedTuple):
    """Step 0 has only the start in the frontier. After step `n`, `n` cells have been taken."""

    label: str
    route: Route
    shape: tuple[int, int]
    cells: NDArray[np.int32]  # for each event: `x * height + y`,
    states: NDArray[np.uint8]  # what that cell becomes,
    f: NDArray[np.float64]  # and its numbers
    g: NDArray[np.float64]
    h: NDArray[np.float64]
    step_ends: NDArray[np.intp]  # how many events have happened by the end of each step

    @property
    def last(self) -> int:
        return len(self.step_ends) - 1

    @property
    def is_guided(self) -> bool:
        """Without a heuristic, h is 0 and f is g, so g says it all."""
        return bool(self.h.any())

    @property
    def counts(self) -> str:
        explored = f"{self.route.explored:,} explored"
        if not self.route.path:
            return f"no route, {explored}"
        cost = theme.cost(self.route.cost)
        return f"cost {cost}, {len(self.route.path) - 1:,} moves, {explored}"

    def moment(self, step: int) -> SearchMoment:
        """A step past the last is the last, so that searches can run side by side."""
        step = min(step, self.last)
        end = self.step_ends[step]
        events = np.full(self.shape, -1, np.int32)
        events.put(self.cells[:end], np.arange(end, dtype=np.int32))  # the last one wins
        states = np.append(self.states[:end], np.uint8(UNSEEN))[events]
        current = self._tile(self.step_ends[step - 1]) if step else None
        return SearchMoment(states, events, step, current, step == self.last)

    def narrate(self, step: int) -> str:
        if step >= self.last:
            return f"{self.label} is done: {self.counts}."
        if step == 0:
            return f"{self.label} begins with {self._tile(0)} in its frontier."
        taken, end = self.step_ends[step - 1 : step + 1]
        names = "fgh" if self.is_guided else "g"
        numbers = ", ".join(f"{name} {theme.number(getattr(self, name)[taken])}" for name in names)
        return f"{self.label} takes {self._tile(taken)}, {numbers}, and reaches {end - taken - 1}."

    def _tile(self, event: int) -> Tile:
        return divmod(int(self.cells[event]), self.shape[1])


def fold_search(world: World, label: str, route: Route) -> SearchScene:
    """`route` comes from `find_path(world.grid, ..., trace=True)`."""
    trace = route.trace
    if trace is None:
        raise ValueError("the search was not traced")
    cells = trace.cells[:, 0] * world.height + trace.cells[:, 1]
    states = (FRONTIER + trace.taken + FROM_GOAL * trace.from_goal).astype(np.uint8)
    step_ends = np.append(np.flatnonzero(trace.taken), len(cells))
    shape = world.width, world.height
    return SearchScene(label, route, shape, cells, states, trace.f, trace.g, trace.h, step_ends)
