"""`labrider grade`"""

import argparse
import signal
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TextIO

from labrider.api import limits_for
from labrider.classroom import assignment, reports
from labrider.classroom.course_sites import Student
from labrider.classroom.gradebook import Gradebook
from labrider.classroom.grader import Grader, open_grader
from labrider.classroom.marks import MarkBook
from labrider.classroom.nicknames import nicknames
from labrider.classroom.reports import leaderboard
from labrider.classroom.reports.data import marks_json
from labrider.classroom.reports.overview import replay_html
from labrider.classroom.reports.summary import ClassSummary, describe, headline
from labrider.classroom.rubric import Rubric
from labrider.classroom.scripts import some_of
from labrider.classroom.submissions import find_submissions
from labrider.cli import common
from labrider.cli.streams import SafeStream
from labrider.errors import FileError, InputError, LabRiderError
from labrider.exercises.results import points
from labrider.formats.files import check_outputs, inputs_read, save_elsewhere, write_whole
from labrider.runner.cores import usable_cores
from labrider.runner.sandbox.host import unprotected
from labrider.views.terminal import echo, one_line, progress_bar, say, table

EXAMPLES = """examples:
  labrider grade submissions.zip --out marks.csv --out class.html --open
  labrider grade submissions.zip --gradebook export.csv --column "Lab 1"
  labrider grade submissions.zip --exercise search --out marks.csv
  labrider grade submissions.zip --exercise dispatch --leaderboard board.html --nicknames who.csv
  labrider grade handed-in --mission maze --hidden 9 --rubric rubric.yaml"""

USUAL_JOBS, MOST_JOBS = min(usable_cores(), 8), 64
MISTAKES_SHOWN = 3
SHORT_SEEDS = 10**7  # few enough to try them all against the built-ins' figures


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "your course site's download, or a folder or zip with a file or folder for each student"
    parser.add_argument("folder", type=Path, metavar="SUBMISSIONS", help=about)
    assignment.add_arguments(parser)
    about = "your course site's export, as CSV: the marks are written into it"
    parser.add_argument("--gradebook", type=Path, metavar="FILE", help=about)
    about = "the gradebook's column for the marks (default: Moodle's Grade, or one called LabRider)"
    parser.add_argument("--column", metavar="TITLE", help=about)
    about = "write a page to publish (.html): nicknames and raw results, with no names or marks"
    parser.add_argument("--leaderboard", type=Path, metavar="FILE", help=about)
    about = "write each student's nickname (.csv), for you alone"
    parser.add_argument("--nicknames", type=Path, metavar="FILE", help=about)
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
    if args.column and not args.gradebook:
        raise InputError("--column names a column of --gradebook, so give that as well.")
    with inputs_read() as inputs:
        rubric = assignment.rubric_of(args)
    if args.leaderboard and rubric.exercise.settings.writes not in leaderboard.COLUMNS:
        raise InputError(f'"{rubric.exercise.name}" has no missions, so there is nothing to rank.')
    private = [args.folder, rubric.exercise.folder, *map(Path, args.mission), *args.out]
    private += filter(None, [args.rubric, args.gradebook, args.nicknames])
    with (
        common.on_stop_signals(signal.default_int_handler),
        open_grader(args.jobs, private) as grader,
    ):
        return _grade(args, rubric, grader, inputs)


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


def _grade(args: argparse.Namespace, rubric: Rubric, grader: Grader, inputs: list[Path]) -> int:
    limits = partial(limits_for, overrides=common.given_limits(args))
    with inputs_read() as more_inputs:
        work = assignment.prepare(rubric, args, grader.sandboxes[0].run, limits)
        gradebook = Gradebook(args.gradebook, args.column) if args.gradebook else None
    roll = find_submissions(args.folder, work.script_rule)
    _check_outputs(args, inputs + more_inputs)
    replay = replay_html if any(path.suffix.lower() == ".html" for path in args.out) else None

    book, stopped_by = MarkBook(work, [each.student for each in roll.submissions]), None
    aliases = nicknames(book.students) if args.leaderboard or args.nicknames else {}
    try:
        with suppress(KeyboardInterrupt), progress_bar("Grading", book.left) as advance:
            grader.mark_all(roll.submissions, book, replay, advance)
    except LabRiderError as error:
        stopped_by = error
    with common.on_stop_signals(signal.SIG_IGN):  # a second Ctrl-C must not lose the marks
        _save(args, book, gradebook)
        if args.json:
            sys.stdout.writelines(marks_json(book))
        else:
            _print_marks(book, roll.ignored, aliases)
        if gradebook and args.out:
            _print_matching(gradebook, book, sys.stderr if args.json else sys.stdout)
        _keep_unseen_marks(args, book)
    _save_leaderboard(args, book, aliases)
    args.out_problems += (str(stopped_by),) * bool(stopped_by)
    faults = (result.broken for mark in book for result in mark.results if result.broken)
    if fault := next(faults, None):
        args.out_problems += (f"{fault}\nThose whom it touched have no mark yet. Grade again.",)
    common.announce_out(args)
    return 130 if book.left else 0


