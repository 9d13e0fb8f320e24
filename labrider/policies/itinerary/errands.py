"""The stops of an `order: any` mission, as the searches for an order see them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.model import Mission, Stop, Tile, microseconds
from labrider.planning import flood_fill

NO_DEADLINE = 2**60


class Errand(NamedTuple):
    """One drop, or every pickup on one tile: fetching them all at once is never worse."""

    stops: list[Stop]
    after: int | None = None  # the errand that must come first
    handover: int = 0
    deadline: int = NO_DEADLINE
    priority: int = 0  # in millionths, so that sums are exact

    @property
    def tile(self) -> Tile:
        return self.stops[0].tile


def errands_of(mission: Mission, stops: Sequence[Stop]) -> list[Errand]:
    pickups: dict[Tile, list[Stop]] = {}
    for stop in stops:
        if stop.kind == "pickup":
            pickups.setdefault(stop.tile, []).append(stop)
    errands = [Errand(together) for together in pickups.values()]
    for stop in stops:
        if stop.kind == "drop":
            delivery = mission.requests[stop.request or 0]
            source = delivery.pickup and delivery.pickup.tile
            after = list(pickups).index(source) if source in pickups else None
            due = NO_DEADLINE if delivery.deadline is None else microseconds(delivery.deadline)
            weight = round(delivery.priority * 1_000_000)
            errands.append(Errand([stop], after, mission.service_time(stop), due, weight))
    return errands


def moves_from(mission: Mission, tile: Tile, places: Sequence[Tile]) -> NDArray[np.float64]:
    """The fewest moves from a tile to each place; infinite where there is no route."""
    numbers = flood_fill(mission.grid, tile)[tuple(np.transpose(places))]
    return np.where(numbers > 0, numbers - 1, np.inf)
