"""A* and Dijkstra for four neighbours, with buckets in place of a sorted frontier (Dial, 1969).

Each bucket is a stack of the cells whose f lies in one interval. The search empties the lowest
and goes on to the next. The order within a bucket does not matter if all its cells have the same
f, as with whole costs, or if every move raises f by at least the width of a bucket. Only a few
intervals are in use at once, so interval `i` uses bucket `i % buckets`.
"""

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import (
    CLOSED,
    OUT_OF_ROOM,
    REACHED,
    TAKEN,
    Floats,
    Found,
    Ints,
    log_event,
)


@kernel
def bucket_search(
    marks: Ints,
    stamp: int,
    log: Floats,
    stride: int,
    start: int,
    goal: int,
    cost: Floats,
    h_scale: float,
    width: float,
    best: Floats,
    stacks: Ints,
    heights: Ints,
) -> Found:
    """The heuristic is `h_scale` times the Manhattan distance. An entry is `4 * cell + way`.

    On a grid with no costs, g follows from the interval, and `best` is not used.
    """
    last, room, scale = len(heights) - 1, len(stacks) // len(heights), 1 / width
    for bucket in range(len(heights)):
        heights[bucket] = 0
    goal_row, goal_column = divmod(goal, stride)
    h = h_scale * (abs(start // stride - goal_row) + abs(start % stride - goal_column))
    interval = int(h * scale)
    bucket = interval & last
    stacks[bucket * room], heights[bucket] = 4 * start, 1
    if len(cost):
        best[start] = 0.0
    if len(log):
        log_event(log, REACHED, start, 0.0, h)

    explored, waiting, closed = 0, 1, stamp + CLOSED
    while waiting:
        while heights[bucket] == 0:
            interval += 1
            bucket = interval & last
        waiting -= 1
        heights[bucket] -= 1
        slot = bucket * room + heights[bucket]
        entry = stacks[slot]
        cell = entry >> 2
        if marks[cell] >= closed:
            continue  # a cheaper way to it came out earlier
        marks[cell] = closed + (entry & 3)
        explored += 1
        down, across = goal_row - cell // stride, goal_column - cell % stride
        h = h_scale * (abs(down) + abs(across))
        so_far = best[cell] if len(cost) else interval - h
        if len(log):
            log_event(log, TAKEN, cell, so_far, h)
        if cell == goal:
            return explored, True

        for way, step, nearer in (
            (0, stride, down > 0),
            (1, 1, across > 0),
            (2, -stride, down < 0),
            (3, -1, across < 0),
        ):
            near = cell + step
            if marks[near] >= closed:
                continue
            g = so_far + (cost[near] if len(cost) else 1.0)
            if len(cost):
                if marks[near] >= stamp and g > best[near]:
                    continue
                marks[near], best[near] = stamp, g
            near_h = h - h_scale if nearer else h + h_scale
            later = int((g + near_h) * scale) & last
            height = heights[later]
            if height == room:
                return OUT_OF_ROOM, False
            slot = later * room + height
            stacks[slot], heights[later] = 4 * near + way, height + 1
            waiting += 1
            if len(log):
                log_event(log, REACHED, near, g, near_h)
    return explored, False
