"""`labrider import`"""

import argparse
import sys
import zlib
from pathlib import Path

import msgspec

from labrider.cli import common
from labrider.errors import FileError, InputError
from labrider.formats.document import Document
from labrider.formats.files import YAML_SUFFIXES, check_outputs, inputs_read, write_whole
from labrider.formats.floor_plan import Rooms, coarsen, read_drawing
from labrider.formats.image import IMAGE_SUFFIXES
from labrider.formats.maze import read_maze
from labrider.formats.maze_picture import read_picture
from labrider.formats.ros import read_ros_map
from labrider.formats.world_file import world_to_yaml
from labrider.model import RobotSpec, World
from labrider.model.world import TileSize
from labrider.planning.distance import nearer_than
from labrider.views.terminal import echo, say

EXAMPLES = """examples:
  labrider import hospital.yaml --radius 0.35 --out world.yaml
  labrider import drawing.png --resolution 0.05 --tile 0.5 --out world.yaml
  labrider import maze.txt --walls "*" --out world.yaml"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a ROS map's YAML file, an image with dark walls, or any maze"
    parser.add_argument("map", type=Path, metavar="MAP", help=about)
    about = "the world file to write"
    parser.add_argument("--out", type=Path, required=True, metavar="WORLD.yaml", help=about)
    about = "a tile's side (default: the largest that keeps the rooms connected; 1 for a maze)"
    parser.add_argument("--tile", type=_metres, metavar="METRES", help=about)
    about = "a pixel's side, for an image of a floor plan"
    parser.add_argument("--resolution", type=_metres, metavar="METRES", help=about)
    about = "the radius of the robot that doorways must let through (default: %(default)s)"
    radius = RobotSpec().radius
    parser.add_argument("--radius", type=_metres, default=radius, metavar="METRES", help=about)
    common.add_walls(parser)
    parser.add_argument(
        "--force", action="store_true", help="replace an edited world, or any other file"
    )
    common.add_json(parser)


def main(args: argparse.Namespace) -> int:
    with inputs_read() as inputs:
        plan, is_maze = _read(args.map, args.resolution, args.walls)
    check_outputs([args.out], YAML_SUFFIXES, inputs)
    rooms = None if is_maze else Rooms(plan, args.radius)
    if rooms:
        world = coarsen(plan, args.tile or rooms.coarsest_tile())
    else:
        world = msgspec.structs.replace(plan, tile=args.tile or 1.0)
    _check_floor(args, world, rooms)
    _write(args.out, world_to_yaml(world), args.force)

    connected = not (rooms and args.tile and rooms.cut_off(args.tile))
    if args.json:
        size = {"width": world.width, "height": world.height, "tile": world.tile}
        common.print_json({**size, "connected": connected})
    else:
        robot = f", for a robot of radius {args.radius:g} m" if rooms else ""
        say(f"Wrote {args.out}: {world.width} by {world.height} tiles of {world.tile:g} m{robot}.")
    if rooms and not connected:
        echo(
            f"Rounding to tiles of {args.tile:g} m narrows doorways, and a robot of radius "
            f"{args.radius:g} m is cut off from part of the floor. "
            f"--tile {rooms.coarsest_tile():g} keeps the rooms connected.\n",
            sys.stderr,
        )
    return 0


def _read(path: Path, resolution: float | None, walls: str | None) -> tuple[World, bool]:
    """The map, and whether it is a maze, whose tiles stay as they are."""
    suffix = path.suffix.lower()
    if walls and (resolution or suffix in YAML_SUFFIXES):
        raise InputError("--walls is for a maze. A floor plan's walls are its dark pixels.")
    if suffix in YAML_SUFFIXES:
        document = Document(path)
        if "image" not in document.data:
            raise document.error('this is not a ROS map: it has no "image".')
        if resolution:
            raise document.error("a ROS map has its own, so leave out --resolution.", "resolution")
        return read_ros_map(document), False
    if resolution:
        return read_drawing(path, resolution), False
    if suffix not in IMAGE_SUFFIXES:
        return read_maze(path, walls), True
    world, is_maze = read_picture(path, walls)
    if not is_maze:
        problem = "this has no maze's cells. For a floor plan, say how many metres a pixel is"
        advice = "as in --resolution 0.05. For a ROS map, give its YAML file."
        raise FileError(path, f"{problem}, {advice}")
    return world, True


def _check_floor(args: argparse.Namespace, world: World, rooms: Rooms | None) -> None:
    if not nearer_than(world.walls, args.radius / world.tile).all():
        return
    problem = f"no floor would be left for a robot of radius {args.radius:g} m."
    if (rooms.world if rooms else world).walls.all():
        problem = "this is all wall. Floor is white, or 0, or a dot."
    elif not rooms:
        problem += f" Use --tile {2 * args.radius:g} or more."
    elif rooms.spots.any():
        problem += f" Use --tile {rooms.coarsest_tile():g}."
    elif args.resolution:
        problem += " Check --resolution, or leave it out if this is a maze."
    raise FileError(args.map, problem)


def _write(path: Path, text: str, force: bool) -> None:
    """The first line's checksum shows a later import whether the world was edited since."""
    if path.exists() and not force:
        old = path.read_text(encoding="utf-8-sig", errors="replace")
        if old.strip() and old not in (text, _stamped(old.partition("\n")[2])):
            problem = "this file was edited, or was not written by import."
            raise FileError(path, f"{problem} Choose another name, or add --force to replace it.")
    write_whole(path, _stamped(text))


def _stamped(text: str) -> str:
    checksum = zlib.crc32(text.encode())
    return f"# Written by labrider import (checksum {checksum:08x}). Edit it freely.\n{text}"


def _metres(text: str) -> float:
    try:
        metres: float = msgspec.convert(float(text), TileSize)
    except (ValueError, msgspec.ValidationError):
        raise argparse.ArgumentTypeError("give a number of metres from 0.001 to 1000") from None
    return metres
