"""What the route kernels share: marks on cells, the log, and walking back along a route."""

import math
from collections.abc import MutableSequence

from labrider.planning.engine import helper

Ints = MutableSequence[int]
Floats = MutableSequence[float]
Path = list[tuple[int, int]]

ROOT_2 = math.sqrt(2)

# The four straight ways out of a cell, then the four diagonals.
DOWN = (1, 0, -1, 0, 1, -1, -1, 1)
ACROSS = (0, 1, 0, -1, 1, 1, -1, -1)

# A cell's mark is `stamp + state + way`, where `way` is how the search came to it. Each search
# has a higher stamp than the last, so older marks read as "not seen" without being cleared.
WAY, CLOSED, FROM_GOAL, NEXT_STAMP, WALL = 7, 8, 8, 16, 0xFFFF

MANHATTAN, EUCLIDEAN, OCTILE, ZERO = range(4)
REACHED, TAKEN = 0, 1


@helper
def estimate(heuristic: int, down: int, across: int) -> float:
    """How far it is to a cell so many rows down and columns across."""
    down, across = abs(down), abs(across)
    if heuristic == MANHATTAN:
        return float(down + across)
    if heuristic == OCTILE:
        return max(down, across) + (ROOT_2 - 1) * min(down, across)
    if heuristic == EUCLIDEAN:
        return math.sqrt(down * down + across * across)
    return 0.0


@helper
def note(log: Floats, event: int, cell: int, g: float, h: float) -> None:
    """Add an event to the log, whose first item is how much of it is used."""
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
def path_cost(path: Path, cost: Floats, stride: int) -> float:
    """What a path costs. Straight and diagonal moves add up apart, to keep rounding small."""
    straight = diagonal = 0.0
    for step in range(1, len(path)):
        row, column = path[step]
        price = cost[(row + 1) * stride + column + 1] if len(cost) else 1.0
        if row == path[step - 1][0] or column == path[step - 1][1]:
            straight += price
        else:
            diagonal += price
    return straight + ROOT_2 * diagonal
