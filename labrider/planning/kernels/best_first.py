"""Best-first search. Dijkstra, A* and greedy search differ only in the weights of g and h."""

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import (
    ACROSS,
    CLOSED,
    DOWN,
    OUT_OF_ROOM,
    REACHED,
    ROOT_2,
    TAKEN,
    Floats,
    Found,
    Ints,
    cuts_corner,
    estimate,
    log_event,
    rounded,
)
from labrider.planning.kernels.frontier import Frontier, clear, is_empty, is_full, pop, push


@kernel
def best_first(
    marks: Ints,
    stamp: int,
    log: Floats,
    stride: int,
    start: int,
    goal: int,
    cost: Floats,
    least_cost: float,
    diagonal: bool,
    heuristic: int,
    weights: tuple[float, float],
    best: Floats,
    frontier: Frontier,
    key_range: float,
) -> Found:
    """Always take the cell with the lowest `g_weight * g + h_weight * h`."""
    g_weight, h_weight = weights
    goal_row, goal_column = divmod(goal, stride)
    h = least_cost * estimate(heuristic, start // stride - goal_row, start % stride - goal_column)
    clear(frontier, key_range)
    push(frontier, h_weight * h, start)
    marks[start], best[start] = stamp, 0.0
    if len(log):
        log_event(log, REACHED, start, 0.0, h)

    explored = 0
    while not is_empty(frontier):
        cell = pop(frontier)
        if marks[cell] & CLOSED:
            continue  # a cheaper way to it came out earlier
        marks[cell] += CLOSED
        explored += 1
        down, across = cell // stride - goal_row, cell % stride - goal_column
        so_far = best[cell]
        if len(log):
            log_event(log, TAKEN, cell, so_far, least_cost * estimate(heuristic, down, across))
        if cell == goal:
            return explored, True
        if is_full(frontier):
            return OUT_OF_ROOM, False

        for way in range(8):
            if way == 4 and not diagonal:
                break
            near = cell + DOWN[way] * stride + ACROSS[way]
            if marks[near] >= stamp + CLOSED:
                continue
            price = cost[near] if len(cost) else 1.0
            if way >= 4:
                if cuts_corner(marks, cell, near, ACROSS[way]):
                    continue
                price *= ROOT_2
            g = so_far + price
            if marks[near] < stamp or g < best[near]:
                marks[near], best[near] = stamp + way, g
                h = least_cost * estimate(heuristic, down + DOWN[way], across + ACROSS[way])
                push(frontier, rounded(g_weight * g + h_weight * h, least_cost), near)
                if len(log):
                    log_event(log, REACHED, near, g, h)
    return explored, False
