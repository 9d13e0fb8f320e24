"""A search's working memory, kept with the grid so that the next search need not clear it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from labrider.planning.grid import Grid
from labrider.planning.kernels.common import NEXT_STAMP, WALL
from labrider.planning.kernels.frontier import new_frontier

BANDS = 64  # a power of two


class Workspace:
    """One search uses a workspace at a time, which is what makes a grid safe among threads."""

    def __init__(self, grid: Grid) -> None:
        self.marks = np.multiply(grid.flat_walls, WALL, dtype=np.uint16)
        self.stamp, self._shape = 0, grid.shape
        self.best = np.empty(max(grid.size, 4096))
        self.queue = self.best.view(np.uint32)  # no search needs both, and the path comes last
        # More stacks than f can rise in one move between whole costs, and a power of two.
        self.heights = np.empty(1 << int(min(sum(grid.cost_range), 511)).bit_length(), np.uint32)
        self.band_heights = np.empty(BANDS, np.uint32)
        self.bands = np.empty(BANDS * (sum(grid.shape) | 1), np.uint32)
        self.frontier = new_frontier(grid.shape)

    def grow_frontier(self) -> None:
        self.frontier = new_frontier(self._shape, outgrown=self.frontier)

    def grow_bands(self) -> None:
        self.bands = np.empty(5 * len(self.bands), np.uint32)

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
