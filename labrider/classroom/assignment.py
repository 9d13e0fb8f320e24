"""What a class is marked on: the exercise, the missions and the seed."""

import argparse
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from labrider.classroom.rubric import Rubric, read_rubric
from labrider.classroom.scripts import ScriptRule
from labrider.classroom.seed import default_seed
from labrider.errors import InputError
from labrider.exercises.course import bundled_exercises, default_exercise, load_exercise
from labrider.exercises.exercise import STARTER, Exercise
from labrider.exercises.kinds.kind import Task
from labrider.exercises.settings import MOST_HIDDEN
from labrider.exercises.tasks import (
    Chosen,
    LimitsFor,
    hidden_missions,
    make_tasks,
    own_missions,
    usual_hidden,
)
from labrider.formats import load_mission
from labrider.formats.files import read_text
from labrider.interfaces import Limits
from labrider.runner.job import Host


class Assignment(NamedTuple):
    exercise: Exercise
    seed: int
    tasks: list[Task]
    script_rule: ScriptRule

    @property
    def missions(self) -> list[Task]:
        return [task for task in self.tasks if task.mission]

    @property
    def columns(self) -> dict[str, float]:
        """The name of each result that a student gets, and its points."""
        if self.missions:
            return {task.name: 100 / len(self.tasks) for task in self.tasks}
        exercise = self.exercise
        return {part: share for part in exercise.marks if (share := exercise.share(part))}

    def rubric_summary(self) -> dict[str, Any]:
        """With the keys of a rubric file."""
        exercise, script = self.exercise, self.script_rule.name
        weights = {name: part.points for name, part in exercise.marks.items()}
        rest = {"script": script, "weights": weights, "version": 1}
        return {"exercise": exercise.name, **exercise.options, **rest}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    first, *others = bundled_exercises()
    about = f"an exercise's folder, {first} (the default), {', '.join(others)}"
    parser.add_argument("--exercise", help=about)
    about = "a mission file or a bundled name; may be repeated (default: the exercise's own)"
    parser.add_argument("--mission", action="append", default=[], help=about)
    about = "how many generated missions to add (default: as the exercise says)"
    parser.add_argument("--hidden", type=int, metavar="N", help=about)
    about = "chooses the hidden missions (default: a secret one, always the same on this machine)"
    parser.add_argument("--seed", type=int, metavar="S", help=about)
    about = "a YAML file that changes the exercise's options, and the weights"
    parser.add_argument("--rubric", type=Path, metavar="FILE", help=about)


def rubric_of(args: argparse.Namespace) -> Rubric:
    given = load_exercise(args.exercise) if args.exercise else None
    return read_rubric(args.rubric, given) if args.rubric else Rubric(given or default_exercise())


def prepare(
    rubric: Rubric, args: argparse.Namespace, host: Host, limits_for: LimitsFor = Limits.for_mission
) -> Assignment:
    """`host` runs the exercise's solution, where that is the reference for the marks."""
    exercise = rubric.exercise
    if not exercise.kind.has_missions and (args.mission or args.hidden):
        raise InputError(f'"{exercise.name}" has no missions. Leave out --mission and --hidden.')
    hidden = usual_hidden(exercise) if args.hidden is None else args.hidden
    if not 0 <= hidden <= MOST_HIDDEN:
        raise InputError(f"--hidden must be from 0 to {MOST_HIDDEN}, not {hidden}.")
    missions = [Chosen(load_mission(name)) for name in args.mission] or own_missions(exercise)
    if exercise.kind.has_missions and not (missions or hidden):
        raise InputError(f'"{exercise.name}" has only hidden missions, so --hidden cannot be 0.')
    seed = exercise.settings.seed if args.seed is None else args.seed
    if seed is None:
        seed = default_seed("/".join([exercise.name, *sorted(m.mission.name for m in missions)]))
    every = chain(missions, hidden_missions(exercise, seed, hidden))
    tasks = list(make_tasks(exercise, every, host, seed, limits_for))
    rule = ScriptRule(exercise.function, tuple(_starters(exercise)), rubric.script)
    return Assignment(exercise, seed, tasks, rule)


def _starters(exercise: Exercise) -> Iterator[str]:
    """Any of them may be handed in untouched, beside the real work."""
    for folder in (exercise.folder, *bundled_exercises().values()):
        if (folder / STARTER).is_file():
            yield read_text(folder / STARTER)
