"""A robot's run in legs: the drive to each arrival."""

from collections.abc import Iterable, Sequence

import msgspec

from labrider.model import Place, Stop, Tile
from labrider.record.events import Action, Event, Served


class Leg(msgspec.Struct):
    """The drive to one arrival. `stops` are served there; the last leg may never get there."""

    floor: int
    start: Tile
    stops: list[Stop]
    began: int
    first_event: int
    path: list[Tile]  # the start, then each tile entered
    turns: int = 0
    arrived: int | None = None
    ended: int = 0  # after any loading, handover, charging or ride
    end_event: int = 0  # one past its last event

    @property
    def finish(self) -> Tile:
        return self.stops[0].tile if self.stops else self.path[-1]

    @property
    def moves(self) -> int:
        return len(self.path) - 1


def legs_from(
    events: Iterable[tuple[int, Event]], start: Place, unserved: Sequence[Stop], end_event: int
) -> list[Leg]:
    """Every leg that was begun, from one robot's events and their indices in the record.

    Stops that are served before the robot moves make a leg of no moves.
    """
    legs = [leg := Leg(start.floor, start.tile, [], 0, 0, [start.tile])]
    for index, event in events:
        if type(event) is Action:
            leg.ended = event.ended
            leg.path += tiles_entered(leg.path[-1], (event.x, event.y))
            leg.turns += event.kind in ("left", "right") and event.result == "done"
        elif type(event) is Served:
            last = legs[-2] if len(legs) > 1 else None
            if last and last.arrived == event.arrived and last.stops[-1].place == event.stop.place:
                legs.pop()
                leg = last
            leg.stops.append(event.stop)
            leg.arrived, leg.ended, leg.end_event = event.arrived, event.left, index + 1
            floor, tile = event.stop.to or event.stop.place
            legs.append(
                leg := Leg(floor, tile, [], event.left, index + 1, [tile], ended=event.left)
            )
    leg.end_event = end_event
    for stop in unserved:
        if stop.place != unserved[0].place:
            break
        leg.stops.append(stop)
    return legs if leg.stops or leg.moves or leg.turns or len(legs) == 1 else legs[:-1]


def tiles_entered(here: Tile, there: Tile) -> list[Tile]:
    """The tiles of a straight drive, without the first."""
    (x, y), (to_x, to_y) = here, there
    if y == to_y:
        step = 1 if to_x > x else -1
        return [(column, y) for column in range(x + step, to_x + step, step)]
    step = 1 if to_y > y else -1
    return [(to_x, row) for row in range(y + step, to_y + step, step)]
