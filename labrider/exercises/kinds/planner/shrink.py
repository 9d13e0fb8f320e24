"""Makes a failing problem small enough to follow by hand."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from labrider.exercises.kinds.planner.problem import FREE, WALL, Problem
from labrider.planning import Cell


def shrunk(problem: Problem, still_fails: Callable[[Problem], bool]) -> Iterator[Problem]:
    """Ever simpler problems that still fail."""
    while simpler := next(filter(still_fails, _simpler(problem)), None):
        yield (problem := simpler)


def _simpler(problem: Problem) -> Iterator[Problem]:
    yield from _without_a_row(problem)
    yield from (narrower.transposed() for narrower in _without_a_row(problem.transposed()))
    for row, column in product(*map(range, problem.shape)):
        if problem.rows[row][column] == WALL:
            rows = list(problem.rows)
            rows[row] = rows[row][:column] + FREE + rows[row][column + 1 :]
            yield Problem(tuple(rows), problem.start, problem.goal)


def _without_a_row(problem: Problem) -> Iterator[Problem]:
    """An end that stood on the row moves to the next, if that is free."""
    for gone in range(len(problem.rows)):
        rows = problem.rows[:gone] + problem.rows[gone + 1 :]
        start, goal = (_closed_up(end, gone, len(rows)) for end in (problem.start, problem.goal))
        if start != goal:
            with suppress(ValueError):
                yield Problem(rows, start, goal)


def _closed_up(cell: Cell, gone: int, rows: int) -> Cell:
    return min(cell[0] - (cell[0] > gone), rows - 1), cell[1]
