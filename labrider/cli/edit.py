"""`labrider edit`"""

import argparse
import re
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from labrider.cli.common import size
from labrider.errors import FileError, InputError
from labrider.formats import load_floor
from labrider.formats.document import Document
from labrider.formats.files import YAML_SUFFIXES, check_outputs, inputs_read, read_text, write_whole
from labrider.formats.world_file import world_to_yaml
from labrider.model import World
from labrider.model.world import check_size
from labrider.planning import engine
from labrider.views.draft import Draft, blank_world
from labrider.views.terminal import echo, say

QUICK_WITHOUT_NUMBA = 100 * 100  # tiles
COMMENT = re.compile(r"""(?:(?:[^#"]|"[^"]*")*\s)?(#.*)""")
EXAMPLES = """examples:
  labrider edit clinic                  saves a copy as clinic.yaml
  labrider edit my_world.yaml           opens it, or begins it
  labrider edit --size 40x30 --out big.yaml"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a world file, any other map or a bundled name (default: an empty room)"
    parser.add_argument("world", nargs="?", metavar="WORLD", help=about)
    about = "of a new world, in tiles (default: 12x10)"
    parser.add_argument("--size", type=size, metavar="WxH", help=about)
    about = "where to save (default: the world file itself, or else a new one in this folder)"
    parser.add_argument("--out", type=Path, metavar="FILE", help=about)


def main(args: argparse.Namespace) -> int:
    with inputs_read() as inputs:
        world, own_file = _open(args)
    name = Path(args.world or "world").stem
    target = args.out or own_file or next(_unused(Path(), name))
    check_outputs([target], YAML_SUFFIXES, [] if own_file else inputs)
    comments = _comments(own_file, world) if own_file and own_file.exists() else ""

    def save(edited: World, path: Path = target) -> str:
        write_whole(path, comments + world_to_yaml(edited))
        say(f"Wrote {path}")
        return f"Saved as {path}"

    from labrider.views.plots.editor import edit

    if world.width * world.height <= QUICK_WITHOUT_NUMBA:
        engine.mode = "never"  # loading it would stall one stroke, and gain little

    draft = Draft(world)
    try:
        edit(draft, save, on_open=lambda: say(f"Save, or Ctrl+S, writes {target}"))
    finally:
        # A window's close button cannot be refused, so unsaved work goes to a file of its own.
        if not draft.is_saved:
            say(f"The last changes were not saved to {target}, so they are kept beside it.")
            try:
                save(draft.world, next(_unused(target.parent, f"{target.stem}-unsaved")))
            except FileError:
                echo(f"That failed. Here is the world:\n\n{world_to_yaml(draft.world)}", sys.stderr)
                raise
    return 0


def _open(args: argparse.Namespace) -> tuple[World, Path | None]:
    """The world, and the user's own world file if that is what was named."""
    path = Path(args.world).expanduser() if args.world else None
    is_yaml = path is not None and path.suffix.lower() in YAML_SUFFIXES
    if path is None or (is_yaml and not path.exists()):
        width, height = args.size or (12, 10)
        if width < 5 or height < 3:
            raise InputError(f"a new world is at least 5x3 tiles, not {width}x{height}.")
        check_size(width, height)
        if path:
            say(f"There is no {path} yet, so this is a new world.")
        return blank_world((path or args.out or Path("world")).stem, width, height), path
    if args.size:
        raise InputError(f'--size is for a new world, and "{args.world}" is not one.')
    world = load_floor(args.world)
    return world, path if is_yaml and "grid" in Document(path).data else None


def _unused(folder: Path, stem: str) -> Iterator[Path]:
    names = (f"{stem}{f'-{number}' * (number > 1)}.yaml" for number in count(1))
    return (folder / name for name in names if not (folder / name).exists())


def _comments(path: Path, world: World) -> str:
    """A world file's comments, which saving gathers at the top."""
    rows, lines = set(world.rows), read_text(path).split("\n")
    others = (line for line in lines if "".join(line.split()) not in rows)
    return "".join(f"{found[1]}\n" for found in map(COMMENT.fullmatch, others) if found)
