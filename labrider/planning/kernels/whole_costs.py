"""A* and Dijkstra for the commonest request: four neighbours and small whole costs.

Then f is a whole number that never falls, so nothing needs sorting (Dial's idea). Keep a stack
for each value of f, empty the lowest, and go on to the next. Only a few values are in play at
once, so the stacks are used round and round.
"""

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import (
    OUT_OF_ROOM,
    REACHED,
    TAKEN,
    Floats,
    Found,
    Ints,
    log_event,
)


@kernel
def whole_costs(
    marks: Ints,
    stamp: int,
    log: Floats,
    stride: int,
    start: int,
    goal: int,
    cost: Floats,
    h_scale: int,
    stacks: Ints,
    heights: Ints,
) -> Found:
    """The heuristic is `h_scale` times the Manhattan distance. An entry is `4 * cell + way`."""
    last, room = len(heights) - 1, len(stacks) // len(heights)
    for bucket in range(len(heights)):
        heights[bucket] = 0
    goal_row, goal_column = divmod(goal, stride)
    f = h = h_scale * (abs(start // stride - goal_row) + abs(start % stride - goal_column))
    bucket = f & last
    stacks[bucket * room], heights[bucket] = 4 * start, 1
    if len(log):
        log_event(log, REACHED, start, 0, h)

    explored, waiting = 0, 1
    while waiting:
        bucket = f & last
        if heights[bucket] == 0:
            f += 1
            continue
        waiting -= 1
        heights[bucket] -= 1
        slot = bucket * room + heights[bucket]
        entry = stacks[slot]
        cell = entry >> 2
        if marks[cell] >= stamp:
            continue  # a cheaper way to it came out earlier
        marks[cell] = stamp + (entry & 3)
        explored += 1
        down, across = goal_row - cell // stride, goal_column - cell % stride
        if len(log):
            h = h_scale * (abs(down) + abs(across))
            log_event(log, TAKEN, cell, f - h, h)
        if cell == goal:
            return explored, True

        for way, step, nearer in (
            (0, stride, down > 0),
            (1, 1, across > 0),
            (2, -stride, down < 0),
            (3, -1, across < 0),
        ):
            near = cell + step
            if marks[near] >= stamp:
                continue
            price, change = int(cost[near]) if len(cost) else 1, -h_scale if nearer else h_scale
            bucket = (f + price + change) & last
            height = heights[bucket]
            if height == room:
                return OUT_OF_ROOM, False
            slot = bucket * room + height
            stacks[slot], heights[bucket] = 4 * near + way, height + 1
            waiting += 1
            if len(log):
                log_event(log, REACHED, near, f - h + price, h + change)
    return explored, False
