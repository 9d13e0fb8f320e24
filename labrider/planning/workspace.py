"""A search's working memory, kept with the grid so that the next search need not clear it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from labrider.planning.grid import Grid
from labrider.planning.kernels.common import NEXT_STAMP, WALL
from labrider.planning.kernels.frontier import new_frontier


class Workspace:
    """One search uses a workspace at a time, which is what makes a grid safe among threads."""

    def __init__(self, grid: Grid) -> None:
        self.marks = np.multiply(grid.flat_walls, WALL, dtype=np.uint16)
        self.stamp = 0
        self.best = np.empty(max(grid.size, 4096))
        self.queue = self.best.view(np.uint32)  # no search needs both, and the path comes last
        # More stacks than f can rise in one move between whole costs, and a power of two.
        self.heights = np.empty(1 << int(min(sum(grid.cost_range), 511)).bit_length(), np.uint32)
        self.frontier = new_frontier(grid.shape)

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
