"""What is settled before a run."""

import msgspec

from labrider.model import Stop
from labrider.record.endings import Ending
from labrider.record.record import Order


class Itinerary(msgspec.Struct, frozen=True):
    """Only one robot's round has stops and a best."""

    stops: tuple[Stop, ...] = ()
    order: Order = "fixed"
    best_time: int | None = None
    best_moves: int | None = None
    refusal: Ending | None = None  # why the mission cannot even start
