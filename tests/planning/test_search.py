"""find_path and flood_fill, against a plain Dijkstra written here."""

import heapq
import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

from labrider import Grid, LabRiderError, find_path, flood_fill
from labrider.planning import ALGORITHMS, HEURISTICS, engine
from labrider.planning.flood import regions
from labrider.planning.kernels import jump_points
from labrider.planning.kernels.frontier import new_frontier
from labrider.planning.workspace import Workspace


def moves_from(grid, cell, diagonal):
    """Each legal next cell, with what the move costs."""

    def free(row, column):
        inside = 0 <= row < grid.shape[0] and 0 <= column < grid.shape[1]
        return inside and not grid.walls[row, column]

    row, column = cell
    return {
        (r, c): math.hypot(r - row, c - column) * (1 if grid.cost is None else grid.cost.item(r, c))
        for r, c in product((row - 1, row, row + 1), (column - 1, column, column + 1))
        if (r, c) != cell and (diagonal or r == row or c == column)
        if free(r, c) and free(r, column) and free(row, c)
    }


def distances(grid, start, diagonal=False, by_moves=False):
    frontier, best = [(0, start)], {}
    while frontier:
        so_far, cell = heapq.heappop(frontier)
        if cell not in best:
            best[cell] = so_far
            for near, price in moves_from(grid, cell, diagonal).items():
                heapq.heappush(frontier, (so_far + (1 if by_moves else price), near))
    return best


def random_case(seed, largest=18):
    pick, rng = random.Random(seed), np.random.default_rng(seed)
    shape = pick.randint(1, largest), pick.randint(1, largest)
    walls = rng.random(shape) < pick.choice([0, 0.1, 0.25, 0.4])
    walls[0, 0] = False
    costs = [
        *[None] * 3,
        np.full(shape, pick.choice([0.3, 4])),
        rng.integers(pick.choice([1, 3]), pick.choice([4, 10, 256, 5000]), shape),
        rng.uniform(0.01, 2, shape),
        rng.choice([1, 1 + 1e-6, 1e9], shape),
    ]
    free = [tuple(cell) for cell in np.argwhere(~walls).tolist()]
    return Grid(walls, pick.choice(costs)), *pick.choices(free, k=2), pick.random() < 0.5


def requests(grid, diagonal):
    for algorithm in "auto", *ALGORITHMS:
        if algorithm != "jps" or (diagonal and grid.is_uniform):
            guided = algorithm in ("auto", "astar", "greedy", "jps")
            for heuristic in (None, *HEURISTICS) if guided else (None,):
                yield {"algorithm": algorithm, "diagonal": diagonal, "heuristic": heuristic}
    for weight in 1.2, 3:
        yield {"algorithm": "astar", "diagonal": diagonal, "weight": weight}


def test_every_route_is_legal_and_as_short_as_its_algorithm_promises(either_engine):
    for seed in range(300):
        grid, start, goal, diagonal = random_case(seed)
        best = distances(grid, start, diagonal).get(goal)
        for request in requests(grid, diagonal):
            route, algorithm = find_path(grid, start, goal, **request), request["algorithm"]
            if best is None:
                assert (route.path, route.cost, route.array.shape) == (None, math.inf, (0, 2))
                continue
            assert (route.path[0], route.path[-1]) == (start, goal)
            assert list(map(tuple, route.array.tolist())) == route.path
            paid = sum(moves_from(grid, a, diagonal)[b] for a, b in pairwise(route.path))
            assert route.cost == pytest.approx(paid, rel=1e-12)
            overestimates = diagonal and request.get("heuristic") == "manhattan"
            if algorithm in ("bfs", "bidirectional"):
                assert len(route.path) - 1 == distances(grid, start, diagonal, True)[goal]
            elif algorithm == "auto" or (algorithm != "greedy" and not overestimates):
                assert route.cost <= request.get("weight", 1) * best * (1 + 1e-12), (seed, request)
                assert route.exact == ("weight" not in request)
            assert not route.exact or route.cost == pytest.approx(best, rel=1e-12)


def test_compiled_and_interpreted_searches_do_exactly_the_same(monkeypatch):
    pytest.importorskip("numba")
    for seed in range(80):
        grid, start, goal, diagonal = random_case(seed, largest=30)
        for request in requests(grid, diagonal):
            routes = []
            for mode in "never", "always":
                monkeypatch.setattr(engine, "mode", mode)
                routes.append(find_path(grid, start, goal, trace=True, **request))
            np.testing.assert_equal(*(route.trace for route in routes))
            assert replace(routes[0], trace=None) == replace(routes[1], trace=None)


