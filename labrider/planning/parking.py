"""The room that a round robot takes up on a grid, and where several can stand out of the way."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from labrider.errors import InputError
from labrider.planning.flood import flood_fill
from labrider.planning.grid import Cell, Grid

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


def footprint(radius: float) -> list[Cell]:
    """Where no other robot's centre can be, for a robot on (0, 0). `radius` is in cells."""
    apart = max(2 * radius - 1e-9, 1)  # exactly twice the radius is allowed, however it rounded
    span = range(-math.floor(apart), math.floor(apart) + 1)
    return [(x, y) for x in span for y in span if math.hypot(x, y) < apart]


def choose_starts(
    grid: Grid, start: Cell, count: int, radius: float, keep_clear: Iterable[Cell] = ()
) -> list[Cell]:
    """The `parking_places` of a whole fleet."""
    places = parking_places(grid, start, count, radius, keep_clear)
    if len(places) < count:
        raise InputError(f"the floor has room for {len(places)} of these robots, not {count}.")
    return places


def parking_places(
    grid: Grid, start: Cell, count: int, radius: float, keep_clear: Iterable[Cell]
) -> list[Cell]:
    """Up to `count` places, nearest to `start` first, that block no way and no `keep_clear`.

    Where there are too few of those, the rest only keep their distance from each other.
    """
    fill = flood_fill(grid, start)
    shape = footprint(radius)
    reached = np.argwhere(fill > 0)[np.argsort(fill[fill > 0], kind="stable")]
    stations = {near for cell in keep_clear for near in _around(cell, shape)}
    chosen: list[Cell] = []
    taken: set[Cell] = set()

    def is_open(cell: Cell) -> bool:
        inside = 0 <= cell[0] < fill.shape[0] and 0 <= cell[1] < fill.shape[1]
        return inside and fill[cell] > 0 and cell not in taken

    def blocks_no_way(cell: Cell) -> bool:
        """Whether the cells round the robot are joined to each other close by."""
        covered = set(_around(cell, shape))
        rim = _beside(covered) - covered
        if not taken.isdisjoint(covered | rim):
            return False  # it could shut in a robot that is already placed
        way_round = set(filter(is_open, _beside(rim) - covered | rim))
        rim &= way_round
        joined = list(rim)[:1]
        for here in joined:
            way_round.discard(here)
            joined += [near for near in _around(here, SIDES) if near in way_round]
            way_round.difference_update(_around(here, SIDES))
        return bool(rim) and rim.isdisjoint(way_round)

    def cells() -> Iterator[Cell]:
        return (cell for x, y in reached if (cell := (int(x), int(y))) not in taken)

    for cell in chain(
        (cell for cell in cells() if cell not in stations and blocks_no_way(cell)),
        (cell for cell in cells() if cell not in stations),
        cells(),
    ):
        chosen.append(cell)
        taken.update(_around(cell, shape))
        if len(chosen) == count:
            break
    return chosen


def _around(cell: Cell, offsets: Iterable[Cell]) -> list[Cell]:
    return [(cell[0] + x, cell[1] + y) for x, y in offsets]


def _beside(cells: set[Cell]) -> set[Cell]:
    return {near for cell in cells for near in _around(cell, SIDES)}
