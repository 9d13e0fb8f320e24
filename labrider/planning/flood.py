"""Floods: number every cell by how far it is from the finish, or by the region that it is in."""

import numpy as np
from numpy.typing import NDArray

from labrider.planning.grid import Cell, Grid, Walls, as_grid
from labrider.planning.kernels.spread import number_regions, number_steps


def flood_fill(grid: Grid | Walls, finish: Cell) -> NDArray[np.int32]:
    """Walls get -1, the finish 1, its neighbours 2, and so on; cells cut off from it get 0.

    The numbers count moves between four neighbours. Costs play no part.
    """
    grid = as_grid(grid)
    return grid.inside(flat_fill(grid, grid.free_index(finish, "finish")))


def flat_fill(grid: Grid, finish: int, until: int = 0) -> NDArray[np.int32]:
    """A fill in the flat layout, which stops early once it has come to the cell `until`."""
    values = _unnumbered(grid)
    if not grid.flat_walls[finish]:
        number_steps(values, np.empty(grid.size, np.uint32), grid.stride, finish, until)
    return values


def regions(grid: Grid | Walls) -> NDArray[np.int32]:
    """Walls get -1. Free cells get the same number, from 1 up, if a route joins them."""
    grid = as_grid(grid)
    values = _unnumbered(grid)
    number_regions(values, np.empty(grid.size, np.uint32), grid.stride)
    return grid.inside(values)


def _unnumbered(grid: Grid) -> NDArray[np.int32]:
    values: NDArray[np.int32] = np.negative(grid.flat_walls.view(np.int8), dtype=np.int32)
    return values
