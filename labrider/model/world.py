"""A floor plan: tiles, stations, and where it lies in a site's own metres."""

import math
import re
from functools import cached_property
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.errors import InputError, did_you_mean
from labrider.model import limits
from labrider.planning import Grid
from labrider.planning.distance import nearer_than

Tile = tuple[int, int]
TileSize = Annotated[float, msgspec.Meta(ge=0.001, le=1000)]

# A heading is an index into these two: quarter turns anticlockwise from east.
HEADINGS = ("east", "north", "west", "south")
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))

WALL, FLOOR, DOOR = "#", ".", "+"
NOT_A_TILE = re.compile(r"[^#.+2-9A-Za-z]")


class World(msgspec.Struct, frozen=True, dict=True):
    """Rows of tiles as a world file draws them, north first. Arrays are indexed `[x, y]`."""

    rows: tuple[str, ...]
    name: str = ""
    stations: dict[str, Tile] = {}
    tile: TileSize = 1.0
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)
    thin_walls: bool = False  # a maze whose cells are the tiles with odd x and y

    def __post_init__(self) -> None:
        if not self.rows or not self.rows[0] or len(set(map(len, self.rows))) > 1:
            raise InputError("a world needs rows of tiles, all of one length.")
        check_size(self.width, self.height)
        if any(map(NOT_A_TILE.search, self.rows)):
            raise InputError("a world's tiles are #, ., +, 2 to 9 and the letters A to Z.")
        for name, tile in self.stations.items():
            if not self.contains(tile):
                raise InputError(f'the station "{name}" is outside the map.')

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def symbols(self) -> NDArray[np.uint8]:
        """Each tile's character code."""
        codes = np.frombuffer("".join(reversed(self.rows)).encode(), np.uint8)
        return np.ascontiguousarray(codes.reshape(self.height, self.width).T)

    @cached_property
    def walls(self) -> NDArray[np.bool_]:
        return np.equal(self.symbols, ord(WALL))

    @cached_property
    def doors(self) -> NDArray[np.bool_]:
        return np.equal(self.symbols, ord(DOOR))

    @cached_property
    def cost(self) -> NDArray[np.uint8]:
        """How many times as long it takes to enter each tile."""
        by_code = np.ones(128, np.uint8)
        by_code[ord("2") : ord("9") + 1] = range(2, 10)
        return by_code[self.symbols]

    @cached_property
    def grid(self) -> Grid:
        """The world as planners see it, with every door open."""
        return self.grid_with(self.walls)

    def walls_for(self, radius: float) -> NDArray[np.bool_]:
        """The one meaning of "wall" for a robot: the world's walls, grown by its radius."""
        return self.grid_for(radius).walls

    def grid_for(self, radius: float) -> Grid:
        if radius not in self._grids:
            walls = nearer_than(self.walls, radius / self.tile)
            self._grids[radius] = self.grid if walls is self.walls else self.grid_with(walls)
        return self._grids[radius]

    @cached_property
    def _grids(self) -> dict[float, Grid]:
        return {}

    def grid_with(self, walls: NDArray[np.bool_]) -> Grid:
        """This world's slow tiles between other walls."""
        return Grid(walls, self.cost if self.cost.max() > 1 else None)

    @cached_property
    def letters(self) -> dict[str, Tile]:
        lettered = np.argwhere(self.symbols >= ord("A")).tolist()
        return dict(sorted((chr(self.symbols[x, y]), (x, y)) for x, y in lettered))

    def contains(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def find(self, name: str) -> Tile:
        """The tile of a station name or letter, in any letter case that leaves no doubt."""
        places = self.letters | self.stations
        if name in places:
            return places[name]
        alike = [known for known in places if plain_name(known) == plain_name(name)]
        if len({places[known] for known in alike}) == 1:
            return places[alike[0]]
        if alike:
            raise InputError(f'"{name}" could be "{alike[0]}" or "{alike[1]}". Write one of those.')
        known = ", ".join(list(places)[:12]) or "none; give a tile instead"
        advice = did_you_mean(name, places) or f" This world has {known}."
        raise InputError(f'no station is called "{name}".{advice}')

    def label(self, tile: Tile) -> str:
        """What to call a tile: `Pharmacy (A)`, `A` or `(3, 4)`."""
        return self.labels.get(tile) or f"({tile[0]}, {tile[1]})"

    @cached_property
    def labels(self) -> dict[Tile, str]:
        """The label of every tile that has a letter or a name."""
        letters = self.letter_on
        return letters | {
            tile: f"{name} ({letters[tile]})" if tile in letters else name
            for tile, name in self.name_on.items()
        }

    @cached_property
    def letter_on(self) -> dict[Tile, str]:
        return {tile: letter for letter, tile in self.letters.items()}

    @cached_property
    def name_on(self) -> dict[Tile, str]:
        """Of a tile's names, the first that the world gives."""
        return {tile: name for name, tile in reversed(self.stations.items())}

    @property
    def metres_are_tiles(self) -> bool:
        """Whether a point in metres lies on the tile with the same numbers."""
        return self.tile == 1 and not any(self.origin)

    def to_metres(self, x: float, y: float) -> tuple[float, float]:
        """Where a tile's centre lies in the site's frame."""
        left, bottom, yaw = self.origin
        along, up = (x + 0.5) * self.tile, (y + 0.5) * self.tile
        cos, sin = math.cos(yaw), math.sin(yaw)
        return left + along * cos - up * sin, bottom + along * sin + up * cos

    def tile_at(self, x: float, y: float) -> Tile:
        """The tile that holds a point of the site's frame."""
        left, bottom, yaw = self.origin
        cos, sin = math.cos(yaw), math.sin(yaw)
        along, up = (x - left) * cos + (y - bottom) * sin, (y - bottom) * cos - (x - left) * sin
        # Rounding first keeps a point on a tile's edge from slipping into the tile before.
        return math.floor(round(along / self.tile, 6)), math.floor(round(up / self.tile, 6))


def check_size(width: int, height: int) -> None:
    if max(width, height) > limits.MAP_SIDE or width * height > limits.MAP_TILES:
        raise InputError(
            f"the map is {width:,} by {height:,} tiles. The most is {limits.MAP_TILES:,} tiles, "
            f"and {limits.MAP_SIDE:,} on a side."
        )


def rows_of(walls: NDArray[np.bool_]) -> tuple[str, ...]:
    """The rows of a world with only walls and floor, from an `[x, y]` array."""
    return rows_of_symbols(np.where(walls, np.uint8(ord(WALL)), np.uint8(ord(FLOOR))))


def rows_of_symbols(symbols: NDArray[np.uint8]) -> tuple[str, ...]:
    """The rows of a world, from an `[x, y]` array of character codes."""
    return tuple(row.tobytes().decode() for row in symbols.T[::-1])


def plain_name(name: str) -> str:
    from unicodedata import normalize

    return " ".join(normalize("NFC", name).casefold().split())
