"""Jump point search (Harabor and Grastien): A* that takes only the cells where a route may turn.

On even ground many routes tie. Looking only at those that make their diagonal moves first, a
straight run needs to stop only where it has just passed the end of a wall.
"""

import numpy as np
from numpy.typing import NDArray

from labrider.planning.engine import helper, kernel
from labrider.planning.kernels.common import (
    ACROSS,
    CLOSED,
    DOWN,
    OUT_OF_ROOM,
    REACHED,
    ROOT_2,
    TAKEN,
    WALL,
    WAY,
    Floats,
    Found,
    Ints,
    cuts_corner,
    estimate,
    log_event,
    rounded,
)
from labrider.planning.kernels.frontier import Frontier, clear, is_empty, is_full, pop, push

LONGEST_RUN = 32_767


def straight_runs(walls: NDArray[np.bool_]) -> NDArray[np.int16]:
    """`[4 * cell + way]` is the moves to the next jump point, or minus the moves left to a wall.

    `walls` has its border.
    """
    runs = np.zeros((*walls.shape, 4), np.int16)
    for way in range(4):
        # Turn the map until this way points along the rows, and do a band of rows at a time.
        turned, out = np.rot90(walls, 1 - way), np.rot90(runs[..., way], 1 - way)
        columns = np.arange(turned.shape[1], dtype=np.int32)
        for top in range(0, len(turned) - 2, 64):
            band = np.ascontiguousarray(turned[top : top + 66])
            wall_ends = band[:, :-1] & ~band[:, 1:]
            is_wall = band[1:-1, 1:]
            stops = is_wall | wall_ends[:-2] | wall_ends[2:]
            # Twice the column of the next stop, plus one if it is a wall.
            coded = np.where(stops, 2 * columns[1:] + is_wall, np.int32(2 * len(columns)))
            ahead = np.minimum.accumulate(coded[:, ::-1], axis=1)[:, ::-1]
            moves = (ahead >> 1) - columns[:-1]
            run = np.where(ahead & 1, 1 - moves, moves)
            out[top + 1 : top + len(band) - 1, :-1] = np.where(
                moves > LONGEST_RUN, LONGEST_RUN, run
            )
    return runs.ravel()


@kernel
def jump_points(
    marks: Ints,
    stamp: int,
    log: Floats,
    stride: int,
    start: int,
    goal: int,
    price: float,
    heuristic: int,
    runs: Ints,
    jumped: Ints,
    best: Floats,
    frontier: Frontier,
) -> Found:
    """Every cell costs `price`. The search itself counts in cells."""
    goal_row, goal_column = divmod(goal, stride)
    h = estimate(heuristic, start // stride - goal_row, start % stride - goal_column)
    clear(frontier, 32.0)
    push(frontier, h, start)
    marks[start], best[start] = stamp, 0.0
    if len(log):
        log_event(log, REACHED, start, 0.0, price * h)

    explored = 0
    while not is_empty(frontier):
        cell = pop(frontier)
        if marks[cell] & CLOSED:
            continue
        marks[cell] += CLOSED
        explored += 1
        down, across = goal_row - cell // stride, goal_column - cell % stride
        if len(log):
            log_event(
                log, TAKEN, cell, price * best[cell], price * estimate(heuristic, down, across)
            )
        if cell == goal:
            _fill_in_jumps(marks, stamp, stride, start, goal, jumped)
            return explored, True
        if is_full(frontier):
            return OUT_OF_ROOM, False

        ways = 0xFF if cell == start else _ways_onward(marks, stride, cell)
        for way in range(8):
            if not ways >> way & 1:
                continue
            if way < 4:
                moves = _straight_jump(runs, cell, way, down, across)
            else:
                moves = _diagonal_jump(marks, runs, stride, cell, way, down, across)
            near = cell + moves * (DOWN[way] * stride + ACROSS[way])
            if marks[near] >= stamp + CLOSED:
                continue
            g = best[cell] + (moves if way < 4 else moves * ROOT_2)
            if marks[near] < stamp or g < best[near]:
                marks[near], best[near], jumped[near] = stamp + way, g, moves
                h = estimate(heuristic, down - moves * DOWN[way], across - moves * ACROSS[way])
                push(frontier, rounded(g + h, 1.0), near)
                if len(log):
                    log_event(log, REACHED, near, price * g, price * h)
    return explored, False


@helper
def _ways_onward(marks: Ints, stride: int, cell: int) -> int:
    """A bit for each way that is worth trying. Diagonal `4 + k` lies between ways k and k + 1."""
    came = marks[cell] & WAY
    left, right = (came + 1) & 3, (came + 3) & 3
    if came >= 4:
        return 1 << came | 1 << (came & 3) | 1 << left
    ways = 1 << came
    behind = cell - DOWN[came] * stride - ACROSS[came]
    sideways = DOWN[left] * stride + ACROSS[left]
    if marks[behind + sideways] == WALL:
        ways |= 1 << left | 16 << came
    if marks[behind - sideways] == WALL:
        ways |= 1 << right | 16 << right
    return ways


@helper
def _straight_jump(runs: Ints, cell: int, way: int, down: int, across: int) -> int:
    """The moves to a jump point or to the goal, which is `down` and `across` away; 0 if neither."""
    run = runs[4 * cell + way]
    ahead, aside = down * DOWN[way] + across * ACROSS[way], across if DOWN[way] else down
    return ahead if aside == 0 and 0 < ahead <= abs(run) else max(run, 0)


@helper
def _diagonal_jump(
    marks: Ints, runs: Ints, stride: int, cell: int, way: int, down: int, across: int
) -> int:
    """The moves to the goal, or to a cell from which a straight jump finds something; else 0."""
    moves = 0
    while True:
        near = cell + DOWN[way] * stride + ACROSS[way]
        if marks[near] == WALL or cuts_corner(marks, cell, near, ACROSS[way]):
            return 0
        cell, moves, down, across = near, moves + 1, down - DOWN[way], across - ACROSS[way]
        if (
            (down == 0 and across == 0)
            or _straight_jump(runs, cell, way & 3, down, across)
            or _straight_jump(runs, cell, (way + 1) & 3, down, across)
        ):
            return moves


@helper
def _fill_in_jumps(
    marks: Ints, stamp: int, stride: int, start: int, cell: int, jumped: Ints
) -> None:
    """Mark the cells that the route to `cell` jumped over, as if it had walked through them."""
    while cell != start:
        way = marks[cell] & WAY
        for _ in range(jumped[cell]):
            marks[cell] = stamp + way
            cell -= DOWN[way] * stride + ACROSS[way]
