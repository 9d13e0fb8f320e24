"""The stops of a mission, in the order in which they are to be served."""

from typing import Annotated, Literal

import msgspec

from labrider.model import Tile, microseconds
from labrider.model.mission import Mission
from labrider.record.endings import Ending
from labrider.record.events import Time


class Stop(msgspec.Struct, frozen=True):
    kind: Literal["pickup", "drop", "charge", "end"]
    tile: Tile
    delivery: Annotated[int, msgspec.Meta(ge=0)] | None = None  # an index into the mission's

    def handover(self, mission: Mission) -> int:
        if self.kind != "drop" or self.delivery is None:
            return 0
        return microseconds(mission.deliveries[self.delivery].handover)


class Itinerary(msgspec.Struct, frozen=True):
    stops: tuple[Stop, ...]
    order: Literal["fixed", "exact", "heuristic"] = "fixed"  # how the order was chosen
    best_time: Time | None = None
    best_moves: int | None = None
    refusal: Ending | None = None  # why the mission cannot even start
