from labrider.student import map, robot


def fill():
    for x in range(map.width):
        for y in range(map.height):
            map.value[x, y] = -1 if map.blocked(x, y) else 0
    map.value[map.finishX, map.finishY] = 1
    queue = [(map.finishX, map.finishY)]
    for x, y in queue:
        for tile in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if map.value[tile] == 0:
                map.value[tile] = map.value[x, y] + 1
                queue.append(tile)


while robot.is_ok():
    fill()
    wanted = robot.center - 1
    if robot.center == 0:
        robot.wait()
    elif robot.front == wanted:
        robot.move_forward()
    elif robot.right == wanted:
        robot.turn_right()
    else:
        robot.turn_left()
