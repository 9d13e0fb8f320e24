"""`labrider replay`"""

import argparse
from collections.abc import Mapping
from pathlib import Path

from labrider import views
from labrider.cli import common
from labrider.errors import FileError, InputError
from labrider.formats.files import inputs_read
from labrider.record.events import Print
from labrider.record.record import Record
from labrider.record.run_file import read_record
from labrider.views.replay_text import print_comparison, print_moment
from labrider.views.run_text import print_run
from labrider.views.terminal import echo

EXAMPLES = """examples:
  labrider replay run.json --out run.html --open
  labrider replay run.json --at 12 --out moment.png
  labrider replay run.json --legs --out legs.pdf
  labrider replay mine.json fastest.json --out both.png"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = 'a run that "--out RUN.json" saved; several runs of one mission are compared'
    parser.add_argument("runs", nargs="+", type=Path, metavar="RUN.json", help=about)
    part = parser.add_mutually_exclusive_group()
    about = "show the moment after so many actions; 0 is just before the first"
    part.add_argument("--at", type=int, metavar="ACTION", help=about)
    about = "plot each leg in a panel of its own, with that leg's tile values"
    part.add_argument("--legs", action="store_true", help=about)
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
    if args.at is not None and not 0 <= args.at <= len(record.actions):
        raise InputError(f"--at takes 0 to {len(record.actions)} for this run, not {args.at}.")
    if args.legs and not args.out:
        raise InputError('--legs makes a picture, so add "--out legs.png".')
    for path in args.out:
        if args.legs:
            views.save_legs(record, path)
        else:
            views.save_run(record, path, args.at)
    if args.json:
        common.print_json(record.summary())
    elif args.at is None:
        echo("".join(event.text for event in record.events if type(event) is Print))
        print_run(record)
    else:
        print_moment(record, args.at)
    common.announce_out(args)
    if args.watch:
        views.watch(record, args.at)


def _compare(args: argparse.Namespace, records: Mapping[Path, Record]) -> None:
    if args.at is not None or args.legs or args.watch:
        raise InputError("--at, --legs and --watch take one run.")
    for path, record in records.items():
        if _task(record) != _task(records[args.runs[0]]):
            problem = f"this run's world or stops are not those of {args.runs[0]}."
            raise FileError(path, f"{problem} Only runs of one mission can be compared.")
    labelled = _labelled(records)
    for path in args.out:
        views.save_comparison(labelled, path)
    if args.json:
        runs = [{"file": str(path), **record.summary()} for path, record in records.items()]
        common.print_json({"runs": runs})
    else:
        print_comparison(labelled)
    common.announce_out(args)


def _task(record: Record) -> object:
    """What runs must share. The robot, the order of stops and the closures may differ."""
    mission = record.mission
    return mission.world.rows, mission.start, {delivery.to for delivery in mission.requests}


def _labelled(records: Mapping[Path, Record]) -> dict[str, Record]:
    """Each run by its controller, or by its file if two have the same controller."""
    by_controller = {record.script.name: record for record in records.values()}
    if len(by_controller) == len(records):
        return by_controller
    return {str(path): record for path, record in records.items()}
