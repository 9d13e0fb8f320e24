"""A script's own table of distances: a dict by tile, a list of lists or an array."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from types import FrameType
from typing import Any

import numpy as np

from labrider.model import STEPS, Tile
from labrider.runner.experiments.findings import CORNERS, NEIGHBOURS, Finding
from labrider.runner.experiments.trial import START, STOPS, WORLD, Change, Trial

FLOOR = [(x, y) for x, y in np.argwhere(~WORLD.walls).tolist()]
HIGHEST = 90  # any larger number stands for a tile that is not reached


class Table:
    def __init__(self, name: str, data: Any) -> None:
        self.name, self._data = name, data
        numbers = {}
        for tile in FLOOR:
            with suppress(LookupError, TypeError):
                row, key = self._place(tile)
                number = row.get(key) if isinstance(row, dict) else row[key]
                if isinstance(number, Real) and 0 <= float(number) < HIGHEST:
                    numbers[tile] = float(number)
        # From the first stop, whether the count begins at 0 or at 1.
        first = numbers.get(STOPS[0], 0)
        self.moves = {tile: n - first for tile, n in numbers.items() if n or tile == STOPS[0]}

    def _place(self, tile: Tile) -> tuple[Any, Any]:
        if isinstance(self._data, dict):
            return self._data, tile
        x, y = tile if len(self._data) == WORLD.width else tile[::-1]
        return self._data[x], y

    def is_flood(self, steps: Sequence[Tile] = STEPS) -> bool:
        """Whether a flood by these steps gives the table. It may stop once it has the start."""
        flood = _flood(steps)
        needed = {tile for tile in flood if flood[tile] < flood.get(START, HIGHEST)}
        return self.moves.items() <= flood.items() and needed <= self.moves.keys()

    def reverse(self) -> None:
        for tile in self.moves:
            row, key = self._place(tile)
            row[key] = HIGHEST - row[key]


def tables_in(variables: Mapping[str, object]) -> Iterator[Table]:
    for name, data in variables.items():
        is_grid = isinstance(data, dict | list) or (type(data) is np.ndarray and data.ndim == 2)
        if is_grid and name.isidentifier() and len((table := Table(name, data)).moves) > 2:
            yield table


def wrong_floods(table: Table) -> Iterator[Finding]:
    """The mistake with which a flood gives exactly this table."""
    if table.is_flood():
        return
    if table.is_flood([*STEPS, *CORNERS]):
        yield Finding("diagonal", table.name)
    for side, name in zip(STEPS, NEIGHBOURS, strict=True):
        if table.is_flood([step for step in STEPS if step != side]):
            yield Finding("missed-neighbour", name)
    highest = max(table.moves.values())
    if highest > 2 and table.moves == {t: n for t, n in _flood(STEPS).items() if n <= highest}:
        yield Finding("fill-stops-short", table.name)


def reversing(name: str) -> Change:
    """Once the table of this name has reached the start, its numbers rise towards the finish."""

    def position(trial: Trial) -> int:
        frame: FrameType | None = sys._getframe(2)
        while frame and not trial.moves:
            for table in tables_in({name: frame.f_locals.get(name)}):
                if table.moves.get(START, 0) > 0 and table.is_flood():
                    table.reverse()
            frame = frame.f_back
        return trial.robot.posX

    return {"posX": position, "posx": position}


def _flood(steps: Sequence[Tile]) -> dict[Tile, int]:
    moves, queue = {STOPS[0]: 0}, [STOPS[0]]
    for x, y in queue:
        for tile in ((x + dx, y + dy) for dx, dy in steps):
            if tile in FLOOR and tile not in moves:
                moves[tile] = moves[x, y] + 1
                queue.append(tile)
    return moves
