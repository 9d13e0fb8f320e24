"""`labrider grade`"""

import argparse
import os
import signal
import statistics
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from labrider.api import limits_for
from labrider.classroom import assignment, reports
from labrider.classroom.grader import Grader, open_grader
from labrider.classroom.marks import MarkBook, points
from labrider.classroom.reports.data import marks_json
from labrider.classroom.reports.overview import replay_html
from labrider.classroom.reports.words import Tally, describe, headline
from labrider.classroom.submissions import find_submissions, some_of
from labrider.cli import common
from labrider.errors import InputError
from labrider.formats.files import inputs_read
from labrider.runner.sandbox.host import unprotected
from labrider.views.terminal import echo, one_line, progress, say, table

EXAMPLES = """examples:
  labrider grade submissions.zip --out marks.csv --out class.html --open
  labrider grade handed-in --mission maze --hidden 9 --seed 5210 --rubric rubric.yaml"""

USUAL_JOBS, MOST_JOBS = min(os.cpu_count() or 1, 8), 64
MISTAKES_SHOWN = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a folder or zip with a .py file or a subfolder for each student"
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=about)
    assignment.add_arguments(parser)
    about = f"how many scripts run at once (default: {USUAL_JOBS})"
    parser.add_argument("--jobs", type=int, default=USUAL_JOBS, metavar="N", help=about)
    about = "go on even where this system cannot confine the scripts"
    parser.add_argument("--trust", action="store_true", help=about)
    common.add_outputs(parser, reports.FORMATS)
    common.add_limits(parser)


def main(args: argparse.Namespace) -> int:
    if not 1 <= args.jobs <= MOST_JOBS:
        raise InputError(f"--jobs must be from 1 to {MOST_JOBS}, not {args.jobs}.")
    _check_confinement(args.trust)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    private = [args.folder, *map(Path, args.mission), *args.out, *filter(None, [args.rubric])]
    with open_grader(args.jobs, private) as grader:
        return _grade(args, grader)


def _check_confinement(trusted: bool) -> None:
    if not (dangers := unprotected()):
        return
    listed = "".join(f"  - {danger}\n" for danger in dangers)
    warning = f"This system cannot confine a student's script, so one could:\n{listed}"
    if not trusted:
        raise InputError(
            f"{warning}Grade on Linux 6.2 or later, with Landlock: in WSL 2 on Windows, or in a "
            "Linux container.\nOr, if you trust every script, add --trust. The limits on time, "
            "memory, output and file size still hold."
        )
    echo(f"{warning}Going on, as --trust asks.\n", sys.stderr)


def _grade(args: argparse.Namespace, grader: Grader) -> int:
    with inputs_read() as inputs:
        rubric, choices = assignment.read_arguments(args)
    overrides = common.given_limits(args)
    work = assignment.prepare(rubric, choices, partial(limits_for, overrides=overrides))
    roll = find_submissions(args.folder)
    common.check_out(args, reports.FORMATS, [*inputs, args.folder])
    replay = replay_html if any(path.suffix.lower() == ".html" for path in args.out) else None

    names = [submission.name for submission in roll.submissions]
    with closing(MarkBook(work, names, grader.scratch)) as book:
        try:
            with suppress(KeyboardInterrupt), progress("Grading", len(names)) as advance:
                grader.mark_all(roll.submissions, book, replay, advance)
        finally:
            if book.left == len(names):
                args.out = []  # with no mark to keep, an earlier report is worth more
            for path in args.out:
                reports.save_report(book, path)
        if args.json:
            sys.stdout.writelines(marks_json(book))
        else:
            _print_marks(book, roll.ignored)
        common.announce_out(args)
        return 130 if book.left else 0


def _print_marks(book: MarkBook, ignored: list[str]) -> None:
    rows = (
        (mark.name, "" if mark.score is None else f"{mark.score:5.1f}", headline(mark))
        for mark in book
    )
    say(table(("Student", "Score", "Comment"), rows, left=3))
    tally = Tally(book)
    if scores := tally.scores:
        median = points(statistics.median(scores))
        say(
            f"\n{len(scores)} graded: median {median}, {scores.count(100)} with full marks.", "bold"
        )
    if tally.mistakes:
        common_ones = (f"{title} ({len(who)})" for title, who in tally.mistakes[:MISTAKES_SHOWN])
        say(one_line(f"Commonest mistakes: {'; '.join(common_ones)}."))
    if ignored:
        say(one_line(f"Not taken as submissions: {some_of(ignored)}."))
    say(describe(book.assignment))
    say(f"To repeat these marks, give --seed {book.assignment.seed}")
    if book.left:
        say(f"Interrupted, with {book.left} not graded. The marks so far are kept.", "bold red")
