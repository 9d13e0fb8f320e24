import numpy as np


def astar(grid, start, goal):
    walls = np.array([[mark == "#" for mark in row] for row in grid])
    g = np.full(walls.shape, np.inf)
    g[start], links, frontier = 0, {}, [start]
    while frontier:
        scores = [g[cell] + abs(cell[0] - goal[0]) + abs(cell[1] - goal[1]) for cell in frontier]
        here = frontier.pop(scores.index(min(scores)))
        if here == goal:
            path = [here]
            while path[0] != start:
                path.insert(0, links[path[0]])
            return np.array(path)
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            there = here[0] + dr, here[1] + dc
            inside = 0 <= there[0] < walls.shape[0] and 0 <= there[1] < walls.shape[1]
            if inside and not walls[there] and g[here] + 1 < g[there]:
                g[there], links[there] = g[here] + 1, here
                if there not in frontier:
                    frontier.append(there)
    return None
