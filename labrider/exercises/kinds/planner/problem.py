"""One question for a planner."""

import re
from collections.abc import Iterator
from functools import cached_property

import msgspec

from labrider.planning import Cell, find_path

WALL, FREE = "#", "."


class Problem(msgspec.Struct, frozen=True, dict=True, array_like=True):
    rows: tuple[str, ...]
    start: Cell
    goal: Cell

    def __post_init__(self) -> None:
        well_drawn = len(set(map(len, self.rows))) == 1 and re.fullmatch(
            r"[#.]+", "".join(self.rows)
        )
        if not (well_drawn and self.is_free(self.start) and self.is_free(self.goal)):
            raise ValueError("a problem is a rectangle of # and . with a free start and goal")

    @classmethod
    def drawn(cls, picture: str) -> "Problem":
        """From rows with spaces between them, where S is the start and G the goal."""
        width, cells = len(picture.split()[0]), "".join(picture.split())
        start, goal = (divmod(cells.index(letter), width) for letter in "SG")
        return cls(tuple(re.sub("[SG]", FREE, picture).split()), start, goal)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.rows[0])

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.rows) and 0 <= cell[1] < len(self.rows[0])

    def is_free(self, cell: Cell) -> bool:
        return self.contains(cell) and self.rows[cell[0]][cell[1]] == FREE

    @cached_property
    def shortest(self) -> list[Cell] | None:
        return find_path(list(self.rows), self.start, self.goal, algorithm="bfs").path

    def transposed(self) -> "Problem":
        rows = tuple(map("".join, zip(*self.rows, strict=True)))
        return Problem(rows, self.start[::-1], self.goal[::-1])

    def upside_down(self) -> "Problem":
        start, goal = ((len(self.rows) - 1 - row, col) for row, col in (self.start, self.goal))
        return Problem(self.rows[::-1], start, goal)

    def walled_in(self) -> "Problem":
        """The same, inside a square of walls."""
        side = max(self.shape) + 2
        rows = [(WALL + row).ljust(side, WALL) for row in ("", *self.rows)]
        start, goal = ((row + 1, column + 1) for row, column in (self.start, self.goal))
        return Problem((*rows, *[WALL * side] * (side - len(rows))), start, goal)

    def cut_off(self) -> "Problem":
        """The same floor, with the goal moved behind a wall."""
        rows = tuple(row + WALL + FREE for row in self.rows)
        return Problem(rows, self.start, (self.goal[0], len(rows[0]) - 1))

    def symmetries(self) -> Iterator["Problem"]:
        """All eight turns and reflections, so that no order of neighbours or of ties is lucky."""
        problem = self
        for _ in range(4):
            yield (problem := problem.transposed())
            yield (problem := problem.upside_down())


def grid_for(rows: tuple[str, ...], numbers: bool) -> list[str] | list[list[int]]:
    """A new grid in the form that the student asked for."""
    return [[int(cell == WALL) for cell in row] for row in rows] if numbers else list(rows)
