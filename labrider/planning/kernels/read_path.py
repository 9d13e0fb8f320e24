"""Reads a route out of the marks that a search has left."""

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import ACROSS, DOWN, ROOT_2, WAY, Floats, Ints


@kernel
def read_path(
    marks: Ints, stride: int, start: int, goal: int, cost: Floats, path: Ints
) -> tuple[int, float]:
    """Write rows and columns into `path`, from the goal back. Returns the moves and their cost."""
    cell, row, column = goal, goal // stride - 1, goal % stride - 1
    moves, straight, diagonal = 0, 0.0, 0.0  # adding the two kinds apart keeps rounding small
    path[0], path[1] = row, column
    while cell != start:
        way, price = marks[cell] & WAY, cost[cell] if len(cost) else 1.0
        if way < 4:
            straight += price
        else:
            diagonal += price
        cell -= DOWN[way] * stride + ACROSS[way]
        row, column, moves = row - DOWN[way], column - ACROSS[way], moves + 1
        path[2 * moves], path[2 * moves + 1] = row, column
    return moves, straight + ROOT_2 * diagonal
