def around(grid, r, c):
    for y, x in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
        if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] != "#":
            yield y, x


def astar(grid, start, goal):
    value = [[0] * len(grid[0]) for _ in grid]
    value[goal[0]][goal[1]] = number = 1
    while value[start[0]][start[1]] == 0:
        grew = False
        for r in range(len(grid)):
            for c in range(len(grid[0])):
                if value[r][c] == number:
                    for y, x in around(grid, r, c):
                        if value[y][x] == 0:
                            value[y][x], grew = number + 1, True
        if not grew:
            return None
        number += 1
    path = [start]
    while path[-1] != goal:
        number -= 1
        path.append(next((y, x) for y, x in around(grid, *path[-1]) if value[y][x] == number))
    return path
