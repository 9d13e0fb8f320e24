"""Flood fill with no sensors: the tiles round the robot come from its position and heading."""

import math

from labrider.interfaces import Map, Robot
from labrider.policies.controllers.flood import number_tiles
from labrider.policies.controllers.steering import drive_downhill


def sensor_free(robot: Robot, map: Map) -> None:
    """Number the tiles outward from the finish and step downhill, without reading a sensor."""
    while robot.is_ok():
        number_tiles(map, (robot.posX, robot.posY))
        step_by_heading(robot, map)


def step_by_heading(robot: Robot, map: Map) -> None:
    x, y = robot.posX, robot.posY
    cos, sin = round(math.cos(robot.dir)), round(math.sin(robot.dir))
    front = map.value[x + cos, y + sin]
    right = map.value[x + sin, y - cos]
    back = map.value[x - cos, y - sin]
    left = map.value[x - sin, y + cos]

    one_less = map.value[x, y] - 1
    if map.value[x, y] <= 0:
        robot.wait()  # the numbers never reached us, so the way is shut for now
    elif front == one_less:
        drive_downhill(robot, map)
    elif right == one_less:
        robot.turn_right()
    elif one_less in (left, back):
        robot.turn_left()
