"""What the route kernels share: marks on cells, the log, and walking back along a route."""

import math
from collections.abc import MutableSequence

from labrider.planning.engine import helper

Ints = MutableSequence[int]
Floats = MutableSequence[float]
Path = list[tuple[int, int]]
Found = tuple[int, tuple[Path, float]]  # cells explored; the path, empty if none, and its cost

ROOT_2 = math.sqrt(2)

# The ways out of a cell: four straight ones, then four diagonals.
DOWN = (1, 0, -1, 0, 1, -1, -1, 1)
ACROSS = (0, 1, 0, -1, 1, 1, -1, -1)

# A cell's mark is `stamp + way`, where `way` is how the search came to it, plus CLOSED once it is
# taken. Each search has a higher stamp than the last, so older marks mean "not seen" and are
# never cleared. A wall is above every stamp: it looks like a cell that is already closed.
WAY, CLOSED, NEXT_STAMP, WALL = 7, 8, 16, 0xFFFF

MANHATTAN, EUCLIDEAN, OCTILE, ZERO = range(4)
REACHED, TAKEN, FROM_GOAL = 0, 1, 2
OUT_OF_ROOM = -1  # returned in place of the number of cells explored

# Swelling h by this much settles ties in favour of the cell nearer the goal, despite rounding.
TIE_BREAK = 1 + 1e-11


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
def cuts_corner(marks: Ints, cell: int, near: int, across: int) -> bool:
    """Whether a wall stands beside the diagonal from `cell` to `near`."""
    return marks[cell + across] == WALL or marks[near - across] == WALL


@helper
def note(log: Floats, event: int, cell: int, g: float, h: float) -> None:
    """Add an event to the log, whose first item says how much of it is used."""
    end = int(log[0])
    log[end], log[end + 1], log[end + 2], log[end + 3] = event, cell, g, h
    log[0] = end + 4


@helper
def walk_back(marks: Ints, stride: int, cell: int, origin: int) -> Path:
    """The cells from `cell` back to where its search began."""
    row, column = cell // stride - 1, cell % stride - 1
    path = [(row, column)]
    while cell != origin:
        way = marks[cell] & WAY
        row, column = row - DOWN[way], column - ACROSS[way]
        cell -= DOWN[way] * stride + ACROSS[way]
        path.append((row, column))
    return path


@helper
def priced(path: Path, cost: Floats, stride: int) -> tuple[Path, float]:
    """A path and its cost. Straight and diagonal moves add up apart, to keep rounding small."""
    straight = diagonal = 0.0
    for step in range(1, len(path)):
        row, column = path[step]
        price = cost[(row + 1) * stride + column + 1] if len(cost) else 1.0
        if row == path[step - 1][0] or column == path[step - 1][1]:
            straight += price
        else:
            diagonal += price
    return path, straight + ROOT_2 * diagonal


@helper
def no_route() -> tuple[Path, float]:
    return [(0, 0)][:0], math.inf  # numba cannot tell the type of a bare []
