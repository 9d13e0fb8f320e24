"""A* for four neighbours and any costs, with its frontier sorted only into narrow bands of f.

As in `whole_costs`, each band is a stack. But here a cell may come out a little too soon. It is
taken again if a cheaper way turns up, and the search ends only when nothing left can beat the goal.
"""

import math

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import (
    CLOSED,
    OUT_OF_ROOM,
    REACHED,
    TAKEN,
    WALL,
    Floats,
    Found,
    Ints,
    log_event,
)

WASTEFUL = -2  # returned in place of the cells explored, when too many are taken again
CHEAPER = 1 - 1e-13  # any nearer to 1 is only the same costs added in another order


@kernel
def roughly_sorted(
    marks: Ints,
    stamp: int,
    log: Floats,
    stride: int,
    start: int,
    goal: int,
    cost: Floats,
    h_scale: float,
    bands_per_f: float,
    best: Floats,
    stacks: Ints,
    heights: Ints,
) -> Found:
    """The heuristic is `h_scale` times the Manhattan distance."""
    last, room = len(heights) - 1, len(stacks) // len(heights)
    for bucket in range(len(heights)):
        heights[bucket] = 0
    goal_row, goal_column = divmod(goal, stride)
    h = h_scale * (abs(start // stride - goal_row) + abs(start % stride - goal_column))
    band = int(h * bands_per_f)
    bucket = band & last
    stacks[bucket * room], heights[bucket] = start, 1
    marks[start], best[start] = stamp, 0.0
    if len(log):
        log_event(log, REACHED, start, 0.0, h)

    explored, again, waiting, to_beat = 0, 0, 1, math.inf
    while waiting and band < to_beat * bands_per_f:
        bucket = band & last
        if heights[bucket] == 0:
            band += 1
            continue
        waiting -= 1
        heights[bucket] -= 1
        slot = bucket * room + heights[bucket]
        cell = stacks[slot]
        if marks[cell] & CLOSED:
            continue  # a cheaper way to it came out earlier
        down, across = goal_row - cell // stride, goal_column - cell % stride
        so_far, h = best[cell], h_scale * (abs(down) + abs(across))
        if so_far + h >= to_beat:
            continue
        marks[cell] += CLOSED
        explored += 1
        if len(log):
            log_event(log, TAKEN, cell, so_far, h)
        if cell == goal:
            to_beat = so_far * CHEAPER
            continue

        for way, step, nearer in (
            (0, stride, down > 0),
            (1, 1, across > 0),
            (2, -stride, down < 0),
            (3, -1, across < 0),
        ):
            near = cell + step
            mark = marks[near]
            if mark == WALL:
                continue
            g = so_far + (cost[near] if len(cost) else 1.0)
            if mark >= stamp and g >= best[near] * CHEAPER:
                continue
            if mark >= stamp + CLOSED:
                again, explored = again + 1, explored - 1
                if again > 50 + explored // 4:
                    return WASTEFUL, False
            marks[near], best[near] = stamp + way, g
            guess = h - h_scale if nearer else h + h_scale
            bucket = max(band, int((g + guess) * bands_per_f)) & last
            height = heights[bucket]
            if height == room:
                return OUT_OF_ROOM, False
            slot = bucket * room + height
            stacks[slot], heights[bucket] = near, height + 1
            waiting += 1
            if len(log):
                log_event(log, REACHED, near, g, guess)
    return explored, to_beat < math.inf
