"""`make_way` against a search of every arrangement of the robots."""

import math
import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from labrider.planning import Grid
from labrider.planning.making_way import Roadmap, make_way
from labrider.planning.parking import footprint


def beside(cell):
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def tight_floor(dice, size):
    """Mostly corridors and dead ends, with a loop or an open corner now and then."""
    free, loops = [(7, 7)], dice.choice([0, 0.05, 0.3])
    while len(free) < size:
        cell = dice.choice(beside(dice.choice(free[-dice.choice([1, 1, 2, size]) :])))
        touching = sum(near in free for near in beside(cell))
        if cell not in free and min(cell) >= 0 and (touching == 1 or dice.random() < loops):
            free.append(cell)
    return free


def is_possible(free, robots, goal):
    queue = [(robots[0], frozenset(robots[1:]))]
    seen = set(queue)
    for leader, others in queue:
        if leader == goal:
            return True
        for cell in (leader, *others):
            for near in beside(cell):
                if near in free and near != leader and near not in others:
                    state = (near, others) if cell == leader else (leader, others - {cell} | {near})
                    if state not in seen:
                        seen.add(state)
                        queue.append(state)
    return False


def solve(free, robots, goal, radius=0.25):
    """Whether `make_way` finds a way, with every step of its answer checked."""
    walls = np.ones(np.max(list(free), axis=0) + 1 + 4, bool)
    walls[tuple(np.transpose(list(free)))] = False
    grid = Grid(walls)
    node = {cell: grid.index(cell, "cell") for cell in free}
    cell_of = {index: cell for cell, index in node.items()}
    roadmap = Roadmap([grid], [[x * grid.stride + y for x, y in footprint(radius)]], {})
    places = {robot: node[cell] for robot, cell in enumerate(robots)}
    moves = make_way(roadmap, places, 0, lambda at: roadmap.path(at, node[goal].__eq__, ()))
    if moves is None:
        return False
    at = list(robots)
    for robot, path in moves:
        for here, there in pairwise(path):
            assert at[robot] == cell_of[here] and cell_of[there] in beside(at[robot])
            at[robot] = cell_of[there]
            assert all(math.dist(a, b) >= 2 * radius for a, b in combinations(at, 2))
    assert at[0] == goal
    return True


@pytest.mark.parametrize("cases", [300, pytest.param(7000, marks=pytest.mark.slow)])
def test_a_way_is_found_exactly_when_there_is_one(cases):
    answers = []
    for seed in range(cases):
        dice = random.Random(seed)
        free = tight_floor(dice, dice.randint(4, 14))
        robots = dice.sample(free, max(2, len(free) - dice.randint(1, 7)))
        goal = dice.choice(free)
        answers.append(is_possible(set(free), robots, goal))
        assert solve(free, robots, goal) == answers[-1], seed
    assert 0.2 < np.mean(answers) < 0.8


def test_wide_robots_back_out_of_a_long_dead_end():
    hall = {(x, y) for x in range(10) for y in range(12)}
    ward = {(x, y) for x in range(10, 50) for y in (5, 6)}
    assert solve(hall | ward, [(30, 5), (40, 6), (44, 5), (49, 5), (9, 5)], (49, 6), radius=1.5)
    assert not solve(ward, [(30, 5), (40, 6)], (49, 6), radius=1.5)
