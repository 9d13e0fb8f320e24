"""The ways to write a place: a letter, a station's name, a tile, or a point in metres."""

import re
from typing import Annotated

import msgspec

from labrider.errors import InputError, did_you_mean
from labrider.model import Place, Site, Tile, World
from labrider.model.world import plain_name

Coordinate = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
TILE_AS_TEXT = re.compile(r"\s*[(\[]?\s*(-?\d{1,9})\s*[,; ]\s*(-?\d{1,9})\s*[)\]]?\s*")


class Point(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """A point in the site's own frame, or any place on a floor that is named."""

    metres: tuple[Coordinate, Coordinate] | None = None
    floor: str | None = None
    at: "str | Tile | Point | None" = None


WrittenPlace = str | Tile | Point


def locate(world: World, place: WrittenPlace) -> Tile:
    """The tile of a place. Text such as `3,4` is a tile, unless a station has that name."""
    if isinstance(place, Point):
        if place.metres and place.at is None:
            tile = world.tile_at(*place.metres)
        elif place.at is not None and not place.metres:
            return locate(world, place.at)
        else:
            raise InputError('a place needs one of "at" and "metres".')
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


def locate_in_site(site: Site, place: WrittenPlace) -> Place:
    floor = _floor_of(site, place)
    return Place(floor, locate(site.floors[floor], place))


def _floor_of(site: Site, place: WrittenPlace) -> int:
    names = [world.name for world in site.floors]
    if isinstance(place, Point) and place.floor is not None:
        alike = [n for n, name in enumerate(names) if plain_name(name) == plain_name(place.floor)]
        if not alike:
            advice = did_you_mean(place.floor, names) or f" The floors are {', '.join(names)}."
            raise InputError(f'no floor is called "{place.floor}".{advice}')
        return names.index(place.floor) if place.floor in names else alike[0]
    if len(names) == 1:
        return 0
    known = [world.letters | world.stations for world in site.floors]
    if not isinstance(place, str) or TILE_AS_TEXT.fullmatch(place):
        raise InputError(f"say which floor this is on, as in {{floor: {names[0]}, at: [1, 2]}}.")
    floors = [n for n, places in enumerate(known) if place in places]
    plain = plain_name(place)
    floors = floors or [n for n, places in enumerate(known) if plain in map(plain_name, places)]
    if not floors:
        advice = did_you_mean(place, [name for places in known for name in places])
        raise InputError(f'no station is called "{place}" on any floor.{advice}')
    if len(floors) > 1:
        first, second = names[floors[0]], names[floors[1]]
        raise InputError(
            f'"{place}" is on both {first} and {second}. Give each its own name, '
            f"or write {{floor: {first}, at: {place}}}."
        )
    return floors[0]
