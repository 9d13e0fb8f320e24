"""A building: its floors, the lifts between them, and places in it."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.errors import InputError
from labrider.model import limits
from labrider.model.units import Seconds
from labrider.model.world import Tile, World
from labrider.planning.flood import regions

Floor = Annotated[int, msgspec.Meta(ge=0)]  # from 0, the lowest


class Place(NamedTuple):
    floor: Floor
    tile: Tile


class Lift(msgspec.Struct, frozen=True):
    """One car, which starts at the first of its places. Times are in seconds."""

    at: Annotated[tuple[Place, ...], msgspec.Meta(min_length=2)]
    doors: Seconds = 10.0  # to board, and again to leave
    per_floor: Seconds = 4.0
    wait: Seconds = 0.0  # the mean of a random wait for other passengers

    def ride_time(self, floor: int, to_floor: int) -> float:
        """With the car already there, and no other passengers."""
        return 2 * self.doors + self.per_floor * abs(to_floor - floor)


class Site(msgspec.Struct, frozen=True):
    floors: Annotated[tuple[World, ...], msgspec.Meta(min_length=1, max_length=limits.FLOORS)]
    lifts: tuple[Lift, ...] = ()
    name: str = ""  # where it has several floors

    def __post_init__(self) -> None:
        if len({world.tile for world in self.floors}) > 1:
            sizes = ", ".join(f"{world.name} {world.tile:g} m" for world in self.floors)
            raise InputError(f"all floors need tiles of one size, but they have: {sizes}.")
        self.check(self.landings)

    @property
    def tile(self) -> float:
        """A tile's side in metres."""
        return self.floors[0].tile

    @property
    def landings(self) -> list[Place]:
        """Every place where a lift stops."""
        return [place for lift in self.lifts for place in lift.at]

    def contains(self, place: Place) -> bool:
        return 0 <= place.floor < len(self.floors) and self.floors[place.floor].contains(place.tile)

    def check(self, places: Sequence[Place]) -> None:
        for place in places:
            if not self.contains(place):
                raise InputError(f"the tile {place.tile} is outside the map.")

    def label(self, place: Place) -> str:
        """What to call a place. Its floor is named unless its own name settles that."""
        world = self.floors[place.floor]
        label, name = world.label(place.tile), world.name_on.get(place.tile)
        unique = sum(name in other.stations for other in self.floors) == 1
        return label if unique or len(self.floors) == 1 else f"{label} on {world.name}"

    def rides(self) -> list[tuple[int, Place, Place, float]]:
        """Every ride there is: its lift's number, its two places and its mean time."""
        return [
            (number, a, b, lift.ride_time(a.floor, b.floor) + lift.wait)
            for number, lift in enumerate(self.lifts)
            for a, b in permutations(lift.at, 2)
        ]

    def lift_between(self, place: Place, to: Place) -> int:
        """The number of the first lift that stops at both places."""
        return next(n for n, lift in enumerate(self.lifts) if place in lift.at and to in lift.at)

    def zones(self, walls: Sequence[NDArray[np.bool_]]) -> Callable[[Place], object]:
        """Gives two places equal zones if a way joins them, with these walls on each floor."""
        numbers = [regions(floor) for floor in walls]
        joined: dict[object, object] = {}

        def zone(place: Place) -> object:
            region = int(numbers[place.floor][place.tile])
            found: object = (place.floor, region) if region > 0 else place
            while found in joined:
                found = joined[found]
            return found

        for lift in self.lifts:
            zones = {zone(place) for place in lift.at if not walls[place.floor][place.tile]}
            if zones:
                first = zones.pop()
                joined.update(dict.fromkeys(zones, first))
        return zone
