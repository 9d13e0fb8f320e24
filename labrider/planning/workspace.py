"""A search's working memory, kept with the grid so that the next search need not clear it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.planning.grid import Grid
from labrider.planning.kernels.common import NEXT_STAMP, WALL
from labrider.planning.kernels.frontier import new_frontier

MOST_BUCKETS = 512


class Buckets(NamedTuple):
    """How `bucket_search` cuts up f on one grid."""

    number: int  # a power of two, or 0 if the costs would need too many
    width: float
    discount: float  # taken off the heuristic's cost of a move


def plan_buckets(grid: Grid) -> Buckets:
    least, most = grid.cost_range
    cost, free = grid.cost, ~grid.walls
    width, discount = 1.0, 0.0
    if cost is not None and np.any(cost != np.floor(cost), where=free):
        # A heuristic that is weaker by the width makes every move raise f by at least as much.
        # That explores few more cells if most cells cost well above the least.
        width = discount = min(least, (float(cost.mean(dtype=float, where=free)) - least) / 8)
    if least + most > (MOST_BUCKETS - 2) * width:  # f can rise that much in one move
        return Buckets(0, width, discount)
    return Buckets(1 << int((least + most) / width + 1).bit_length(), width, discount)


class Workspace:
    """One search uses a workspace at a time, which is what makes a grid safe among threads."""

    def __init__(self, grid: Grid) -> None:
        self.buckets = plan_buckets(grid)
        self.marks = np.multiply(grid.flat_walls, WALL, dtype=np.uint16)
        self.stamp, self._shape = 0, grid.shape
        self.best = np.empty(max(grid.size, 4096))
        self.queue = self.best.view(np.uint32)  # no search needs both, and the path comes last
        self.frontier = new_frontier(grid.shape)
        self.heights = np.empty(self.buckets.number, np.uint32)
        entries = 8192 + grid.size // 3 + self.buckets.number * sum(grid.shape)
        self.stacks = self.queue if grid.cost is None else np.empty(entries, np.uint32)

    def grow_frontier(self) -> None:
        self.frontier = new_frontier(self._shape, outgrown=self.frontier)

    def next_stamp(self) -> int:
        self.stamp += NEXT_STAMP
        if self.stamp + NEXT_STAMP > WALL:
            self.marks[self.marks != WALL] = 0
            self.stamp = NEXT_STAMP
        return self.stamp

    @cached_property
    def jumped(self) -> NDArray[np.uint16]:
        """For jump point search: how many moves the jump to each cell was."""
        return np.empty_like(self.marks)
