"""`labrider check`"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from labrider.api import limits_for
from labrider.cli import common
from labrider.errors import InputError
from labrider.exercises.advice import command_for
from labrider.exercises.checking import Report, check_script, public_tasks
from labrider.exercises.course import bundled_exercises, load_course, load_exercise
from labrider.exercises.exercise import Exercise
from labrider.exercises.host import grading_host
from labrider.exercises.results import BROKEN, Check, all_passed
from labrider.exercises.text import checks_text
from labrider.formats.files import inputs_read
from labrider.record.script_file import SCRIPT_SUFFIXES, read_script
from labrider.runner.process import in_child
from labrider.views import RUN_FORMATS
from labrider.views.terminal import say

EXAMPLES = """examples:
  labrider check lesson my_robot.py
  labrider check lesson my_robot.py --checkpoint 3
  labrider check astar my_astar.py --numbers
  labrider check search my_search.py --out search.html --open
  labrider check my_course/week2      the exercise itself"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = f"an exercise's folder, or one of {', '.join(bundled_exercises())}"
    parser.add_argument("exercise", metavar="EXERCISE", help=about)
    about = "your .py file. With none, the exercise or course itself is checked"
    parser.add_argument("script", nargs="?", type=Path, metavar="SCRIPT", help=about)
    parser.add_argument("--checkpoint", type=int, metavar="N", help="stop at the Nth check")
    about = "give a planner rows of 0 (free) and 1 (wall), not rows of text"
    parser.add_argument("--numbers", action="store_true", help=about)
    common.add_outputs(parser, RUN_FORMATS)
    common.add_limits(parser)


def main(args: argparse.Namespace) -> int:
    if args.exercise.lower().endswith(SCRIPT_SUFFIXES):
        first = next(iter(bundled_exercises()))
        raise InputError(f"name the exercise first, as in: labrider check {first} {args.exercise}")
    if not args.script:
        return _check_exercises(args)
    with inputs_read() as inputs:
        exercise, script = _exercise(args), read_script(args.script)
    common.check_out(args, exercise.kind.formats, inputs)
    limits, folder = partial(limits_for, overrides=common.given_limits(args)), args.script.parent
    with grading_host() as host:
        tasks = public_tasks(exercise, host, limits)
        report = check_script(exercise, tasks, script, in_child, folder, args.checkpoint)
    report = report._replace(checks=[_repeatable(c, report, args.script) for c in report.checks])

    common.save_out(args, report.shown.save)
    if args.json:
        common.print_json(report.summary())
    else:
        for text, style in checks_text(report.checks, report.results):
            say(text, style)
    common.announce_out(args)
    return 2 if any(check.cause == BROKEN for check in report.checks) else int(not report.passed)


def _exercise(args: argparse.Namespace) -> Exercise:
    exercise = load_exercise(args.exercise)
    steps = len(exercise.all("check"))
    if args.checkpoint is not None and not 1 <= args.checkpoint <= steps:
        raise InputError(f"--checkpoint must be from 1 to {steps}, not {args.checkpoint}.")
    if args.numbers and "grid" not in exercise.options:
        raise InputError("--numbers goes with a planner's exercise, such as astar.")
    if args.out and not exercise.kind.formats:
        raise InputError(f'"{exercise.name}" has no run for --out to show.')
    return replace(exercise, chosen={"grid": "numbers"}) if args.numbers else exercise


def _repeatable(check: Check, report: Report, script: Path) -> Check:
    """Say how to see a generated mission that a check failed on."""
    run = next((run for run in report.runs if run.task.name == check.mission), None)
    if not (run and run.task.repeat) or check.challenge:
        return check
    again = command_for(f"run {run.task.repeat} -c", run.script, script.parent)
    message = f"{check.message}\n\nThat mission is a generated one. To repeat it:\n    {again}"
    return msgspec.structs.replace(check, message=message)


def _check_exercises(args: argparse.Namespace) -> int:
    from labrider.exercises.proof import prove

    if args.checkpoint or args.numbers or args.out or common.given_limits(args):
        raise InputError("those options are for checking a script. Give its name too.")
    exercises, proofs = load_course(args.exercise).exercises, {}
    for exercise in exercises:
        with grading_host() as host:
            checks = proofs[exercise.name] = prove(exercise, host)
        if not args.json:
            gap = "\n" * (len(proofs) > 1)
            say(f'{gap}With no script given, this checks the exercise "{exercise.name}".', "bold")
            for text, style in checks_text(checks):
                say(text, style)
    every = [
        msgspec.to_builtins(check) | {"exercise": name}
        for name, checks in proofs.items()
        for check in checks
    ]
    passed = all(map(all_passed, proofs.values()))
    if args.json:
        common.print_json({"passed": passed, "checks": every})
    elif args.exercise.lower() in bundled_exercises():
        say(f"To check your own work, add its file: labrider check {args.exercise} FILE")
    return int(not passed)
