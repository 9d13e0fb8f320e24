"""Times LabRider's planners against the quickest other library that gives the same answers.

    pip install -e ".[bench]"
    python benchmarks/planners.py --maps FOLDER

FOLDER holds `movingai/*.map` and `ros/*/*.yaml`. Generated maps are always added.
Each figure is the peer's CPU time over LabRider's, so higher is better. Both sides build their
grid beforehand, give an untimed answer that must agree, and then take turns. Where the peer
returns an array LabRider returns `route.array`, and otherwise the list `route.path`.
"""

import argparse
import math
import os
import statistics
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import planner_peers as peers
from scipy import ndimage

from labrider import Grid, find_path, flood_fill, load_world
from labrider.planning import engine
from labrider.planning.distance import nearer_than
from labrider.planning.driving import ActionCosts, quickest_drive

QUERIES, ROUNDS = 12, 2


def public_maps(folder):
    for path in sorted([*folder.glob("movingai/*.map"), *folder.glob("ros/*/*.yaml")]):
        walls = load_world(path).walls
        if (~walls).sum() > 1000 and "speed" not in path.stem:  # a speed mask is no floor plan
            yield path.stem, walls


def generated_maps(rng):
    yield "open 300x200", np.zeros((300, 200), bool)
    yield "scattered 400x400", rng.random((400, 400)) < 0.3
    yield "caves 600x400", ndimage.gaussian_filter(rng.normal(size=(600, 400)), 5) > 0.02
    maze, trail = np.ones((201, 201), bool), [(1, 1)]
    while trail:
        row, column = trail[-1]
        maze[row, column] = False
        nearby = (row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2)
        if uncut := [cell for cell in nearby if min(cell) > 0 and max(cell) < 201 and maze[cell]]:
            trail.append(uncut[rng.integers(len(uncut))])
            maze[(row + trail[-1][0]) // 2, (column + trail[-1][1]) // 2] = False
        else:
            trail.pop()
    yield "maze 201x201", maze


def connected_cells(walls, count, rng):
    regions, _ = ndimage.label(~walls)
    cells = np.argwhere(regions == np.bincount(regions[~walls]).argmax())
    return [tuple(cell) for cell in rng.choice(cells, count).tolist()]


def timed(call, queries, at_least=0.0):
    """CPU seconds for all the queries."""
    began, passes = time.process_time(), 0
    while not passes or time.process_time() - began < at_least:
        for query in queries:
            call(*query)
        passes += 1
    return (time.process_time() - began) / passes


def race(contests, queries, agree, rounds=ROUNDS):
    """The least of the rivals' times over ours, and whose. `contests` has both calls by name."""
    for name, (ours, rival) in contests.items():
        assert agree(ours(*queries[0]), rival(*queries[0])), f"{name} gives another answer"
    if len(contests) > 2:
        first = {name: timed(rival, queries[:3]) for name, (_, rival) in contests.items()}
        contests = {name: contests[name] for name in sorted(first, key=first.get)[:2]}
    best = {call: math.inf for calls in contests.values() for call in calls}
    for _ in range(rounds):
        for call in best:
            best[call] = min(best[call], timed(call, queries, at_least=0.01))
    return min((best[rival] / best[ours], name) for name, (ours, rival) in contests.items())


def route_race(walls, queries, cost=None, diagonal=False, rivals=peers.routers, rounds=ROUNDS):
    grid, prices = Grid(walls, cost), np.ones(walls.shape) if cost is None else cost

    def as_list(start, goal):
        return find_path(grid, start, goal, diagonal=diagonal).path

    def as_array(start, goal):
        return find_path(grid, start, goal, diagonal=diagonal).array

    def cost_of(path):
        path = np.array(path)
        return np.hypot(*np.diff(path, axis=0).T) @ prices[tuple(path[1:].T)]

    def agree(ours, theirs):
        return math.isclose(cost_of(ours), cost_of(theirs), rel_tol=1e-4)

    contests = {
        name: (as_array if isinstance(rival(*queries[0]), np.ndarray) else as_list, rival)
        for name, rival in rivals(walls, prices, diagonal).items()
    }
    return race(contests, queries, agree, rounds)


def flood_race(walls, queries):
    def agree(values, distances):
        return np.array_equal(values[values > 0] - 1, distances[values > 0])

    ours = partial(flood_fill, Grid(walls))
    contests = {name: (ours, rival) for name, rival in peers.flooders(walls).items()}
    return race(contests, queries, agree)


def races(walls, rng):
    cells = connected_cells(walls, 2 * QUERIES, rng)
    queries = list(zip(cells[::2], cells[1::2], strict=True))
    engine.mode = "always"
    yield "4 neighbours", route_race(walls, queries)
    yield "costs 1 to 9", route_race(walls, queries, rng.integers(1, 10, walls.shape))
    yield "fractional costs", route_race(walls, queries, rng.uniform(1, 9, walls.shape))
    yield "8 neighbours", route_race(walls, queries, diagonal=True)
    yield "flood fill", flood_race(walls, [query[:1] for query in queries[:3]])
    engine.mode = "never"
    yield "no numba", route_race(walls, queries[:3], rivals=peers.pure_python, rounds=1)


def round_in_dijkstras(walls, rng):
    """A ten-stop drive, in whole-map calls of SciPy's Dijkstra."""
    start, *stops = connected_cells(walls, 11, rng)
    drive = partial(quickest_drive, Grid(walls), costs=ActionCosts(50_000, 75_000, 500_000))
    contests = {"scipy": (lambda cell: drive(cell, 0, stops), peers.flooders(walls)["scipy"])}
    ratio, _ = race(contests, [(start,)], lambda *_: True, 3)
    return 1 / ratio


def bytes_a_cell(rng, side=4096):
    """The most memory that a grid and its searches hold, touched or not."""
    walls = rng.random((side, side), np.float32) < 0.2
    walls[0] = walls[:, -1] = False
    ends, worst = ((0, 0), (side - 1, side - 1)), 0
    for cost in None, rng.uniform(1, 9, walls.shape):
        tracemalloc.start()
        grid = Grid(walls, cost)
        find_path(grid, *ends)
        if cost is None:
            find_path(grid, *ends, diagonal=True)
            flood_fill(grid, ends[0])
        worst = max(worst, tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return worst / walls.size


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--maps", type=Path, default=os.environ.get("LABRIDER_MAPS"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--peers", action="store_true", help="name the best peer in each race")
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    maps = dict(public_maps(args.maps) if args.maps else ()) | dict(generated_maps(rng))

    table = []
    for name, walls in maps.items():
        row = dict(races(walls, rng))
        if not table:
            print("| Map |", " | ".join(row), "|\n|---|" + "--:|" * len(row))
        table.append([ratio for ratio, _ in row.values()])
        shown = (f"{ratio:.1f}x" + f" {peer}" * args.peers for ratio, peer in row.values())
        print(f"| {name} |", " | ".join(shown), "|", flush=True)
    for name, summary in ("Geometric mean", statistics.geometric_mean), ("Worst", min):
        print(
            f"| **{name}** |", *(f"**{summary(job):.1f}x** |" for job in zip(*table, strict=True))
        )

    engine.mode = "always"
    name = "hospital" if "hospital" in maps else "caves 600x400"
    calls = round_in_dijkstras(nearer_than(maps[name], 5), rng)
    print(f"\nA ten-stop least-time drive on {name}: {calls:.1f} whole-map SciPy Dijkstra calls.")
    print(f"Peak memory on 4096x4096: {bytes_a_cell(rng):.1f} bytes a cell.")


if __name__ == "__main__":
    main()
