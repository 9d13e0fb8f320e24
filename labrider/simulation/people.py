"""People, who walk to and fro and give way to the robot."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from labrider.model import Mission, Person, Tile, microseconds
from labrider.planning import find_path
from labrider.simulation.closures import Patch

HALF_WIDTH = 0.25  # metres

# Someone who has been in the robot's view this long on one leg stands aside for the rest of it,
# so nobody can hold it up for ever. A robot that stands waiting for them is noticed sooner.
PATIENCE = microseconds(8)
WAITING_COUNTS = 4


def personal_space(mission: Mission) -> Patch:
    """Where the robot's centre cannot be, for a person who stands on (0, 0)."""
    reach = (HALF_WIDTH + mission.robot.radius) / mission.world.tile - 1e-9
    rim = math.floor(reach)
    offsets = np.arange(-rim, rim + 1)
    return Patch(-rim, -rim, np.hypot(offsets[:, None], offsets) < reach)


def walk_of(person: Person, mission: Mission) -> list[Tile]:
    """Each tile on the way from a person's first place to their last."""
    tiles = [person.route[0]]
    for here, there in pairwise(person.route):
        tiles += (find_path(mission.grid, here, there).path or [])[1:]
    return tiles


class Walker:
    def __init__(self, person: Person, mission: Mission, space: Patch) -> None:
        self._path = walk_of(person, mission)
        self._index, self._direction = 0, 1
        self._space = space
        self._in_view = 0
        self.stride = microseconds(person.pace * mission.world.tile)
        self.next_step: float = self.stride if len(self._path) > 1 else math.inf
        self.tile = self._path[0]
        self.aside = self.touches(mission.start)  # against the wall, where the robot can pass

    @property
    def patch(self) -> Patch:
        left, bottom, mask = self._space
        return Patch(self.tile[0] + left, self.tile[1] + bottom, mask)

    def touches(self, robot: Tile, standing_on: Tile | None = None) -> bool:
        x, y = standing_on or self.tile
        return self._space.covers((robot[0] - x, robot[1] - y))

    def step(self, robot: tuple[Tile, Tile], is_shut: Callable[[Tile], bool]) -> None:
        """Walk on one tile. `robot` is both ends of the move that the robot is making."""
        self.next_step += self.stride
        if not 0 <= self._index + self._direction < len(self._path):
            self._direction *= -1
        ahead = self._path[self._index + self._direction]
        if is_shut(ahead):
            self._direction *= -1
        elif not any(self.touches(end, standing_on=ahead) for end in robot):
            self._index += self._direction
            self.tile = ahead
        elif self.aside:
            self._direction *= -1

    def notice(self, robot: Tile, seen: bool, duration: int, waiting: bool) -> None:
        """Decide whether to stand aside, after the robot has spent `duration` on an action."""
        if seen:
            self._in_view += duration * (WAITING_COUNTS if waiting else 1)
        self.aside = self.touches(robot) or (seen and self._in_view >= PATIENCE)

    def forget_robot(self) -> None:
        self._in_view = 0
