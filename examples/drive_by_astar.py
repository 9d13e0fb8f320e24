"""Drives by A*: plan each leg with the astar.py beside this file, then follow the path."""

import math

from astar import astar

from labrider.student import map, robot


def floor_plan():
    """Row x is the tiles (x, 0), (x, 1) and so on."""
    grid = []
    for x in range(map.width):
        row = ""
        for y in range(map.height):
            row += "#" if map.blocked(x, y) else "."
        grid.append(row)
    return grid


def drive_to(tile):
    while True:
        x, y = robot.posX, robot.posY
        cos = round(math.cos(robot.dir))
        sin = round(math.sin(robot.dir))
        if tile == (x + cos, y + sin):
            robot.move_forward()
            return
        if tile == (x + sin, y - cos):
            robot.turn_right()
        else:
            robot.turn_left()


while robot.is_ok():
    start = map.startX, map.startY
    finish = map.finishX, map.finishY
    path = astar(floor_plan(), start, finish)
    for tile in path[1:]:
        drive_to(tile)
