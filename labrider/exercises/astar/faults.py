"""What is wrong with one answer."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from labrider.exercises.astar.problem import Answer, Problem
from labrider.planning import Cell

# Up to "shortest", each check means something only once the one before it passes.
TITLES = {
    "finds-a-path": "astar returns a list of cells whenever there is a path.",
    "both-ends": "The path runs from start to goal.",
    "single-steps": "Each step goes one cell up, down, left or right.",
    "no-walls": "The path stays on free cells, inside the grid.",
    "shortest": "No path is shorter.",
    "no-path": "astar returns None when a wall splits the grid.",
}


class Fault(NamedTuple):
    check: str
    cause: str
    text: str


def fault_in(answer: Answer, problem: Problem) -> Fault | None:
    """The first thing wrong, in the order of the checks."""
    fault = next(_faults(answer, problem), None)
    if fault and problem.shortest is None:
        return fault._replace(check="no-path")
    if fault and problem.start == problem.goal:
        text = fault.text if answer.ending else "The start is the goal, so the path is one cell."
        return Fault("shortest", "start-is-goal", text)
    return fault


def _faults(answer: Answer, problem: Problem) -> Iterator[Fault]:
    path = answer.path
    if answer.ending:
        yield Fault("finds-a-path", answer.ending.topic, answer.ending.message)
    if problem.shortest is None:
        if path is not None or answer.odd:
            yield Fault("no-path", "not-none", "There is no path here, so the answer is None.")
        return
    if answer.odd:
        yield Fault("finds-a-path", "not-a-path", "That is not a list of (row, column) cells.")
    if not path:
        yield Fault("finds-a-path", "gave-up", "There is a path here, and astar did not find it.")
        return
    yield from _end_faults(path, problem.start, problem.goal)
    yield from _step_faults(path, problem)
    for cell in path:
        if not problem.contains(cell):
            yield Fault("no-walls", "wrap-around", f"{cell} is outside the grid.")
        if not problem.is_free(cell):
            yield Fault("no-walls", "through-wall", f"{cell} is a wall.")
    if len(path) > len(problem.shortest):
        moves, fewest = len(path) - 1, len(problem.shortest) - 1
        yield Fault("shortest", "too-long", f"The path has {moves} moves, and {fewest} are enough.")


def _end_faults(path: list[Cell], start: Cell, goal: Cell) -> Iterator[Fault]:
    first, last = path[0], path[-1]
    if (first, last) == (start, goal):
        return
    text = f"The path should run from {start} to {goal}, but it runs from {first} to {last}."
    if last == goal and _apart(first, start) == 1:
        yield Fault("both-ends", "start-missing", text)
    if first == start and _apart(last, goal) == 1:
        yield Fault("both-ends", "goal-missing", text)
    if first == goal:
        yield Fault("both-ends", "reversed-path", text)
    if (first[::-1], last[::-1]) == (start, goal):
        yield Fault("both-ends", "swapped-axes", text)
    yield Fault("both-ends", "wrong-ends", text)


def _step_faults(path: list[Cell], problem: Problem) -> Iterator[Fault]:
    height, width = problem.shape
    for here, there in pairwise(path):
        step = abs(here[0] - there[0]), abs(here[1] - there[1])
        text = f"From {here} to {there} is not one step."
        if step == (0, 0):
            yield Fault("single-steps", "repeated-cell", f"{here} comes twice in a row.")
        if step == (1, 1):
            yield Fault("single-steps", "diagonal-step", text)
        if sum(step) > 1:
            across = step in ((height - 1, 0), (0, width - 1))
            yield Fault("single-steps", "wrap-around" if across else "jump", text)


def _apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
