# The A* exercise: finish the function below.
#   labrider check astar FILE    tries it on many grids


def astar(grid, start, goal):
    """A shortest path from start to goal, or None.

    grid is a list of strings: "#" is a wall, "." is free.
    A cell is (row, column), as in grid[row][column].
    A path is a list of cells, with both ends. Each step
    goes up, down, left or right.
    """
    if start == goal:
        return [start]
    # 1. Keep a frontier of cells to look at, with only
    #    start in it at first. For each cell, remember its
    #    cost (moves from start) and the cell before it.
    # 2. Take out the cell with the least cost + estimate
    #    of the moves that are left.
    # 3. If it is the goal, follow the links back, and
    #    return the path.
    # 4. If not, look at each free neighbour in the grid.
    #    If this is the first or the cheapest way there,
    #    remember it, and add it to the frontier.
    # 5. If the frontier runs out, there is no path.
    return None


if __name__ == "__main__":
    demo = [
        "....",
        ".##.",
        ".#..",
    ]
    print(astar(demo, (2, 0), (2, 2)))
