def astar(grid, start, goal):
    cells = [(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark != "#"]
    moves, before = dict.fromkeys(cells, len(cells)) | {start: 0}, {}
    edges = [((r, c), b) for r, c in cells for b in ((r + 1, c), (r, c + 1)) if b in moves]
    for _ in range(len(cells) - 1):
        for a, b in edges:
            if moves[a] + 1 < moves[b]:
                moves[b], before[b] = moves[a] + 1, a
            elif moves[b] + 1 < moves[a]:
                moves[a], before[a] = moves[b] + 1, b
    if moves[goal] == len(cells):
        return None
    path = [goal]
    while path[-1] != start:
        path.append(before[path[-1]])
    return path[::-1]
