"""Flood fill: the finish holds 1, its neighbours 2, and so on. Downhill is the shortest way."""

from weakref import WeakKeyDictionary

from labrider.interfaces import Map, Robot
from labrider.planning import flood_fill
from labrider.policies.controllers.steering import drive_downhill


def flood(robot: Robot, map: Map) -> None:
    """Number the tiles outward from the finish and step downhill, replanning every step."""
    while robot.is_ok():
        number_tiles(map)
        step_downhill(robot, map)


def step_downhill(robot: Robot, map: Map) -> None:
    one_less = robot.center - 1
    if robot.center == 0:
        robot.wait()  # the numbers never reached us, so the way is shut for now
    elif robot.front == one_less:
        drive_downhill(robot, map)
    elif robot.right == one_less:
        robot.turn_right()
    else:
        robot.turn_left()  # the next tile is on the left, or behind, where no sensor looks


def number_tiles(map: Map) -> None:
    """Walls get -1 and the finish 1. The numbers stand until the finish or the map changes."""
    question = grid, finish = map.fixed_grid(), (map.finishX, map.finishY)
    if last_question.get(map) != question:
        finish_is_shut = grid.walls[finish]
        map.fill(grid.walls * -1 if finish_is_shut else flood_fill(grid, finish))
        last_question[map] = question


last_question: WeakKeyDictionary[Map, object] = WeakKeyDictionary()
