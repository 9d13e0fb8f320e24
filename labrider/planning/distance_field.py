"""A flood fill that is repaired, not made again, when walls change."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from labrider.planning.flood import flat_fill
from labrider.planning.grid import Cell, Grid, Walls, as_grid
from labrider.planning.kernels.repair import repair

SMALL_CELLS = 50_000  # a field of no more is always repaired whole
MARGIN = 100  # moves that a focus may fall back before the whole field is filled again
NO_LIMIT = 2**31 - 1


class DistanceField:
    """`values` equals `flood_fill` of the walls as they now stand.

    While the finish is a wall, every free cell is cut off and holds 0.
    """

    def __init__(self, grid: Grid | Walls, finish: Cell) -> None:
        self._grid = as_grid(grid)
        self._finish = self._grid.index(finish, "finish")
        self._flat = flat_fill(self._grid, self._finish)
        self._before = self._flat.copy()
        self._limit = NO_LIMIT  # values up to this are right
        self.finish = finish
        self.values: NDArray[np.int32] = self._grid.inside(self._flat)
        self.values.flags.writeable = False

    def update(
        self, blocked: Iterable[Cell] = (), freed: Iterable[Cell] = (), focus: Cell | None = None
    ) -> NDArray[np.int32]:
        """Make some cells walls, and then some free. Returns a row for each cell that changed.

        With `focus`, a large field is sure to be right only up to that cell's value, as in D* Lite.
        Farther cells hold 0 or something higher, until an update needs them.
        """
        grid, flat = self._grid, self._flat
        walls = np.array([grid.index(cell, "blocked cell") for cell in blocked], np.uint32)
        floor = np.array([grid.index(cell, "freed cell") for cell in freed], np.uint32)
        here = 0 if focus is None else grid.index(focus, "focus")  # cell 0 is the border's
        if grid.size > SMALL_CELLS and flat[here] > 0:
            self._limit = min(self._limit, flat.item(here) + MARGIN)
        changed = repair(flat, self._before, grid.stride, self._finish, walls, floor, self._limit)
        if self._limit == NO_LIMIT or 0 < flat.item(here) <= self._limit:
            return changed
        return self._fill_again(changed)

    def is_exact_at(self, cell: Cell) -> bool:
        """False for a cell that updates with a focus may have left out."""
        return self._limit == NO_LIMIT or 0 < self.values.item(cell) <= self._limit

    def _fill_again(self, changed: NDArray[np.int32]) -> NDArray[np.int32]:
        self._limit = NO_LIMIT
        self._flat[:] = flat_fill(Grid(self.values < 0), self._finish)
        differs = self._grid.inside(self._flat != self._before)
        differs[changed[:, 0], changed[:, 1]] = True
        self._before[:] = self._flat
        return np.argwhere(differs).astype(np.int32)

    def path_from(self, start: Cell) -> list[Cell] | None:
        """A shortest path to the finish, with both ends, or None if there is none."""
        values, stride = self._flat.data, self._grid.stride
        cells = [self._grid.index(start, "start")]
        if not self.is_exact_at(start):
            self.update()
        if values[cells[0]] <= 0:
            return None
        for value in range(values[cells[0]] - 1, 0, -1):
            beside = (cells[-1] + step for step in (stride, 1, -stride, -1))
            cells.append(next(near for near in beside if values[near] == value))
        return [divmod(cell - stride - 1, stride) for cell in cells]
