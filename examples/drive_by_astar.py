"""Drives by A*: plan each leg with the astar.py beside this file, then follow the path."""

import math

from astar import astar

from labrider.student import map, robot


def floor_plan():
    """Row x holds the tiles (x, 0), (x, 1) and so on, so a cell of this grid is a tile."""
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
        cos, sin = round(math.cos(robot.dir)), round(math.sin(robot.dir))
        if tile == (x + cos, y + sin):
            robot.move_forward()
            return
        if tile == (x + sin, y - cos):
            robot.turn_right()
        else:
            robot.turn_left()


while robot.is_ok():
    path = astar(floor_plan(), (map.startX, map.startY), (map.finishX, map.finishY))
    for tile in path[1:]:
        drive_to(tile)
