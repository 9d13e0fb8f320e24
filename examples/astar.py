"""A* on a grid of text. A cell is (row, column), and "#" is a wall."""

import heapq


def astar(grid, start, goal):
    """A shortest path with both ends, or None if there is no path."""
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
                heapq.heappush(frontier, (new_cost + estimate(neighbour, goal), neighbour))
    return None


def estimate(cell, goal):
    """The moves that are left if no wall is in the way, so never too many."""
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def free_neighbours(grid, cell):
    row, column = cell
    for r, c in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]:
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "#":
            yield r, c


def path_to(cell, came_from):
    path = []
    while cell is not None:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1]


if __name__ == "__main__":
    print(astar(["....", ".##.", ".#.."], (2, 0), (2, 2)))
