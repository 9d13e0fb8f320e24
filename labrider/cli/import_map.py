"""`labrider import`"""

import argparse
import sys
from pathlib import Path

import msgspec

from labrider.cli import common
from labrider.errors import FileError
from labrider.formats.document import Document
from labrider.formats.files import YAML_SUFFIXES, check_outputs, inputs_read, write_whole
from labrider.formats.floor_plan import Rooms, coarsen, read_drawing
from labrider.formats.ros import read_ros_map
from labrider.formats.world_file import world_to_yaml
from labrider.model import World
from labrider.model.world import TileSize
from labrider.views.terminal import echo, say

EXAMPLES = """examples:
  labrider import hospital.yaml --out world.yaml
  labrider import drawing.png --resolution 0.05 --tile 0.5 --out world.yaml"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a ROS map's YAML file, or an image with dark walls"
    parser.add_argument("map", type=Path, metavar="MAP", help=about)
    about = "the world file to write"
    parser.add_argument("--out", type=Path, required=True, metavar="WORLD.yaml", help=about)
    about = "a tile's side (default: the largest that keeps the rooms connected)"
    parser.add_argument("--tile", type=_metres, metavar="METRES", help=about)
    about = "a pixel's side, for an image"
    parser.add_argument("--resolution", type=_metres, metavar="METRES", help=about)
    common.add_json(parser)


def main(args: argparse.Namespace) -> int:
    with inputs_read() as inputs:
        plan = _read_plan(args.map, args.resolution)
    check_outputs([args.out], YAML_SUFFIXES, inputs)
    rooms = Rooms(plan)
    world = coarsen(plan, args.tile or rooms.coarsest_tile())
    write_whole(args.out, world_to_yaml(world))

    connected = not (args.tile and rooms.cut_off(args.tile))
    if args.json:
        size = {"width": world.width, "height": world.height, "tile": world.tile}
        common.print_json({**size, "connected": connected})
    else:
        say(f"Wrote {args.out}: {world.width} by {world.height} tiles of {world.tile:g} m.")
    if not connected:
        warning = f"Tiles of {args.tile:g} m cut off part of the floor."
        echo(f"{warning} --tile {rooms.coarsest_tile():g} keeps the rooms connected.\n", sys.stderr)
    return 0


def _read_plan(path: Path, resolution: float | None) -> World:
    if path.suffix.lower() not in YAML_SUFFIXES:
        if resolution is None:
            problem = "for an image, say how many metres a pixel is, as in --resolution 0.05."
            raise FileError(path, f"{problem} For a ROS map, give its YAML file.")
        return read_drawing(path, resolution)
    document = Document(path)
    if "image" not in document.data:
        raise document.error('this is not a ROS map: it has no "image".')
    if resolution is not None:
        raise document.error("a ROS map has its own, so leave out --resolution.", "resolution")
    return read_ros_map(document)


def _metres(text: str) -> float:
    try:
        metres: float = msgspec.convert(float(text), TileSize)
    except (ValueError, msgspec.ValidationError):
        raise argparse.ArgumentTypeError("give a number of metres from 0.001 to 1000") from None
    return metres
