"""What is to be delivered, and the stops that a robot makes for it."""

from typing import Literal

import msgspec

from labrider.model.site import Place
from labrider.model.units import Index, Priority, Seconds
from labrider.model.world import Tile


class Request(msgspec.Struct, frozen=True, gc=False):
    """Times are in seconds from the start. With no pickup, the robot only has to get there."""

    to: Place
    item: str = ""
    pickup: Place | None = None
    deadline: Seconds | None = None
    priority: Priority = 1.0
    handover: Seconds = 0.0  # spent at the drop
    ready: Seconds = 0.0
    loading: Seconds = 0.0  # spent at the pickup

    def stops(self, number: int) -> list["Stop"]:
        """`number` is this request's index in the mission."""
        drop = Stop("drop", self.to, number)
        return [Stop("pickup", self.pickup, number), drop] if self.pickup else [drop]


class Stop(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    kind: Literal["pickup", "drop", "charge", "end", "lift"]
    place: Place
    request: Index | None = None
    to: Place | None = None  # where a lift lets the robot out
    # What a plan for a battery or for lifts counts on. Records leave these out.
    heading: int | None = None  # in which the robot arrives
    reserve: int = 0  # microseconds of charge that it needs from here to its next charge

    @property
    def is_errand(self) -> bool:
        """Whether the mission asks for it. Charging and lift rides are the robot's own choice."""
        return self.kind not in ("charge", "lift")

    @property
    def plain(self) -> "Stop":
        return Stop(self.kind, self.place, self.request, self.to)

    @property
    def tile(self) -> Tile:
        return self.place.tile
