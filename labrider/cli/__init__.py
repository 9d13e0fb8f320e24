"""The command line. Each command is a module with `add_arguments` and `main`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import TextIO, cast

from labrider import __version__
from labrider.cli.streams import SafeStream
from labrider.errors import InputError, LabRiderError, did_you_mean

# Each command's module, and what it does.
COMMANDS = {
    "run": ("run", "run a mission (the default command)"),
    "replay": ("replay", "show a saved run again, or compare several"),
    "plan": ("plan", "find a route on a map, and compare search algorithms"),
    "check": ("check", "check a script against an exercise, or the exercise itself"),
    "grade": ("grade", "grade a whole class"),
    "study": ("study", "find how many robots a hospital needs"),
    "mouse": ("mouse", "run a micromouse program over mazes, and score it"),
    "new": ("new", "write a starter file, or a course"),
    "import": ("import_map", "turn a ROS map, an image or a maze into a world"),
    "edit": ("edit", "draw a world in a window while the route follows"),
    "lab": ("lab", "serve or build the browser lab"),
    "list": ("list_bundled", "show the bundled missions, worlds, controllers and dispatchers"),
}
EXAMPLES = """examples:
  labrider                            run the default mission
  labrider run -c my_robot.py --out run.html
  labrider plan --help                the options of one command"""


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for consoles that are not UTF-8
    # LabRider does no linear algebra, and starting these threads is much of numpy's load time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    output, errors = (SafeStream(stream or io.StringIO()) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(cast(TextIO, output)), redirect_stderr(cast(TextIO, errors)):
        code = _exit_code(list(sys.argv[1:] if arguments is None else arguments), output)
        if output.error and not output.reader_left:
            _complain(f"cannot write to standard output: {output.error.strerror}.")
            return code if code == 130 else 2
    return code or int(output.reader_left)


def _exit_code(words: list[str], output: SafeStream) -> int:
    try:
        return _dispatch(words)
    except LabRiderError as error:
        _complain(str(error))
    except OSError as error:  # the system's doing, such as a full disk
        _complain(f"{error.filename or 'the system'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        return 130
    finally:
        output.flush()
    return 2


def _complain(problem: str) -> None:
    from labrider.views.terminal import echo

    echo(f"{problem}\n", sys.stderr)


def _dispatch(words: list[str]) -> int:
    if words[:1] in (["-h"], ["--help"], ["help"]):
        print("usage: labrider [COMMAND] [options]\n\ncommands:")
        print(*(f"  {name:8}{about}" for name, (_, about) in COMMANDS.items()), sep="\n")
        print(f"\n{EXAMPLES}")
        return 0
    if words[:1] == ["--version"]:
        print(f"labrider {__version__}")
        return 0

    if words and words[0] not in COMMANDS and words[0].isalpha() and not Path(words[0]).exists():
        from labrider.formats.bundled import bundled

        if words[0].lower() not in bundled("missions"):
            advice = did_you_mean(words[0], [*COMMANDS, *bundled("missions")])
            problem = f'there is no command or mission called "{words[0]}".'
            raise InputError(problem + (advice or ' Try "labrider --help".'))

    name = words.pop(0) if words and words[0] in COMMANDS else "run"
    if name in ("run", "check") and any(word.endswith((".py", ".ipynb")) for word in words):
        from labrider.runner.interpreter import started_early

        with started_early(many=name == "check"):
            return _run_command(name, words)
    return _run_command(name, words)


def _run_command(name: str, words: list[str]) -> int:
    module_name, about = COMMANDS[name]
    command = import_module(f"labrider.cli.{module_name}")
    parser = argparse.ArgumentParser(
        f"labrider {name}",
        description=about,
        epilog=command.EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_arguments(parser)
    return int(command.main(parser.parse_args(words)))
