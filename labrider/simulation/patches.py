"""The patches of floor that closures and people keep a robot's centre out of."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.model import Tile
from labrider.planning.distance import nearer_than

PERSON_RADIUS = 0.25  # metres


class Patch(NamedTuple):
    """Some tiles close together: `mask[i, j]` stands for the tile `(left + i, bottom + j)`."""

    left: int
    bottom: int
    mask: NDArray[np.bool_]

    def covers(self, tile: Tile) -> bool:
        i, j = tile[0] - self.left, tile[1] - self.bottom
        width, height = self.mask.shape
        return 0 <= i < width and 0 <= j < height and bool(self.mask[i, j])

    def moved_by(self, step: Tile) -> "Patch":
        return Patch(self.left + step[0], self.bottom + step[1], self.mask)

    def stamp(self, onto: NDArray[np.bool_]) -> None:
        x, y = max(self.left, 0), max(self.bottom, 0)
        part = self.mask[x - self.left :, y - self.bottom :]
        under = onto[x : x + part.shape[0], y : y + part.shape[1]]
        under |= part[: under.shape[0], : under.shape[1]]


@lru_cache(maxsize=1024)
def closure_patch(corner: Tile, size: Tile, radius: float, tile_size: float) -> Patch:
    """Where the centre of a robot of this radius cannot be while a rectangle is shut."""
    reach = radius / tile_size
    rim = math.ceil(reach - 0.5)
    mask = nearer_than(np.pad(np.ones(size, bool), rim), reach, edge=False)
    return Patch(corner[0] - rim, corner[1] - rim, mask)


@lru_cache(maxsize=8)
def person_patch(radius: float, tile_size: float) -> Patch:
    """Where the centre of a robot of this radius cannot be, for a person on (0, 0)."""
    reach = (PERSON_RADIUS + radius) / tile_size - 1e-9
    rim = math.floor(reach)
    offsets = np.arange(-rim, rim + 1)
    return Patch(-rim, -rim, np.hypot(offsets[:, None], offsets) < reach)


def with_patches(walls: NDArray[np.bool_], patches: Iterable[Patch]) -> NDArray[np.bool_]:
    """The walls and the patches together; the very same array if there are no patches."""
    combined = walls
    for patch in patches:
        combined = walls.copy() if combined is walls else combined
        patch.stamp(combined)
    return combined
