# No floor plan: this is the first week's robot, which trusts its first fill.
#   labrider run unknown -c FILE      runs it
#   labrider check explore FILE       tries it
#
# 1. Fill again before every step.
# 2. Wait when there is no route.
# 3. Leave people out of the numbers.
# 4. Look before you drive.

from labrider.student import map, robot


def mark_walls():
    for x in range(map.width):
        for y in range(map.height):
            if map.blocked(x, y):
                map.value[x, y] = -1
            else:
                map.value[x, y] = 0


def mark(x, y, number):
    if map.value[x, y] == 0:
        map.value[x, y] = number


def spread(x, y, number):
    mark(x + 1, y, number)
    mark(x - 1, y, number)
    mark(x, y + 1, number)
    mark(x, y - 1, number)


def sweep(number):
    for x in range(map.width):
        for y in range(map.height):
            if map.value[x, y] == number:
                spread(x, y, number + 1)


def fill():
    mark_walls()
    map.value[map.finishX, map.finishY] = 1
    number = 1
    while map.value[map.startX, map.startY] == 0:
        sweep(number)
        number = number + 1


def step():
    wanted = robot.center - 1
    if robot.front == wanted:
        robot.move_forward()
    elif robot.right == wanted:
        robot.turn_right()
    else:
        robot.turn_left()  # the next tile is on the left, or behind


while robot.is_ok():
    fill()
    while not robot.is_arrived():
        step()
