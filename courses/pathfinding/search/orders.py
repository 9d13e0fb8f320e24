"""Works out which rule a search follows, from the order in which it expanded cells."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, product
from typing import Any, NamedTuple

from labrider.exercises.kinds.search.runs import SearchRun
from labrider.planning import Cell

WEIGHTS = (1.1, 1.2, 1.25, 1.5, 2, 3, 4, 5, 10)
UPDATES = ("always", "until taken", "never")  # when a cheaper way to a cell is taken up


class Entry(NamedTuple):
    """What a search could know of a cell in its frontier."""

    cell: Cell
    before: Cell
    cost: int
    moves: int
    step: int  # the cost of entering it
    age: int  # how many entries were made before it


Priority = Callable[[Entry], Any]


def rule_of(run: SearchRun) -> str | None:
    """The first rule under which each expanded cell was the one to take, however ties break.

    It has to hold on every map, since on a small one several rules give the same order.
    """
    return _rule_of_all(tuple(run.batch))


@lru_cache(maxsize=1)
def _rule_of_all(runs: tuple[SearchRun, ...]) -> str | None:
    rules = [(each, list(_rules(each))) for each in runs]
    for number, (name, _) in enumerate(rules[0][1]):
        for updates in UPDATES:
            if all(_follows(each, own[number][1], updates) for each, own in rules):
                return "first-way-kept" if name == "astar" and updates == "never" else name
    return None


def _rules(run: SearchRun) -> Iterator[tuple[str, Priority]]:
    left, (x, y) = run.floor.estimate, run.goal
    yield "astar", lambda e: e.cost + left(e.cell)
    yield "dijkstra", lambda e: e.cost
    yield "costs-ignored", lambda e: e.moves
    yield "costs-ignored", lambda e: e.moves + left(e.cell)
    yield "greedy", lambda e: left(e.cell)
    yield "greedy", lambda e: math.dist(e.cell, run.goal)
    yield "takes-newest", lambda e: -e.age
    yield "cell-before-priority", lambda e: e.cell
    yield "cost-not-summed", lambda e: e.step
    yield "cost-not-summed", lambda e: e.step + left(e.cell)
    yield "estimate-of-last-cell", lambda e: e.cost + left(e.before)
    yield "estimate-to-start", lambda e: e.cost + sum(map(abs, _minus(e.cell, run.start)))
    yield "weak-estimate", lambda e: e.cost + math.dist(e.cell, run.goal)
    yield "weak-estimate", lambda e: e.cost + max(abs(e.cell[0] - x), abs(e.cell[1] - y))
    for signs in product((1, -1), repeat=2):
        yield "estimate-without-abs", _signed(signs, run.goal)
    yield "overestimate", lambda e: e.cost + (e.cell[0] - x) ** 2 + (e.cell[1] - y) ** 2
    for weight in WEIGHTS:
        yield "overestimate", _weighted(weight, left)


def _minus(one: Cell, other: Cell) -> Cell:
    return one[0] - other[0], one[1] - other[1]


def _signed(signs: tuple[int, ...], goal: Cell) -> Priority:
    return lambda e: e.cost + signs[0] * (e.cell[0] - goal[0]) + signs[1] * (e.cell[1] - goal[1])


def _weighted(weight: float, left: Callable[[Cell], int]) -> Priority:
    return lambda e: e.cost + weight * left(e.cell)


def _follows(run: SearchRun, priority: Priority, updates: str) -> bool:
    first = Entry(run.start, run.start, 0, 0, 0, 0)
    frontier, best, ages = {run.start: (priority(first), first)}, {run.start: 0}, count(1)
    taken: set[Cell] = set()

    def expand(cell: Cell) -> None:
        _, entry = frontier.pop(cell)
        taken.add(cell)
        for neighbour, step in run.floor.neighbours(cell) or ():
            cost = entry.cost + step
            may_change = updates == "always" or (
                updates == "until taken" and neighbour not in taken
            )
            if neighbour not in best or (may_change and cost < best[neighbour]):
                new = Entry(neighbour, cell, cost, entry.moves + 1, step, next(ages))
                best[neighbour], frontier[neighbour] = cost, (priority(new), new)

    for cell in run.order:
        # The order lists each cell once, so those that are taken again have to be filled in.
        while frontier and (least := min(frontier.values())[1].cell) in taken:
            expand(least)
        if cell not in frontier or frontier[cell][0] != min(frontier.values())[0]:
            return False
        expand(cell)
    return True
