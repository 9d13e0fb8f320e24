"""Turns a fine floor plan, a pixel to a tile, into a world small enough to edit."""

import math
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labrider.formats.image import read_image
from labrider.formats.ros import UNEXPLORED_GREY
from labrider.model import World
from labrider.model.world import check_size, rows_of
from labrider.planning.distance import nearer_than
from labrider.planning.flood import regions

COARSEST_TILE = 1.0  # metres
ROOM_RADIUS = 0.5  # metres: a place with less room than this all round is a nook, not a room


def read_drawing(path: Path, resolution: float) -> World:
    """A black-and-white image, as if printed on white paper. Even a faint line is a wall."""
    grey, opacity = read_image(path)
    ink = (255 - grey).astype(np.uint16) * opacity // 255
    return World(rows_of(ink >= 255 - UNEXPLORED_GREY), path.stem, tile=resolution)


def coarsen(world: World, tile: float) -> World:
    """The same floor in other tiles, each a wall if any wall touches it, from the same origin."""
    scale = tile / world.tile
    check_size(*(_count(side, scale) for side in world.walls.shape))
    return World(rows_of(_coarse_walls(world, scale)), world.name, tile=tile, origin=world.origin)


class Rooms:
    """Which parts of a fine plan a robot of this radius can drive between."""

    def __init__(self, world: World, radius: float) -> None:
        self.world, self.radius = world, radius
        roomy = ~nearer_than(world.walls, max(ROOM_RADIUS, radius) / world.tile)
        drivable = _drivable_regions(world.walls, radius / world.tile)
        # Each roomy pixel has its region's number. In a plan with no room, every pixel counts.
        self.spots = drivable * (roomy if roomy.any() else drivable > 0)

    def coarsest_tile(self) -> float:
        """The most whole pixels to a tile at which no room is cut off."""
        most = math.floor(round(COARSEST_TILE / self.world.tile, 6))
        sizes = (round(pixels * self.world.tile, 9) for pixels in range(most, 1, -1))
        return next((tile for tile in sizes if not self.cut_off(tile)), self.world.tile)

    def cut_off(self, tile: float) -> int:
        """How many tiles of this size hold part of a room, but are parted from the rest of it."""
        scale = tile / self.world.tile
        before = _highest(self.spots, scale)
        after = np.pad(_drivable_regions(_coarse_walls(self.world, scale), self.radius / tile), 1)
        x, y = np.nonzero(before)
        was, now = before[x, y], after[x + 1, y + 1]

        # What is left of each old region is the new one that holds most of it.
        pairs, counts = np.unique((was.astype(np.int64) << 32 | now)[now > 0], return_counts=True)
        pairs = pairs[counts.argsort(kind="stable")]
        remains = np.full(before.max() + 1, -2)
        remains[pairs >> 32] = pairs & 0xFFFFFFFF
        wanted = remains[was]

        # Walls thicken as tiles grow. A spot that one has swallowed needs only a tile beside it.
        kept = now == wanted
        for right, up in product(range(3), repeat=2):
            kept |= (now < 0) & (after[x + right, y + up] == wanted)
        return int(np.count_nonzero(~kept))


def _drivable_regions(walls: NDArray[np.bool_], radius: float) -> NDArray[np.int32]:
    return regions(nearer_than(walls, radius))


def _coarse_walls(world: World, scale: float) -> NDArray[np.bool_]:
    walls = _highest(world.walls, scale)
    # A tile that hangs over the edge of the plan holds some of the outside, which is wall.
    whole_x, whole_y = (math.floor(round(side / scale, 6)) for side in world.walls.shape)
    walls[whole_x:] = walls[:, whole_y:] = True
    return walls


def _highest(pixels: NDArray[Any], scale: float) -> NDArray[Any]:
    """For each tile of `scale` pixels a side, the highest value among the pixels it overlaps."""
    for _axis in range(2):
        edges = (np.arange(_count(len(pixels), scale) + 1) * scale).round(6).clip(max=len(pixels))
        first, last = np.floor(edges[:-1]).astype(int), np.ceil(edges[1:]).astype(int) - 1
        highest = pixels[first]
        for offset in range(1, (last - first).max() + 1):
            np.maximum(highest, pixels[np.minimum(first + offset, last)], out=highest)
        pixels = highest.T
    return pixels


def _count(pixels: int, scale: float) -> int:
    return max(1, math.ceil(round(pixels / scale, 6)))
