import heapq


class Planner:
    def __init__(self, grid):
        self.grid = grid
        self.after = {}

    def free(self, r, c):
        return 0 <= r < len(self.grid) and 0 <= c < len(self.grid[0]) and self.grid[r][c] != "#"

    def plan(self, start, goal):
        heap = [(0, 0, goal, None)]
        while heap:
            _, depth, cell, link = heapq.heappop(heap)
            if cell in self.after:
                continue
            self.after[cell] = link
            if cell == start:
                return list(self.walk(start))
            r, c = cell
            for y, x in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
                if self.free(y, x):
                    guess = abs(y - start[0]) + abs(x - start[1])
                    heapq.heappush(heap, (1 - depth + guess, depth - 1, (y, x), cell))
        return None

    def walk(self, cell):
        while cell is not None:
            yield cell
            cell = self.after[cell]


def astar(grid, start, goal):
    return Planner(grid).plan(start, goal)