def test_a_trace_tells_the_search_that_found_the_route(either_engine):
    for seed in range(60):
        grid, start, goal, diagonal = random_case(seed)
        best = distances(grid, start, diagonal)
        for request in requests(grid, diagonal):
            route = find_path(grid, start, goal, trace=True, **request)
            trace = route.trace
            assert replace(route, trace=None) == find_path(grid, start, goal, **request)
            cells = list(map(tuple, trace.cells.tolist()))
            taken = [cell for cell, is_taken in zip(cells, trace.taken, strict=True) if is_taken]
            assert len(set(taken)) == len(taken) == route.explored
            assert not trace.taken[[cells.index(cell) for cell in taken]].any()
            assert trace.from_goal.any() == (route.algorithm == "bidirectional")
            if route.exact and route.algorithm in ("dijkstra", "astar"):
                np.testing.assert_allclose(trace.g[trace.taken], [best[cell] for cell in taken])
                np.testing.assert_allclose(trace.f, trace.g + trace.h)
                f = trace.f[trace.taken]
                assert request["algorithm"] == "auto" or (f[1:] >= f[:-1] * (1 - 1e-9)).all()


def test_a_flood_numbers_cells_by_moves_whatever_they_cost(either_engine):
    for seed in range(100):
        grid, finish, _, _ = random_case(seed)
        expected = -grid.walls.astype(int)
        for cell, moves in distances(grid, finish, by_moves=True).items():
            expected[cell] = moves + 1
        np.testing.assert_array_equal(flood_fill(grid, finish), expected)


@pytest.mark.parametrize("algorithm", ["auto", "bfs", "bidirectional", "dijkstra", "greedy"])
def test_small_known_answers(algorithm):
    assert len(find_path(np.zeros((10, 10)), (0, 0), (8, 8), algorithm).path) == 17
    standing = find_path(["..", ".."], (1, 0), (1, 0), algorithm)
    assert (standing.path, standing.cost) == ([(1, 0)], 0)
    assert find_path(["#..", "..#"], (0, 2), (1, 0), algorithm).path == [
        (0, 2),
        (0, 1),
        (1, 1),
        (1, 0),
    ]
    assert find_path([".#", "#."], (0, 0), (1, 1), algorithm, diagonal=True).path is None


def test_astar_goes_straight_across_open_ground():
    for options in {}, {"diagonal": True}, {"heuristic": "manhattan", "weight": 2}:
        route = find_path(np.zeros((40, 60)), (1, 2), (30, 57), "astar", **options)
        assert route.explored == len(route.path)


def test_a_search_that_outgrows_its_frontier_finds_the_same_route(either_engine):
    cost, walls = np.random.default_rng(0).uniform(1, 4, (90, 90)), np.zeros((90, 90), bool)
    roomy, cramped = Grid(walls, cost), Grid(walls, cost)
    space = Workspace(cramped)
    space.frontier = new_frontier(cramped.shape, outgrown=(range(35),))
    cramped.spare.append(space)
    room, request = len(space.frontier[0]), ((1, 1), (89, 89), "astar")
    assert find_path(cramped, *request) == find_path(roomy, *request)
    assert len(space.frontier[0]) > room


def test_a_search_that_overflows_a_bucket_still_finds_the_cheapest_route(either_engine):
    grid = Grid(np.zeros((40, 40)), np.random.default_rng(0).integers(1, 5, (40, 40)))
    space = Workspace(grid)
    space.stacks = space.stacks[: 2 * len(space.heights)]
    grid.spare.append(space)
    route = find_path(grid, (1, 1), (39, 39), trace=True)
    assert route.cost == distances(grid, (1, 1))[39, 39]
    assert route.trace.taken.sum() == route.explored


def test_buckets_find_the_cheapest_route_over_fractional_costs(either_engine):
    by_buckets = 0
    for seed in range(40):
        rng = np.random.default_rng(seed)
        walls = rng.random((30, 40)) < rng.choice([0, 0.2])
        walls[0] = walls[:, -1] = False
        grid = Grid(walls, 0.5 + rng.choice([0.001, 0.3, 3, 90]) * rng.random(walls.shape) ** 3)
        route = find_path(grid, (0, 0), (29, 39))
        assert route.cost == pytest.approx(distances(grid, (0, 0))[29, 39], rel=1e-11)
        by_buckets += Workspace(grid).buckets.number > 0
    assert 10 < by_buckets < 40


