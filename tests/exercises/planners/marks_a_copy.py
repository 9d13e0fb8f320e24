def astar(grid, start, goal):
    board = [list(row) for row in grid]
    board[start[0]][start[1]] = "v"
    line = [(start, [start])]
    while line:
        (row, col), path = line.pop(0)
        if row == goal[0] and col == goal[1]:
            return path
        options = []
        if row > 0:
            options.append((row - 1, col))
        if row < len(board) - 1:
            options.append((row + 1, col))
        if col > 0:
            options.append((row, col - 1))
        if col < len(board[0]) - 1:
            options.append((row, col + 1))
        for r, c in options:
            if board[r][c] == ".":
                board[r][c] = "v"
                line.append(((r, c), [*path, (r, c)]))
    return None
