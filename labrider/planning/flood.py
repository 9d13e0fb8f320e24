"""The flood fill: number every cell by how far it is from the finish."""

import numpy as np
from numpy.typing import NDArray

from labrider.planning.engine import kernel
from labrider.planning.grid import Cell, Grid, Walls, as_grid
from labrider.planning.kernels.common import Ints


def flood_fill(grid: Grid | Walls, finish: Cell) -> NDArray[np.int32]:
    """Walls get -1, the finish 1, its neighbours 2, and so on; cells cut off from it get 0.

    The numbers count moves between four neighbours. Costs play no part.
    """
    grid = as_grid(grid)
    return grid.inside(flat_fill(grid, grid.free_index(finish, "finish")))


def flat_fill(grid: Grid, finish: int, until: int = 0) -> NDArray[np.int32]:
    """A fill in the flat layout, which stops early once it has come to the cell `until`."""
    values, queue = np.empty(grid.size, np.int32), np.empty(grid.size, np.int32)

    def arguments() -> tuple[object, ...]:
        np.negative(grid.flat_walls.view(np.int8), out=values)
        return values, queue, grid.stride, finish, until

    spread.run(grid.size, arguments)
    return values


@kernel(step_seconds=0.4e-6)
def spread(
    budget: int, values: Ints, queue: Ints, stride: int, finish: int, until: int
) -> tuple[int, None]:
    values[finish], queue[0] = 1, finish
    head, tail = 0, 1
    while head < tail and head <= budget and queue[head] != until:
        cell = queue[head]
        head += 1
        value = values[cell] + 1
        for near in (cell - stride, cell - 1, cell + 1, cell + stride):
            if values[near] == 0:
                values[near] = value
                queue[tail] = near
                tail += 1
    return head, None
