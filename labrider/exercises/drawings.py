"""Small maps in a failure's message. A terminal shows their text, and the lab draws their tiles."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

WIDEST = 100  # columns; two maps that need more go one above the other
GAP = "    "


class SmallMap(msgspec.Struct, frozen=True):
    title: str
    columns: list[int]  # the number of each, from the left
    rows: list[int]  # likewise, from the top
    tiles: list[list[str]]  # row by row
    text: str
    wrong: list[tuple[int, int]] = []  # by the numbers of their column and row
    focus: tuple[int, int] | None = None  # the tile that the message speaks of


class Drawing(NamedTuple):
    maps: Sequence[SmallMap] = ()  # one, or two to compare

    def __str__(self) -> str:
        texts = [f"{each.title}:\n{each.text}" for each in self.maps]
        return _side_by_side(*texts) if len(texts) == 2 else "".join(texts)


def _side_by_side(left: str, right: str) -> str:
    lefts, rights = left.split("\n"), right.split("\n")
    width = max(map(len, lefts))
    if width + len(GAP) + max(map(len, rights)) > WIDEST:
        return f"{left}\n\n{right}"
    pairs = zip(lefts, rights, strict=True)
    return "\n".join(f"{one:{width}}{GAP}{other}".rstrip() for one, other in pairs)
