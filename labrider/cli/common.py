"""The options that several commands share."""

import argparse
import json
import re
import signal
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from labrider.errors import FileError, InputError
from labrider.formats.files import check_outputs, save_elsewhere

LIMITS = {
    "calls": (int, "calls to robot and map between two actions"),
    "actions": (int, "actions in all"),
    "cpu_seconds": (float, "seconds of computing with no call to robot or map"),
    "sleep_seconds": (float, "seconds of sleeping with no call to robot or map"),
    "memory_mb": (int, "megabytes of memory"),
    "output_kb": (int, "kilobytes of printing"),
}


def add_outputs(parser: argparse.ArgumentParser, formats: Collection[str]) -> None:
    """Add --out, --open and --json."""
    about = f"write a file ({', '.join(formats)}); may be repeated"
    parser.add_argument("--out", action="append", default=[], type=Path, metavar="FILE", help=about)
    parser.add_argument("--open", action="store_true", help="show what --out wrote")
    parser.set_defaults(out_problems=())
    add_json(parser)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--json", action="store_true", help="print one JSON object and nothing else"
    )


def add_walls(parser: argparse.ArgumentParser) -> None:
    about = 'what is wall in a maze that leaves doubt: symbols such as "*" or 0, or white'
    parser.add_argument("--walls", metavar="SYMBOLS", help=about)


def check_out(args: argparse.Namespace, formats: Collection[str], inputs: Sequence[Path]) -> None:
    """Report a bad --out before the work, not after it."""
    if args.open and not args.out:
        raise InputError("--open shows what --out wrote, so give an --out as well.")
    check_outputs(args.out, formats, inputs)


def save_out(args: argparse.Namespace, save: Callable[[Path], object], whole: bool = True) -> None:
    """Save each --out, under another name if need be. `announce_out` then reports any trouble.

    A result that is not `whole` never replaces a file, which may hold one that is.
    """
    from labrider.views.terminal import echo

    wanted, args.out = args.out, []
    for path in wanted:
        problem = None
        if whole or not path.exists():
            try:
                save(path)
                args.out.append(path)
                continue
            except FileError as error:
                problem = str(error)
        if other := save_elsewhere(path, save, "new" if whole else "partial"):
            args.out.append(other)
        where = f"It is saved as {other} instead." if other else "No other folder took it either."
        if problem:
            args.out_problems += (f"{problem} {where}",)
        else:
            echo(f"{path} is left as it was, since this result is not whole. {where}\n", sys.stderr)


@contextmanager
def on_stop_signals(handler: Any) -> Iterator[None]:
    """Handle Ctrl-C, `kill` and a closed terminal alike, but not one that `nohup` ignores."""
    numbers = [getattr(signal, name, None) for name in ("SIGINT", "SIGTERM", "SIGHUP")]
    heeded = [number for number in numbers if number and signal.getsignal(number) != signal.SIG_IGN]
    before = {}
    with suppress(ValueError):  # only the main thread can
        before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def announce_out(args: argparse.Namespace) -> None:
    """Say which files were written, and show them if --open asks."""
    from labrider.views.terminal import say

    for path in args.out:
        if not args.json:
            say(f"Wrote {path}")
        if args.open:
            import webbrowser

            webbrowser.open(path.resolve().as_uri())
    if args.out_problems:
        raise InputError("\n".join(args.out_problems))


def add_dispatcher(parser: argparse.ArgumentParser) -> None:
    about = "who does what: planner (the default), nearest, first-come, or a .py file"
    parser.add_argument("--dispatcher", metavar="NAME", help=about)


def add_limits(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("limits on a script (the defaults grow with the map)")
    for name, (kind, about) in LIMITS.items():
        option = f"--max-{name.replace('_', '-')}"
        group.add_argument(option, dest=name, type=kind, metavar="N", help=about)


def given_limits(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in LIMITS if getattr(args, name) is not None}


def size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×,]\s*(\d{1,9})\s*)?", text)):
        raise argparse.ArgumentTypeError("give the width and height in tiles, as in 40x30")
    return int(sides[1]), int(sides[2] or sides[1])


def print_json(result: object) -> None:
    print(json.dumps(result, allow_nan=False))
