"""`labrider study`"""

import argparse
import re
from functools import partial
from pathlib import Path

from labrider.api import prepare
from labrider.cli import common
from labrider.errors import InputError
from labrider.formats import open_mission
from labrider.formats.files import inputs_read
from labrider.model import limits
from labrider.policies.dispatchers import default_for
from labrider.study import report, words
from labrider.study.figures import Study
from labrider.study.trials import (
    MOST_DAYS,
    USUAL_DAYS,
    StudyInputs,
    run_day,
    run_fleets,
    usual_days,
)
from labrider.views.terminal import one_line, progress_bar, say, table

EXAMPLES = """examples:
  labrider study day --robots 1-6
  labrider study hospital.yaml --robots 4,6,8 --days 30 --target 99 --out report.html --open"""

SIZES = re.compile(r"(\d{1,4})(?:\s*(?:-|–|\.\.|to)\s*(\d{1,4}))?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("mission", metavar="MISSION", help="a mission file or a bundled name")
    about = "the sizes of fleet to try, as in 1-6 or 2,4,8 (default: 1-6)"
    parser.add_argument("--robots", type=_sizes, default="1-6", metavar="SIZES", help=about)
    about = f"how many random days each fleet works (default: {USUAL_DAYS})"
    parser.add_argument("--days", type=int, metavar="N", help=about)
    about = "the first day's seed; each further day adds 1 (default: the mission's)"
    parser.add_argument("--seed", type=int, metavar="S", help=about)
    about = "how many requests in a hundred must be on time (default: 95)"
    parser.add_argument("--target", type=_share, default="95", metavar="PERCENT", help=about)
    common.add_dispatcher(parser)
    common.add_outputs(parser, report.FORMATS)
    common.add_limits(parser)


def main(args: argparse.Namespace) -> int:
    with inputs_read() as inputs:
        reader = open_mission(args.mission)
        mission = reader.mission(args.robots[-1], args.seed)
        dispatcher = args.dispatcher or default_for(mission)
        given = StudyInputs(args.mission, dispatcher, common.given_limits(args))
        prepare(mission, None, given.limits, print, dispatcher)  # only to report bad input now
    common.check_out(args, report.FORMATS, inputs)
    days = usual_days(reader, mission) if args.days is None else args.days
    if not 1 <= days <= MOST_DAYS:
        raise InputError(f"a study has 1 to {MOST_DAYS:,} days, not {days}.")

    with progress_bar("Running each day", days * len(args.robots)) as advance:
        fleets = run_fleets(given, args.robots, range(mission.seed, mission.seed + days), advance)
    if not len(fleets[-1].all_days.priority) and not fleets[-1].failure:
        raise InputError("no request came on any day. Raise the demand, or its duration.")
    first_day = partial(run_day, given, seed=mission.seed)
    study = Study(mission, Path(dispatcher).name, args.target, fleets, first_day)

    common.save_out(args, partial(report.save, study))
    if args.json:
        common.print_json(study.figures() | {"answer": words.answer(study)})
    else:
        _print(study)
    common.announce_out(args)
    return int(any(fleet.failure for fleet in fleets))


def _print(study: Study) -> None:
    say(one_line(f"{study.mission.name}: {words.heading(study)}"), "bold")
    for header, rows in filter(None, (words.fleet_table(study), words.priority_table(study))):
        say(f"\n{table(header, rows, left=0)}")
    if study.days > 1:
        say("In brackets are 95% confidence intervals.")
    say(f"\n{words.answer(study)}", "bold green" if study.enough else "bold red")
    for remark in words.remarks(study):
        say(remark)


def _sizes(text: str) -> list[int]:
    ranges = [SIZES.fullmatch(part.strip()) for part in text.split(",")]
    sizes = {n for r in ranges if r for n in range(int(r[1]), int(r[2] or r[1]) + 1)}
    if not all(ranges) or not sizes or min(sizes) < 1 or max(sizes) > limits.ROBOTS:
        raise argparse.ArgumentTypeError(
            f"give sizes from 1 to {limits.ROBOTS}, as in 1-6 or 2,4,8"
        )
    return sorted(sizes)


def _share(text: str) -> float:
    number = re.fullmatch(r"\s*(\d{1,3}(\.\d*)?)\s*%?\s*", text)
    if not number or not 1 < float(number[1]) <= 100:
        raise argparse.ArgumentTypeError("give a percentage above 1 and up to 100, as in 95")
    return float(number[1]) / 100
