"""A map as text, north at the top."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from labrider.model import Tile, World

MOST_COLUMNS, MOST_ROWS = 100, 60
MOST_NUMBER_COLUMNS, MOST_NUMBER_ROWS = 24, 40


def text_map(world: World, marks: Mapping[Tile, str]) -> str:
    """The world with a character on each marked tile. Of two that collide, the later shows."""
    step = math.ceil(max(world.width / MOST_COLUMNS, world.height / MOST_ROWS))
    cells = world.symbols.copy() if step == 1 else _shrunk(world.walls, step)
    for (x, y), mark in marks.items():
        cells[x // step, y // step] = ord(mark)
    gap = " " if len(cells) <= MOST_COLUMNS // 2 else ""
    rows = [gap.join(row.tobytes().decode()) for row in cells.T[::-1]]
    if step > 1:
        rows.append(f"(each character stands for {step} by {step} tiles)")
    return "\n".join(rows)


def _shrunk(walls: NDArray[np.bool_], step: int) -> NDArray[np.uint8]:
    """A block shows as wall if it holds enough wall tiles to cross it."""
    across = np.add.reduceat(walls, range(0, walls.shape[0], step), axis=0, dtype=np.int32)
    blocks = np.add.reduceat(across, range(0, walls.shape[1], step), axis=1)
    enough = step if np.count_nonzero(blocks >= step) < 0.75 * blocks.size else step * step / 2
    return np.where(blocks >= enough, np.uint8(ord("#")), np.uint8(ord(".")))


def text_values(values: NDArray[np.floating] | NDArray[np.integer], round_tile: Tile) -> str:
    """Tile values with x and y along the edges; on a large map, those round one tile."""
    across, up = tiles_shown(values.shape, round_tile)
    rows = [(f"{y} |", [f"{values[x, y]:.6g}" for x in across]) for y in reversed(up)]
    rows.append(("y x", [str(x) for x in across]))
    width = max(2, *(len(cell) for _, cells in rows for cell in cells))
    margin = max(len(label) for label, _ in rows)
    lines = [
        " ".join([label.rjust(margin), *(cell.rjust(width) for cell in cells)])
        for label, cells in rows
    ]
    lines.insert(-1, "+".rjust(margin) + "-" * (width + 1) * len(across))
    return "\n".join(lines)


def tiles_shown(shape: tuple[int, ...], round_tile: Tile) -> tuple[range, range]:
    """Each x and each y that `text_values` has room for."""
    x, y = round_tile
    return _window(x, MOST_NUMBER_COLUMNS, shape[0]), _window(y, MOST_NUMBER_ROWS, shape[1])


def _window(middle: int, most: int, side: int) -> range:
    first = max(0, min(middle - most // 2, side - most))
    return range(first, min(first + most, side))
