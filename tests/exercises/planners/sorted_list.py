def astar(grid, start, goal):
    todo = [{"at": start, "g": 0, "f": 0, "trail": [start]}]
    best = {start: 0}
    while todo:
        todo.sort(key=lambda entry: entry["f"])
        now = todo.pop(0)
        if now["at"] == goal:
            return now["trail"]
        for a, b in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            i, j = now["at"][0] + a, now["at"][1] + b
            if i < 0 or j < 0:
                continue
            try:
                wall = grid[i][j] == "#"
            except IndexError:
                continue
            g = now["g"] + 1
            if not wall and ((i, j) not in best or g < best[i, j]):
                best[i, j] = g
                f = g + abs(i - goal[0]) + abs(j - goal[1])
                todo.append({"at": (i, j), "g": g, "f": f, "trail": now["trail"] + [(i, j)]})
    return None
