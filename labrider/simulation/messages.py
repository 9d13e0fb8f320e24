"""What passes between a robot's controller and the simulation, even from another process."""

from typing import Literal

import msgspec

from labrider.model import Stop, Tile
from labrider.record.endings import Ending
from labrider.record.events import ActionKind, Time
from labrider.record.script import FileIndex, Line

CommandKind = ActionKind | Literal["idle"]


class Command(msgspec.Struct, array_like=True, gc=False):
    """One action. "idle" is to stand still until the robot's stops change, or it is woken."""

    kind: CommandKind
    duration: Time = 0  # of a wait, in microseconds
    file: FileIndex = 0
    line: Line = 0


class FloorPlan(msgspec.Struct):
    """All that a robot knows of a floor before it looks."""

    width: int
    height: int
    rows: tuple[str, ...] | None  # with the walls grown by its radius; None for an unknown map
    tile: float
    radius: float


class Sighting(msgspec.Struct, omit_defaults=True, gc=False):
    """A change in what a robot believes about its floor. None means no change."""

    closures: dict[int, tuple[Tile, Tile]] | None = None  # the corner and size of each
    people: dict[int, Tile] | None = None
    doors_cleared: list[Tile] = []
    tiles: list[tuple[int, int, str]] = []  # of an unknown map: x, y and the tile's symbol


class Observation(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    """A robot's own state, and what is new since it last observed."""

    time: int
    floor: int
    tile: Tile
    heading: int
    battery: int | None
    served: int  # how many stops, in all
    has_route: bool  # to its next stop, by its beliefs, people apart
    stops: list[Stop] | None = None  # as far as the next lift, if they were newly assigned
    ending: Ending | None = None
