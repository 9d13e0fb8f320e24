"""Least-time driving, against one plain Dijkstra over (stops served, cell, heading)."""

import heapq
import random

import numpy as np
import pytest

from labrider.planning import Grid, flood_fill
from labrider.planning.driving import (
    ActionCosts,
    drive_legs,
    quickest_descent,
    quickest_drive,
)

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def options(grid, cell, heading, costs):
    """Each possible action, with the cell and heading it leads to and its cost."""
    found = {"L": (cell, (heading + 1) % 4, costs.turn), "R": (cell, (heading - 1) % 4, costs.turn)}
    for action, sign, price in ("F", 1, costs.forward), ("B", -1, costs.backward):
        x, y = cell[0] + sign * STEPS[heading][0], cell[1] + sign * STEPS[heading][1]
        if 0 <= x < grid.shape[0] and 0 <= y < grid.shape[1] and not grid.walls[x, y]:
            found[action] = (x, y), heading, price * (1 if grid.cost is None else grid.cost[x, y])
    return found


def brute_force(grid, start, heading, stops, costs):
    """The least cost of every state."""
    frontier, best = [(0, 0, start, heading)], {}
    while frontier:
        total, served, cell, heading = heapq.heappop(frontier)
        while served < len(stops) and cell == stops[served]:
            served += 1
        if (served, cell, heading) not in best:
            best[served, cell, heading] = total
            for near, facing, price in options(grid, cell, heading, costs).values():
                heapq.heappush(frontier, (total + price, served, near, facing))
    return best


def random_case(seed):
    pick, rng = random.Random(seed), np.random.default_rng(seed)
    shape = pick.randint(1, 9), pick.randint(2, 8)
    walls = rng.random(shape) < pick.choice([0, 0.15, 0.3])
    walls[0, 0] = False
    cost = pick.choice([None, None, rng.choice([1, 1, 1, 2, 9], shape), 1 + rng.random(shape)])
    costs = ActionCosts(pick.choice([2, 10]), pick.choice([1, 10, 15, 90]), pick.choice([0, 5, 40]))
    free = [tuple(cell) for cell in np.argwhere(~walls).tolist()]
    return pick, Grid(walls, cost), costs, pick.choices(free, k=pick.randint(2, 5))


def test_the_quickest_drive_is_legal_and_equals_brute_force(either_engine):
    for seed in range(300):
        pick, grid, costs, (cell, *stops) = random_case(seed)
        heading = pick.randrange(4)
        best = brute_force(grid, cell, heading, stops, costs)
        ends = [total for state, total in best.items() if state[0] == len(stops)]
        legs = quickest_drive(grid, cell, heading, stops, costs)
        if not ends:
            assert legs is None
            continue
        for leg, stop in zip(legs, stops, strict=True):
            entered, total = [], 0
            for action in leg.actions:
                assert cell != stop
                cell, heading, price = options(grid, cell, heading, costs)[action]
                entered += [cell] * (action in "FB")
                total += price
            assert (cell, entered, total) == (stop, leg.cells, pytest.approx(leg.cost))
        assert sum(leg.cost for leg in legs) == pytest.approx(min(ends)), seed


def test_a_stop_on_a_wall_has_no_drive():
    grid, costs = Grid(["..#"]), ActionCosts(2, 3, 1)
    assert quickest_drive(grid, (0, 0), 0, [(0, 1), (0, 2)], costs) is None


def test_no_stops_need_no_legs():
    assert quickest_drive(Grid([".."]), (0, 0), 0, [], ActionCosts(2, 3, 1)) == []


def first_entries(grid, start, heading, is_stop, costs):
    """The least cost of first entering a stop, by the heading."""
    frontier, done, entries = [(0, start, heading)], set(), {}
    while frontier:
        total, *pose = heapq.heappop(frontier)
        if is_stop(pose[0]):
            entries.setdefault(pose[1], total)
        elif tuple(pose) not in done:
            done.add(tuple(pose))
            for near, facing, price in options(grid, *pose, costs).values():
                heapq.heappush(frontier, (total + price, near, facing))
    return entries


def test_a_drive_arrives_in_the_heading_asked_for_if_it_can(either_engine):
    for seed in range(200):
        pick, grid, costs, (start, stop, *_) = random_case(seed)
        heading, arriving = pick.randrange(4), pick.randrange(4)
        if entries := first_entries(grid, start, heading, stop.__eq__, costs):
            (leg,) = quickest_drive(grid, start, heading, [stop], costs, arriving=arriving)
            assert leg.cost == pytest.approx(entries.get(arriving, min(entries.values())))
            heading += leg.actions.count("L") - leg.actions.count("R")
            assert heading % 4 == arriving or arriving not in entries


def test_a_descent_is_the_quickest_drive_to_any_cell_that_much_nearer(either_engine):
    for seed in range(200):
        pick, grid, costs, (start, finish, *_) = random_case(seed)
        values, heading, moves = flood_fill(grid, finish), pick.randrange(4), pick.randint(1, 6)
        if values[start]:
            lower = (values > 0) & (values <= max(values[start] - moves, 1))
            leg = quickest_descent(grid, values, start, heading, costs, moves)
            entries = first_entries(grid, start, heading, lower.__getitem__, costs)
            assert lower[[start, *leg.cells][-1]]
            assert leg.cost == pytest.approx(min(entries.values()))


def test_a_leg_is_given_before_far_later_stops_are_looked_at():
    stops = [(0, 3), (0, 1), (0, 2), "not a cell"]
    assert next(drive_legs(Grid(["...."]), (0, 0), 1, stops, ActionCosts(2, 3, 1))).actions == "FFF"
