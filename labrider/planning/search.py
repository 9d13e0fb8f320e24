"""`find_path`: checks a request and hands it to the kernel that suits it."""

import math
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from labrider.errors import InputError, did_you_mean
from labrider.planning.grid import Cell, Grid, Walls, as_grid
from labrider.planning.kernels.best_first import best_first
from labrider.planning.kernels.breadth_first import breadth_first
from labrider.planning.kernels.bucket_search import bucket_search
from labrider.planning.kernels.common import (
    FROM_GOAL,
    MANHATTAN,
    OCTILE,
    OUT_OF_ROOM,
    ROOT_2,
    TAKEN,
    ZERO,
    Found,
)
from labrider.planning.kernels.jump_points import jump_points
from labrider.planning.kernels.read_path import read_path
from labrider.planning.route import Route, Trace
from labrider.planning.workspace import Workspace

ALGORITHMS = ("bfs", "bidirectional", "dijkstra", "astar", "greedy", "jps")
HEURISTICS = ("manhattan", "euclidean", "octile", "zero")
BREADTH_FIRST = ("bfs", "bidirectional")
MOST_WEIGHT = 1_000_000

_NO_LOG = np.empty(0)
_Request = tuple[str, bool, int, float]  # algorithm, diagonal, heuristic, weight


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
    """A route between two cells, each an index into the array that the grid was made from.

    `auto` picks the quickest algorithm that is sure to find the cheapest route. `diagonal` allows
    eight neighbours, but never past the corner of a wall. `heuristic` guides `astar`, `greedy`
    and `jps`. A `weight` above 1 makes `astar` quicker, and its route at most that many times
    dearer. With `trace`, the route also tells everything that the search did.
    """
    grid = as_grid(grid)
    ends = grid.free_index(start, "start"), grid.free_index(goal, "goal")
    request = _checked_request(grid, algorithm, bool(diagonal), heuristic, weight)
    try:
        space = grid.spare.pop()
    except IndexError:
        space = Workspace(grid)
    explored, found = _search(grid, space, ends, request, algorithm == "auto", _NO_LOG)
    path, cost = b"", math.inf
    if found:
        first, cost = read_path(space.marks, grid.stride, *ends, grid.flat_cost, space.queue)
        path = space.queue[first:].tobytes()
    events = None
    if trace:  # now that its length is known, do the same search again and write it down
        log = np.empty(4 * (explored + 2) * (9 if diagonal else 5))
        _search(grid, space, ends, request, algorithm == "auto", log)
        events = _read_log(log, grid, request)
    grid.spare.append(space)
    return Route(path, cost, explored, request[0], _is_exact(grid, request), events)


def obstacle_to(algorithm: str, grid: Grid, diagonal: bool) -> str | None:
    """Why an algorithm cannot be used here, if it cannot."""
    if algorithm == "jps" and not diagonal:
        return "needs diagonal moves"
    if algorithm == "jps" and not grid.is_uniform:
        return "needs every cell to cost the same"
    return None


def _checked_request(
    grid: Grid, algorithm: str, diagonal: bool, heuristic: str | None, weight: float
) -> _Request:
    """The request with its checks made and its defaults filled in."""
    if weight != 1:
        if not isinstance(weight, Real) or not 1 <= weight <= MOST_WEIGHT:
            raise InputError(f"the weight must be from 1 to {MOST_WEIGHT:,}, not {weight!r}.")
        if algorithm != "astar":
            raise InputError(f'a weight needs the algorithm "astar", not "{algorithm}".')
    guide = OCTILE if diagonal else MANHATTAN
    if heuristic is not None:
        check_name("heuristic", heuristic, HEURISTICS)
        if not (algorithm == "auto" and diagonal and heuristic == "manhattan"):  # not exact
            guide = HEURISTICS.index(heuristic)
    if algorithm == "auto":
        return "jps" if diagonal and grid.is_uniform else "astar", diagonal, guide, 1.0
    check_name("algorithm", algorithm, ALGORITHMS)
    if obstacle := obstacle_to(algorithm, grid, diagonal):
        raise InputError(f'{algorithm} {obstacle}. Use "astar" or "auto".')
    is_blind = algorithm in BREADTH_FIRST or algorithm == "dijkstra"
    return algorithm, diagonal, ZERO if is_blind else guide, float(weight)


def check_name(kind: str, name: str, known: tuple[str, ...]) -> None:
    if name not in known:
        advice = did_you_mean(str(name), known) or f" Choose from {', '.join(known)}."
        raise InputError(f'no {kind} is called "{name}".{advice}')


def _is_exact(grid: Grid, request: _Request) -> bool:
    algorithm, diagonal, heuristic, weight = request
    if algorithm in BREADTH_FIRST:
        return grid.is_uniform and not diagonal
    return algorithm != "greedy" and weight == 1 and not (diagonal and heuristic == MANHATTAN)


def _search(
    grid: Grid,
    space: Workspace,
    ends: tuple[int, int],
    request: _Request,
    may_weaken_h: bool,
    log: NDArray[np.float64],
) -> Found:
    """Run the kernel that suits the request, and try again if its frontier overflows."""
    algorithm, diagonal, heuristic, weight = request
    least, most = grid.cost_range
    f_never_falls = algorithm != "greedy" and weight == 1
    buckets, width, discount = space.buckets
    by_buckets = buckets and f_never_falls and not diagonal and heuristic in (MANHATTAN, ZERO)
    rest: tuple[object, ...]
    while True:
        if algorithm in BREADTH_FIRST:
            search, rest = breadth_first, (diagonal, algorithm == "bidirectional", space.queue)
        elif algorithm == "jps":
            search = jump_points
            rest = least, heuristic, grid.straight_runs, space.jumped, space.best, space.frontier
        elif by_buckets and (may_weaken_h or not discount):
            search, h_scale = bucket_search, least - discount if heuristic == MANHATTAN else 0.0
            rest = grid.flat_cost, h_scale, width, space.best, space.stacks, space.heights
        else:
            search, weights = best_first, (_g_weight(algorithm), weight)
            rise = (most + weight * least) * (ROOT_2 if diagonal else 1)  # of f, in one move
            memory = space.best, space.frontier, rise if f_never_falls else 100 * rise
            rest = grid.flat_cost, least, diagonal, heuristic, weights, *memory
        if len(log):
            log[0] = 1
        found = search(space.marks, space.next_stamp(), log, grid.stride, *ends, *rest)
        if found[0] != OUT_OF_ROOM:
            return found
        if search is bucket_search:
            by_buckets = False
        else:
            space.grow_frontier()


def _g_weight(algorithm: str) -> float:
    return 0.0 if algorithm == "greedy" else 1.0


def _read_log(log: NDArray[np.float64], grid: Grid, request: _Request) -> Trace:
    algorithm, _, _, weight = request
    event, cell, g, h = log[1 : int(log[0])].reshape(-1, 4).T
    cells = np.column_stack(np.divmod(cell.astype(np.int32), grid.stride)) - 1
    f = _g_weight(algorithm) * g + weight * h
    return Trace(cells, event % 2 == TAKEN, event >= FROM_GOAL, g.copy(), h.copy(), f)
