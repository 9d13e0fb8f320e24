import heapq
import math
from dataclasses import dataclass, field


@dataclass(order=True)
class Entry:
    f: float
    g: int = field(compare=False)
    cell: tuple = field(compare=False)
    before: object = field(compare=False)

    def path(self):
        return [*(self.before.path() if self.before else []), self.cell]


def astar(grid, start, goal):
    heap, done = [Entry(0, 0, start, None)], set()
    while heap:
        entry = heapq.heappop(heap)
        if entry.cell == goal:
            return entry.path()
        if entry.cell not in done:
            done.add(entry.cell)
            r, c = entry.cell
            for cell in (r, c - 1), (r - 1, c), (r, c + 1), (r + 1, c):
                inside = 0 <= cell[0] < len(grid) and 0 <= cell[1] < len(grid[0])
                if inside and grid[cell[0]][cell[1]] != "#" and cell not in done:
                    g = entry.g + 1
                    heapq.heappush(heap, Entry(g + math.dist(cell, goal), g, cell, entry))
    return None
