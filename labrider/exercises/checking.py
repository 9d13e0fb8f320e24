"""Checks one script as a student would: on the exercise's own missions and on practice ones."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from labrider.exercises.exercise import SOLUTION, Exercise
from labrider.exercises.judge import judge
from labrider.exercises.kinds.kind import Finished, Task
from labrider.exercises.results import Check, Result, all_passed, total
from labrider.exercises.scoring import score
from labrider.exercises.tasks import (
    LimitsFor,
    can_be_marked,
    make_tasks,
    own_missions,
    practice_missions,
    run_tasks,
)
from labrider.interfaces import Limits
from labrider.record.script import Script
from labrider.runner.job import Host


class Report(NamedTuple):
    checks: list[Check]
    runs: list[Finished]
    results: list[Result]  # the marks, where they say more than the checks do

    @property
    def passed(self) -> bool:
        return all_passed(self.checks)

    @property
    def shown(self) -> Finished:
        """The run to look at: the first to fail a check, or else the one with the lowest mark."""
        lowest = sorted(self.results, key=lambda result: result.earned)
        names = [*(c.mission for c in self.checks if not c.passed), *(r.name for r in lowest)]
        by_name = {run.task.name: run for run in self.runs}
        return next((by_name[name] for name in names if name in by_name), self.runs[0])

    def summary(self) -> dict[str, Any]:
        """What `--json` prints."""
        marks = {"score": total(self.results), "marks": self.results} if self.results else {}
        summary: dict[str, Any] = {"passed": self.passed, "checks": self.checks, **marks}
        return dict(msgspec.to_builtins(summary))


def public_tasks(
    exercise: Exercise, host: Host, limits_for: LimitsFor = Limits.for_mission
) -> Iterator[Task]:
    """Each is made when it is needed. A student's copy of an exercise may lack the solution."""
    missions = chain(own_missions(exercise), practice_missions(exercise))
    has_solution = (exercise.folder / SOLUTION).is_file()
    return make_tasks(exercise, missions, host if has_solution else None, limits_for=limits_for)


def check_script(
    exercise: Exercise,
    tasks: Iterable[Task],
    script: Script,
    host: Host,
    folder: Path | None = None,
    upto: int | None = None,
) -> Report:
    """The first `upto` checks, or all. Unless marks are shown, it stops at the first failure."""
    if all(rule.first_mission for rule in exercise.all("check")[:upto]):
        tasks = islice(tasks, 1)
    runs, shows_marks = [], bool(exercise.measured) and not upto
    for run in run_tasks(exercise, tasks, script, host, folder):
        runs.append(run)
        shows_marks = shows_marks and can_be_marked(exercise, run.task) and not run.unfinished()
        if not (shows_marks or all_passed(judge(exercise, runs)[:upto])):
            break
    results = [result for run in runs if shows_marks for result in score(exercise, run, len(runs))]
    return Report(judge(exercise, runs)[:upto], runs, results)
