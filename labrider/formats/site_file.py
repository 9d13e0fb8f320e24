"""A world file with `floors` and `lifts`."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from labrider.formats.document import Document
from labrider.formats.mismatch import Keys
from labrider.formats.places import WrittenPlace, locate_in_site
from labrider.formats.world_file import LiftEntry, WorldFile, read_world
from labrider.model import Lift, Place, Site, World, limits

OpenFloor = Callable[[str], World]


def read_site(document: Document, file: WorldFile, keys: Keys, open_floor: OpenFloor) -> Site:
    """The site that `file` describes, with one floor or several. `keys` lead to it."""
    if file.floors is None:
        if file.lifts:
            raise document.error('lifts need "floors" in place of "grid".', *keys, "lifts")
        return Site((read_world(document, file, keys),))
    if file.grid is not msgspec.UNSET:
        raise document.error('write "grid" or "floors", not both.', *keys, "floors")
    if not 0 < len(file.floors) <= limits.FLOORS:
        raise document.error(f"a world has 1 to {limits.FLOORS} floors.", *keys, "floors")

    floors: list[World] = []
    for name, entry in file.floors.items():
        where = (*keys, "floors", name)
        floors.append(replace(_floor(document, file, entry, where, open_floor), name=name))
        if sum(world.width * world.height for world in floors) > limits.MAP_TILES:
            raise document.error(f"the floors have more than {limits.MAP_TILES:,} tiles.", *where)
    with document.at(*keys, "floors"):
        site = Site(tuple(floors), name=file.name or document.path.stem)
    for name in file.stations or {}:
        where = (*keys, "stations", name)
        floor, tile = _place(document, site, document.convert(WrittenPlace, *where), where)  # type: ignore[arg-type]
        floors[floor] = replace(floors[floor], stations=floors[floor].stations | {name: tile})
    site = replace(site, floors=tuple(floors))
    lifts = (_lift(document, site, lift, (*keys, "lifts", n)) for n, lift in enumerate(file.lifts))
    return replace(site, lifts=tuple(lifts))


def _floor(
    document: Document, site: WorldFile, entry: object, keys: Keys, open_floor: OpenFloor
) -> World:
    if isinstance(entry, str):
        with document.at(*keys):
            return open_floor(entry)
    if not isinstance(entry, dict) or entry.keys() & {"floors", "lifts"}:
        raise document.error('a floor is the path of a map, or has a "grid".', *keys)
    file = document.convert(WorldFile, *keys)
    return read_world(document, file if "tile" in entry else replace(file, tile=site.tile), keys)


def _place(document: Document, site: Site, written: WrittenPlace, keys: Keys) -> Place:
    with document.at(*keys):
        place = locate_in_site(site, written)
    if site.floors[place.floor].walls[place.tile]:
        raise document.error(f"{site.label(place)} is a wall. Pick a floor tile.", *keys)
    return place


def _lift(document: Document, site: Site, entry: LiftEntry, keys: Keys) -> Lift:
    places = [_place(document, site, at, (*keys, "at", n)) for n, at in enumerate(entry.at)]
    if len({place.floor for place in places}) < len(places):
        raise document.error("a lift has at most one place on each floor.", *keys, "at")
    return Lift(tuple(places), entry.doors, entry.per_floor, entry.wait)
