"""What is wrong with one answer."""

from collections.abc import Iterator
from typing import NamedTuple

from labrider.exercises.kinds.function import Answer
from labrider.exercises.kinds.paths import bad_steps, end_faults, shape_faults
from labrider.exercises.kinds.planner.grids import SMALL
from labrider.exercises.kinds.planner.problem import Problem

# Up to "shortest", each check means something only once the one before it passes.
TITLES = {
    "finds-a-path": "It returns a list of cells whenever there is a path.",
    "both-ends": "The path runs from start to goal.",
    "single-steps": "Each step goes one cell up, down, left or right.",
    "no-walls": "The path stays on free cells, inside the grid.",
    "shortest": "No path is shorter, and finding it takes no exponential time.",
    "no-path": "It returns None when a wall splits the grid.",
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
    if fault and answer.ran_away and problem.size > SMALL:  # so it found paths on smaller grids
        return fault._replace(check="shortest")
    if fault and problem.start == problem.goal:
        text = fault.text if answer.ending else "The start is the goal, so the path is one cell."
        return Fault("shortest", "start-is-goal", text)
    return fault


def _faults(answer: Answer, problem: Problem) -> Iterator[Fault]:
    path, ends = answer.path, (problem.start, problem.goal)
    if answer.ending:
        yield Fault("finds-a-path", answer.ending.topic, answer.ending.message)
    if problem.shortest is None:
        if path is not None or answer.odd:
            yield Fault("no-path", "not-none", "There is no path here, so the answer is None.")
        return
    yield from (Fault("finds-a-path", *fault) for fault in shape_faults(answer, *ends))
    if not path:
        return
    yield from (Fault("both-ends", *fault) for fault in end_faults(path, *ends))
    height, width = problem.shape
    causes = dict.fromkeys([(height - 1, 0), (0, width - 1)], "wrap-around")
    causes |= {(0, 0): "repeated-cell", (1, 1): "diagonal-step"}
    for step, text in bad_steps(path):
        yield Fault("single-steps", causes.get(step, "jump"), text)
    for cell in path:
        if not problem.contains(cell):
            yield Fault("no-walls", "wrap-around", f"{cell} is outside the grid.")
        if not problem.is_free(cell):
            yield Fault("no-walls", "through-wall", f"{cell} is a wall.")
    if len(path) > len(problem.shortest):
        moves, fewest = len(path) - 1, len(problem.shortest) - 1
        yield Fault("shortest", "too-long", f"The path has {moves} moves, and {fewest} are enough.")


def keep_example(examples: dict[str, "Example"], example: "Example") -> None:
    """Keep the first failure of each check, unless a later one shows the mistake more truly."""
    known, fault = examples.get(example.fault.check), example.fault
    # On the smallest grids, a jump looks like a diagonal, and a wrong goal like a missing one.
    if not known or (fault.cause in ("jump", "wrong-goal") and fault.cause != known.fault.cause):
        examples[fault.check] = example


class Example(NamedTuple):
    problem: Problem
    answer: Answer
    fault: Fault
