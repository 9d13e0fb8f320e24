"""A sample submission that has no plan: it turns only when it meets a wall."""

import math

from labrider.student import map, robot

while robot.is_ok():
    ahead = robot.posX + round(math.cos(robot.dir)), robot.posY + round(math.sin(robot.dir))
    if map.blocked(*ahead):
        robot.turn_right()
    else:
        robot.move_forward()
