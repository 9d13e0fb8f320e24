from collections import deque


def astar(grid, start, goal):
    height, width = len(grid), len(grid[0])
    queue, visited = deque([[start]]), {start}
    while queue:
        path = queue.popleft()
        row, col = path[-1]
        if (row, col) == goal:
            return path
        for step in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
            if not (0 <= step[0] < height and 0 <= step[1] < width):
                continue
            if grid[step[0]][step[1]] == "#" or step in visited:
                continue
            visited.add(step)
            queue.append([*path, step])
    return None
