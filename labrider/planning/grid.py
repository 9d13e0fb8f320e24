"""The map that planners search, and the flat layout in which kernels see it."""

import operator
from collections.abc import Iterator, Sequence
from functools import cached_property
from textwrap import dedent
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labrider.errors import InputError
from labrider.planning.kernels.jump_points import straight_runs
from labrider.planning.text_grid import read_text_grid

Cell = tuple[int, int]
Walls = ArrayLike | Sequence[str]

# Wide enough for any use, and narrow enough that no sum or ratio of costs overflows.
LEAST_COST, MOST_COST = np.float64(1e-100), np.float64(1e100)
MOST_CELLS = 1_000_000_000  # kernels number four things a cell in 32 bits


class Grid:
    """Walls, and optionally what it costs to enter each cell. A grid never changes.

    `walls` is rows of text, in the symbols of a maze file, or an array, where 1 or True is a wall.

    Kernels see the cells in one flat row with a border of wall round them. There a neighbour is
    `index + step`, and no step needs a check against the edge.
    """

    def __init__(self, walls: Walls, cost: ArrayLike | None = None) -> None:
        self._walls = _read_walls(walls)
        self._cost = None if cost is None else _read_cost(cost, self._walls)
        rows, columns = self._walls.shape
        self.stride: int = columns + 2
        self.size = (rows + 2) * self.stride
        self.spare: list[Any] = []  # working memory that finished searches left for the next

    @property
    def walls(self) -> NDArray[np.bool_]:
        return self._walls

    @property
    def cost(self) -> NDArray[Any] | None:
        return self._cost

    @property
    def shape(self) -> tuple[int, int]:
        return self._walls.shape[0], self._walls.shape[1]

    def __repr__(self) -> str:
        return f"<Grid of {self.shape[0]} by {self.shape[1]} cells>"

    def __reduce__(self) -> tuple[type["Grid"], tuple[object, ...]]:
        return Grid, (self.walls, self.cost)

    def index(self, cell: Cell, role: str) -> int:
        """A cell's place in the flat layout. `role` names the cell in an error."""
        try:
            row, column = cell
            row, column = operator.index(row), operator.index(column)
        except (TypeError, ValueError):
            raise InputError(f"the {role} must be two whole numbers, not {cell!r}.") from None
        rows, columns = self._walls.shape
        if not (0 <= row < rows and 0 <= column < columns):
            raise InputError(
                f"the {role} {row, column} is outside the grid, "
                f"whose cells run from (0, 0) to {rows - 1, columns - 1}."
            )
        return (row + 1) * self.stride + column + 1

    def free_index(self, cell: Cell, role: str) -> int:
        index = self.index(cell, role)
        if self.flat_walls[index]:
            raise InputError(f"the {role} ({cell[0]}, {cell[1]}) is a wall.")
        return index

    def inside(self, flat: NDArray[Any]) -> NDArray[Any]:
        """A flat array seen in this grid's shape."""
        return flat.reshape(-1, self.stride)[1:-1, 1:-1]

    @cached_property
    def flat_walls(self) -> NDArray[np.bool_]:
        flat = np.ones(self.size, bool)
        self.inside(flat)[...] = self._walls
        return flat

    @cached_property
    def flat_cost(self) -> NDArray[np.float64]:
        """Empty if the grid has no costs."""
        if self._cost is None:
            return np.empty(0)
        flat = np.ones(self.size)
        np.copyto(self.inside(flat), self._cost, where=~self._walls)
        return flat

    @cached_property
    def cost_range(self) -> tuple[float, float]:
        """The least and the most that a free cell costs."""
        if self._cost is None or self._walls.all():
            return 1.0, 1.0
        costs = self._cost[~self._walls]
        return float(costs.min()), float(costs.max())

    @cached_property
    def is_uniform(self) -> bool:
        return self.cost_range[0] == self.cost_range[1]

    @cached_property
    def straight_runs(self) -> NDArray[np.int16]:
        return straight_runs(self.flat_walls.reshape(-1, self.stride))


def as_grid(grid: Grid | Walls) -> Grid:
    return grid if isinstance(grid, Grid) else Grid(grid)


def _read_walls(walls: Any) -> NDArray[np.bool_]:
    if isinstance(walls, str):
        walls = dedent(walls).strip("\n").splitlines() if "\n" in walls else walls.split()
    try:
        if isinstance(walls, Iterator):  # an open file, or a csv.reader
            walls = list(walls)
        if _is_text(walls):
            walls = [
                np.frombuffer(row.encode(), np.uint8) == ord("#") for row in read_text_grid(walls)
            ]
        array = np.asarray(walls)
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError("a grid needs rows of cells, all of one length.") from None
    if array.ndim != 2 or not array.size:
        raise InputError(f"a grid needs rows and columns, but this has the shape {array.shape}.")
    if (array.shape[0] + 2) * (array.shape[1] + 2) > MOST_CELLS:
        raise InputError(f"a grid can have up to {MOST_CELLS:,} cells, not {array.shape}.")
    if array.dtype.kind == "U":  # numbers with a few letters among them
        return _read_walls(array)
    if array.dtype != bool and not ((array == 0) | (array == 1)).all():
        raise InputError("a grid's cells are 0 (free) or 1 (wall). Give costs as `cost`.")
    return _frozen(array.astype(bool))


def _is_text(walls: Any) -> bool:
    if isinstance(walls, list | tuple):
        return any(isinstance(cell, str) for row in walls[:1] for cell in row)
    return isinstance(walls, np.ndarray) and walls.dtype.kind in "UO" and walls.size > 0


def _read_cost(cost: Any, walls: NDArray[np.bool_]) -> NDArray[Any]:
    try:
        array = np.array(cost)
    except ValueError:
        raise InputError("the costs need rows of numbers, all of one length.") from None
    if array.dtype.kind not in "iuf":
        raise InputError("the costs must be numbers.")
    if array.shape != walls.shape:
        raise InputError(f"the costs have the shape {array.shape}, but the walls {walls.shape}.")
    usable = walls | ((array >= LEAST_COST) & (array <= MOST_COST))
    if not usable.all():
        row, column = np.argwhere(~usable)[0].tolist()
        raise InputError(
            f"the cost of {row, column} is {array[row, column]}. "
            f"A free cell needs a cost above 0, from {LEAST_COST:g} to {MOST_COST:g}."
        )
    return _frozen(array)


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
