"""`labrider run`"""

import argparse
import signal
import sys
from functools import partial
from pathlib import Path

from labrider import views
from labrider.api import prepare
from labrider.cli import common
from labrider.formats import load_mission
from labrider.formats.bundled import DEFAULT
from labrider.formats.files import inputs_read
from labrider.runner.diagnosis import Interrupted
from labrider.views.run_text import print_run
from labrider.views.terminal import echo

EXAMPLES = """examples:
  labrider run --out run.png
  labrider run night-shift -c fastest
  labrider run day --robots 3 --out day.png
  labrider run my_mission.yaml -c my_robot.py --out run.html --open"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = f"a mission file or a bundled name (default: {DEFAULT})"
    parser.add_argument("mission", nargs="?", default=DEFAULT, metavar="MISSION", help=about)
    about = "flood (the default), sensor-free, fastest, or a .py file or notebook"
    parser.add_argument("-c", "--controller", help=about)
    common.add_dispatcher(parser)
    parser.add_argument("--robots", type=int, metavar="N", help="how many robots there are")
    parser.add_argument("--seed", type=int, metavar="S", help="chooses the random requests")
    parser.add_argument("--watch", action="store_true", help="play the run in a window")
    common.add_outputs(parser, views.RUN_FORMATS)
    common.add_limits(parser)


def main(args: argparse.Namespace) -> int:
    prints = sys.stderr if args.json else sys.stdout
    with inputs_read() as inputs:
        mission = load_mission(args.mission, args.robots, args.seed)
        limits, on_print = common.given_limits(args), partial(echo, stream=prints)
        drive = prepare(mission, args.controller, limits, on_print, args.dispatcher)
    common.check_out(args, views.RUN_FORMATS, inputs)
    try:
        with common.on_stop_signals(signal.default_int_handler):
            record, whole = drive(), True
    except Interrupted as interrupted:
        record, whole, args.watch = interrupted.record, False, False

    common.save_out(args, partial(views.save_run, record), whole)
    if args.json:
        common.print_json(record.summary())
    elif record.ending.outcome == "completed":
        print_run(record)
    else:
        from labrider.exercises.advice import progress_note

        print_run(record, progress_note(record, Path(args.controller or "").parent))
    common.announce_out(args)
    if args.watch:
        views.watch(record)
    return int(record.ending.outcome != "completed")
