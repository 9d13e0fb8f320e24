from labrider.student import map, robot

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
dock = map.finishX, map.finishY
clean = {(robot.posX, robot.posY), dock}


def heading():
    return round(robot.dir / 1.5708) % 4


def way_to(is_wanted):
    """The headings that lead to the nearest wanted tile. Going straight on is tried first."""
    ways = {(robot.posX, robot.posY): []}
    queue = list(ways)
    for x, y in queue:
        if is_wanted((x, y)):
            return ways[x, y]
        for turn in 0, 1, 3, 2:
            facing = (heading() + turn) % 4
            tile = x + STEPS[facing][0], y + STEPS[facing][1]
            if tile not in ways and not map.blocked(*tile):
                ways[tile] = [*ways[x, y], facing]
                queue.append(tile)
    return None


while robot.is_ok():
    way = way_to(lambda tile: tile not in clean) or way_to(lambda tile: tile == dock)
    if way[0] == heading():
        robot.move_forward()
        clean.add((robot.posX, robot.posY))
    elif way[0] == (heading() + 1) % 4:
        robot.turn_left()
    else:
        robot.turn_right()
