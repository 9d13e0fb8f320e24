"""The script's side of the check. It only gathers answers: they are judged again outside."""

import reprlib
from collections.abc import Iterator, Mapping, Set
from itertools import islice
from operator import index
from types import ModuleType
from typing import Any

import msgspec

from labrider.exercises.astar.faults import TITLES, Fault, fault_in
from labrider.exercises.astar.problem import Answer, Problem, grid_for
from labrider.exercises.astar.shrink import shrunk
from labrider.planning import Cell
from labrider.record.endings import Ending
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link

DEMO_LAPS = 500_000  # for each statement at the top level of the file
MOST_TRIES, MOST_ENDLESS_TRIES = 1500, 20  # while shrinking


class Brief(msgspec.Struct):
    problems: list[Problem]
    numbers: bool


class Loaded(msgspec.Struct, tag=True):
    has_astar: bool
    trouble: Ending | None  # the first that the file's top level met


class Smaller(msgspec.Struct, tag=True):
    problem: Problem
    answer: Answer


class Insight(msgspec.Struct, tag=True):
    """The planner is right if it is called in another way, which this cause names."""

    cause: str


class Done(msgspec.Struct, tag=True):
    ending: Ending | None = None


Message = Loaded | Answer | Smaller | Insight | Done


def work(job: Job, guard: Guard, link: Link) -> None:
    brief = msgspec.json.decode(job.payload, type=Brief)
    guard.report = lambda: link.send(msgspec.json.encode(Done(guard.ending)))
    with guard.running() as module:
        for message in _examine(_Planner(guard, module, brief.numbers), brief.problems):
            link.send(msgspec.json.encode(message))
    guard.report()


class _Planner:
    def __init__(self, guard: Guard, module: ModuleType, numbers: bool) -> None:
        self._guard, self._module, self.numbers = guard, module, numbers
        self._blank = vars(module) | {"__name__": "my_astar"}  # so that a guarded demo stays out

    def load(self) -> Loaded:
        """Run the file afresh. Its own demo may fail without taking `astar` with it."""
        names, statements, trouble = vars(self._module), [], None
        names.clear()
        names.update(self._blank)
        with self._guard.attempt(DEMO_LAPS) as attempt:
            statements = self._guard.compile().statements()
        for statement in statements:
            trouble = trouble or attempt.ending
            with self._guard.attempt(DEMO_LAPS) as attempt:
                exec(statement, names)
        return Loaded(callable(names.get("astar")), trouble or attempt.ending)

    def ask(self, problem: Problem, grid: object = None) -> Answer:
        grid = grid or grid_for(problem.rows, self.numbers)
        # Room to scan a list of every cell, many times over, for each cell.
        with self._guard.attempt(5_000 + 30 * problem.size**2) as attempt:
            return _as_answer(self._module.astar(grid, problem.start, problem.goal), problem)
        return Answer(ending=attempt.ending)


def _as_answer(result: Any, problem: Problem) -> Answer:
    if result is None:
        return Answer()
    if isinstance(result, Iterator):
        result = list(islice(result, 10 * problem.size))
    try:
        if not isinstance(result, Set | Mapping | str):
            return Answer([_as_cell(cell) for cell in islice(result, 10 * problem.size)])
    except (TypeError, ValueError):
        pass
    return Answer(odd=reprlib.repr(result).encode(errors="replace").decode() or "nothing")


def _as_cell(pair: Any) -> Cell:
    row, column = map(index, pair)
    if max(abs(row), abs(column)) >= 2**31:
        raise ValueError(pair)
    return row, column


def _examine(planner: _Planner, problems: list[Problem]) -> Iterator[Message]:
    yield (loaded := planner.load())
    failures: dict[str, tuple[Problem, Fault]] = {}
    for problem in problems if loaded.has_astar else ():
        yield (answer := planner.ask(problem))
        if fault := fault_in(answer, problem):
            failures.setdefault(fault.check, (problem, fault))
        if _ran_away(answer):
            break
    # Those that the student will see: the first in order, and "no-path", which stands apart.
    shown = [failures[name] for name in TITLES if name in failures]
    shown = [failure for failure in shown if failure is shown[0] or failure[1].check == "no-path"]
    if shown and (cause := _insight(planner, problems, shown[0][0])):
        yield Insight(cause)
    else:
        for problem, fault in shown:
            yield from _shrink(planner, problem, fault)


def _insight(planner: _Planner, problems: list[Problem], failed: Problem) -> str | None:
    """Some mistakes show best by making up for them, and seeing the faults vanish."""

    def solves(problem: Problem, rows: tuple[str, ...], numbers: bool) -> bool:
        return not fault_in(planner.ask(problem, grid_for(rows, numbers)), problem)

    solvable = [failed, *(p for p in problems if p.shortest and p.start != p.goal)]
    if all(solves(p, p.rows, not planner.numbers) for p in solvable):
        return "wants-text" if planner.numbers else "wants-numbers"
    if all(solves(p, p.transposed().rows, planner.numbers) for p in solvable):
        return "swapped-axes"
    if planner.load().has_astar and solves(failed, failed.rows, planner.numbers):
        return "left-over-search"
    return None


def _shrink(planner: _Planner, problem: Problem, fault: Fault) -> Iterator[Smaller]:
    answer, tries_left = Answer(), MOST_TRIES

    def still_fails(smaller: Problem) -> bool:
        nonlocal answer, tries_left
        if tries_left <= 0:
            return False
        answer = planner.ask(smaller)
        tries_left -= MOST_TRIES // MOST_ENDLESS_TRIES if _ran_away(answer) else 1
        found = fault_in(answer, smaller)
        return found is not None and (found.check, found.cause) == (fault.check, fault.cause)

    for smaller in shrunk(problem, still_fails):
        yield Smaller(smaller, answer)


def _ran_away(answer: Answer) -> bool:
    return answer.ending is not None and answer.ending.outcome in ("stuck", "limit")
