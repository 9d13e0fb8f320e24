"""Which closures are really shut, and the patches of floor that things cover."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.model import Closure, Mission, Tile, microseconds
from labrider.planning.distance import nearer_than


class Patch(NamedTuple):
    """Some tiles close together: `mask[i, j]` stands for the tile `(left + i, bottom + j)`."""

    left: int
    bottom: int
    mask: NDArray[np.bool_]

    def covers(self, tile: Tile) -> bool:
        i, j = tile[0] - self.left, tile[1] - self.bottom
        width, height = self.mask.shape
        return 0 <= i < width and 0 <= j < height and bool(self.mask[i, j])

    def stamp(self, onto: NDArray[np.bool_]) -> None:
        x, y = max(self.left, 0), max(self.bottom, 0)
        part = self.mask[x - self.left :, y - self.bottom :]
        under = onto[x : x + part.shape[0], y : y + part.shape[1]]
        under |= part[: under.shape[0], : under.shape[1]]


def keep_out(closure: Closure, mission: Mission) -> Patch:
    """Where the robot's centre cannot be while a closure is shut."""
    reach = mission.robot.radius / mission.world.tile
    rim = math.ceil(reach - 0.5)
    mask = nearer_than(np.pad(np.ones(closure.size, bool), rim), reach, edge=False)
    return Patch(closure.corner[0] - rim, closure.corner[1] - rim, mask)


class Closures:
    def __init__(self, mission: Mission) -> None:
        self.patches = [keep_out(closure, mission) for closure in mission.closures]
        self.shut: frozenset[int] = frozenset()
        self._times = {
            number: (microseconds(c.start), math.inf if c.until is None else microseconds(c.until))
            for number, c in enumerate(mission.closures)
        }
        self._next_change: float = 0

    def update(self, now: int, occupied: Callable[[Patch], bool]) -> None:
        """Open and shut what is due. A closure waits for as long as someone stands in it."""
        if now < self._next_change:
            return
        due = {number for number, (start, until) in self._times.items() if start <= now < until}
        self.shut = frozenset(n for n in due if n in self.shut or not occupied(self.patches[n]))
        ahead = [time for times in self._times.values() for time in times if time > now]
        self._next_change = now if due != self.shut else min(ahead, default=math.inf)

    def cover(self, tile: Tile) -> bool:
        return any(self.patches[number].covers(tile) for number in self.shut)
