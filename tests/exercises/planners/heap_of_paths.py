from heapq import heappop, heappush


def astar(grid, start, goal):
    def left(r, c):
        return abs(goal[0] - r) + abs(goal[1] - c)

    heap, closed = [(0, [start])], set()
    while heap:
        _, path = heappop(heap)
        r, c = path[-1]
        if (r, c) == goal:
            return path
        if (r, c) in closed:
            continue
        closed.add((r, c))
        for y, x in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
            if y in range(len(grid)) and x in range(len(grid[y])) and grid[y][x] == ".":
                heappush(heap, (len(path) + left(y, x), [*path, (y, x)]))
    return None
