"""Other libraries' planners, each set up beforehand and then called with (row, column) cells."""

import math

import numpy as np
import pyastar2d
import tcod.path
from pathfinding.core.grid import Grid as PythonGrid
from pathfinding.finder.a_star import AStarFinder
from pathfinding.finder.breadth_first import BreadthFirstFinder
from scipy.sparse import csgraph, csr_array
from w9_pathfinding import envs, pf

STRAIGHT = [(1, 0), (0, 1), (-1, 0), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def routers(walls, cost, diagonal):
    """Every compiled way to get a cheapest path.

    pyastar2d and tcod's AStar cut corners, so they cannot answer with diagonals.
    """
    by_moves = not diagonal and cost.min() == cost.max()
    found = {"scipy": scipy_router(walls, cost, diagonal, by_moves)}
    found |= w9_routers(walls, cost, diagonal, by_moves)
    if not diagonal:
        weights = np.where(walls, np.inf, cost).astype(np.float32, order="C")
        found["pyastar2d"] = lambda start, goal: pyastar2d.astar_path(weights, start, goal)
        astar = tcod.path.AStar(np.where(walls, 0, cost).astype(np.float32), diagonal=0)
        found["tcod"] = lambda start, goal: [start, *astar.get_path(*start, *goal)]
    return found


def w9_routers(walls, cost, diagonal, by_moves):
    rule = envs.DiagonalMovement.only_when_no_obstacle if diagonal else envs.DiagonalMovement.never
    grid = envs.Grid(
        np.where(walls, -1, cost).T.tolist(),  # its cells are (x, y)
        diagonal_movement=rule,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    finders = pf.AStar, pf.BiAStar, *((pf.BFS, pf.BiBFS) if by_moves else (pf.BiDijkstra,))
    return {f"w9 {finder.__name__}": finder(grid).find_path for finder in finders}


def scipy_router(walls, cost, diagonal, by_moves):
    graph, columns = sparse_graph(walls, cost, diagonal), walls.shape[1]

    def route(start, goal):
        source, path = start[0] * columns + start[1], [goal[0] * columns + goal[1]]
        if by_moves:
            _, before = csgraph.breadth_first_order(graph, source)
        else:
            _, before = csgraph.dijkstra(graph, indices=source, return_predecessors=True)
        while path[-1] != source:
            path.append(before[path[-1]])
        return np.column_stack(np.divmod(path[::-1], columns))

    return route


def sparse_graph(walls, cost, diagonal):
    free, (rows, columns) = np.pad(~walls, 1), walls.shape

    def free_at(down, across):
        return free[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]

    edges = []
    for down, across in STRAIGHT + DIAGONAL * diagonal:
        legal = ~walls & free_at(down, across) & free_at(down, 0) & free_at(0, across)
        sources = np.flatnonzero(legal).astype(np.int32)
        targets = sources + down * columns + across
        edges.append((cost.ravel()[targets] * math.hypot(down, across), sources, targets))
    weights, sources, targets = map(np.concatenate, zip(*edges, strict=True))
    return csr_array((weights, (sources, targets)), shape=(walls.size, walls.size))


def flooders(walls):
    """Every way to get the whole array of distances."""
    graph, free = sparse_graph(walls, np.ones(walls.shape), False), (~walls).astype(np.int8)

    def with_scipy(cell):
        source = cell[0] * walls.shape[1] + cell[1]
        return csgraph.dijkstra(graph, indices=source).reshape(walls.shape)

    def with_tcod(cell):
        distances = tcod.path.maxarray(walls.shape, np.int32)
        distances[cell] = 0
        return tcod.path.dijkstra2d(distances, free, 1, None, out=distances)

    return {"scipy": with_scipy, "tcod": with_tcod}


def pure_python(walls, cost, diagonal):
    """python-pathfinding, which must clean its grid between searches, and does so itself."""
    grid = PythonGrid(matrix=(~walls).T.astype(int).tolist())

    def using(finder):
        def route(start, goal):
            path, _ = finder.find_path(grid.node(*start), grid.node(*goal), grid)
            return [(node.x, node.y) for node in path]

        return route

    return {"pathfinding A*": using(AStarFinder()), "pathfinding BFS": using(BreadthFirstFinder())}
