"""The one table of symbols for grids of text, whether they come from a file or from Python."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from string import ascii_letters, ascii_uppercase

from labrider.errors import InputError

WALLS = "#█%@1Xx"
FLOORS = ". 0Oo-_"
WORLD_TILES = "+23456789"  # doors and slow tiles
PACMAN = "%P. oG1234"  # wall, the start, food (the goal, if there is one dot), capsules and ghosts
EMPTY = "\0"  # a table's cell with nothing in it
LONG_WALL = "\1"  # a cell of several characters, such as -1, that the user has named as wall

LEGEND = "A wall is one of # X % @ █ 1, and floor is any of . 0 O - _ or a space."
WHOLE_NUMBER = re.compile(r"(-?\d+)([.,]0*)?([eE][-+]?0+)?")  # as numpy and spreadsheets write it
WORDS = {"": EMPTY, "true": "1", "false": "0"}


class RowError(InputError):
    """A fault in one row, counted from 0. If `symbol` is set, naming the walls would settle it."""

    def __init__(self, problem: str, row: int, symbol: str = "") -> None:
        super().__init__(problem)
        self.row, self.symbol = row, symbol


def to_tiles(rows: Sequence[str], walls: Collection[str] = ()) -> list[str]:
    """The rows as a world draws them: # for wall, . for floor, and letters for places.

    If `walls` names the wall symbols, every other symbol is floor.
    """
    text = "".join(rows)
    counts = Counter({symbol: text.count(symbol) for symbol in _symbols_in(text)})
    places = {letter for letter in ascii_letters if counts[letter] == 1}
    if walls:
        table = dict.fromkeys(counts.keys() - places, ".") | dict.fromkeys([*walls, LONG_WALL], "#")
    else:
        table = _table(rows, counts, places)
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            problem = f"this row has {len(row)} tiles, but the first has {len(rows[0])}."
            raise RowError(f"{problem} Rows must be all of one length.", index)
    codes = {ord(symbol): tile for symbol, tile in table.items() if len(symbol) == 1}
    return [row.translate(codes) for row in rows]


def _symbols_in(text: str) -> list[str]:
    """The different symbols in order of appearance, without a slow pass over every character."""
    symbols: list[str] = []
    while text and len(symbols) < 200:
        symbols.append(text[0])
        text = text.replace(text[0], "")
    if text:
        raise RowError("there are more than 200 different symbols here, so it is no maze.", 0)
    return symbols


def _table(rows: Sequence[str], counts: Counter[str], places: set[str]) -> dict[str, str]:
    def error(problem: str, symbol: str) -> RowError:
        nth = 2 if counts[symbol] > 1 and symbol.isalpha() else 1
        row = bisect_left(list(accumulate(row.count(symbol) for row in rows)), nth)
        return RowError(problem, row, symbol)

    if counts["%"] and counts["P"] == 1 and counts["."] and counts.keys() <= set(PACMAN):
        return dict.fromkeys(" oG1234", ".") | {"%": "#", ".": "G" if counts["."] == 1 else "."}

    # A lone X beside other walls marks a place, as any letter does.
    found = [symbol for symbol in WALLS if counts[symbol]]
    wall, *rivals = [symbol for symbol in found if symbol not in places] or found or [""]
    floors = [symbol for symbol in FLOORS + EMPTY if counts[symbol] and symbol not in places]
    known = {wall, *rivals, *floors, *places}
    if wall in ("#", "") and floors in (["."], []):  # rows copied from a LabRider world
        known.update(WORLD_TILES)
    for symbol in counts:
        if symbol in ascii_letters and symbol not in known:
            raise error(f'a letter marks one place, and this is a second "{symbol}".', symbol)
        if symbol not in known:
            raise error(f"{symbol!r} is not a tile. {LEGEND}", symbol)
    if rivals:
        raise error(f"{rivals[0]!r} could be a wall like {wall!r}, or a mark on floor.", rivals[0])
    if EMPTY in floors and (other := floors[0]) not in (EMPTY, " "):
        row = next(index for index, row in enumerate(rows) if EMPTY in row)
        cell = rows[row].index(EMPTY) + 1
        raise RowError(f"cell {cell} of this row is empty, but floor is {other!r}.", row)
    if not wall and len(drawn := [symbol for symbol in floors if symbol != EMPTY]) > 1:
        raise error(f"either {drawn[0]!r} or {drawn[1]!r} could be the wall.", drawn[1])
    return dict.fromkeys(floors, ".") | {wall: "#"}


def join_cells(cells: Iterable[object], row: int, walls: Collection[str] = ()) -> str:
    """A table's row, with one symbol for each cell."""
    texts = list(map(str, cells))
    symbols = {}
    for text in dict.fromkeys(texts):
        cell = _plain(text)
        if len(cell) > 1 and not walls:
            raise RowError(f'"{cell[:20]}" is not one tile. {LEGEND}', row, cell[:20])
        symbols[text] = cell if len(cell) == 1 else LONG_WALL if cell in walls else EMPTY
    return "".join(map(symbols.__getitem__, texts))


def _plain(text: str) -> str:
    """A cell without quotes or padding, and with a number or truth value in its shortest form."""
    cell = text.strip().strip("\"'").strip() or text.strip("\"'")[:1]
    number = WHOLE_NUMBER.fullmatch(cell)
    return number[1] if number else WORDS.get(cell.lower(), cell)


def is_numbering(cells: Sequence[object]) -> bool:
    """Whether these count a table's columns or rows: 0 1 2, 1 2 3, A B C or V1 V2 V3."""
    labels = [_plain(str(cell)) for cell in cells]
    if len(labels) < 3:
        return False
    letters = labels[:26]
    if set(map(len, letters)) == {1} and "".join(letters).upper() in ascii_uppercase:
        return True
    prefix = labels[0][:-1]
    return any(
        all(label == f"{prefix}{number}" for number, label in enumerate(labels, first))
        for first in (0, 1)
    )