def _check_outputs(args: argparse.Namespace, inputs: list[Path]) -> None:
    if args.out or not args.leaderboard:  # --open can show a leaderboard too
        common.check_out(args, reports.FORMATS, [*inputs, args.folder])
    others = [*args.out, *filter(None, [args.gradebook])]
    for path, suffix in ((args.leaderboard, ".html"), (args.nicknames, ".csv")):
        check_outputs(filter(None, [path]), (suffix,), [*inputs, args.folder])
        if path and str(path.resolve()).lower() in (str(o.resolve()).lower() for o in others):
            raise FileError(path, "a report of the marks has this name. Choose another.")
    if args.gradebook:
        check_outputs([args.gradebook], (".csv", ".tsv", ".txt"))
    for path in filter(Path.exists, filter(None, [*args.out, args.leaderboard, args.nicknames])):
        if path.resolve().is_relative_to(args.folder.resolve()) and not reports.is_report(path):
            problem = "this is among the submissions, and is no old report. Choose another name."
            raise FileError(path, problem)


def _save(args: argparse.Namespace, book: MarkBook, gradebook: Gradebook | None) -> None:
    if book.left == len(book.students):
        args.out = []  # there is no mark to keep
        return
    common.save_out(args, partial(reports.save_report, book), whole=not book.left)
    if gradebook:
        _save_another(args, gradebook.path, partial(gradebook.with_marks, book), not book.left)


def _save_leaderboard(
    args: argparse.Namespace, book: MarkBook, aliases: dict[Student, str]
) -> None:
    """Only once all are graded: those left out of a part of the roll could be told by name."""
    if args.nicknames:
        _save_another(args, args.nicknames, partial(leaderboard.nicknames_csv, aliases))
    if not args.leaderboard or book.left:
        return
    _save_another(args, args.leaderboard, partial(leaderboard.leaderboard_html, book, aliases))
    work = book.assignment
    if abs(work.seed) < SHORT_SEEDS and any(task.hidden for task in work.tasks):
        echo(
            f"The seed {work.seed} is short enough to guess, and the leaderboard would confirm a "
            "guess.\nBefore any resubmission, use a long one, or leave out --seed.\n",
            sys.stderr,
        )


def _save_another(
    args: argparse.Namespace,
    path: Path,
    contents: Callable[[], bytes | str | Iterable[str]],
    whole: bool = True,
) -> None:
    """As if it were one more --out."""
    written, args.out = args.out, [path]
    common.save_out(args, lambda file: write_whole(file, contents()), whole)
    args.out = written + args.out


def _keep_unseen_marks(args: argparse.Namespace, book: MarkBook) -> None:
    """With no report written and the terminal gone, the marks would be nowhere."""
    sys.stdout.flush()
    output, has_marks = sys.stdout, book.left < len(book.students)
    if isinstance(output, SafeStream) and output.error and has_marks and not args.out:
        path = Path(tempfile.gettempdir() if output.reader_left else "", "labrider.csv")
        if kept := save_elsewhere(path, partial(reports.save_report, book), "marks"):
            echo(f"The marks could not all be shown, so they are saved as {kept}\n", sys.stderr)


def _print_matching(gradebook: Gradebook, book: MarkBook, stream: TextIO) -> None:
    matching = gradebook.match(book.students)
    lines = [f'{len(matching.rows)} matched with rows of {gradebook.path}, in "{gradebook.title}".']
    for about, people in (
        ("Matched by name, as the gradebook has no such id", matching.by_name),
        ("Not found in the gradebook, so enter these by hand", matching.no_row),
        ("In the gradebook with no submission, and left as they were", matching.no_submission),
    ):
        if people:
            lines.append(f"{about}: {'; '.join(map(str, people))}.")
    echo("".join(f"{one_line(line)}\n" for line in lines), stream)


def _print_marks(book: MarkBook, ignored: list[str], aliases: dict[Student, str]) -> None:
    rows = (
        (
            mark.student,
            *([aliases[mark.student]] if aliases else []),
            "" if mark.score is None else f"{mark.score:5.1f}",
            headline(mark),
        )
        for mark in book
    )
    say(table(("Student", *["Nickname"] * bool(aliases), "Score", "Comment"), rows, left=4))
    summary = ClassSummary(book)
    if scores := summary.scores:
        median = points(statistics.median(scores))
        say(
            f"\n{len(scores)} graded: median {median}, {scores.count(100)} with full marks.", "bold"
        )
    if summary.mistakes:
        common_ones = (f"{title} ({len(who)})" for title, who in summary.mistakes[:MISTAKES_SHOWN])
        say(one_line(f"Commonest mistakes: {'; '.join(common_ones)}."))
    if ignored:
        say(one_line(f"Not taken as submissions: {some_of(ignored)}."))
    say(describe(book.assignment))
    say(f"To repeat these marks, give --seed {book.assignment.seed}")
    if book.left:
        say(f"Interrupted, with {book.left} not graded. The marks so far are kept.", "bold red")
