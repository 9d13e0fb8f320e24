"""The maps (`.map`) and problems (`.scen`) of the Moving AI path finding benchmarks."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from labrider.errors import FileError, InputError
from labrider.formats.files import read_text
from labrider.model import Tile, World
from labrider.model.world import check_size

HEADER = re.compile(
    r"\s*type\s+\w+\s+(?:(?:height\s+(?P<height>\d{1,9})|width\s+(?P<width>\d{1,9}))\s+){2}map\b",
    re.IGNORECASE,
)
NOT_TERRAIN = re.compile("[^.GS@OTW]")
AS_TILES = str.maketrans("GS@OTW", "..####")
PROBLEM = "bucket, map, width, height, start x, start y, goal x, goal y and length"


class ScenarioProblem(NamedTuple):
    start: Tile  # in LabRider's axes
    goal: Tile
    length: float  # the published one, with diagonal moves
    line: int

    def matches(self, cost: float) -> bool:
        """Lengths are published to as few as two decimals, or six figures."""
        return abs(cost - self.length) <= 0.006 + 1e-5 * self.length


def read_map(path: Path) -> World:
    text = read_text(path)
    header = HEADER.match(text)
    if not header or not all(int(size or 0) for size in header.groups()):
        expected = '"type octile", "height H", "width W" and "map"'
        raise FileError(path, f"a Moving AI map starts with the lines {expected}.", 1)
    width, height = int(header["width"]), int(header["height"])
    try:
        check_size(width, height)
    except InputError as error:
        raise FileError(path, str(error), 2) from None

    rows = _numbered(text[header.end() :], first=header[0].count("\n") + 1)
    for line, row in rows:
        if odd := NOT_TERRAIN.search(row):
            problem = f"{odd[0]!r} is not terrain. Free is one of . G S, and blocked is @ O T W."
            raise FileError(path, problem, line)
        if len(row) != width:
            raise FileError(path, f"this row has {len(row)} cells, but the width is {width}.", line)
    if len(rows) != height:
        line = rows[-1][0] if rows else 2
        raise FileError(path, f"the map has {len(rows)} rows, but the height is {height}.", line)
    return World(tuple(row.translate(AS_TILES) for _, row in rows), path.stem)


def read_scenario(path: Path, world: World) -> list[ScenarioProblem]:
    """The problems of a `.scen` file, checked against the map that they are for."""
    lines = _numbered(read_text(path))
    if not lines or not re.fullmatch(r"version\s+1(\.0)?", lines[0][1], re.IGNORECASE):
        raise FileError(path, 'a scenario file starts with the line "version 1".', 1)
    if len(lines) == 1:
        raise FileError(path, "there are no problems after this line.", lines[0][0])
    problems = []
    for line, text in lines[1:]:
        try:
            problems.append(_problem(text, line, world))
        except InputError as error:
            raise FileError(path, str(error), line) from None
    return problems


def _problem(text: str, line: int, world: World) -> ScenarioProblem:
    try:
        _bucket, _map_name, *fields = text.split()
        width, height, start_x, start_y, goal_x, goal_y = map(int, fields[-7:-1])
        length = float(fields[-1])
    except ValueError:
        raise InputError(f"expected {PROBLEM}.") from None
    if not 0 <= length < math.inf:
        raise InputError(f"{length} is not a length.")
    if (width, height) != (world.width, world.height):
        raise InputError(
            f"this problem is for a map of {width} by {height}, "
            f"but {world.name} is {world.width} by {world.height}."
        )

    def tile(x: int, y: int) -> Tile:
        flipped = x, height - 1 - y  # the file counts y down from the top
        if not world.contains(flipped):
            raise InputError(f"({x}, {y}) is outside {world.name}. Is it the right map?")
        return flipped

    return ScenarioProblem(tile(start_x, start_y), tile(goal_x, goal_y), length, line)


def _numbered(text: str, first: int = 1) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    return [
        (line, kept) for line, raw in enumerate(text.split("\n"), first) if (kept := raw.strip())
    ]
