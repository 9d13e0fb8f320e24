"""Text mazes: rows of `#` and `.`, or of 1 and 0, with the letters S and G for the two ends."""

import re
from pathlib import Path

from labrider.errors import FileError, InputError
from labrider.formats.files import read_text
from labrider.model import World
from labrider.model.world import check_size

TILES = "A maze has # for a wall and . for floor, or else 1 and 0, with S and G for its ends."
SEPARATOR = re.compile(r" *[,;\t] *| +")
PADDING = " \t\xa0,;"
WRAPPING = str.maketrans("", "", "\"'[]`")  # from a spreadsheet, a Python list or Markdown
DECIMAL = re.compile(r"\b([01])(\.0+)?([eE]\+0+)?\b")  # as numpy and spreadsheets write 0 and 1
WORD = re.compile(r"[^\W\d_]{3}")


def read_maze(path: Path) -> World:
    lines = enumerate(read_text(path).translate(WRAPPING).split("\n"), 1)
    rows = [(line, row) for line, text in lines if (row := text.strip(PADDING))]
    first = next((index for index, (_, row) in enumerate(rows) if not _is_title(row)), None)
    if first is None:
        raise FileError(path, f"there is no maze here. {TILES}", 1)
    rows = rows[first:]

    drawn = any("#" in row for _, row in rows) or not re.search("[01]", rows[0][1] + rows[-1][1])
    letters: set[str] = set()
    tiles: list[str] = []
    for line, row in rows:
        try:
            tiles.append(_tiles(row, drawn))
            _check(tiles, letters)
        except InputError as error:
            raise FileError(path, str(error), line) from None
    return World(tuple(tiles), path.stem)


def _is_title(line: str) -> bool:
    could_be_a_row = re.search("[#.]", line) and re.fullmatch("[#.A-Z]+", line)
    return bool(WORD.search(line)) and not could_be_a_row


def _tiles(row: str, drawn: bool) -> str:
    """A row as a world would draw it."""
    cells = SEPARATOR.split(row if drawn else DECIMAL.sub(r"\1", row))
    if len(cells) > 1 and "" in cells:
        raise InputError(f"cell {cells.index('') + 1} of this row is empty. {TILES}")
    if len(cells) > 1 and len(longest := max(cells, key=len)) > 1:
        raise InputError(f'"{longest[:20]}" is not one tile, and a space is not floor. {TILES}')
    row = "".join(cells)
    if odd := re.search("[^#.A-Za-z]" if drawn else "[^01A-Za-z]", row):
        raise InputError(f"{odd[0]!r} is not a tile. {TILES}")
    return row.replace("1", "#").replace("0", ".")


def _check(rows: list[str], letters: set[str]) -> None:
    """Check the newest row against those above it, and add its letters to theirs."""
    first, row = rows[0], rows[-1]
    if len(row) != len(first):
        raise InputError(f"this row has {len(row)} tiles, but the first has {len(first)}.")
    check_size(len(row), len(rows))
    for letter in re.findall("[A-Za-z]", row):
        if letter in letters:
            raise InputError(f'a letter marks one place, and this is a second "{letter}". {TILES}')
        letters.add(letter)
