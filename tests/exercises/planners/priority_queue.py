from itertools import count
from queue import PriorityQueue

MOVES = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}


def h(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def astar(grid, start, goal):
    order, waiting = count(), PriorityQueue()
    waiting.put((0, next(order), start))
    parent, cost = {start: None}, {start: 0}
    while not waiting.empty():
        node = waiting.get()[-1]
        if node == goal:
            break
        for dy, dx in MOVES.values():
            y, x = node[0] + dy, node[1] + dx
            if min(y, x) < 0 or y >= len(grid) or x >= len(grid[0]) or grid[y][x] == "#":
                continue
            g = cost[node] + 1
            if g < cost.get((y, x), 10**9):
                cost[y, x] = g
                parent[y, x] = node
                waiting.put((g + h((y, x), goal), next(order), (y, x)))
    if goal not in parent:
        return None
    route = [goal]
    while route[-1] != start:
        route.append(parent[route[-1]])
    return list(reversed(route))
