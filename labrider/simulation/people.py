"""People, who walk to and fro and give way to robots."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from labrider.model import Mission, Person, Tile, microseconds
from labrider.planning import find_path
from labrider.simulation.patches import Patch, person_patch

# Someone who has been in a robot's view this long on one leg stands aside for the rest of it,
# so nobody can hold it up for ever. A robot that stands waiting for them is noticed sooner.
PATIENCE = microseconds(8)
WAITING_COUNTS = 4


def walk_of(person: Person, mission: Mission) -> list[Tile]:
    """Each tile on the way from a person's first place to their last."""
    tiles = [person.route[0]]
    for here, there in pairwise(person.route):
        tiles += (find_path(mission.grid_on(person.floor), here, there).path or [])[1:]
    return tiles


class Walker:
    def __init__(self, number: int, mission: Mission) -> None:
        person = mission.people[number]
        self.number, self.floor = number, person.floor
        self.path = walk_of(person, mission)
        self.stride = max(1, microseconds(person.pace * mission.site.tile))
        self.tile = self.path[0]
        self.aside_for: set[int] = set()  # robots that can pass, as they stand against the wall
        self._index, self._direction = 0, 1
        self._space = person_patch(mission.robot.radius, mission.site.tile)
        self._in_view: dict[int, int] = {}  # by robot

    @property
    def aside(self) -> bool:
        return bool(self.aside_for)

    @property
    def patch(self) -> Patch:
        return self._space.moved_by(self.tile)

    def touches(self, robot: Tile, standing_on: Tile | None = None) -> bool:
        x, y = standing_on or self.tile
        return self._space.covers((robot[0] - x, robot[1] - y))

    def step(self, robots: Sequence[Tile], is_shut: Callable[[Tile], bool]) -> None:
        """Walk on one tile. `robots` has both ends of each move that a robot is making."""
        if not 0 <= self._index + self._direction < len(self.path):
            self._direction *= -1
        ahead = self.path[self._index + self._direction]
        if is_shut(ahead):
            self._direction *= -1
        elif not any(self.touches(end, standing_on=ahead) for end in robots):
            self._index += self._direction
            self.tile = ahead
        elif self.aside:
            self._direction *= -1

    def notice(self, robot: int, tile: Tile, seen: bool, duration: int, waiting: bool) -> None:
        """Decide whether to stand aside, after a robot has spent `duration` on an action."""
        if seen:
            weight = WAITING_COUNTS if waiting else 1
            self._in_view[robot] = self._in_view.get(robot, 0) + weight * duration
        if self.touches(tile) or (seen and self._in_view[robot] >= PATIENCE):
            self.aside_for.add(robot)
        else:
            self.aside_for.discard(robot)

    def forget(self, robot: int) -> None:
        self._in_view.pop(robot, None)
