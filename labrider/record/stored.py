"""Format version 2 of a saved run.

These structs repeat the model on purpose: the model may change, and the format may not.
"""

from typing import Literal

import msgspec

from labrider.model.units import Heading
from labrider.record.endings import Ending
from labrider.record.events import Event, Time
from labrider.record.script import Script

Tile = tuple[int, int]
Place = tuple[int, Tile]


class Stop(msgspec.Struct, array_like=True):
    kind: str
    place: Place
    request: int | None = None
    to: Place | None = None


class World(msgspec.Struct):
    rows: list[str]
    name: str
    stations: dict[str, Tile]
    tile: float
    origin: tuple[float, float, float]
    thin_walls: bool = False


class Lift(msgspec.Struct):
    at: list[Place]
    doors: float
    per_floor: float
    wait: float


class Site(msgspec.Struct):
    floors: list[World]
    lifts: list[Lift] = []
    name: str = ""


class Request(msgspec.Struct, omit_defaults=True):
    to: Place
    item: str = ""
    pickup: Place | None = None
    deadline: float | None = None
    priority: float = 1.0
    handover: float = 0.0
    ready: float = 0.0
    loading: float = 0.0


class Robot(msgspec.Struct):
    forward: float
    backward: float
    turn: float
    sensor_range: float
    radius: float
    capacity: int | None = None


class Closure(msgspec.Struct):
    corner: Tile
    size: Tile
    start: float
    until: float | None
    floor: int = 0


class Person(msgspec.Struct):
    route: list[Tile]
    pace: float
    floor: int = 0


class Battery(msgspec.Struct):
    capacity: float
    chargers: list[Place]
    charge_rate: float


class Mission(msgspec.Struct):
    site: Site
    starts: list[Place]
    requests: list[Request]
    heading: Heading
    name: str
    robot: Robot
    order: str
    end: Place | None
    closures: list[Closure]
    people: list[Person]
    battery: Battery | None
    clearance: float
    known: bool = True
    streamed: bool = False
    clock: float | None = None
    seed: int = 1


class Run(msgspec.Struct, kw_only=True):
    format: Literal["labrider-run"] = "labrider-run"
    version: Literal[2] = 2
    mission: Mission
    script: Script
    ending: Ending
    order: str
    dispatcher: str = ""
    best_time: Time | None
    best_moves: int | None
    refused: bool
    sensor_reads: int
    unserved: list[list[Stop]]
    events: list[Event]
