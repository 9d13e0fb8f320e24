"""Flood fill: the finish holds 1, its neighbours 2, and so on. Downhill is the shortest way."""

from weakref import WeakKeyDictionary

from labrider.interfaces import Map, Robot
from labrider.model import Tile
from labrider.planning import DistanceField
from labrider.policies.controllers.steering import drive_downhill, position

TILES_TO_A_WRITE = 100  # `map.fill` sets about this many in the time and space of one write

fields: WeakKeyDictionary[Map, DistanceField] = WeakKeyDictionary()


def flood(robot: Robot, map: Map) -> None:
    """Number the tiles outward from the finish and step downhill, replanning every step."""
    while robot.is_ok():
        number_tiles(map, position(robot))
        step_downhill(robot, map)


def step_downhill(robot: Robot, map: Map) -> None:
    one_less = robot.center - 1
    if robot.center <= 0:
        robot.wait()  # the numbers never reached us, so the way is shut for now
    elif robot.front == one_less:
        drive_downhill(robot, map)
    elif robot.right == one_less:
        robot.turn_right()
    else:
        robot.turn_left()  # the next tile is on the left, or behind, where no sensor looks


def number_tiles(map: Map, here: Tile | None = None) -> None:
    """Walls get -1 and the finish 1. When the map changes, only the numbers that change are set.

    On a large map, numbers far higher than the one `here` are left until they are needed.
    """
    finish, changes, field = (map.finishX, map.finishY), map.changes(), fields.get(map)
    if changes is None or field is None or field.finish != finish:
        fields[map] = field = DistanceField(map.fixed_grid(), finish)
        map.fill(field.values)
    elif changes.blocked or changes.freed or (here and not field.is_exact_at(here)):
        tiles = field.update(changes.blocked, changes.freed, focus=here)
        if len(tiles) * TILES_TO_A_WRITE > field.values.size:
            map.fill(field.values)
        else:
            for x, y in tiles.tolist():
                map.value[x, y] = field.values.item(x, y)
