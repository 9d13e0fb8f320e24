import math
from collections import defaultdict


def astar(grid, start, goal):
    free = {(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark != "#"}
    g_score = defaultdict(lambda: math.inf, {start: 0})
    f_score, came_from, open_set = {start: 0}, {}, {start}
    while open_set:
        current = min(open_set, key=f_score.get)
        if current == goal:
            total = [current]
            while current in came_from:
                current = came_from[current]
                total.append(current)
            total.reverse()
            return total
        open_set.remove(current)
        r, c = current
        for other in free & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}:
            tentative = g_score[current] + 1
            if tentative < g_score[other]:
                came_from[other] = current
                g_score[other] = tentative
                f_score[other] = tentative + abs(other[0] - goal[0]) + abs(other[1] - goal[1])
                open_set.add(other)
    return None
