"""Opens a maze of any kind: text, a table, an array, a drawing of walls or a picture."""

import io
import json
import math
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from labrider.errors import FileError, InputError
from labrider.formats import maze_text, thin_maze
from labrider.formats.files import read_bytes, read_text
from labrider.formats.image import IMAGE_SUFFIXES
from labrider.formats.maze_shape import gap_ends, looks_inverted
from labrider.model import World
from labrider.model.world import check_size
from labrider.planning.maze_symbols import LEGEND, RowError, join_cells, to_tiles
from labrider.planning.text_grid import named_walls

MOVING_AI = re.compile(r"\s*(type\s+\w+|(height|width)\s+\d+)\s+(height|width)\s", re.IGNORECASE)


def read_maze(path: Path, walls: str | None = None) -> World:
    """`walls` names the wall symbols, or a picture's wall colour, where the file leaves doubt."""
    if path.suffix.lower() in IMAGE_SUFFIXES:
        from labrider.formats.maze_picture import read_picture

        return read_picture(path, walls)[0]
    text = "" if path.suffix.lower() == ".npy" else read_text(path)
    if MOVING_AI.match(text):
        from labrider.formats.movingai import read_map

        return read_map(path)

    lines: list[int] = []  # the line of the file that each row is on, if rows are lines
    try:
        world = _read(path, text, named_walls(walls), lines)
    except FileError:
        raise
    except RowError as error:
        problem = str(error)
        if error.symbol:
            option = f'--walls "{error.symbol if error.symbol.isprintable() else "#"}"'
            problem += f" To say which symbols are walls, use plan or import with {option}."
        if lines:
            raise FileError(path, problem, lines[error.row]) from None
        raise FileError(path, f"in row {error.row + 1}, {problem}") from None
    except InputError as error:
        raise FileError(path, str(error), None if path.suffix.lower() == ".npy" else 1) from None
    # A JSON "start" could be x, y or row, column. It is not read, and no other start is offered.
    ends = {} if world.letters or '"start' in text.lower() else gap_ends(world.walls)
    if world.thin_walls and not ends:
        ends = thin_maze.contest_ends(world)
    return msgspec.structs.replace(world, stations=ends) if ends else world


def _read(path: Path, text: str, walls: Collection[str], lines: list[int]) -> World:
    if path.suffix.lower() == ".npy":
        rows = _array_rows(_load_npy(path), walls)
    elif (array := _load_json(text)) is not None:
        rows = _array_rows(array, walls)
    else:
        numbered = maze_text.body(text)
        if not numbered:
            raise InputError(f"there is no maze here. {LEGEND}")
        if not walls and (read := thin_maze.reader_for(numbered, path)):
            numbered = [(line, row) for line, row in numbered if row.strip()]
            lines.extend(line for line, _ in numbered)
            return World(read([row for _, row in numbered]), path.stem, thin_walls=True)
        rows = maze_text.read_rows(path, numbered, walls, lines)
    world = World(tuple(to_tiles(rows, walls)), path.stem)
    if not walls and any("1" in row for row in rows) and looks_inverted(world.walls):
        raise RowError(
            "the 0s here are shaped like a maze's walls, but 1 is the usual wall.", 0, "0"
        )
    return world


def _array_rows(array: Any, walls: Collection[str]) -> Sequence[str]:
    if not _is_rows(array):
        raise InputError("a maze is a list of rows, such as [[0, 1], [0, 0]].")
    check_size(len(array[0]), len(array))
    return [
        row if isinstance(row, str) else join_cells(row, index, walls)
        for index, row in enumerate(array)
    ]


def _is_rows(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return bool(value.size) and (value.ndim == 2 or (value.ndim, value.dtype.kind) == (1, "U"))
    return bool(value and isinstance(value, list)) and all(
        isinstance(row, str | list) for row in value
    )


def _load_json(text: str) -> Any:
    """The rows in a JSON array, or in an object that holds one. None if the text is not JSON."""
    if text.lstrip()[:1] not in ("[", "{"):
        return None
    try:
        value = json.loads(text)
    except RecursionError:
        raise InputError("the brackets are nested too deep for a maze.") from None
    except ValueError as error:
        if text.lstrip()[0] == "{":
            raise InputError(f"this is not valid JSON ({error}).") from None
        return None
    if not isinstance(value, dict):
        return value
    # Other lists of pairs, such as a solution, must not be taken for the maze.
    names = [name for name in value if _is_rows(value[name])]
    usual = [name for name in names if name.lower() in ("maze", "grid", "map", "layout", "rows")]
    if len(usual or names) != 1:
        raise InputError('this JSON needs one list of rows, under the key "maze" or "grid".')
    return value[(usual or names)[0]]


def _load_npy(path: Path) -> Any:
    from numpy.lib import format as npy

    file = io.BytesIO(read_bytes(path))
    try:
        old = npy.read_magic(file) == (1, 0)
        shape, by_column, kind = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(
            file
        )
        # Unlike np.load, this sets no memory aside for a size that the header only claims.
        array = np.frombuffer(file.read(), kind, math.prod(shape))
        array = array.reshape(shape, order="F" if by_column else "C")
        if kind.kind == "U":
            array.tobytes().decode("utf-32-be" if kind.byteorder == ">" else "utf-32-le")  # a check
        return array.astype(str) if kind.kind == "S" else array
    except Exception:  # a damaged header can raise almost anything in numpy's parser
        raise FileError(path, "this is damaged, or not a NumPy array of numbers or text.") from None
