"""Mazes with walls between their cells: drawings such as `+--+`, and mms's `.num` lists.

A maze of n cells a side becomes 2n + 1 tiles. The cell (x, y) is the tile (2x + 1, 2y + 1).
"""

import re
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np

from labrider.model import Tile, World
from labrider.model.world import check_size, rows_of
from labrider.planning import flood_fill
from labrider.planning.maze_symbols import RowError

BOX_DRAWING = str.maketrans("─━═│┃║┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬╴╵╶╷", "---|||" + "+" * 22)
TOP_WALL = re.compile(r"\s*([+o.*])[A-Za-z ]*+(\1[A-Za-z ]*+)*+-[-+o.*A-Za-z ]*\1\s*")
CELL_WALLS = re.compile(r"\s*(\d{1,5})[\s,;]+(\d{1,5})" + r"[\s,;]+([01])" * 4 + r"[\s,;]*")
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))  # north, east, south and west, as a .num line has them


def reader_for(
    lines: list[tuple[int, str]], path: Path
) -> Callable[[list[str]], tuple[str, ...]] | None:
    """The function that reads these lines, if they are a maze of this kind."""
    first, last = lines[0][1].translate(BOX_DRAWING), CELL_WALLS.fullmatch(lines[-1][1])
    if TOP_WALL.fullmatch(first) and any(re.search("[|│┃║]", text) for _, text in lines):
        return _read_drawing
    if path.suffix.lower() == ".num" or (
        CELL_WALLS.fullmatch(first) and last and max(int(last[1]), int(last[2])) > 1
    ):
        return _read_num
    return None


def _read_drawing(lines: list[str]) -> tuple[str, ...]:
    lines = [line.translate(BOX_DRAWING).rstrip() for line in lines]
    post = lines[0].lstrip()[0]
    posts = sorted({i for line in lines[::2] for i, symbol in enumerate(line) if symbol == post})
    check_size(2 * len(posts) - 1, len(lines))
    rows = []
    for index, line in enumerate(lines):
        line = line.ljust(posts[-1] + 1)
        between = [line[left + 1 : right].replace(" ", "") for left, right in pairwise(posts)]
        on_posts = [line[column] for column in posts]
        outside = line[: posts[0]].strip() + line[posts[-1] + 1 :]
        # Rows of posts and rows of cells take turns.
        pattern, parts = ("[A-Za-z.*]?", "-+") if index % 2 else ("-*|[A-Za-z]", "")
        if (
            outside
            or set(parts) & set(on_posts)
            or not all(re.fullmatch(pattern, part) for part in between)
        ):
            problem = "this row does not fit a drawing with walls between its cells."
            raise RowError(problem, index, f"{post}-|")
        row = [""] * (2 * len(posts) - 1)
        row[::2] = map(_tile, on_posts) if index % 2 else "#" * len(posts)
        row[1::2] = (_tile(part.strip(".*")) for part in between)
        rows.append("".join(row))
    if len(rows) % 2 == 0:
        raise RowError("the drawing has no wall below this row.", len(rows) - 1, f"{post}-|")
    return _with_single_letters(rows)


def _tile(drawn: str) -> str:
    return "." if not drawn.strip() else drawn if drawn.isalpha() and drawn.isascii() else "#"


def _with_single_letters(rows: list[str]) -> tuple[str, ...]:
    """A contest maze marks every goal cell with G. Keep the one nearest to the start."""
    seen: set[str] = set()
    for index, row in enumerate(rows):
        for letter in re.findall("[A-FH-Za-z]", row):
            if letter in seen:
                raise RowError(f'a letter marks one place, and this is a second "{letter}".', index)
            seen.add(letter)
    world = World(tuple(rows))
    goals = [(x, y) for x, y in np.argwhere(world.symbols == ord("G")).tolist()]
    if len(goals) > 1:
        x, y = _nearest(world, world.letters.get("S", (1, 1)), goals)
        rows = [row.replace("G", ".") for row in rows]
        rows[-1 - y] = f"{rows[-1 - y][:x]}G{rows[-1 - y][x + 1 :]}"
    return tuple(rows)


def _read_num(lines: list[str]) -> tuple[str, ...]:
    cells: dict[Tile, tuple[int, list[int]]] = {}
    for index, line in enumerate(lines):
        if not (found := CELL_WALLS.fullmatch(line)):
            raise RowError("expected x, y and then 1 or 0 for north, east, south and west.", index)
        x, y, *sides = map(int, found.groups())
        if cells.setdefault((x, y), (index, sides))[1] != sides:
            raise RowError(f"the cell ({x}, {y}) is already listed, with other walls.", index)
    width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
    check_size(2 * width + 1, 2 * height + 1)
    if len(cells) < width * height:
        missing = next(cell for cell in np.ndindex(width, height) if cell not in cells)
        raise RowError(f"the cell {missing} is not listed.", len(lines) - 1)

    walls = np.ones((2 * width + 1, 2 * height + 1), bool)
    walls[1::2, 1::2] = False
    for (x, y), (index, sides) in cells.items():
        for side, (right, up) in enumerate(SIDES):
            beside = x + right, y + up
            if beside in cells and cells[beside][1][side - 2] != sides[side]:
                raise RowError(f"({x}, {y}) and {beside} disagree on the wall between them.", index)
            walls[2 * x + 1 + right, 2 * y + 1 + up] = sides[side]
    return rows_of(walls)


def centre_tiles(world: World) -> list[Tile]:
    """The one, two or four cells in the middle, which are the goal in a micromouse contest."""
    across, up = ({(side // 2 - 1) // 2, side // 4} for side in (world.width, world.height))
    return [(2 * x + 1, 2 * y + 1) for x in sorted(across) for y in sorted(up)]


def contest_ends(world: World) -> dict[str, Tile]:
    """The ends that a maze does not mark: the bottom left cell, and the centre."""
    if len(world.letters) > 1 or not world.letters.keys() <= {"S", "G"}:
        return {}
    start = world.letters.get("S", (1, 1))
    ends = {"S": start, "G": _nearest(world, start, centre_tiles(world))}
    return {name: tile for name, tile in ends.items() if name not in world.letters}


def _nearest(world: World, start: Tile, tiles: list[Tile]) -> Tile:
    distances = flood_fill(world.grid, start)
    return min(tiles, key=lambda tile: int(distances[tile]) or distances.size)
