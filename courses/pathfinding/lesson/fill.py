"""How far a script's numbers have come: checkpoints 1 to 4, read from a record."""

import numpy as np
from numpy.typing import NDArray

from labrider.model import STEPS, Place, Stop, Tile
from labrider.planning import flood_fill
from labrider.record.events import Fill, Ride, Write
from labrider.record.legs import Leg
from labrider.record.record import Record
from labrider.simulation import Itinerary, Simulation

FILLED = 4  # the last checkpoint that is about numbers


def first_drive(record: Record) -> Leg:
    """The first leg that has somewhere to go."""
    return next((leg for leg in record.legs if leg.start != leg.finish), record.legs[0])


class FillHistory:
    """The numbers that a script wrote on its first drive, beside the right ones."""

    def __init__(self, record: Record) -> None:
        self.record, self.leg = record, first_drive(record)
        drive = record.events[: self.leg.end_event]
        ride = max((n for n, event in enumerate(drive) if type(event) is Ride), default=0)
        self.events = [event for event in drive[ride:] if isinstance(event, Write | Fill)]
        # A stop with no request, since the leg's own may not be ready at the start.
        stop = Stop("end", Place(self.leg.floor, self.leg.finish))
        simulation = Simulation(record.mission, Itinerary((stop,)))
        simulation.advance()
        knowledge = simulation.robots[0].knowledge_of(self.leg.floor)
        self.walls = knowledge.blocked.copy()  # as `map.blocked` first reports them
        self.walls[self.leg.finish] = False
        self.right = flood_fill(self.walls, self.leg.finish)

    def expected(self, checkpoint: int) -> NDArray[np.int32]:
        """What the tiles hold when a script has done just what a checkpoint asks."""
        if checkpoint >= FILLED:
            return self.right
        return np.where(self.right < checkpoint, self.right, 0)

    def neighbours(self, tile: Tile) -> list[Tile]:
        beside = ((tile[0] + dx, tile[1] + dy) for dx, dy in STEPS)
        return list(filter(self.record.mission.site.floors[self.leg.floor].contains, beside))

    def reached(self) -> int:
        """The highest of checkpoints 1 to 4 that the numbers met at any moment, or 0."""
        if not self.events and self.record.ending.outcome == "error":
            return 0  # or a floor with no walls would pass checkpoint 1
        values, blank = np.zeros(self.right.shape), self.expected(1)
        wrong, best, grew = int(np.count_nonzero(blank)), 0, True
        for event in self.events:
            # Adding a right number undoes nothing, so only the moments before other changes count.
            adds = type(event) is Write and event.number == self.right[event.x, event.y]
            if grew and not adds and not wrong:
                best, grew = max(best, self._checkpoint_met(values)), False
                if best == FILLED:
                    return best
            if type(event) is Write:
                tile = event.x, event.y
                allowed = self.right[tile], blank[tile]
                was_wrong, is_wrong = values[tile] not in allowed, event.number not in allowed
                values[tile], wrong = event.number, wrong + is_wrong - was_wrong
                grew = grew or adds or was_wrong
            elif type(event) is Fill:
                values[:] = event.values(self.right.shape)
                wrong, grew = int(np.count_nonzero(self.wrong_tiles(values))), True
        return best if wrong else max(best, self._checkpoint_met(values))

    def wrong_tiles(self, values: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Where a number is neither the right one nor a free tile's 0."""
        return np.not_equal(values, self.right) & np.not_equal(values, self.expected(1))

    def _checkpoint_met(self, values: NDArray[np.float64]) -> int:
        """For values with no wrong number among them."""
        finish = self.leg.finish
        if not values[finish]:
            return 1
        if not all(values[tile] for tile in self.neighbours(finish)):
            return 2
        ring = {self.leg.start} if values[self.leg.start] > 0 else set()
        while ring and finish not in ring:
            ring = {
                lower
                for tile in ring
                for lower in self.neighbours(tile)
                if 0 < values[lower] < values[tile]
            }
        return FILLED if ring else 3
