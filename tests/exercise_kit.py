"""Checks and marks scripts in this process, which keeps tests quick."""

from dataclasses import replace
from functools import cache
from itertools import chain, pairwise

from labrider.exercises import causes
from labrider.exercises.checking import check_script, public_tasks
from labrider.exercises.course import load_exercise
from labrider.exercises.judge import judge
from labrider.exercises.kinds.driving import MissionRun
from labrider.exercises.kinds.kind import Setup
from labrider.exercises.results import total
from labrider.exercises.scoring import score
from labrider.exercises.tasks import (
    Chosen,
    bare_task,
    hidden_missions,
    make_tasks,
    own_missions,
    run_tasks,
    usual_hidden,
)
from labrider.interfaces import Limits
from labrider.record.script import Script
from labrider.runner.guard import in_process

exercise_named = cache(load_exercise)
TITLES = causes.TITLES | exercise_named("lesson").code.CAUSES  # of all that a robot can do wrong


def edited(source, *edits):
    """With each old text, which has to be there, replaced by the new one that follows it."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def solution(name):
    return (exercise_named(name).folder / "solution.py").read_text(encoding="utf-8")


@cache
def _public_tasks(name, limits):
    limits_for = (lambda mission: limits) if limits else Limits.for_mission
    return list(public_tasks(exercise_named(name), in_process, limits_for))


def report(name, source, host=in_process, upto=None, limits=None, **options):
    """What `labrider check` finds."""
    exercise = replace(exercise_named(name), chosen=options)
    script = Script(exercise.file, source)
    return check_script(exercise, _public_tasks(name, limits), script, host, upto=upto)


def first_failure(name, source, **options):
    return next(check for check in report(name, source, **options).checks if not check.passed)


def judge_record(name, record):
    exercise = exercise_named(name)
    setup = Setup(record.script, in_process, None, exercise.function, exercise.options)
    return judge(exercise, [MissionRun(bare_task(exercise, record.mission), setup, record)])


def task_for(name, mission, **options):
    exercise = replace(exercise_named(name), chosen=options)
    return exercise, next(make_tasks(exercise, [Chosen(mission)], in_process))


def mark_record(exercise, task, record):
    setup = Setup(record.script, in_process, None, exercise.function, exercise.options)
    return score(exercise, MissionRun(task, setup, record), 1)[0]


@cache
def graded_tasks(name, seed):
    exercise = exercise_named(name)
    hidden = hidden_missions(exercise, seed, usual_hidden(exercise))
    return list(make_tasks(exercise, chain(own_missions(exercise), hidden), in_process, seed))


def results(name, source, seed=0):
    """What `labrider grade` gives."""
    exercise, tasks = exercise_named(name), graded_tasks(name, seed)
    runs = run_tasks(exercise, tasks, Script(exercise.file, source), in_process)
    return [result for run in runs for result in score(exercise, run, len(tasks))]


def mark(name, source, seed=0):
    return total(results(name, source, seed))


def assert_in_order(name, ladder, seed):
    """`ladder` has each solution's source by its name, from broken to excellent."""
    marks = {rung: mark(name, source, seed) for rung, source in ladder.items()}
    assert len(marks) >= 6 and all(a < b for a, b in pairwise(marks.values())), marks
    assert max(marks.values()) == 100, marks
    return marks
