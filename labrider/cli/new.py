"""`labrider new`"""

import argparse
import os
import shutil
from pathlib import Path
from typing import get_args

from labrider.cli import generate
from labrider.errors import FileError, InputError, did_you_mean
from labrider.exercises.settings import Writes
from labrider.formats.files import YAML_SUFFIXES, check_outputs, read_text, write_whole
from labrider.views.terminal import quoted, say

EXAMPLES = """examples:
  labrider new lesson my_robot.py
  labrider new course my_course
  labrider new mission round.yaml --seed 3 --size 60x40 --doors --closures --people 5
  labrider new mission day.yaml --robots 5 --floors 3
  labrider new gradescope autograder.zip --exercise search"""

STARTERS = Path(__file__).parents[1] / "starters"
# Each kind's file endings, what it is, and what to do with it next.
KINDS = {
    "course": ((), "a small working course, to edit", "Next: labrider check {}"),
    "world": (
        YAML_SUFFIXES,
        "a world to edit, or a generated one",
        "Next: labrider plan {} --from A --to B",
    ),
    "mission": (YAML_SUFFIXES, "a mission to edit, or a generated one", "Next: labrider run {}"),
    "gradescope": ((".zip",), "an autograder", "Upload it under Configure Autograder."),
    "world-schema": ((".json",), "a JSON Schema of world files, for editors", ""),
    "mission-schema": ((".json",), "a JSON Schema of mission files, for editors", ""),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = f"{', '.join(KINDS)}; or for its starter, an exercise's folder or bundled name"
    parser.add_argument("kind", metavar="KIND", help=about)
    about = 'the file to create, and any options: see "labrider new KIND --help"'
    parser.add_argument("rest", nargs=argparse.REMAINDER, metavar="PATH", help=about)


def _read_rest(kind: str, words: list[str]) -> argparse.Namespace:
    about = KINDS[kind][1] if kind in KINDS else "the exercise's starter"
    parser = argparse.ArgumentParser(f"labrider new {kind}", description=about)
    made = "folder" if kind == "course" else "file"
    parser.add_argument("path", type=Path, metavar="PATH", help=f"the {made} to create")
    if kind in ("world", "mission"):
        generate.add_arguments(parser, kind)
    elif kind == "gradescope":
        from labrider.classroom import assignment

        assignment.add_arguments(parser)
    return parser.parse_args(words, argparse.Namespace(kind=kind))


def main(args: argparse.Namespace) -> int:
    kind = args.kind.lower() if args.kind.lower() in KINDS else args.kind
    starter, exercise = (None, "") if kind in KINDS else _starter(kind)
    args = _read_rest(kind, args.rest)
    suffixes, _, advice = KINDS.get(kind, ((".py",), "", "Next: labrider check {exercise} {}"))
    if os.path.lexists(args.path):
        raise FileError(
            args.path, "this exists already, so it was left alone. Choose another name."
        )
    if kind == "course":
        _copy_course(args.path)
    else:
        check_outputs([args.path], suffixes)
        write_whole(args.path, _contents(args) if starter is None else starter)
    say(f"Wrote {args.path}. {advice.format(quoted(args.path), exercise=quoted(exercise))}".strip())
    return 0


def _starter(name: str) -> tuple[str, str]:
    """An exercise's starter, and its name. "controller" is the first that asks for one."""
    from labrider.exercises.course import bundled_exercises, load_exercise
    from labrider.exercises.exercise import STARTER

    known = bundled_exercises()
    if name.lower() in get_args(Writes) and not (name.lower() in known or Path(name).is_dir()):
        writes = {each: load_exercise(folder).settings.writes for each, folder in known.items()}
        name = next((each for each in known if writes[each] == name.lower()), name)
    try:
        return read_text(load_exercise(name).folder / STARTER), name
    except InputError as error:
        if isinstance(error, FileError) or Path(name).exists():
            raise
        choices = [*KINDS, *known]
        advice = (
            did_you_mean(name, choices) or f" Give an exercise's folder, or {', '.join(choices)}."
        )
        raise InputError(f'there is nothing called "{name}" to make.{advice}') from None


def _copy_course(path: Path) -> None:
    try:
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(STARTERS / "course", path, ignore=skipped, copy_function=shutil.copyfile)
    except OSError as error:
        raise FileError(path, f"cannot write it: {error.strerror}.") from None


def _contents(args: argparse.Namespace) -> bytes | str:
    if args.kind == "gradescope":
        from labrider.classroom import gradescope

        return gradescope.build_archive(args)
    if args.kind.endswith("-schema"):
        from labrider.formats.schema import json_schema

        return json_schema(args.kind.removesuffix("-schema"))
    if text := generate.generated(args):
        return text
    return (STARTERS / f"{args.kind}{KINDS[args.kind][0][0]}").read_bytes()
