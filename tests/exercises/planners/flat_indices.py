import heapq


def astar(grid, start, goal):
    width = len(grid[0]) + 2
    cells = "#" * width + "".join(f"#{row}#" for row in grid) + "#" * width
    source, target = ((r + 1) * width + c + 1 for r, c in (start, goal))
    dist, prev = [len(cells)] * len(cells), [-1] * len(cells)
    dist[source], heap = 0, [(0, 0, source)]
    while heap:
        u = heapq.heappop(heap)[2]
        if u == target:
            out = []
            while u != -1:
                out.append((u // width - 1, u % width - 1))
                u = prev[u]
            return out[::-1]
        for v in u - width, u + 1, u + width, u - 1:
            if cells[v] != "#" and dist[u] + 1 < dist[v]:
                dist[v] = dist[u] + 1
                prev[v] = u
                h = abs(v // width - target // width) + abs(v % width - target % width)
                heapq.heappush(heap, (dist[v] + h, h, v))
    return None
