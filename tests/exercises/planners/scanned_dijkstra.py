def astar(grid, start, goal):
    distance, previous, unvisited = {}, {}, []
    for r in range(len(grid)):
        for c in range(len(grid[r])):
            if grid[r][c] != "#":
                distance[r, c] = float("inf")
                unvisited.append((r, c))
    distance[start] = 0
    while unvisited:
        nearest = unvisited[0]
        for cell in unvisited:
            if distance[cell] < distance[nearest]:
                nearest = cell
        unvisited.remove(nearest)
        for cell in unvisited:
            touches = abs(cell[0] - nearest[0]) + abs(cell[1] - nearest[1]) == 1
            if touches and distance[nearest] + 1 < distance[cell]:
                distance[cell], previous[cell] = distance[nearest] + 1, nearest
    if distance[goal] == float("inf"):
        return None
    path = [goal]
    while path[-1] in previous:
        path.append(previous[path[-1]])
    return path[::-1]
