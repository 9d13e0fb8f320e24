"""The local layer of planning: step to a tile, and go round or wait for someone in the way."""

import math
from collections import deque
from collections.abc import Callable

from labrider.interfaces import Map, Robot
from labrider.model import STEPS, Tile

DETOUR_SECONDS = 4  # of driving; past this it is better to wait


def position(robot: Robot) -> Tile:
    return robot.posX, robot.posY


def heading(robot: Robot) -> int:
    return round(robot.dir / (math.pi / 2))


def drive_downhill(robot: Robot, map: Map) -> None:
    """Drive to the tile ahead or, if someone stands there, to any tile with a smaller number."""
    (x, y), (dx, dy) = position(robot), STEPS[heading(robot)]
    if map.blocked(x + dx, y + dy):
        here = map.value[x, y]
        go_round_or_wait(robot, map, lambda tile: 0 < map.value[tile] < here)
    else:
        robot.move_forward()


def heading_to(robot: Robot, tile: Tile, forward: bool) -> int:
    """In which to drive, or to reverse, onto a tile beside the robot."""
    towards = STEPS.index((tile[0] - robot.posX, tile[1] - robot.posY))
    return towards if forward else (towards + 2) % 4


def turn_towards(robot: Robot, wanted: int) -> bool:
    """Make one quarter turn. False if the robot has that heading already."""
    if quarter_turns := (wanted - heading(robot)) % 4:
        (robot.turn_right if quarter_turns == 3 else robot.turn_left)()
    return quarter_turns > 0


def step_to(robot: Robot, map: Map, tile: Tile, forward: bool = True) -> bool:
    """Turn and move to a tile beside the robot. False if it is blocked."""
    wanted = heading_to(robot, tile, forward)
    while not map.blocked(*tile):
        if not turn_towards(robot, wanted):
            (robot.move_forward if forward else robot.move_backward)()
            return True
    return False


def go_round_or_wait(robot: Robot, map: Map, is_further_on: Callable[[Tile], bool]) -> None:
    longest = min(max(round(DETOUR_SECONDS / robot.seconds.forward), 4), 100)
    if robot.battery is not None:
        longest = 0  # waiting is free, and a way round might take the last of the charge
    detour = short_way(map, position(robot), is_further_on, longest)
    if not detour:
        robot.wait()
    for tile in detour:
        if not step_to(robot, map, tile):
            break


def short_way(map: Map, start: Tile, is_goal: Callable[[Tile], bool], longest: int) -> list[Tile]:
    """The tiles to enter on the way to the nearest goal; none if that is too far."""
    ways: deque[tuple[Tile, list[Tile]]] = deque([(start, [])])
    seen = {start}
    while ways:
        (x, y), way = ways.popleft()
        for dx, dy in STEPS:
            tile = x + dx, y + dy
            if tile not in seen and len(way) < longest and not map.blocked(*tile):
                if is_goal(tile):
                    return [*way, tile]
                seen.add(tile)
                ways.append((tile, [*way, tile]))
    return []
