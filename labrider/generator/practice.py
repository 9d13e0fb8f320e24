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
        walls = scattered_walls(dice, WALL_PIECES)
        stations = _stations(walls, dice)
    return mission_through(walls, stations, dice.between(0, 3), f"practice-{seed}")


def mission_through(
    walls: NDArray[np.bool_], stations: list[Tile], heading: int, name: str
) -> Mission:
    """From the first of four stations to the others. Floor that is out of reach becomes wall."""
    symbols = np.where(flood_fill(walls, stations[0]) > 0, ord(FLOOR), ord(WALL)).astype(np.uint8)
    for letter, tile in zip("ABCD", stations, strict=True):
        symbols[tile] = ord(letter)
    world = World(rows_of_symbols(symbols), name)
    return Mission.in_world(world, stations[0], stations[1:], heading=heading, name=name)


def scattered_walls(dice: Dice, pieces: int) -> NDArray[np.bool_]:
    walls = np.ones((WIDTH, HEIGHT), bool)
    walls[1:-1, 1:-1] = False
    for _ in range(pieces):
        x, y = dice.between(1, WIDTH - 2), dice.between(1, HEIGHT - 2)
        dx, dy = dice.pick(STEPS[:2])
        length = dice.between(1, 3)
        walls[x : x + dx * length + 1, y : y + dy * length + 1] = True
    return walls


def _stations(walls: NDArray[np.bool_], dice: Dice) -> list[Tile] | None:
    """Four tiles with a fair drive between each and the next, if these walls allow that."""
    stations = [dice.pick(tiles_of(~walls))]
    while len(stations) < 4:
        far = tiles_of(flood_fill(walls, stations[-1]) > SHORTEST_LEG)
        if not (unused := [tile for tile in far if tile not in stations]):
            return None
        stations.append(dice.pick(unused))
    return stations


def tiles_of(marked: NDArray[np.bool_]) -> list[Tile]:
    return [(x, y) for x, y in np.argwhere(marked).tolist()]
