"""LabRider's own world files."""

import json
import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from labrider.errors import FileError
from labrider.formats.document import Document
from labrider.formats.mismatch import Keys
from labrider.formats.places import Coordinate, WrittenPlace, locate
from labrider.model import World, limits
from labrider.model.units import Seconds
from labrider.model.world import NOT_A_TILE, TileSize

TILES = "Use # for a wall, . for floor, + for a door, 2 to 9 for slow tiles or a letter."
BLOCK_ADVICE = 'Write "grid: |", and indent every row below it by the same two spaces.'


class LiftEntry(msgspec.Struct, forbid_unknown_fields=True):
    """A lift that takes one robot at a time, and starts at its first place."""

    at: Annotated[list[WrittenPlace], Meta(min_length=2, max_length=limits.FLOORS)]
    doors: Annotated[Seconds, Meta(description="seconds to board, and again to leave")] = 10.0
    per_floor: Annotated[Seconds, Meta(description="seconds")] = 4.0
    wait: Annotated[Seconds, Meta(description="mean seconds lost to other passengers")] = 0.0


class WorldFile(msgspec.Struct, forbid_unknown_fields=True):
    """A LabRider world: a floor plan of square tiles, or several floors."""

    grid: Annotated[
        str | list[str | None] | UnsetType | None, Meta(description=f"North first. {TILES}")
    ] = UNSET
    floors: Annotated[
        dict[str, Any] | None, Meta(description="lowest first; each a path or a world")
    ] = None
    lifts: Annotated[list[LiftEntry], Meta(max_length=limits.LIFTS)] = []
    name: str | None = None
    stations: Annotated[
        dict[str, Any] | None, Meta(description="names for letters, or for tiles [x, y]")
    ] = None
    tile: Annotated[TileSize, Meta(description="a tile's side in metres")] = 1.0
    origin: Annotated[
        tuple[Coordinate, Coordinate, Coordinate],
        Meta(description="the lower-left corner in a site's own metres, and its yaw"),
    ] = (0.0, 0.0, 0.0)
    thin_walls: Annotated[bool, Meta(description="a maze whose cells are the odd tiles")] = False
    version: Literal[1] = 1


def read_world(document: Document, file: WorldFile, keys: Keys = ()) -> World:
    """The world that `file` describes. `keys` lead to it, if it stands inside a mission."""
    if file.grid is UNSET:
        raise document.error('a world needs a "grid".', *keys)
    rows = _checked_rows(document, _numbered_rows(document, file, (*keys, "grid")))
    with document.at(*keys, "grid"):
        name = file.name or document.path.stem
        world = World(rows, name, {}, file.tile, file.origin, file.thin_walls)
    stations = {}
    for name, written in (file.stations or {}).items():
        where = (*keys, "stations", name)
        try:
            place = msgspec.convert(written, WrittenPlace, strict=False)
        except msgspec.ValidationError:
            raise document.error(f'"{name}" needs a letter or a tile [x, y].', *where) from None
        with document.at(*where):
            stations[name] = tile = locate(world, place)
        if world.walls[tile]:
            raise document.error(f'"{name}" is in the wall at {tile}. Pick a floor tile.', *where)
        if world.letters.get(name, tile) != tile:
            raise document.error(f'"{name}" is already a letter elsewhere in the grid.', *where)
    return msgspec.structs.replace(world, stations=stations) if stations else world


def _numbered_rows(document: Document, file: WorldFile, keys: Keys) -> list[tuple[int, str]]:
    """Each row that is not blank, with its line in the file and without spaces."""
    first = document.lines.get(keys, 1)
    if isinstance(file.grid, list):
        numbered = []
        for index, row in enumerate(file.grid):
            if row is None:
                problem = 'this row is empty: in YAML a "#" starts a comment. Quote each row.'
                raise document.error(problem, *keys, index)
            numbered.append((document.lines.get((*keys, index), first), row))
    else:
        numbered = list(enumerate((file.grid or "").split("\n"), first + 1))
    rows = [(line, row) for line, text in numbered if (row := "".join(text.split()))]
    if not rows:
        raise document.error(f"the grid has no rows. {BLOCK_ADVICE}", *keys)

    if scalar := document.scalars.get(keys):
        if scalar.style != "|" and len(rows) == 1 and scalar.end_mark.line >= first:
            raise document.error(f"YAML runs these rows together. {BLOCK_ADVICE}", *keys)
        end = scalar.end_mark.line
        after = "".join(document.text.split("\n")[end : end + 1]).strip()
        if len(after) == len(rows[0][1]) and re.fullmatch("#[#.+2-9A-Z]*", after):
            problem = f"YAML reads this row as a comment. {BLOCK_ADVICE}"
            raise FileError(document.path, problem, end + 1)
    return rows


def _checked_rows(document: Document, rows: list[tuple[int, str]]) -> tuple[str, ...]:
    widths = [len(row) for _, row in rows]
    width = max(dict.fromkeys(widths), key=widths.count)
    letter_lines: dict[str, int] = {}
    for line, row in rows:
        if odd := NOT_A_TILE.search(row):
            raise FileError(document.path, f'"{odd[0]}" is not a tile. {TILES}', line)
        if len(row) != width:
            problem = f"this row has {len(row)} tiles, and others have {width}. Make them equal."
            raise FileError(
                document.path, f"{problem} A space is not a tile; floor is a dot.", line
            )
        for letter in re.findall("[A-Za-z]", row):
            if letter in letter_lines:
                problem = f'the letter "{letter}" is already on line {letter_lines[letter]}.'
                raise FileError(document.path, f"{problem} Give each station its own.", line)
            letter_lines[letter] = line
    return tuple(row for _, row in rows)


def world_to_yaml(world: World) -> str:
    lines = [f"name: {yaml_text(world.name)}"] if world.name else []
    if world.tile != 1:
        lines.append(f"tile: {world.tile}")
    if any(world.origin):
        lines.append(f"origin: {list(world.origin)}")
    if world.thin_walls:
        lines.append("thin_walls: true")
    lines += ["grid: |", *(f"  {row}" for row in world.rows)]
    if world.stations:
        lines.append("stations:")
        for name, tile in world.stations.items():
            lines.append(f"  {yaml_text(name)}: {world.letter_on.get(tile) or list(tile)}")
    return "\n".join(lines) + "\n"


def yaml_text(text: str) -> str:
    """Text as a YAML value, in quotes unless it is plain words."""
    plain = re.fullmatch(r"\w+( \w+)*", text) and text != "null"
    return text if plain else json.dumps(text, ensure_ascii=False)
