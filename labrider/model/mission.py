"""A mission, with every place resolved to a tile. Times here are in seconds."""

from functools import cached_property
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from labrider.errors import InputError
from labrider.model import limits
from labrider.model.world import Tile, World
from labrider.planning import Grid
from labrider.planning.distance import nearer_than
from labrider.planning.driving import ActionCosts

Seconds = Annotated[float, Meta(ge=0, le=limits.SECONDS)]
Rate = Annotated[float, Meta(ge=0.001, le=limits.SECONDS)]
Metres = Annotated[float, Meta(ge=0, le=1000)]
Priority = Annotated[float, Meta(ge=0, le=1_000_000)]
Count = Annotated[int, Meta(ge=1)]
Heading = Annotated[int, Meta(ge=0, le=3)]


def microseconds(seconds: float) -> int:
    return round(seconds * 1_000_000)


def seconds(microseconds: int) -> float:
    return microseconds / 1_000_000


class RobotSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    forward: Annotated[Rate, Meta(description="seconds a metre")] = 1.0
    backward: Annotated[Rate, Meta(description="seconds a metre")] = 1.5
    turn: Annotated[Seconds, Meta(description="seconds a quarter turn")] = 0.5
    sensor_range: Annotated[Metres, Meta(description="how far it sees, in metres")] = 3.0
    radius: Annotated[Metres, Meta(description="metres kept between centre and wall")] = 0.25


class Delivery(msgspec.Struct, frozen=True):
    to: Tile
    item: str = ""
    pickup: Tile | None = None
    deadline: Seconds | None = None
    priority: Priority = 1.0
    handover: Seconds = 0.0


class Closure(msgspec.Struct, frozen=True):
    """A rectangle of tiles that is shut for `start <= t < until`."""

    corner: Tile  # lower left
    size: tuple[Count, Count] = (1, 1)
    start: Seconds = 0.0
    until: Seconds | None = None

    @property
    def centre(self) -> Tile:
        (x, y), (width, height) = self.corner, self.size
        return x + (width - 1) // 2, y + (height - 1) // 2


class Person(msgspec.Struct, frozen=True):
    route: Annotated[tuple[Tile, ...], Meta(min_length=1)]
    pace: Rate = 2.0


class Battery(msgspec.Struct, frozen=True):
    capacity: Rate
    chargers: tuple[Tile, ...] = ()
    charge_rate: Rate = 4.0

    def time_to_charge(self, drained: int) -> int:
        """Both in microseconds."""
        return round(drained / self.charge_rate)


class Mission(msgspec.Struct, frozen=True, dict=True):
    world: World
    start: Tile
    deliveries: tuple[Delivery, ...]
    heading: Heading = 0
    name: str = ""
    robot: RobotSpec = RobotSpec()
    order: Literal["fixed", "any"] = "fixed"
    end: Tile | None = None
    closures: tuple[Closure, ...] = ()
    people: tuple[Person, ...] = ()
    battery: Battery | None = None
    clearance: Metres = 0.0

    def __post_init__(self) -> None:
        places = [self.start, self.end, *(self.battery.chargers if self.battery else ())]
        places += [tile for delivery in self.deliveries for tile in (delivery.to, delivery.pickup)]
        places += [tile for person in self.people for tile in person.route]
        for closure in self.closures:
            (x, y), (width, height) = closure.corner, closure.size
            places += [(x, y), (x + width - 1, y + height - 1)]
        for place in places:
            if place is not None and not self.world.contains(place):
                raise InputError(f"the tile {place} is outside the map.")

    @cached_property
    def walls(self) -> NDArray[np.bool_]:
        """The one meaning of "wall" for the robot: the world's walls, grown by its radius."""
        return nearer_than(self.world.walls, self.robot.radius / self.world.tile)

    @cached_property
    def grid(self) -> Grid:
        return self.world.grid_with(self.walls)

    @property
    def has_surprises(self) -> bool:
        """Whether doors, closures or people may force a detour that no plan can foresee."""
        return bool(self.closures or self.people or self.world.doors.any())

    @property
    def action_costs(self) -> ActionCosts:
        """Microseconds for a tile forward, a tile backward and a quarter turn."""
        robot, tile = self.robot, self.world.tile
        return ActionCosts(
            *map(microseconds, (robot.forward * tile, robot.backward * tile, robot.turn))
        )
