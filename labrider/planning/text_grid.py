"""Finds the cells in rows of text: between commas, between spaces, or one to a character."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from labrider.errors import InputError
from labrider.planning.maze_symbols import FLOORS, RowError, is_numbering, join_cells, to_tiles

PRINTED_FLOOR = re.compile(f"[{re.escape(FLOORS.replace(' ', ''))}]")
LONG_CELL = re.compile(r"\S\S")
NUMBERS = re.compile(r"""\s*(["']?(-?\d[\d.eE+-]*+|[A-Za-z]|True|False)["']?(\s++|$))++""")


def read_text_grid(rows: Sequence[Any]) -> list[str]:
    """Tiles from a list of strings, or of lists of strings. Each cell keeps its index."""
    rows = [row.strip("\r\n\ufeff") if isinstance(row, str) else row for row in rows]
    while rows and not len(rows[-1]):
        rows.pop()
    try:
        if all(isinstance(row, str) for row in rows):
            if not (separator := find_separator(rows)):
                return to_tiles(rows)
            rows = [split_row(row, separator) for row in rows]
        if is_numbering(rows[0]) or is_numbering(rows[0][1:]):
            raise RowError("this is a header. Leave it out, or use load_world.", 0)
        return to_tiles([join_cells(row, index) for index, row in enumerate(rows)])
    except RowError as error:
        advice = " Write # for a wall and . for floor." if error.symbol else ""
        raise InputError(f"row {error.row} of the grid: {error}{advice}") from None


def find_separator(rows: Sequence[str]) -> str:
    """What stands between cells: a semicolon, comma, tab or space, or nothing."""
    rows = [text for row in rows if (text := row.strip())]
    for separator in ";,\t":
        if any(separator in row for row in rows):
            return separator
    if not rows or not all(" " in row for row in rows):
        return ""
    # Spaces part cells only where floor has a symbol of its own. Otherwise they are the floor.
    if all(map(NUMBERS.fullmatch, rows)) and any("0" in row or "False" in row for row in rows):
        return " "
    spaced = any(map(PRINTED_FLOOR.search, rows)) and not any(map(LONG_CELL.search, rows))
    return " " if spaced else ""


def split_row(row: str, separator: str) -> list[str]:
    return row.split() if separator == " " else row.split(separator)


def named_walls(written: str | None) -> Collection[str]:
    """The symbols in the value of the `walls` option: `#*`, or `-1,255` for longer cells."""
    if written and re.fullmatch(r"-?\d+|.+,.+", written):
        return {cell.strip() for cell in written.split(",")}
    return set(written or "")
