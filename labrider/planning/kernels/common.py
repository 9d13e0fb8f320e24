"""What the route kernels share: the ways out of a cell, marks, heuristics and the log."""

import math
from collections.abc import MutableSequence

from labrider.planning.engine import helper

Ints = MutableSequence[int]
Floats = MutableSequence[float]
Found = tuple[int, bool]  # how many cells were explored, and whether there is a route

ROOT_2 = math.sqrt(2)

# The ways out of a cell: four straight ones, then four diagonals. `way ^ 2` is the way back.
DOWN = (1, 0, -1, 0, 1, -1, -1, 1)
ACROSS = (0, 1, 0, -1, 1, 1, -1, -1)

# A cell's mark is `stamp + way`, where `way` is how the search came to it, plus CLOSED once it is
# taken. Each search has a higher stamp than the last, so older marks mean "not seen" and are
# never cleared. A wall is above every stamp: it looks like a cell that is already closed.
WAY, CLOSED, NEXT_STAMP, WALL = 7, 8, 16, 0xFFFF

MANHATTAN, EUCLIDEAN, OCTILE, ZERO = range(4)
REACHED, TAKEN, FROM_GOAL = 0, 1, 2
OUT_OF_ROOM = -1  # returned in place of the number of cells explored


@helper
def estimate(heuristic: int, down: int, across: int) -> float:
    """How far it is to a cell so many rows down and columns across."""
    if heuristic == MANHATTAN:
        return float(abs(down) + abs(across))
    if heuristic == OCTILE:
        down, across = abs(down), abs(across)
        return max(down, across) + (ROOT_2 - 1) * min(down, across)
    if heuristic == EUCLIDEAN:
        return math.sqrt(down * down + across * across)
    return 0.0


@helper
def rounded(key: float, unit: float) -> float:
    """A priority to a billionth of `unit`, so that sums of the same moves in any order tie."""
    large = unit * 2**22
    return key + large - large


@helper
def cuts_corner(marks: Ints, cell: int, near: int, across: int) -> bool:
    """Whether a wall stands beside the diagonal from `cell` to `near`."""
    return marks[cell + across] == WALL or marks[near - across] == WALL


@helper
def log_event(log: Floats, event: int, cell: int, g: float, h: float) -> None:
    """Add an event to the log, whose first item says how much of it is used."""
    end = int(log[0])
    log[end], log[end + 1], log[end + 2], log[end + 3] = event, cell, g, h
    log[0] = end + 4
