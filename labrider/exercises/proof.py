"""Checks an exercise itself, before a class meets it."""

from collections.abc import Callable, Iterator
from functools import cached_property

from labrider.errors import LabRiderError
from labrider.exercises.checking import public_tasks
from labrider.exercises.exercise import SOLUTION, STARTER, Exercise
from labrider.exercises.judge import faults, judge
from labrider.exercises.kinds.kind import Finished, Task
from labrider.exercises.lesson_page import read_lesson
from labrider.exercises.results import BROKEN, NOT_REACHED, Check, Result, points, total
from labrider.exercises.scoring import score
from labrider.exercises.tasks import hidden_missions, make_tasks, run_tasks, usual_hidden
from labrider.record.script_file import read_script
from labrider.runner.job import Host

TRIAL_SEED = 1  # for hidden missions, unless the exercise has a seed of its own


def prove(exercise: Exercise, host: Host) -> list[Check]:
    proof = _Proof(exercise, host)
    steps: dict[str, Callable[[], Iterator[str]]] = {
        "lesson": proof.lesson,
        "missions": proof.missions,
        "solution": proof.solution,
        "starter": proof.starter,
    }
    checks: list[Check] = []
    for name, step in steps.items():
        cause, title = name, step.__doc__ or ""
        if any(check.name == "missions" and not check.passed for check in checks):
            cause, problem = NOT_REACHED, 'The check "missions" comes first.'
        else:
            try:
                problem = next(step(), "")
            except LabRiderError as error:
                problem = str(error)
        message, cause = (problem, cause) if problem else (title, "")
        checks.append(
            Check(name=name, title=title, passed=not problem, message=message, cause=cause)
        )
    return checks


class _Proof:
    """Each step yields what is wrong, and its docstring is its title."""

    def __init__(self, exercise: Exercise, host: Host) -> None:
        self._exercise, self._host = exercise, host

    @cached_property
    def _tasks(self) -> list[Task]:
        exercise, seed = self._exercise, self._exercise.settings.seed
        seed = TRIAL_SEED if seed is None else seed
        hidden = hidden_missions(exercise, seed, usual_hidden(exercise))
        public = list(public_tasks(exercise, self._host)) if exercise.kind.has_missions else []
        return [*public, *make_tasks(exercise, hidden, self._host, seed)]

    def lesson(self) -> Iterator[str]:
        """The lesson has its pictures, and names only real checks."""
        if not read_lesson(self._exercise).steps:
            yield "The lesson is empty."

    def missions(self) -> Iterator[str]:
        """Every mission can be done."""
        if not self._tasks:  # making them raises an error for one that cannot
            yield "There is no mission."

    def solution(self) -> Iterator[str]:
        """The solution passes every check, and gets full marks."""
        results = self._marks(runs := self._runs(SOLUTION))
        yield from (fault for run in runs for fault in faults(run))
        for check in judge(self._exercise, runs):
            if not (check.passed or check.challenge or check.cause == BROKEN):
                yield f'{SOLUTION} fails "{check.name}".\n{check.message}'
        for result in (result for result in results if result.losses):
            scored = f"{SOLUTION} scores {points(total(results))}"
            yield f'{scored}. On "{result.name}":\n{result.explanation()}'

    def starter(self) -> Iterator[str]:
        """The starter does not get full marks."""
        results = self._marks(runs := self._runs(STARTER))
        yield from (fault for run in runs for fault in faults(run))
        if total(results) == 100:
            yield f"{STARTER} scores 100 as it is, so students have nothing to do."

    def _marks(self, runs: list[Finished]) -> list[Result]:
        return [result for run in runs for result in score(self._exercise, run, len(runs))]

    def _runs(self, name: str) -> list[Finished]:
        """With no modules beside it, as it would be handed in."""
        exercise, script = self._exercise, read_script(self._exercise.folder / name)
        return list(run_tasks(exercise, self._tasks, script, self._host))
