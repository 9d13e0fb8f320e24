"""`labrider replay`"""

import argparse
import re
from collections.abc import Mapping
from math import inf
from pathlib import Path

from labrider import views
from labrider.cli import common
from labrider.errors import FileError, InputError
from labrider.formats.files import inputs_read
from labrider.model.units import DAY, HOUR, clock_time, seconds
from labrider.record.events import Print
from labrider.record.record import Record
from labrider.record.run_file import read_record
from labrider.views.focus import Focus
from labrider.views.replay_text import print_comparison, print_moment
from labrider.views.run_text import print_run
from labrider.views.terminal import echo

TIME_OF_DAY = r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9]))?"
EXAMPLES = """examples:
  labrider replay run.json --out run.html --open
  labrider replay run.json --at 12 --out moment.png
  labrider replay day.json --request 17 --out blood.gif
  labrider replay run.json --legs --out legs.pdf
  labrider replay mine.json fastest.json --out both.png"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = 'a run that "--out RUN.json" saved; several runs of one mission are compared'
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN.json", help=about)
    part = parser.add_mutually_exclusive_group()
    about = "show the moment after so many actions; 0 is just before the first"
    part.add_argument("--at", type=int, metavar="ACTION", help=about)
    about = "show the moment at so many seconds, or at a time of day such as 08:15"
    part.add_argument("--time", metavar="TIME", help=about)
    about = "plot each leg in a panel of its own, with that leg's tile values"
    part.add_argument("--legs", action="store_true", help=about)
    followed = parser.add_mutually_exclusive_group()
    for name in "robot", "request":
        about = f"follow one {name}; the first is 1"
        followed.add_argument(f"--{name}", type=int, metavar="N", help=about)
    parser.add_argument("--watch", action="store_true", help="play the run in a window")
    common.add_outputs(parser, views.RUN_FORMATS)


def main(args: argparse.Namespace) -> int:
    with inputs_read() as inputs:
        records = {path: read_record(path) for path in args.runs}
    panels = args.legs or len(records) > 1
    common.check_out(args, views.STILL_FORMATS if panels else views.RUN_FORMATS, inputs)
    if len(records) > 1:
        _compare(args, records)
    else:
        _replay(args, records[args.runs[0]])
    return int(any(record.ending.outcome != "completed" for record in records.values()))


def _replay(args: argparse.Namespace, record: Record) -> None:
    focus = _focus(args, record)
    if args.legs and not args.out:
        raise InputError('--legs makes a picture, so add "--out legs.png".')
    if args.legs:
        common.save_out(args, lambda path: views.save_legs(record, path))
    else:
        common.save_out(args, lambda path: views.save_run(record, path, focus))
    if args.json:
        common.print_json(record.summary())
    elif focus.actions is None and focus.seconds is None:
        echo("".join(event.text for event in record.events if type(event) is Print))
        print_run(record)
    else:
        print_moment(record, focus)
    common.announce_out(args)
    if args.watch:
        views.watch(record, focus)


def _focus(args: argparse.Namespace, record: Record) -> Focus:
    for name, first, last in (
        ("at", 0, len(record.actions)),
        ("robot", 1, len(record.mission.starts)),
        ("request", 1, len(record.requests)),
    ):
        if (number := getattr(args, name)) is not None and not first <= number <= last:
            raise InputError(f"--{name} takes {first} to {last} for this run, not {number}.")
    time = None if args.time is None else _seconds(args.time, record)
    return Focus(args.at, time, args.robot and args.robot - 1, args.request and args.request - 1)


def _seconds(text: str, record: Record) -> float:
    """A time of day is the first such after the start."""
    clock, end = record.mission.clock, seconds(record.time)
    time = inf
    if re.fullmatch(r"[0-9]+(\.[0-9]*)?", text.strip()):
        time = float(text)
    elif clock is not None and (parts := re.fullmatch(TIME_OF_DAY, text.strip())):
        hours, minutes, rest = (int(part or 0) for part in parts.groups())
        time = (HOUR * hours + 60 * minutes + rest - clock) % DAY
    if time > end:
        of_day = "" if clock is None else f", or {clock_time(0, clock)} to {clock_time(end, clock)}"
        raise InputError(f'--time takes 0 to {end:g} seconds for this run{of_day}, not "{text}".')
    return time


def _compare(args: argparse.Namespace, records: Mapping[Path, Record]) -> None:
    if args.legs or args.watch or {args.at, args.time, args.robot, args.request} != {None}:
        raise InputError("--at, --time, --legs, --robot, --request and --watch take one run.")
    for path, record in records.items():
        if _task(record) != _task(records[args.runs[0]]):
            problem = f"this run's world or stops are not those of {args.runs[0]}."
            raise FileError(path, f"{problem} Only runs of one mission can be compared.")
    labelled = _labelled(records)
    common.save_out(args, lambda path: views.save_comparison(labelled, path))
    if args.json:
        runs = [{"file": str(path), **record.summary()} for path, record in records.items()]
        common.print_json({"runs": runs})
    else:
        print_comparison(labelled)
    common.announce_out(args)


def _task(record: Record) -> object:
    """What runs must share. The robot, the order of stops and the closures may differ."""
    mission = record.mission
    floors = [world.rows for world in mission.site.floors]
    return floors, mission.start if mission.is_round else None, {r.to for r in mission.requests}


def _labelled(records: Mapping[Path, Record]) -> dict[str, Record]:
    """Each run by its controller, or by its file if two have the same controller."""
    by_controller = {record.script.name: record for record in records.values()}
    if len(by_controller) == len(records):
        return by_controller
    return {str(path): record for path, record in records.items()}
