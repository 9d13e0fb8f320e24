"""`labrider check`"""

import argparse
from pathlib import Path

from labrider.api import limits_for
from labrider.cli import common
from labrider.errors import InputError
from labrider.exercises.check import Check, all_passed, summary
from labrider.exercises.lesson.progress import TITLES
from labrider.exercises.lesson.runs import check_lesson, lesson_mission
from labrider.exercises.text import checks_text
from labrider.runner.job import read_script
from labrider.runner.process import in_child
from labrider.views.terminal import say

EXAMPLES = """examples:
  labrider check lesson my_robot.py
  labrider check lesson my_robot.py --checkpoint 3
  labrider check astar my_astar.py
  labrider check astar my_astar.py --numbers"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "the flood-fill lesson, or the A* exercise"
    parser.add_argument("exercise", type=str.lower, choices=("lesson", "astar"), help=about)
    parser.add_argument("script", type=Path, metavar="SCRIPT", help="your .py file")
    about = f"lesson: stop at checkpoint N, from 1 to {len(TITLES)}"
    parser.add_argument("--checkpoint", type=int, choices=TITLES, metavar="N", help=about)
    about = "astar: pass rows of 0 (free) and 1 (wall), not rows of text"
    parser.add_argument("--numbers", action="store_true", help=about)
    common.add_json(parser)
    common.add_limits(parser)


def main(args: argparse.Namespace) -> int:
    checks = _run_checks(args)
    if args.json:
        common.print_json(summary(checks))
    else:
        for text, style in checks_text(checks):
            say(text, style)
    return int(not all_passed(checks))


def _run_checks(args: argparse.Namespace) -> list[Check]:
    if args.checkpoint and args.exercise != "lesson":
        raise InputError('--checkpoint goes with "labrider check lesson".')
    if args.numbers and args.exercise != "astar":
        raise InputError('--numbers goes with "labrider check astar".')
    script, folder = read_script(args.script), args.script.parent
    limits = limits_for(lesson_mission(), common.given_limits(args))
    if args.exercise == "astar":
        from labrider.exercises.astar.runs import check_astar

        return check_astar(script, in_child, folder=folder, numbers=args.numbers, limits=limits)
    return check_lesson(script, in_child, folder=folder, checkpoint=args.checkpoint, limits=limits)
