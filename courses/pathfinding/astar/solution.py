"""A* on a grid of text. A cell is (row, column), and "#" is a wall."""

import heapq


def astar(grid, start, goal):
    cost = {start: 0}
    came_from = {start: None}
    frontier = [(estimate(start, goal), start)]
    while frontier:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            return path_to(goal, came_from)
        for neighbour in free_neighbours(grid, cell):
            new_cost = cost[cell] + 1
            if neighbour not in cost or new_cost < cost[neighbour]:
                cost[neighbour] = new_cost
                came_from[neighbour] = cell
                priority = new_cost + estimate(neighbour, goal)
                heapq.heappush(frontier, (priority, neighbour))
    return None


def estimate(cell, goal):
    """The moves that are left if no wall is in the way."""
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def free_neighbours(grid, cell):
    free = []
    for down, across in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
        r, c = cell[0] + down, cell[1] + across
        inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
        if inside and grid[r][c] != "#":
            free.append((r, c))
    return free


def path_to(cell, came_from):
    path = []
    while cell is not None:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1]


if __name__ == "__main__":
    print(astar(["....", ".##.", ".#.."], (2, 0), (2, 2)))
