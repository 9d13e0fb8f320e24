# The A* exercise. Check this file with: labrider check astar FILE


def astar(grid, start, goal):
    """Return a shortest path from start to goal, or None if there is no path.

    grid is a list of strings, where "#" is a wall and "." is free.
    A cell is (row, column), so grid[row][column] is its character.
    A path is a list of cells with both ends. Each step is up, down, left or right.
    """
    # 1. Keep a frontier of cells to look at, with only start in it at first.
    #    For each cell, remember its cost (moves from start) and the cell before it.
    # 2. Take out the cell with the least cost + estimate of the moves that are left.
    # 3. If it is the goal, follow the "cell before" links back, and return the path.
    # 4. If not, look at each free neighbour inside the grid. Where this is the
    #    first or the cheapest way there, remember it and add it to the frontier.
    # 5. If the frontier runs out, there is no path.
    if start == goal:
        return [start]
    return None


if __name__ == "__main__":
    demo = [
        "....",
        ".##.",
        ".#..",
    ]
    print(astar(demo, (2, 0), (2, 2)))
