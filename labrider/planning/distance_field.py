"""A flood fill that is repaired, not made again, when walls change."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from labrider.planning.flood import flat_fill
from labrider.planning.grid import Cell, Grid, Walls, as_grid
from labrider.planning.kernels.repair import repair


class DistanceField:
    """`values` always equals `flood_fill` of the walls as they now stand.

    While the finish is a wall, every free cell is cut off and holds 0.
    """

    def __init__(self, grid: Grid | Walls, finish: Cell) -> None:
        self._grid = as_grid(grid)
        self._finish = self._grid.index(finish, "finish")
        self._flat = flat_fill(self._grid, self._finish)
        self._before = self._flat.copy()
        self.finish = finish
        self.values: NDArray[np.int32] = self._grid.inside(self._flat)
        self.values.flags.writeable = False

    def update(self, blocked: Iterable[Cell] = (), freed: Iterable[Cell] = ()) -> NDArray[np.int32]:
        """Make some cells walls, and then some free. Returns a row for each cell that changed."""
        index, stride = self._grid.index, self._grid.stride
        walls = np.array([index(cell, "blocked cell") for cell in blocked], np.uint32)
        floor = np.array([index(cell, "freed cell") for cell in freed], np.uint32)
        return repair(self._flat, self._before, stride, self._finish, walls, floor)

    def path_from(self, start: Cell) -> list[Cell] | None:
        """A shortest path to the finish, with both ends, or None if there is none."""
        values, stride = self._flat.data, self._grid.stride
        cells = [self._grid.index(start, "start")]
        if values[cells[0]] <= 0:
            return None
        for value in range(values[cells[0]] - 1, 0, -1):
            beside = (cells[-1] + step for step in (stride, 1, -stride, -1))
            cells.append(next(near for near in beside if values[near] == value))
        return [divmod(cell - stride - 1, stride) for cell in cells]
