"""Hidden missions: a wing of rooms, with shut doors and people on the way to its stops."""

from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labrider.generator.dice import Dice
from labrider.model import Tile
from labrider.planning import Grid, find_path, flood_fill

COLUMNS, ROWS, PITCH = 4, 3, 4  # rooms, and the tiles from one room's middle to the next
DOORWAYS = 14  # of a possible 17; 11 would leave no choice of route
SHORTEST_LEG = 12  # moves
PEOPLE = 2
LOCKED_FOR = 100  # seconds after a robot with a floor plan could be there

Walls = NDArray[np.bool_]


def empty_wing(seed: int) -> dict[str, Any]:
    """Only walls."""
    return _wing(Dice(seed), busy=False, locked=False)


def busy_wing(seed: int) -> dict[str, Any]:
    """A shut door and people, but always a way round them."""
    return _wing(Dice(seed), busy=True, locked=False)


def locked_wing(seed: int) -> dict[str, Any]:
    """The only door to the last stop is shut for a while."""
    return _wing(Dice(seed), busy=False, locked=True)


def _wing(dice: Dice, busy: bool, locked: bool) -> dict[str, Any]:
    while True:
        walls, rooms = _rooms(dice)
        stops = dice.shuffled(rooms)[:4]
        if not _is_connected(walls, []):
            continue
        legs = [find_path(Grid(walls), *ends).path or [] for ends in pairwise(stops)]
        if min(map(len, legs)) <= SHORTEST_LEG:
            continue
        route = [tile for leg in legs for tile in leg[1:]]
        passed = list(dict.fromkeys(filter(_is_doorway, route)))
        closures: list[dict[str, Any]] = []
        walks = []
        if locked:
            door = next(filter(_is_doorway, reversed(route)))
            if route.count(door) > 1 or _is_connected(walls, [door]):
                continue
            closures = [{"at": door, "until": len(route) + LOCKED_FOR}]
        elif busy:
            door, *others = dice.shuffled(passed)
            closures, walks = [{"at": door, "until": 1000}], [*map(_walk, others[:PEOPLE])]
            if not all(_is_connected(walls, [door, *people]) for people in product(*walks)):
                continue
        tiles = np.where(walls, "#", ".")
        for tile, symbol in zip([*stops, *(c["at"] for c in closures)], "ABCD+", strict=False):
            tiles[tile] = symbol
        return {
            "world": {"grid": "\n".join("".join(row) for row in tiles.T[::-1])},
            "known": False,
            "start": "A",
            "deliveries": ["B", "C", "D"],
            "closures": closures,
            "people": [{"route": [w[0], w[-1]], "pace": dice.pick((2, 3))} for w in walks],
        }


def _rooms(dice: Dice) -> tuple[Walls, list[Tile]]:
    """The walls, and the middle of each room."""
    walls = np.zeros((COLUMNS * PITCH + 1, ROWS * PITCH + 1), bool)
    walls[::PITCH] = walls[:, ::PITCH] = True
    rooms = list(product(*(range(PITCH // 2, side, PITCH) for side in walls.shape)))
    doorways = [(x + 2, y + dice.between(-1, 1)) for x, y in rooms if (x + PITCH, y) in rooms]
    doorways += [(x + dice.between(-1, 1), y + 2) for x, y in rooms if (x, y + PITCH) in rooms]
    for doorway in dice.shuffled(doorways)[:DOORWAYS]:
        walls[doorway] = False
    return walls, [(x, y) for x, y in rooms]


def _is_doorway(tile: Tile) -> bool:
    return tile[0] % PITCH == 0 or tile[1] % PITCH == 0


def _walk(doorway: Tile) -> list[Tile]:
    """From one side of a doorway to the other."""
    x, y = doorway
    return [(x + n, y) if x % PITCH == 0 else (x, y + n) for n in (-1, 0, 1)]


def _is_connected(walls: Walls, blocked: list[Tile]) -> bool:
    walls = walls.copy()
    for tile in blocked:
        walls[tile] = True
    return bool((flood_fill(Grid(walls), (PITCH // 2, PITCH // 2))[~walls] > 0).all())
