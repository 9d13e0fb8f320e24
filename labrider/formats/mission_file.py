"""LabRider's mission files."""

import math
from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from labrider.errors import InputError
from labrider.formats.document import Document
from labrider.formats.places import Coordinate, Place, Point, locate
from labrider.formats.world_file import WorldFile, read_world
from labrider.model import (
    HEADINGS,
    Battery,
    Closure,
    Delivery,
    Mission,
    Person,
    Tile,
    World,
    limits,
)
from labrider.model.mission import Metres, Priority, Rate, RobotSpec, Seconds
from labrider.planning import find_path


class DeliveryEntry(msgspec.Struct, forbid_unknown_fields=True):
    to: Place | None = None
    item: str = ""
    pickup: Annotated[Place | None, Meta(description="where to fetch it")] = msgspec.field(
        default=None, name="from"
    )
    deadline: Annotated[Seconds | None, Meta(description="seconds from the start")] = None
    priority: Annotated[Priority, Meta(description="what each late second weighs")] = 1.0
    handover: Annotated[Seconds, Meta(description="seconds spent at the drop")] = 0.0
    metres: Annotated[
        tuple[Coordinate, Coordinate] | None, Meta(description="short for to: {metres: [x, y]}")
    ] = None


class ClosureEntry(msgspec.Struct, forbid_unknown_fields=True):
    """A shut door, a spill or a parked bed. With no `until` it stays for good."""

    at: Place
    start: Seconds = msgspec.field(default=0.0, name="from")
    until: Seconds | None = None
    size: Annotated[
        tuple[Metres, Metres] | None, Meta(description="width and height in metres, round `at`")
    ] = None


class PersonEntry(msgspec.Struct, forbid_unknown_fields=True):
    """Someone who walks to and fro between places."""

    route: Annotated[list[Place], Meta(min_length=1, max_length=limits.PLACES_ON_A_WALK)]
    pace: Annotated[Rate, Meta(description="seconds a metre")] = 2.0


class BatteryEntry(msgspec.Struct, forbid_unknown_fields=True):
    capacity: Annotated[Rate, Meta(description="seconds of motion")]
    chargers: Annotated[list[Place], Meta(max_length=limits.CHARGERS)] = []
    charge_rate: Annotated[Rate, Meta(description="seconds of motion gained a second")] = 4.0


class MissionFile(msgspec.Struct, forbid_unknown_fields=True):
    """A LabRider mission: a robot, a world and what to deliver."""

    world: Annotated[str | WorldFile, Meta(description="a file, a bundled name or a whole world")]
    start: Place
    deliveries: Annotated[
        list[str | Tile | DeliveryEntry], Meta(min_length=1, max_length=limits.DELIVERIES)
    ]
    heading: Literal["east", "north", "west", "south"] = "east"
    name: str | None = None
    robot: RobotSpec | None = None
    order: Literal["fixed", "any"] = "fixed"
    end: Annotated[Place | None, Meta(description="a last stop, after every delivery")] = None
    closures: Annotated[list[ClosureEntry], Meta(max_length=limits.CLOSURES)] | None = None
    people: Annotated[list[PersonEntry], Meta(max_length=limits.PEOPLE)] | None = None
    battery: BatteryEntry | None = None
    clearance: Annotated[Metres, Meta(description="metres to keep from walls if it can")] = 0.0
    version: Literal[1] = 1


