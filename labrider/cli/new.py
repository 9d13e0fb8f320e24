"""`labrider new`"""

import argparse
import os
from pathlib import Path

from labrider.cli import common
from labrider.errors import FileError
from labrider.formats.files import YAML_SUFFIXES, check_outputs, write_whole
from labrider.views.terminal import say

EXAMPLES = """examples:
  labrider new controller my_robot.py
  labrider new mission round.yaml --seed 3 --size 60x40 --doors --closures --people 5
  labrider new gradescope autograder.zip"""

STARTERS = Path(__file__).parents[1] / "starters"
# Each kind's file endings, what it is, and what to do with it next.
KINDS = {
    "controller": ((".py",), "a script for the lesson", "Next: labrider check lesson {}"),
    "astar": ((".py",), "a script for the A* exercise", "Next: labrider check astar {}"),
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
    kinds = parser.add_subparsers(dest="kind", required=True, metavar="KIND")
    for kind, (suffixes, about, _) in KINDS.items():
        example = f"example: labrider new {kind} {kind}{suffixes[0]}"
        options = kinds.add_parser(kind, help=about, description=about, epilog=example)
        options.add_argument("path", type=Path, metavar="PATH", help="the file to create")
        if kind in ("world", "mission"):
            _add_generator_options(options, kind)
        elif kind == "gradescope":
            from labrider.classroom import assignment

            assignment.add_arguments(options)


def _add_generator_options(parser: argparse.ArgumentParser, kind: str) -> None:
    group = parser.add_argument_group("any of these generates a hospital")
    group.add_argument("--seed", type=int, metavar="N", help="which one (default: 0)")
    group.add_argument("--size", type=common.size, metavar="WxH", help="in tiles, from 12x10 up")
    group.add_argument("--doors", action="store_true", default=None, help="give rooms doors")
    for name in ("closures", "people") if kind == "mission" else ():
        about = f"add {name} (2 if no number is given)"
        group.add_argument(f"--{name}", type=int, nargs="?", const=2, metavar="N", help=about)


def main(args: argparse.Namespace) -> int:
    suffixes, _, advice = KINDS[args.kind]
    if os.path.lexists(args.path):
        raise FileError(
            args.path, "this exists already, so it was left alone. Choose another name."
        )
    check_outputs([args.path], suffixes)
    write_whole(args.path, _contents(args))
    name = f'"{args.path}"' if " " in str(args.path) else args.path
    say(f"Wrote {args.path}. {advice.format(name)}".strip())
    return 0


def _contents(args: argparse.Namespace) -> bytes | str:
    if args.kind == "gradescope":
        from labrider.classroom import gradescope

        return gradescope.build_archive(args)
    if args.kind.endswith("-schema"):
        from labrider.formats.schema import json_schema

        return json_schema(args.kind.removesuffix("-schema"))
    names = ("seed", "size", "doors", "closures", "people")
    if wishes := {name: wish for name in names if (wish := getattr(args, name, None)) is not None}:
        from labrider.formats.generated_mission import generated_mission_to_yaml
        from labrider.formats.world_file import world_to_yaml
        from labrider.generator import hospital_mission

        mission = hospital_mission(wishes.pop("seed", 0), **wishes)
        if args.kind == "world":
            return world_to_yaml(mission.world)
        return generated_mission_to_yaml(mission)
    return (STARTERS / f"{args.kind}{KINDS[args.kind][0][0]}").read_bytes()
