def astar(grid, start, goal):
    rows, columns = range(len(grid)), range(len(grid[0]))
    free = [(r, c) for r in rows for c in columns if grid[r][c] != "#"]
    ways, changed = {start: [start]}, True
    while changed:
        changed = False
        for r, c in free:
            for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if near in ways and ((r, c) not in ways or len(ways[near]) + 1 < len(ways[r, c])):
                    ways[r, c], changed = [*ways[near], (r, c)], True
    return ways.get(goal)
