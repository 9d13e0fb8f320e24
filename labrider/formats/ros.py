"""ROS occupancy maps: an image, and a YAML file that says how to read it."""

import os
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.formats.document import Document
from labrider.formats.image import read_image
from labrider.formats.places import Coordinate
from labrider.model import World
from labrider.model.world import TileSize, rows_of

Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]

UNEXPLORED_GREY = 205


class RosMap(msgspec.Struct):
    image: str
    resolution: TileSize
    origin: tuple[Coordinate, Coordinate, Coordinate] = (0.0, 0.0, 0.0)
    occupied_thresh: Chance = 0.65
    free_thresh: Chance = 0.196
    negate: bool = False
    mode: Literal["trinary", "scale", "raw"] = "trinary"

    def free_greys(self) -> NDArray[np.bool_]:
        """Whether each of the 256 greys is free."""
        grey = np.arange(256)
        if self.mode == "raw":
            return np.equal(grey, 0)
        occupancy = (grey if self.negate else 255 - grey) / 255
        free: NDArray[np.bool_] = (occupancy <= self.free_thresh) & (
            occupancy < self.occupied_thresh
        )
        if self.mode == "trinary" and not self.negate:
            # Savers write this for space that was never seen, often with a threshold that frees it.
            free[UNEXPLORED_GREY] = False
        return free


def read_ros_map(document: Document) -> World:
    """A tile for each pixel. Whatever is not known to be free is wall."""
    origin = document.data.get("origin")
    if isinstance(origin, list) and str(origin[2:]).lower() in ("['nan']", "['-nan']", "['.nan']"):
        origin[2] = "0"  # map_saver writes this for a map whose orientation was never set
    ros = document.convert(RosMap)
    grey, opacity = read_image(_find_image(document, ros.image))
    walls = ~ros.free_greys()[grey] | (opacity < 255)
    return World(rows_of(walls), document.path.stem, tile=ros.resolution, origin=ros.origin)


def _find_image(document: Document, written: str) -> Path:
    # Savers often write the image's full path on the robot, and the two files are copied together.
    folder = document.path.parent
    for image in folder / written.replace("\\", "/"), folder / PureWindowsPath(written).name:
        if os.path.isfile(image):  # noqa: PTH113 - unlike Path.is_file, it takes any name
            return image
    raise document.error(f'there is no image "{written}". Put it beside this file.', "image")
