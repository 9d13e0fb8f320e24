"""A sample submission that is right."""

from labrider.student import map, robot

while robot.is_ok():
    for x in range(map.width):
        for y in range(map.height):
            map.value[x, y] = -1 if map.blocked(x, y) else 0
    map.value[map.finishX, map.finishY] = 1
    queue = [(map.finishX, map.finishY)]
    for x, y in queue:
        for tile in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if map.value[tile] == 0:
                map.value[tile] = map.value[x, y] + 1
                queue.append(tile)
    while not robot.is_arrived():
        if robot.front == robot.center - 1:
            robot.move_forward()
        else:
            robot.turn_left()
