"""`map.value`: the numbers that a controller writes on the tiles."""

import math
from numbers import Integral, Real
from operator import index
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labrider.interfaces.session import Session
from labrider.model import Tile
from labrider.record.events import Fill, Write
from labrider.record.script import Location

OUTSIDE = -1
WRITE_COST, FILL_COST = 10, 200  # in calls: these are recorded, which is slower than a read
LARGE_MAP = 3_000  # tiles
TILES_TO_A_WRITE = 100  # a packed fill of this many tiles is about as large as one write


class Values:
    """Indexed `[x, y]`. Reading outside the map gives -1."""

    __slots__ = ("_budget", "_columns", "_fill_line", "_filled", "_lines", "_session")

    def __init__(self, session: Session) -> None:
        self._session, self._budget = session, session.budget
        self._clear()

    def _clear(self) -> None:
        """Set every value to 0, in the shape of the floor that the robot is on."""
        self._fill_line: Location | None = None
        self._reset(np.zeros(self._session.knowledge.walls.shape, np.int32))

    def _reset(self, filled: NDArray[Any]) -> None:
        # Lists are quickest to read, so each column becomes one when it is first used.
        self._filled = filled
        self._columns: list[Any] = [None] * len(filled)
        self._lines: dict[Tile, Location] = {}

    def __getitem__(self, tile: Tile) -> float:
        budget = self._budget
        budget.calls_left -= 1
        if budget.calls_left < 0:
            budget.out_of_calls()
        try:
            x, y = tile
            if x >= 0 and y >= 0:
                return self._columns[x][y]  # type: ignore[no-any-return]
        except (TypeError, ValueError, IndexError):
            pass
        x, y = whole_tile(tile)
        return self._column(x)[y] if self._contains(x, y) else OUTSIDE

    def __setitem__(self, tile: Tile, value: float) -> None:
        self._budget.spend()
        x, y = tile = whole_tile(tile)
        if not self._contains(x, y):
            width, height = self._filled.shape
            raise IndexError(
                f"map.value[{x}, {y}] is outside the map, where x is 0 to {width - 1} "
                f"and y is 0 to {height - 1}"
            )
        if type(value) is not int or abs(value) >= 2**53:
            value = _plain_number(value)
        self._session.move_on()
        column, line = self._column(x), self._budget.location()
        if column[y] != value or self._lines.get(tile) != line:
            self._budget.spend(WRITE_COST)
            stored: Any = value if math.isfinite(value) else str(value)
            self._session.write(Write(self._session.now.time, x, y, stored, *line[::-1]), column[y])
            self._lines[tile] = line
        column[y] = value

    def fill(self, values: ArrayLike) -> None:
        array = np.asarray(values)
        if array.shape != self._filled.shape or array.dtype.kind not in "biuf":
            raise ValueError(
                f"map.fill needs numbers in the shape {self._filled.shape}, indexed [x, y], "
                f"not {array.dtype} in the shape {array.shape}"
            )
        self._budget.spend(FILL_COST + array.size // 10)
        whole = array.dtype.kind != "f" and -(2**31) <= array.min() <= array.max() < 2**31
        array = array.astype(np.int32 if whole else np.float64, order="C")
        self._session.move_on()
        line = self._budget.location()
        writes = self._few_changes(array, line)
        for event in (
            [Fill.of(self._session.now.time, array, *line[::-1])] if writes is None else writes
        ):
            self._session.note(event)
        self._reset(array)
        self._fill_line = line

    def _few_changes(self, array: NDArray[Any], line: Location) -> list[Write] | None:
        """On a large map, a fill that is nearly the last one again is smaller as a few writes."""
        again = line == self._fill_line and not self._lines
        if not again or array.size < LARGE_MAP or array.dtype.kind == "f":
            return None
        changed = np.flatnonzero(array != self._filled)
        if len(changed) > array.size // TILES_TO_A_WRITE:
            return None
        tiles = (divmod(index, array.shape[1]) for index in changed.tolist())
        time = self._session.now.time
        return [Write(time, x, y, array.item(x, y), *line[::-1]) for x, y in tiles]

    def __array__(self, dtype: Any = None, copy: object = None) -> NDArray[Any]:
        self._budget.spend(self._filled.size)
        return np.array([self._column(x) for x in range(len(self._filled))], dtype)

    def __repr__(self) -> str:
        rows = np.asarray(self).T[::-1].tolist()
        return "\n".join(" ".join(f"{value:>3g}" for value in row) for row in rows)

    def _contains(self, x: int, y: int) -> bool:
        width, height = self._filled.shape
        return 0 <= x < width and 0 <= y < height

    def _column(self, x: int) -> list[float]:
        if self._columns[x] is None:
            self._columns[x] = self._filled[x].tolist()
        return self._columns[x]  # type: ignore[no-any-return]


def whole_tile(tile: Any) -> Tile:
    try:
        x, y = tile
    except (TypeError, ValueError):
        raise TypeError(f"map.value needs both x and y, not only {tile!r}") from None
    try:
        return index(x), index(y)
    except TypeError:
        raise TypeError(f"a tile's x and y must be whole numbers, not {x!r} and {y!r}") from None


def _plain_number(value: object) -> float:
    if isinstance(value, Integral | np.bool_) and abs(int(value)) < 2**63:
        return int(value)
    if isinstance(value, Real):
        return float(value)
    raise TypeError(f"map.value holds numbers, not {value!r}")
