"""The keys of a mission file."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from labrider.formats.places import Coordinate, Point, WrittenPlace
from labrider.formats.world_file import WorldFile
from labrider.model import RobotSpec, Tile, limits
from labrider.model.units import Metres, Priority, Rate, Seconds

# Every value of a file is text at first, so `float` is here for editors.
Moment = Annotated[float | str, Meta(description="seconds from the start, a clock time or a date")]
Length = Annotated[float | str, Meta(description="seconds")]
Hourly = Annotated[float, Meta(ge=0, le=1_000_000)]
Places = str | Point | list[int | str | Tile | Point]  # one place, or some to draw from


class _Terms(msgspec.Struct, forbid_unknown_fields=True):
    item: str = ""
    within: Annotated[Length | None, Meta(description="seconds from ready to deadline")] = None
    priority: Annotated[Priority, Meta(description="what each late second weighs")] = 1.0
    loading: Annotated[Length, Meta(description="seconds spent at the pickup")] = 0.0
    handover: Annotated[Length, Meta(description="seconds spent at the drop")] = 0.0


class DeliveryEntry(_Terms):
    to: WrittenPlace | None = None
    pickup: Annotated[WrittenPlace | None, Meta(description="where to fetch it")] = msgspec.field(
        default=None, name="from"
    )
    ready: Moment | None = None
    deadline: Moment | None = None
    metres: Annotated[
        tuple[Coordinate, Coordinate] | None, Meta(description="short for to: {metres: [x, y]}")
    ] = None
    floor: Annotated[str | None, Meta(description="short for to: {floor: …, at: …}")] = None
    at: WrittenPlace | None = None


class DemandEntry(_Terms, kw_only=True):
    """Random requests, as a Poisson stream."""

    to: Places
    pickup: Places | None = msgspec.field(default=None, name="from")
    per_hour: Annotated[
        Hourly | Annotated[list[Hourly], Meta(min_length=24, max_length=24)],
        Meta(description="one number, or one for each hour from midnight"),
    ]


class ClosureEntry(msgspec.Struct, forbid_unknown_fields=True):
    """A shut door, a spill or a parked bed. With no `until` it stays for good."""

    at: WrittenPlace
    start: Moment = msgspec.field(default=0.0, name="from")
    until: Moment | None = None
    size: Annotated[
        tuple[Metres, Metres] | None, Meta(description="width and height in metres, round `at`")
    ] = None


class PersonEntry(msgspec.Struct, forbid_unknown_fields=True):
    """Someone who walks to and fro between places."""

    route: Annotated[list[WrittenPlace], Meta(min_length=1, max_length=limits.PLACES_ON_A_WALK)]
    pace: Annotated[Rate, Meta(description="seconds a metre")] = 2.0


class BatteryEntry(msgspec.Struct, forbid_unknown_fields=True):
    capacity: Annotated[Rate, Meta(description="seconds of motion")]
    chargers: Annotated[list[WrittenPlace], Meta(max_length=limits.CHARGERS)] = []
    charge_rate: Annotated[Rate, Meta(description="seconds of motion gained a second")] = 4.0


class MissionFile(msgspec.Struct, forbid_unknown_fields=True):
    """A LabRider mission: robots, a world and what to deliver."""

    world: Annotated[str | WorldFile, Meta(description="a file, a bundled name or a whole world")]
    start: WrittenPlace | None = None
    robots: Annotated[
        Annotated[int, Meta(ge=1, le=limits.ROBOTS)]
        | Annotated[list[WrittenPlace], Meta(min_length=1, max_length=limits.ROBOTS)]
        | None,
        Meta(description="each robot's starting place, or how many start near `start`"),
    ] = None
    deliveries: Annotated[
        str | Annotated[list[str | Tile | DeliveryEntry], Meta(max_length=limits.REQUESTS)] | None,
        Meta(description="a list, or the path of a CSV file"),
    ] = None
    demand: Annotated[list[DemandEntry], Meta(max_length=limits.DEMANDS)] | None = None
    duration: Annotated[Seconds, Meta(description="seconds for which the demand goes on")] = (
        86_400.0
    )
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 1
    clock: Annotated[str | None, Meta(description='the time of day at 0 s, as in "07:00"')] = None
    heading: Literal["east", "north", "west", "south"] = "east"
    name: str | None = None
    robot: RobotSpec | None = None
    order: Literal["fixed", "any"] | None = None
    end: Annotated[WrittenPlace | None, Meta(description="a last stop, after every delivery")] = (
        None
    )
    closures: Annotated[list[ClosureEntry], Meta(max_length=limits.CLOSURES)] | None = None
    people: Annotated[list[PersonEntry], Meta(max_length=limits.PEOPLE)] | None = None
    battery: BatteryEntry | None = None
    clearance: Annotated[Metres, Meta(description="metres to keep from walls if it can")] = 0.0
    known: Annotated[bool, Meta(description="whether robots start with the floor plan")] = True
    version: Literal[1] = 1
