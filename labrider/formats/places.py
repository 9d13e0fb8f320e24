"""The ways to name a place: a letter, a station name, a tile, or a point in metres."""

import re
from typing import Annotated

import msgspec

from labrider.errors import InputError
from labrider.model import Tile, World

Coordinate = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
TILE_AS_TEXT = re.compile(r"\s*[(\[]?\s*(-?\d{1,9})\s*[,; ]\s*(-?\d{1,9})\s*[)\]]?\s*")


class Point(msgspec.Struct, forbid_unknown_fields=True):
    """A point in the site's own frame."""

    metres: tuple[Coordinate, Coordinate]


Place = str | Tile | Point


def locate(world: World, place: Place) -> Tile:
    """The tile of a place. Text such as `3,4` is a tile, unless a station has that name."""
    if isinstance(place, Point):
        tile = world.tile_at(*place.metres)
    elif not isinstance(place, str):
        tile = place
    elif place not in world.stations and (typed := TILE_AS_TEXT.fullmatch(place)):
        tile = int(typed[1]), int(typed[2])
    else:
        tile = world.find(place)
    if not world.contains(tile):
        raise InputError(
            f"the tile {tile} is outside the map, which runs from (0, 0) at the bottom left "
            f"to ({world.width - 1}, {world.height - 1})."
        )
    return tile
