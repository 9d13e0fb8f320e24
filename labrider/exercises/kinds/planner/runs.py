"""Puts the problems to a script, and judges the answers where the script cannot reach."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import msgspec

from labrider.exercises.kinds.function import Answer, Done, Loaded
from labrider.exercises.kinds.kind import Finished, Kind, Setup, Task
from labrider.exercises.kinds.paths import TAMPERED, not_loaded
from labrider.exercises.kinds.planner import explain
from labrider.exercises.kinds.planner.diagnosis import UNCLEAR
from labrider.exercises.kinds.planner.faults import TITLES, Example, fault_in, keep_example
from labrider.exercises.kinds.planner.grids import problems
from labrider.exercises.kinds.planner.work import Diagnosed, Message, Questions, Smaller
from labrider.exercises.results import NOT_REACHED
from labrider.exercises.rules import Failed, Failure, Rule
from labrider.planning import Cell
from labrider.record.endings import Ending

NAMES = list(TITLES)
CAUSES = (*explain.HINTS, UNCLEAR)


class Call(NamedTuple):
    grid: tuple[str, ...]
    start: Cell
    goal: Cell
    path: list[Cell] | None


class PlannerRun(Finished):
    """A planner's answers on all the grids."""

    def __init__(self, task: Task, setup: Setup) -> None:
        super().__init__(task, setup)
        self.calls: list[Call] = []
        self._function, self._numbers = setup.function, setup.options["grid"] == "numbers"
        self._problems = problems(task.seed)
        self._decoder = msgspec.json.Decoder(Message)
        self._loaded: Loaded | None = None
        self._ending: Ending | None = None
        self._examples: dict[str, Example] = {}  # by the check that each fails
        self._causes: dict[str | None, str] = {}  # likewise

        questions = Questions(setup.function, self._problems, self._numbers)
        job = setup.job(f"{__package__}.work:work", task, questions)
        cut_short = setup.host(job, self._receive)
        self.script, ending = job.script, self._ending or cut_short
        # Whatever ended the script early is its answer to the question that it was on.
        if self._loaded is None:
            self._loaded = Loaded(False, ending or TAMPERED)
        elif self._loaded.found and (ending or not self._examples):
            self._mark(Answer(ending=ending or TAMPERED))

    def _receive(self, line: bytes) -> bool:
        try:
            message = self._decoder.decode(line)
        except (ValueError, msgspec.MsgspecError):
            message = Done(TAMPERED)
        match message:
            case Loaded():
                self._loaded = message
            case Answer():
                self._mark(message)
            case Smaller(problem, answer) if problem.size <= max(p.size for p in self._problems):
                fault = fault_in(answer, problem)
                if fault and fault[:2] in (known.fault[:2] for known in self._examples.values()):
                    self._examples[fault.check] = Example(problem, answer, fault)
            case Diagnosed(cause, check) if cause in CAUSES and check in (None, *NAMES):
                self._causes[check] = cause
            case Done(ending):
                self._ending = ending
                return True
        return False

    def _mark(self, answer: Answer) -> None:
        if len(self.calls) < len(self._problems):
            problem = self._problems[len(self.calls)]
            self.calls.append(Call(problem.rows, problem.start, problem.goal, answer.path))
            if fault := fault_in(answer, problem):
                keep_example(self._examples, Example(problem, answer, fault))

    @cached_property
    def failures(self) -> dict[str, Failure]:
        """By each standard check that failed, or that has grids which were never put to it."""
        assert self._loaded
        script, function, trouble = self.script, self._function, self._loaded.trouble
        if not self._loaded.found:
            return {NAMES[0]: not_loaded(script, trouble, function, explain.signature(function))}
        failures = {}
        for name in filter(self._examples.__contains__, NAMES):
            example = self._examples[name]
            cause = self._causes.get(None) or self._causes.get(name, example.fault.cause)
            example = example._replace(fault=example.fault._replace(cause=cause))
            failures[name] = explain.wrong_answer(script, function, self._numbers, example, trouble)
        waits = Failure(f'The check "{next(iter(failures), "")}" comes first.', NOT_REACHED)
        for problem in self._problems[len(self.calls) :]:
            failures.setdefault("shortest" if problem.shortest else "no-path", waits)
        if None in self._causes and next(iter(failures), "no-path") != "no-path":
            failures["no-path"] = waits  # one mistake explains both
        return failures


def _standard_check(name: str, after: str | None) -> Rule:
    def function(run: PlannerRun) -> None:
        if name in run.failures:
            raise Failed(run.failures[name])

    return Rule("check", name, TITLES[name], function, after)


def _run(setup: Setup, tasks: Iterable[Task]) -> Iterator[PlannerRun]:
    return (PlannerRun(task, setup) for task in tasks)


PLANNER = Kind(
    "astar",
    _run,
    rules=list(map(_standard_check, NAMES, [None, *NAMES[:-2], NAMES[0]])),
    basic="no-walls",
    options={"grid": ["text", "numbers"]},
    has_missions=False,
)
