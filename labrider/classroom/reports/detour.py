"""Where a run first left the shortest way, so that its replay can open there."""

from typing import NamedTuple

from labrider.model import STEPS, Tile
from labrider.planning import flood_fill
from labrider.record.events import Action
from labrider.record.record import Record


class Detour(NamedTuple):
    start: int  # how many actions came before the first wrong move
    better_route: list[Tile]  # from where the robot then stood to the leg's finish


def first_detour(record: Record) -> Detour | None:
    """None where a shut door or a person may have forced it, or slow tiles made it pay."""
    if record.mission.has_surprises:
        return None
    for leg in (leg for leg in record.legs if leg.arrived is not None):
        grid = record.mission.grid_on(leg.floor)
        numbers = flood_fill(grid, leg.finish)
        uphill = (n for n in range(leg.moves) if numbers[leg.path[n + 1]] > numbers[leg.path[n]])
        if (wrong := next(uphill, None)) is None:
            continue
        route = [leg.path[wrong]]
        while (here := route[-1]) != leg.finish:
            beside = ((here[0] + dx, here[1] + dy) for dx, dy in STEPS)
            inside = filter(record.mission.site.floors[leg.floor].contains, beside)
            route.append(next(tile for tile in inside if numbers[tile] == numbers[here] - 1))
        cost = grid.cost
        if cost is None or sum(cost[t] for t in route) < sum(cost[t] for t in leg.path[wrong:]):
            return Detour(_actions_before(record, leg.first_event, leg.start, wrong), route)
    return None


def _actions_before(record: Record, first_event: int, here: Tile, moves: int) -> int:
    """The actions up to the move after so many, counting moves from an event on."""
    actions = 0
    for index, event in enumerate(record.events):
        if type(event) is Action:
            if index >= first_event and (event.x, event.y) != here:
                if not moves:
                    break
                here, moves = (event.x, event.y), moves - 1
            actions += 1
    return actions
