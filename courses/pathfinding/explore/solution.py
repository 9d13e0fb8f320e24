"""Plan by what the robot has seen so far, take one step, and plan again."""

import math

from labrider.student import map, robot


def fill():
    walls = map.fixed_grid().walls
    finish = (map.finishX, map.finishY)
    numbers = {finish: 1}
    frontier = [finish]
    while frontier:
        x, y = frontier.pop(0)
        for tile in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if tile not in numbers and is_inside(tile) and not walls[tile]:
                numbers[tile] = numbers[x, y] + 1
                frontier.append(tile)
    for x in range(map.width):
        for y in range(map.height):
            map.value[x, y] = numbers.get((x, y), -1)


def is_inside(tile):
    return 0 <= tile[0] < map.width and 0 <= tile[1] < map.height


def step():
    wanted = robot.center - 1
    if robot.front == wanted:
        drive()
    elif robot.right == wanted:
        robot.turn_right()
    else:
        robot.turn_left()


def drive():
    x = robot.posX + round(math.cos(robot.dir))
    y = robot.posY + round(math.sin(robot.dir))
    if map.blocked(x, y):
        robot.wait()
    else:
        robot.move_forward()


while robot.is_ok():
    fill()
    if robot.center == -1:
        robot.wait()
    else:
        step()
