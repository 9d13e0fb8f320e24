"""Puts the problems to a script, and judges the answers where the script cannot reach."""

from pathlib import Path

import msgspec

from labrider.exercises.astar import explain
from labrider.exercises.astar.faults import TITLES, Fault, fault_in
from labrider.exercises.astar.grids import LURES, problems
from labrider.exercises.astar.problem import Answer, Problem
from labrider.exercises.astar.work import Brief, Done, Insight, Loaded, Message, Smaller
from labrider.exercises.check import NOT_REACHED, Check, Failure
from labrider.interfaces import Limits
from labrider.record.endings import Cause, Ending
from labrider.record.script import Script
from labrider.runner.job import Host, Job

NONSENSE = Ending("error", "the script tampered with its link to the check.", None, Cause.TAMPERING)
NAMES = list(TITLES)


def check_astar(
    script: Script,
    host: Host,
    *,
    folder: Path | None = None,
    numbers: bool = False,
    seed: int = 0,
    limits: Limits | None = None,
) -> list[Check]:
    """Every check in `NAMES`. With `numbers`, a grid is rows of 0 and 1. `seed` picks the grids."""
    exam = _Exam(script, problems(seed), numbers)
    brief = msgspec.Raw(msgspec.json.encode(Brief(exam.problems, numbers)))
    home = str(folder.absolute()) if folder else None
    job = Job("labrider.exercises.astar.work:work", script, limits or Limits(), brief, home, True)
    cut_short = host(job, exam.receive)
    exam.script = job.script
    exam.close(cut_short)
    return exam.checks()


class _Exam:
    def __init__(self, script: Script, problems: list[Problem], numbers: bool) -> None:
        self.problems, self.script, self._numbers = problems, script, numbers
        self._decoder = msgspec.json.Decoder(Message)
        self._loaded: Loaded | None = None
        self._ending: Ending | None = None
        self._answered = 0
        self._examples: dict[
            str, tuple[Problem, Answer, Fault]
        ] = {}  # by the check that each fails
        self._was_lured = False
        self._insight = ""

    def receive(self, line: bytes) -> bool:
        try:
            message = self._decoder.decode(line)
        except (ValueError, msgspec.MsgspecError):
            message = Done(NONSENSE)
        match message:
            case Loaded():
                self._loaded = message
            case Answer():
                self._mark(message)
            case Smaller(problem, answer) if problem.size <= max(p.size for p in self.problems):
                fault = fault_in(answer, problem)
                if fault and fault[:2] in (known[2][:2] for known in self._examples.values()):
                    self._examples[fault.check] = problem, answer, fault
            case Insight(cause) if cause in explain.HINTS:
                self._insight = cause
            case Done(ending):
                self._ending = ending
                return True
        return False

    def _mark(self, answer: Answer) -> None:
        if self._answered < len(self.problems):
            problem = self.problems[self._answered]
            self._answered += 1
            if fault := fault_in(answer, problem):
                known = self._examples.get(fault.check)
                # On the smallest grids, a jump looks like a diagonal or a step off the edge.
                if not known or (fault.cause == "jump" != known[2].cause):
                    self._examples[fault.check] = problem, answer, fault
                self._was_lured |= fault.cause == "too-long" and problem in LURES

    def close(self, cut_short: Ending | None) -> None:
        """Whatever ended the script early is its answer to the question that it was on."""
        ending = self._ending or cut_short
        if self._loaded is None:
            self._loaded = Loaded(False, ending or NONSENSE)
        elif self._loaded.has_astar and (ending or not self._examples):
            self._mark(Answer(ending=ending or NONSENSE))

    def checks(self) -> list[Check]:
        failed = self._failures()
        first = next((name for name in NAMES if name in failed), None)
        unasked = {"shortest" if p.shortest else "no-path" for p in self.problems[self._answered :]}
        checks = []
        for name, title in TITLES.items():
            if name == "no-path":
                waits = first == NAMES[0] or self._insight or (unasked and name not in failed)
            else:
                waits = any(earlier in failed for earlier in NAMES[: NAMES.index(name)])
                waits = waits or ("shortest" in unasked and name not in failed)
            if waits and name != first:
                message = f'The check "{first}" comes first.'
                failed[name] = Failure(message, NOT_REACHED)
            checks.append(Check.of(name, title, failed.get(name)))
        return checks

    def _failures(self) -> dict[str, Failure]:
        assert self._loaded
        script, trouble = self.script, self._loaded.trouble
        if not self._loaded.has_astar:
            return {NAMES[0]: explain.no_function(script, trouble)}
        failures = {}
        for name, (problem, answer, fault) in self._examples.items():
            if fault.cause == "too-long":
                fault = fault._replace(cause="overestimate" if self._was_lured else "no-update")
            fault = fault._replace(cause=self._insight or fault.cause)
            failures[name] = explain.wrong_answer(
                script, problem, answer, fault, self._numbers, trouble
            )
        return failures
