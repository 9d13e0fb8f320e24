"""What a search returns."""

import struct
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.planning.grid import Cell


class Trace(NamedTuple):
    """What a search did, in order. Item `i` of each array describes event `i`.

    A cell is *reached* when it joins the frontier, and again if a cheaper way to it turns up.
    It is *taken* when it leaves the frontier to have its neighbours looked at.
    """

    cells: NDArray[np.int32]  # a row of two indices for each event
    taken: NDArray[np.bool_]  # False where the cell was reached
    from_goal: NDArray[np.bool_]  # True in the half of a search that began at the goal
    g: NDArray[np.float64]  # the cost so far; moves for the breadth-first searches
    h: NDArray[np.float64]  # the heuristic's guess at the rest, before any weight
    f: NDArray[np.float64]  # the priority: the lowest is taken first


@dataclass
class Route:
    packed_path: bytes  # each cell as two 32-bit integers; empty where there is no route
    cost: float
    explored: int  # cells taken from the frontier
    algorithm: str  # the one that ran, so never "auto"
    exact: bool  # whether that algorithm promises the cheapest route for this request
    trace: Trace | None = None

    @cached_property
    def path(self) -> list[Cell] | None:
        """The cells, with both ends; None where there is no route."""
        return list(struct.iter_unpack("ii", self.packed_path)) or None

    @property
    def array(self) -> NDArray[np.int32]:
        """The path with a row for each cell, which is quicker to make than the list."""
        return np.ndarray((len(self.packed_path) // 8, 2), np.int32, self.packed_path)

    def __repr__(self) -> str:
        shown = "path", "cost", "explored", "algorithm", "exact", "trace"
        return f"Route({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"
