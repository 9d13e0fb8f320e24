"""Classroom missions of walls and floor, on which a memorised route is no use."""

import numpy as np
from numpy.typing import NDArray

from labrider.generator.dice import Dice
from labrider.model import STEPS, Mission, Tile, World
from labrider.model.world import FLOOR, WALL, rows_of_symbols
from labrider.planning import flood_fill

WIDTH, HEIGHT = 12, 10
WALL_PIECES = 11
SHORTEST_LEG = 7


def practice_mission(seed: int) -> Mission:
    """A 12×10 mission from A to B, C and D."""
    dice, stations = Dice(seed), None
    while not stations:
        walls = _scattered_walls(dice)
        stations = _stations(walls, dice)
    symbols = np.where(flood_fill(walls, stations[0]) > 0, ord(FLOOR), ord(WALL)).astype(np.uint8)
    for letter, tile in zip("ABCD", stations, strict=True):
        symbols[tile] = ord(letter)
    name = f"practice-{seed}"
    world = World(rows_of_symbols(symbols), name)
    return Mission.in_world(world, stations[0], stations[1:], heading=dice.between(0, 3), name=name)


def _scattered_walls(dice: Dice) -> NDArray[np.bool_]:
    walls = np.ones((WIDTH, HEIGHT), bool)
    walls[1:-1, 1:-1] = False
    for _ in range(WALL_PIECES):
        x, y = dice.between(1, WIDTH - 2), dice.between(1, HEIGHT - 2)
        dx, dy = dice.pick(STEPS[:2])
        length = dice.between(1, 3)
        walls[x : x + dx * length + 1, y : y + dy * length + 1] = True
    return walls


def _stations(walls: NDArray[np.bool_], dice: Dice) -> list[Tile] | None:
    """Four tiles with a fair drive between each and the next, if these walls allow that."""
    stations = [dice.pick(_tiles(~walls))]
    while len(stations) < 4:
        far = _tiles(flood_fill(walls, stations[-1]) > SHORTEST_LEG)
        if not (unused := [tile for tile in far if tile not in stations]):
            return None
        stations.append(dice.pick(unused))
    return stations


def _tiles(marked: NDArray[np.bool_]) -> list[Tile]:
    return [(x, y) for x, y in np.argwhere(marked).tolist()]
