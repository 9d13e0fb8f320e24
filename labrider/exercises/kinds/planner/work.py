"""The script's side of the check. It only gathers answers: they are judged again outside."""

from collections.abc import Iterator

import msgspec

from labrider.exercises.kinds.function import Answer, Done, Loaded, StudentFunction
from labrider.exercises.kinds.planner.diagnosis import Planner, diagnose, misunderstanding
from labrider.exercises.kinds.planner.faults import TITLES, Example, fault_in, keep_example
from labrider.exercises.kinds.planner.problem import Problem
from labrider.exercises.kinds.planner.shrink import shrunk
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link

MOST_TRIES, MOST_ENDLESS_TRIES = 1500, 10  # while shrinking


class Questions(msgspec.Struct):
    function: str
    problems: list[Problem]
    numbers: bool


class Smaller(msgspec.Struct, tag=True):
    problem: Problem
    answer: Answer


class Diagnosed(msgspec.Struct, tag=True):
    cause: str
    check: str | None = None  # the one that it explains, or None if it explains them all


Message = Loaded | Answer | Smaller | Diagnosed | Done


def work(job: Job, guard: Guard, link: Link) -> None:
    asked = msgspec.json.decode(job.payload, type=Questions)
    guard.report = lambda: link.send(msgspec.json.encode(Done(guard.ending)))
    with guard.running() as module:
        planner = Planner(StudentFunction(guard, module, asked.function), asked.numbers)
        for message in _examine(planner, asked.problems):
            link.send(msgspec.json.encode(message))
    guard.report()


def _examine(planner: Planner, problems: list[Problem]) -> Iterator[Message]:
    yield (loaded := planner.function.load())
    examples: dict[str, Example] = {}
    for problem in problems if loaded.found else ():
        yield (answer := planner.ask(problem))
        if fault := fault_in(answer, problem):
            keep_example(examples, Example(problem, answer, fault))
        if answer.ran_away:
            break
    # Those that the student will see: the first in order, and "no-path", which stands apart.
    shown = [examples[name] for name in TITLES if name in examples]
    shown = [each for each in shown if each is shown[0] or each.fault.check == "no-path"]
    if shown and (cause := misunderstanding(planner, shown[0])):
        yield Diagnosed(cause)
        return
    for example in shown:
        if cause := diagnose(planner, example):
            yield Diagnosed(cause, example.fault.check)
        if not example.answer.ran_away:  # that is slow to repeat, and small grids came first
            yield from _shrink(planner, example)


def _shrink(planner: Planner, example: Example) -> Iterator[Smaller]:
    answer, tries_left = Answer(), MOST_TRIES

    def still_fails(smaller: Problem) -> bool:
        nonlocal answer, tries_left
        if tries_left <= 0:
            return False
        answer = planner.ask(smaller)
        tries_left -= MOST_TRIES // MOST_ENDLESS_TRIES if answer.ran_away else 1
        found = fault_in(answer, smaller)
        return found is not None and found[:2] == example.fault[:2]

    for smaller in shrunk(example.problem, still_fails):
        yield Smaller(smaller, answer)
