"""Best-first search. Dijkstra, A* and greedy search differ only in the priority."""

from heapq import heappop, heappush

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import *


@kernel(step_seconds=3e-6)
def best_first(
    budget: int,
    marks: Ints,
    stamp: int,
    log: Floats,
    cost: Floats,
    stride: int,
    start: int,
    goal: int,
    ways: int,
    best: Floats,
    heuristic: int,
    unit: float,
    g_weight: float,
    h_weight: float,
) -> tuple[int, tuple[Path, float]]:
    goal_row, goal_column = divmod(goal, stride)
    h = unit * estimate(heuristic, start // stride - goal_row, start % stride - goal_column)
    frontier = [(h_weight * h, h, start)]
    marks[start], best[start] = stamp, 0.0
    if len(log):
        note(log, REACHED, start, 0.0, h)
    explored = 0
    while frontier and explored <= budget:
        _, h, cell = heappop(frontier)
        if marks[cell] & CLOSED:
            continue
        marks[cell] += CLOSED
        explored += 1
        if len(log):
            note(log, TAKEN, cell, best[cell], h)
        if cell == goal:
            path = walk_back(marks, stride, goal, start)[::-1]
            return explored, (path, path_cost(path, cost, stride))
        row, column = divmod(cell, stride)
        for way in range(ways):
            down, across = DOWN[way], ACROSS[way]
            near = cell + down * stride + across
            if marks[near] >= stamp + CLOSED:
                continue
            price = cost[near] if len(cost) else 1.0
            if way >= 4:
                if marks[near - across] == WALL or marks[cell + across] == WALL:
                    continue
                price *= ROOT_2
            g = best[cell] + price
            if marks[near] < stamp or g < best[near]:
                marks[near], best[near] = stamp + way, g
                h = unit * estimate(heuristic, row + down - goal_row, column + across - goal_column)
                heappush(frontier, (g_weight * g + h_weight * h, h, near))
                if len(log):
                    note(log, REACHED, near, g, h)
    return explored, ([(0, 0)][:0], math.inf)
