"""find_path."""

import numpy as np

from labrider.planning.grid import Cell, Grid, Walls, as_grid
from labrider.planning.kernels.best_first import best_first
from labrider.planning.route import Route, Trace

ALGORITHMS = ("bfs", "bidirectional", "dijkstra", "astar", "greedy", "jps")
HEURISTICS = ("manhattan", "euclidean", "octile", "zero")


def find_path(
    grid: Grid | Walls,
    start: Cell,
    goal: Cell,
    algorithm: str = "auto",
    diagonal: bool = False,
    heuristic: str | None = None,
    weight: float = 1.0,
    trace: bool = False,
) -> Route:
    grid = as_grid(grid)
    a, b = grid.free_index(start, "start"), grid.free_index(goal, "goal")
    guess = HEURISTICS.index(heuristic or ("octile" if diagonal else "manhattan"))
    if algorithm in ("bfs", "bidirectional", "dijkstra"):
        guess = 3
    g_weight = float(algorithm != "greedy")
    log = np.empty(36 * grid.size if trace else 0)

    def arguments():
        log[:1] = 1
        return (
            grid.flat_walls * np.uint16(0xFFFF),
            16,
            log,
            grid.flat_cost,
            grid.stride,
            a,
            b,
            8 if diagonal else 4,
            np.empty(grid.size),
            guess,
            grid.cost_range[0],
            g_weight,
            float(weight),
        )

    explored, (path, cost) = best_first.run(grid.size, arguments)
    events = None
    if trace:
        kind, cell, g, h = log[1 : int(log[0])].reshape(-1, 4).T
        cells = np.column_stack(np.divmod(cell.astype(np.int32), grid.stride)) - 1
        events = Trace(cells, kind % 2 == 1, kind > 1, g, h, g_weight * g + weight * h)
    return Route(
        path or None,
        cost,
        explored,
        "astar" if algorithm == "auto" else algorithm,
        algorithm != "greedy" and weight <= 1,
        events,
    )
