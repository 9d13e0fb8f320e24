"""Reads a route out of the marks that a search has left."""

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import ACROSS, DOWN, ROOT_2, WAY, Floats, Ints


@kernel
def read_path(
    marks: Ints, stride: int, start: int, goal: int, cost: Floats, path: Ints
) -> tuple[int, float]:
    """Write rows and columns into the end of `path`. Returns where they begin, and the cost."""
    cell, row, column = goal, goal // stride - 1, goal % stride - 1
    straight, diagonal = 0.0, 0.0  # adding the two kinds apart keeps rounding small
    head = len(path) - 2
    path[head], path[head + 1] = row, column
    while cell != start:
        way, price = marks[cell] & WAY, cost[cell] if len(cost) else 1.0
        if way < 4:
            straight += price
        else:
            diagonal += price
        cell -= DOWN[way] * stride + ACROSS[way]
        row, column, head = row - DOWN[way], column - ACROSS[way], head - 2
        path[head], path[head + 1] = row, column
    return head, straight + ROOT_2 * diagonal