def test_a_run_too_long_for_the_jump_table_is_taken_in_parts(monkeypatch):
    monkeypatch.setattr(jump_points, "LONGEST_RUN", 3)
    for seed in range(100):
        grid, start, goal, _ = random_case(seed)
        grid = Grid(grid.walls)
        best = distances(grid, start, diagonal=True).get(goal, math.inf)
        assert find_path(grid, start, goal, "jps", diagonal=True).cost == pytest.approx(best)


def test_a_grid_outlasts_its_stamps():
    grid = Grid([".#.", "..."])
    assert {find_path(grid, (0, 0), (0, 2)).cost for _ in range(9000)} == {4}


def test_threads_can_share_a_grid(either_engine):
    rng = np.random.default_rng(1)
    walls = rng.random((50, 70)) < 0.25
    queries = rng.choice(np.argwhere(~walls), (150, 2)).tolist()
    grid = Grid(walls)
    with ThreadPoolExecutor(4) as pool:
        routes = list(pool.map(lambda ends: find_path(grid, *ends, "dijkstra"), queries))
    assert routes == [find_path(walls, *ends, "dijkstra") for ends in queries]


def test_a_grid_keeps_its_own_copy_and_can_be_pickled():
    walls, cost = np.zeros((1, 3), bool), np.array([[1, 2, 3]])
    grid = Grid(walls, cost)
    walls[0, 1], cost[0, 1] = True, 50
    assert find_path(pickle.loads(pickle.dumps(grid)), (0, 0), (0, 2)).cost == 5
    with pytest.raises(ValueError, match="read-only"):
        grid.walls[0, 0] = True


def test_the_cost_of_a_wall_does_not_matter():
    grid = Grid([".#.", "..."], [[1, math.nan, 2], [1, 1, 1]])
    assert find_path(grid, (0, 0), (0, 2)).cost == 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start": (-1, 0)}, r"start \(-1, 0\) is outside"),
        ({"goal": (2, 1)}, r"goal \(2, 1\) is outside .* \(1, 2\)"),
        ({"goal": (0, 1)}, r"goal \(0, 1\) is a wall"),
        ({"start": (0.5, 0)}, "two whole numbers"),
        ({"start": 3}, "two whole numbers"),
        ({"algorithm": "dijkstar"}, 'Did you mean "dijkstra"'),
        ({"heuristic": "taxi"}, "Choose from manhattan"),
        ({"algorithm": "jps"}, "needs diagonal"),
        ({"algorithm": "jps", "diagonal": True, "grid": Grid(["..."], [[1, 2, 1]])}, "the same"),
        ({"weight": 2}, 'needs the algorithm "astar"'),
        *(({"algorithm": "astar", "weight": bad}, "weight must") for bad in (0, math.nan, "2")),
        ({"grid": ["...", ".."]}, "one length"),
        ({"grid": []}, "rows and columns"),
        ({"grid": 7}, "rows"),
        ({"grid": [[0, 5, 0]]}, r"0 \(free\) or 1"),
    ],
)
def test_a_bad_request_is_explained(arguments, message):
    with pytest.raises(LabRiderError, match=message):
        find_path(**{"grid": [".#.", "..."], "start": (0, 0), "goal": (0, 2)} | arguments)


@pytest.mark.parametrize("cost", [0, -1, math.nan, math.inf])
def test_a_bad_cost_is_named(cost):
    with pytest.raises(LabRiderError, match=r"cost of \(0, 1\)"):
        Grid([".."], [[1, cost]])


def test_costs_must_have_the_shape_of_the_walls():
    with pytest.raises(LabRiderError, match=r"\(2, 1\), but the walls \(1, 2\)"):
        Grid([".."], [[1], [1]])


def test_regions_join_exactly_the_cells_that_a_route_joins(either_engine):
    for seed in range(50):
        grid, cell, _, _ = random_case(seed)
        numbers = regions(grid)
        assert set(map(tuple, np.argwhere(numbers == numbers[cell]))) == set(distances(grid, cell))
        assert np.array_equal(numbers < 1, grid.walls)