def read_mission(document: Document, open_world: Callable[[str], World]) -> Mission:
    file = document.convert(MissionFile)
    with document.at("world"):
        if isinstance(file.world, str):
            world = open_world(file.world)
        else:
            world = read_world(document, file.world, ("world",))
    if file.order == "any" and len(file.deliveries) > limits.DELIVERIES_IN_ANY_ORDER:
        problem = f'"order: any" takes at most {limits.DELIVERIES_IN_ANY_ORDER} deliveries.'
        raise document.error(problem, "order")

    reader = _Reader(document, Mission(world, (0, 0), (), robot=file.robot or RobotSpec()))
    return msgspec.structs.replace(
        reader.site,
        name=file.name or document.path.stem,
        start=reader.floor(file.start, "start"),
        heading=HEADINGS.index(file.heading),
        deliveries=tuple(reader.delivery(*entry) for entry in enumerate(file.deliveries)),
        order=file.order,
        end=None if file.end is None else reader.floor(file.end, "end"),
        closures=tuple(reader.closure(*entry) for entry in enumerate(file.closures or ())),
        people=tuple(reader.person(*entry) for entry in enumerate(file.people or ())),
        battery=file.battery and reader.battery(file.battery),
        clearance=file.clearance,
    )


class _Reader:
    """Turns each entry's places into tiles of the site: the world, as this robot can drive it."""

    def __init__(self, document: Document, site: Mission) -> None:
        self.document, self.site, self.world = document, site, site.world

    def floor(self, place: Place, *keys: str | int) -> Tile:
        with self.document.at(*keys):
            tile = locate(self.world, place)
            if self.world.walls[tile]:
                raise InputError(
                    f"the tile {tile} is a wall. Pick a floor tile; (0, 0) is the bottom left."
                )
            if self.site.walls[tile]:
                raise InputError(
                    f"{self.world.label(tile)} is nearer to a wall than the robot's radius of "
                    f"{self.site.robot.radius:g} m. Move it, or make the radius smaller."
                )
        return tile

    def delivery(self, index: int, entry: str | Tile | DeliveryEntry) -> Delivery:
        keys = ("deliveries", index)
        if not isinstance(entry, DeliveryEntry):
            return Delivery(self.floor(entry, *keys))
        to = Point(entry.metres) if entry.metres else entry.to
        if to is None or (entry.metres and entry.to):
            raise self.document.error('a delivery needs one "to".', *keys)
        pickup = None if entry.pickup is None else self.floor(entry.pickup, *keys, "from")
        drop = self.floor(to, *keys, "to")
        return Delivery(drop, entry.item, pickup, entry.deadline, entry.priority, entry.handover)

    def closure(self, index: int, entry: ClosureEntry) -> Closure:
        if entry.until is not None and entry.until <= entry.start:
            raise self.document.error('"until" must be later than "from".', "closures", index)
        with self.document.at("closures", index, "at"):
            x, y = locate(self.world, entry.at)
        width, height = entry.size or (0, 0)
        across, up = (
            self._span(x, width, self.world.width),
            self._span(y, height, self.world.height),
        )
        if self.world.walls[across.start : across.stop, up.start : up.stop].all():
            problem = f"the tile {(x, y)} is a wall already; (0, 0) is the bottom left."
            raise self.document.error(problem, "closures", index, "at")
        return Closure((across.start, up.start), (len(across), len(up)), entry.start, entry.until)

    def _span(self, centre: int, metres: float, side: int) -> range:
        tiles = max(1, math.ceil(round(metres / self.world.tile, 6)))
        first = centre - (tiles - 1) // 2
        return range(max(first, 0), min(first + tiles, side))

    def person(self, index: int, entry: PersonEntry) -> Person:
        keys = ("people", index, "route")
        route = tuple(self.floor(place, *keys, at) for at, place in enumerate(entry.route))
        for at, tile in enumerate(route[1:], 1):
            if find_path(self.site.grid, route[at - 1], tile).path is None:
                problem = f"walls keep this person from walking to {self.world.label(tile)}."
                raise self.document.error(problem, *keys, at)
        return Person(route, entry.pace)

    def battery(self, entry: BatteryEntry) -> Battery:
        places = enumerate(entry.chargers)
        chargers = tuple(self.floor(place, "battery", "chargers", at) for at, place in places)
        return Battery(entry.capacity, chargers, entry.charge_rate)
