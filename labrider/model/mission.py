"""A mission: a site, robots and requests, with every place resolved. Times are in seconds."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from labrider.model.request import Request, Stop
from labrider.model.robot import Battery, RobotSpec
from labrider.model.site import Floor, Place, Site
from labrider.model.units import Count, Heading, Metres, Rate, Seconds, microseconds
from labrider.model.world import Tile, World
from labrider.planning import Grid
from labrider.planning.driving import ActionCosts


class Closure(msgspec.Struct, frozen=True):
    """A rectangle of tiles that is shut for `start <= t < until`."""

    corner: Tile  # lower left
    size: tuple[Count, Count] = (1, 1)
    start: Seconds = 0.0
    until: Seconds | None = None
    floor: Floor = 0

    @property
    def centre(self) -> Tile:
        (x, y), (width, height) = self.corner, self.size
        return x + (width - 1) // 2, y + (height - 1) // 2


class Person(msgspec.Struct, frozen=True):
    route: Annotated[tuple[Tile, ...], Meta(min_length=1)]
    pace: Rate = 2.0
    floor: Floor = 0


class Mission(msgspec.Struct, frozen=True):
    site: Site
    starts: Annotated[tuple[Place, ...], Meta(min_length=1)]  # one for each robot
    requests: tuple[Request, ...]
    heading: Heading = 0
    name: str = ""
    robot: RobotSpec = RobotSpec()
    order: Literal["fixed", "any"] = "fixed"
    end: Place | None = None
    closures: tuple[Closure, ...] = ()
    people: tuple[Person, ...] = ()
    battery: Battery | None = None
    clearance: Metres = 0.0
    known: bool = True  # whether robots start with the floor plan
    streamed: bool = False  # whether requests come over time
    clock: Seconds | None = None  # the time of day at 0 s
    seed: int = 1

    def __post_init__(self) -> None:
        places = {*self.starts, self.end, *self.chargers}
        places.update(place for request in self.requests for place in (request.to, request.pickup))
        places.update(Place(person.floor, tile) for person in self.people for tile in person.route)
        for closure in self.closures:
            (x, y), (width, height) = closure.corner, closure.size
            far_corner = x + width - 1, y + height - 1
            places.update(Place(closure.floor, tile) for tile in (closure.corner, far_corner))
        self.site.check([place for place in places if place])

    @classmethod
    def in_world(cls, world: World, start: Tile, drops: Iterable[Tile], **rest: Any) -> "Mission":
        """One robot on one floor, with a plain delivery to each of some tiles."""
        requests = tuple(Request(Place(0, tile)) for tile in drops)
        return cls(Site((world,)), (Place(0, start),), requests, **rest)

    @property
    def is_fleet(self) -> bool:
        return len(self.starts) > 1

    @property
    def is_round(self) -> bool:
        """Whether one robot has all its requests from the start, so that it can plan them all."""
        return not (self.is_fleet or self.streamed)

    @property
    def chargers(self) -> tuple[Place, ...]:
        return self.battery.chargers if self.battery else ()

    def walls_on(self, floor: int) -> NDArray[np.bool_]:
        return self.site.floors[floor].walls_for(self.robot.radius)

    def grid_on(self, floor: int) -> Grid:
        return self.site.floors[floor].grid_for(self.robot.radius)

    # The next four are those of the first robot's start, which is all that one floor needs.

    @property
    def start(self) -> Tile:
        return self.starts[0].tile

    @property
    def world(self) -> World:
        return self.site.floors[self.starts[0].floor]

    @property
    def walls(self) -> NDArray[np.bool_]:
        return self.walls_on(self.starts[0].floor)

    @property
    def grid(self) -> Grid:
        return self.grid_on(self.starts[0].floor)

    @property
    def has_surprises(self) -> bool:
        """Whether a robot may meet something that forces a detour."""
        doors = any(world.doors.any() for world in self.site.floors)
        return bool(self.closures or self.people or doors or not self.known)

    @property
    def action_costs(self) -> ActionCosts:
        """Microseconds for a tile forward, a tile backward and a quarter turn."""
        robot, tile = self.robot, self.site.tile
        return ActionCosts(
            *map(microseconds, (robot.forward * tile, robot.backward * tile, robot.turn))
        )

    def service_time(self, stop: Stop) -> int:
        """Microseconds of loading or handover; 0 at any other stop."""
        if stop.request is None:
            return 0
        request = self.requests[stop.request]
        return microseconds(request.loading if stop.kind == "pickup" else request.handover)
