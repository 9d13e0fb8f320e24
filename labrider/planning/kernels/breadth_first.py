"""Breadth-first search: rings spread from the start, or from both ends, until they meet."""

from labrider.planning.engine import helper, kernel
from labrider.planning.kernels.common import (
    ACROSS,
    CLOSED,
    DOWN,
    FROM_GOAL,
    REACHED,
    TAKEN,
    WALL,
    WAY,
    Floats,
    Found,
    Ints,
    cuts_corner,
    log_event,
)

GOAL_SIDE = CLOSED  # here a cell is settled once it is reached, so that part of its mark is free


@kernel
def breadth_first(
    marks: Ints,
    stamp: int,
    log: Floats,
    stride: int,
    start: int,
    goal: int,
    diagonal: bool,
    both_ends: bool,
    queue: Ints,
) -> Found:
    """The start's side fills `queue` from the front, and the goal's side from the back."""
    end = len(queue) - 1
    queue[0], queue[end] = start, goal
    marks[start], marks[goal] = stamp, stamp + GOAL_SIDE
    if len(log):
        log_event(log, REACHED, start, 0, 0)
        if both_ends:
            log_event(log, REACHED + FROM_GOAL, goal, 0, 0)
    if start == goal:
        if len(log):
            log_event(log, TAKEN, start, 0, 0)
        return 1, True

    # A ring is where it lies in the queue, which way the queue grows, and its distance.
    ring, other_ring = (0, 1, 1, 0), (end, end - 1, -1, 0)
    explored = 0
    while ring[0] != ring[1]:
        first, after, onward, moves = ring
        side, half = (0, 0) if onward > 0 else (GOAL_SIDE, FROM_GOAL)
        tail = after
        for head in range(first, after, onward):
            cell = queue[head]
            explored += 1
            if len(log):
                log_event(log, TAKEN + half, cell, moves, 0)
            for way in range(8):
                if way == 4 and not diagonal:
                    break
                near = cell + DOWN[way] * stride + ACROSS[way]
                mark = marks[near]
                if mark >= stamp and (mark & GOAL_SIDE == side or mark == WALL):
                    continue
                if way >= 4 and cuts_corner(marks, cell, near, ACROSS[way]):
                    continue
                if len(log):
                    log_event(log, REACHED + half, near, moves + 1, 0)
                if mark >= stamp:  # the other side has been here
                    if side:
                        _lead_to_goal(marks, stamp, stride, cell, way ^ 2, goal)
                    else:
                        _lead_to_goal(marks, stamp, stride, near, way, goal)
                    return explored, True
                marks[near] = stamp + side + way
                queue[tail] = near
                tail += onward
        ring = after, tail, onward, moves + 1
        if both_ends and abs(other_ring[1] - other_ring[0]) <= abs(tail - after):
            ring, other_ring = other_ring, ring  # the smaller ring is the cheaper to grow
    return explored, False


@helper
def _lead_to_goal(marks: Ints, stamp: int, stride: int, cell: int, way: int, goal: int) -> None:
    """Turn the goal's half of the route round, as if it too had been found from the start."""
    while cell != goal:
        onward = (marks[cell] & WAY) ^ 2
        marks[cell], way = stamp + way, onward
        cell += DOWN[way] * stride + ACROSS[way]
    marks[goal] = stamp + way
