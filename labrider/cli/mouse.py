"""`labrider mouse`"""

import argparse
import sys
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from labrider import views
from labrider.cli import common
from labrider.errors import FileError, InputError
from labrider.formats.files import check_outputs, write_whole
from labrider.runner.cores import usable_cores
from labrider.runner.mouse.attempt import Attempt, MouseLimits
from labrider.runner.mouse.contest import run_mazes
from labrider.views.mouse_table import print_results, results_csv, worst_first
from labrider.views.terminal import echo, progress_bar, say

EXAMPLES = """examples:
  labrider mouse examples/maze.txt --out run.html     the built-in flood-fill mouse
  labrider mouse mazes/ --run "python Main.py" --out scores.csv
  labrider mouse *.num --run ./a.out --out "{maze}.png"

The program runs with your rights, and can read and write your files."""
MAZE_SUFFIXES = (".txt", ".num", ".map", ".maze", ".png")
EACH = "{maze}"  # in an output's name: write one for each maze
LIMITS = {
    "commands": (int, "commands that have a reply"),
    "seconds": (float, "seconds"),
    "idle_seconds": (float, "seconds with no move or turn"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("mazes", nargs="+", type=Path, metavar="MAZE", help="a maze, or a folder")
    about = "the command that starts a program written for mms (default: a flood-fill mouse)"
    parser.add_argument("--run", metavar='"COMMAND"', help=about)
    about = "how many mazes run at once (default: %(default)s)"
    parser.add_argument("--jobs", type=int, default=usable_cores(), metavar="N", help=about)
    common.add_outputs(parser, views.RUN_FORMATS)
    group = parser.add_argument_group("limits on a program, for each maze")
    for name, (kind, about) in LIMITS.items():
        option, usual = f"--max-{name.replace('_', '-')}", getattr(MouseLimits(), name)
        about = f"{about} (default: {usual:,g})"
        group.add_argument(option, dest=name, type=kind, default=usual, metavar="N", help=about)


def main(args: argparse.Namespace) -> int:
    limits = MouseLimits(*(getattr(args, name) for name in MouseLimits._fields))
    if not all(0 < number < 1e9 for number in (*limits, args.jobs)):
        raise InputError("--jobs and the limits must be numbers above 0.")
    mazes = list(dict.fromkeys(maze for path in args.mazes for maze in _mazes_in(path)))
    tables = [path for path in args.out if path.suffix.lower() == ".csv"]
    for_each = [path for path in args.out if path not in tables and EACH in path.name]
    for_worst = [path for path in args.out if path not in tables + for_each]
    _check_outputs(args, mazes, for_each)

    results, worst, replays = [], None, {}
    attempts = run_mazes(mazes, args.run, limits, bool(for_each or for_worst), args.jobs)
    with progress_bar("Running", len(mazes)) as advance, closing(attempts):
        for attempt in attempts:
            results.append(attempt.result)
            args.out = [_named_for(path, Path(attempt.result.maze)) for path in for_each]
            common.save_out(args, partial(_save, attempt))
            replays[attempt.result.maze] = args.out
            ran = [each for each in (worst, attempt) if each and each.result.score is not None]
            worst = min(ran, key=lambda each: worst_first(each.result), default=None)
            advance()
    results.sort(key=worst_first)
    if worst is None:
        raise InputError(results[0].message)

    def save(path: Path) -> None:
        if path.suffix.lower() == ".csv":
            write_whole(path, results_csv(results))
        else:
            _save(worst, path)

    args.out = tables + for_worst
    common.save_out(args, save)
    if len(mazes) == 1 and worst.log:
        echo(worst.log.removesuffix("\n") + "\n", sys.stderr)
    if args.json:
        common.print_json({"mazes": msgspec.to_builtins(results)})
    else:
        print_results(results)
        if for_worst and len(mazes) > 1:
            say(f"The replay is of {worst.result.maze}. For one of each, put {EACH} in its name.")
    args.out += replays[worst.result.maze]
    common.announce_out(args)
    return 2 if results[0].score is None else int(not results[0].solved)


def _mazes_in(path: Path) -> list[Path]:
    if path.is_dir():
        mazes = [file for file in sorted(path.rglob("*")) if file.suffix.lower() in MAZE_SUFFIXES]
    else:  # a Windows shell leaves * to the program
        mazes = [path] if "*" not in path.name else sorted(path.parent.glob(path.name))
    if not mazes:
        raise FileError(path, f"there is no maze here. Mazes end in {', '.join(MAZE_SUFFIXES)}.")
    return mazes


def _check_outputs(args: argparse.Namespace, mazes: list[Path], for_each: list[Path]) -> None:
    common.check_out(args, views.RUN_FORMATS, mazes)
    for path in for_each:
        name, count = Counter(_named_for(path, maze) for maze in mazes).most_common(1)[0]
        if count > 1:
            raise FileError(name, "several mazes have this name. Run each folder by itself.")
        check_outputs([_named_for(path, maze) for maze in mazes], views.RUN_FORMATS, mazes)


def _named_for(path: Path, maze: Path) -> Path:
    return path.with_name(path.name.replace(EACH, maze.stem))


def _save(attempt: Attempt, path: Path) -> None:
    if attempt.record:
        views.save_run(attempt.record, path)
