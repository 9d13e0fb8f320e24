"""Hidden floors. On each, the same shortcuts in a search cost about the same."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labrider.exercises.kinds.search.floor import Floor
from labrider.generator.dice import Dice
from labrider.model import World
from labrider.planning import Grid, find_path

WIDTH, HEIGHT = 26, 18
CARPETS, WALL_PIECES = 9, 7
DEARER = 1.25  # every route of the fewest moves, and the greedy one, cost at least this much more
BLIND = 2.0, 3.2  # Dijkstra's search expands this many times as many cells as A*


def carpeted_floor(seed: int) -> dict[str, Any]:
    """A mission from A to B, with a carpet between them."""
    dice = Dice(seed)
    while True:
        tiles = np.full((WIDTH, HEIGHT), "#")
        tiles[1:-1, 1:-1] = "."
        ends = [(x + dice.between(0, 3), dice.between(4, HEIGHT - 5)) for x in (4, WIDTH - 8)]
        start, goal = dice.shuffled(ends)
        for _ in range(CARPETS):
            size = dice.between(2, 5), dice.between(2, 6)
            _lay(tiles, dice, size, dice.pick("22345"))
        for _ in range(WALL_PIECES):
            length = dice.between(2, 5)
            _lay(tiles, dice, dice.pick([(1, length), (length, 1)]), "#")
        low, high = sorted((start[1], goal[1]))
        tiles[WIDTH // 2 - 1 : WIDTH // 2 + 2, low - 1 : high + 2] = dice.pick("456")
        tiles[start], tiles[goal] = "A", "B"
        rows = tuple("".join(row) for row in tiles.T[::-1])
        if _sets_every_trap(Floor(World(rows), start, goal)):
            return {"world": {"grid": "\n".join(rows)}, "start": "A", "deliveries": ["B"]}


def _lay(tiles: NDArray[np.str_], dice: Dice, size: tuple[int, int], symbol: str) -> None:
    x, y = dice.between(1, WIDTH - 1 - size[0]), dice.between(1, HEIGHT - 1 - size[1])
    tiles[x : x + size[0], y : y + size[1]] = symbol


def _sets_every_trap(floor: Floor) -> bool:
    world, ends, least = floor.world, (floor.start, floor.goal), floor.cheapest.cost
    if not floor.cheapest.path or floor.route("greedy").cost < DEARER * least:
        return False
    # With a large toll on every move, the cheapest route is the cheapest of the shortest.
    shortest = find_path(Grid(world.walls, world.cost + 1000.0), *ends).path or []
    return (
        sum(int(world.cost[cell]) for _, cell in pairwise(shortest)) >= DEARER * least
        and BLIND[0] <= len(floor.costs_from_start) / floor.most_for_astar() <= BLIND[1]
    )
