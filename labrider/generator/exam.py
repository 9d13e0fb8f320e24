"""Hidden missions. All set the same traps in the same order, so a mistake costs the same in each.

The first leg leads out of one dead end and into another, which both open away from the other. So
it needs all four directions and both turns, and heading straight for the finish fails. Its length
is fixed, and the other legs are shorter, so a fill of too few sweeps fails there or nowhere. The
second leg begins with the way on behind the robot. The third begins beside a tile that a fill
which stops at the start has left at 0.
"""

import numpy as np
from numpy.typing import NDArray

from labrider.generator.dice import Dice
from labrider.generator.practice import (
    HEIGHT,
    SHORTEST_LEG,
    WIDTH,
    mission_through,
    scattered_walls,
    tiles_of,
)
from labrider.model import HEADINGS, STEPS, Mission, Tile
from labrider.planning import flood_fill

FIRST_LEG = 16  # moves
WALL_PIECES = 6


def exam_mission(seed: int) -> Mission:
    """A 12×10 mission from A to B, C and D."""
    dice = Dice(seed)
    while True:
        # Never east or north, which are what a script that ignores robot.dir assumes.
        heading = HEADINGS.index(dice.pick(("west", "south")))
        # B opens the way that the robot first faces, and A to its left or its right.
        (ax, ay), (bx, by) = STEPS[(heading + dice.pick((1, 3))) % 4], STEPS[heading]
        a, b = ((dice.between(1, WIDTH - 2), dice.between(1, HEIGHT - 2)) for _ in "AB")
        dx, dy = b[0] - a[0], b[1] - a[1]
        if dx * ax + dy * ay > -2 or dx * bx + dy * by < 2:
            continue
        walls = scattered_walls(dice, WALL_PIECES)
        _dig_dead_end(walls, a, (ax, ay))
        _dig_dead_end(walls, b, (bx, by))
        if flood_fill(walls, b)[a] == FIRST_LEG + 1 and (later := _later_stops(walls, a, b, dice)):
            return mission_through(walls, [a, b, *later], heading, f"exam-{seed}")


def _dig_dead_end(walls: NDArray[np.bool_], tile: Tile, opening: Tile) -> None:
    walls[tile] = False
    for dx, dy in STEPS:
        walls[tile[0] + dx, tile[1] + dy] |= (dx, dy) != opening


def _later_stops(walls: NDArray[np.bool_], a: Tile, b: Tile, dice: Dice) -> list[Tile] | None:
    """The one way uphill from C is a dead end, so that a robot which takes it cannot get lost."""
    for c in _fair_drives(flood_fill(walls, b), dice):
        beside = _free_beside(walls, c)
        if len(beside) != 2 or 1 not in (len(_free_beside(walls, tile)) for tile in beside):
            continue
        for d in _fair_drives(flood_fill(walls, c), dice):
            if not {c, d, *beside} & {a, b}:
                return [c, d]
    return None


def _free_beside(walls: NDArray[np.bool_], tile: Tile) -> list[Tile]:
    return [near for dx, dy in STEPS if not walls[near := (tile[0] + dx, tile[1] + dy)]]


def _fair_drives(numbers: NDArray[np.int32], dice: Dice) -> list[Tile]:
    return dice.shuffled(tiles_of((numbers > SHORTEST_LEG) & (numbers <= FIRST_LEG)))
