def astar(grid, start, goal):
    parents, ring = {start: None}, [start]
    while ring and goal not in parents:
        following = []
        for r, c in ring:
            for y, x in (r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c):
                inside = y >= 0 and x >= 0 and y < len(grid) and x < len(grid[0])
                if inside and grid[y][x] == "." and (y, x) not in parents:
                    parents[y, x] = r, c
                    following.append((y, x))
        ring = following
    if goal not in parents:
        return None
    cell, path = goal, []
    while cell:
        path = [cell, *path]
        cell = parents[cell]
    return path
