"""The search with a timetable, against stepping through every moment."""

import random

import numpy as np

from labrider.planning import Grid
from labrider.planning.drive_times import NEVER, DriveTimes, Shutting
from labrider.planning.driving import ActionCosts

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def soonest(grid, costs, start, heading, shut, horizon=150):
    """The first moment at which each pose can be held. `shut` gives a cell's closed times."""
    first, poses = {}, [set() for _ in range(horizon + 20)]
    poses[0].add((start, heading))
    for time in range(horizon):
        for cell, facing in poses[time]:
            first.setdefault((cell, facing), time)
            poses[time + 1].add((cell, facing))
            poses[time + costs.turn].update((cell, (facing + turn) % 4) for turn in (1, 3))
            for sign, price in ((1, costs.forward), (-1, costs.backward)):
                near = cell[0] + sign * STEPS[facing][0], cell[1] + sign * STEPS[facing][1]
                inside = all(0 <= at < size for at, size in zip(near, grid.shape, strict=True))
                if inside and not grid.walls[near] and time not in shut.get(near, ()):
                    poses[time + price * grid.cost[near]].add((near, facing))
    return first


def random_case(seed):
    dice, rng = random.Random(seed), np.random.default_rng(seed)
    grid = Grid(rng.random((4, 5)) < 0.2, rng.choice([1, 1, 1, 3], (4, 5)))
    free = [tuple(cell) for cell in np.argwhere(~grid.walls).tolist()]
    return dice, grid, ActionCosts(*(dice.randint(1, 3) for _ in range(3))), free


def test_the_earliest_arrival_waits_where_that_pays(either_engine):
    waited = 0
    for seed in range(20):
        dice, grid, costs, free = random_case(seed)
        start, stop = dice.sample(free, 2)
        shut = {
            cell: range(dice.randint(0, 5), dice.randint(6, 30)) for cell in dice.sample(free, 6)
        }
        one = np.ones((1, 1), bool)
        timetable = [Shutting(cell, one, times.start, times.stop) for cell, times in shut.items()]
        found = DriveTimes(grid, costs, timetable).arrivals(start, [(0, 0, 1)], stop)
        first = soonest(grid, costs, start, 1, shut)
        times = [first[stop, heading] for heading in range(4) if (stop, heading) in first]
        assert [arrival.time for arrival in found[:1]] == sorted(times)[:1], seed
        waited += any(arrival.time > arrival.used for arrival in found)
    assert waited > 5


def test_times_from_and_to_a_pose(either_engine):
    for seed in range(4):
        dice, grid, costs, free = random_case(seed)
        drives, (one, other) = DriveTimes(grid, costs), dice.sample(free, 2)
        first = soonest(grid, costs, one, 2, {})
        for heading in range(4):
            time = first.get((other, heading), NEVER)
            assert drives.leaving(one, 2)[grid.index(other, "stop"), heading] == time, seed
            assert drives.entering(other, heading)[grid.index(one, "start"), 2] == time, seed
