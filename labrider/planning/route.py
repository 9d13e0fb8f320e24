"""What a search returns."""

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


class Route(NamedTuple):
    path: list[Cell] | None  # with both ends; None where there is no route
    cost: float
    explored: int  # cells taken from the frontier
    algorithm: str  # the one that ran, so never "auto"
    exact: bool  # whether that algorithm promises the cheapest route for this request
    trace: Trace | None = None
