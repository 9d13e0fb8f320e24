"""`order: any`: the least priority-weighted lateness, and then the earliest finish."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from labrider.model import Place, Stop, microseconds
from labrider.planning.drive_times import NEVER
from labrider.planning.driving import quickest_drive
from labrider.policies.itinerary.drives import QuickestDrives
from labrider.policies.itinerary.errands import Errand, errand_for, errands_to_order, is_free
from labrider.policies.itinerary.local_search import LocalSearch
from labrider.policies.itinerary.search import TourSearch
from labrider.policies.itinerary.tours import Tour, first_tour, steps_of

EXACT_UP_TO = 8
# The effort of trying every order with charging is 2 ** errands * (1 + chargers) ** 2.
EXACT_EFFORT = 6_400
LAST_RESORT_EFFORT = 20_000  # before the battery is said to be too small
HEADINGS_UP_TO = 20  # errands that the local search times with every turn, on a floor of at most
HEADING_CELLS = 40_000  # this many free cells, divided by the errands


def choose_order(
    drives: QuickestDrives, written: list[Stop]
) -> tuple[list[Stop], Literal["exact", "heuristic"]]:
    """The stops in a better order, if there is one. Charging counts, but is not among them."""
    mission, search, start = drives.mission, TourSearch(drives), first_tour(drives.mission)
    at_start = (stop for stop in written if stop.kind == "pickup" and stop.place == start.place)
    first = [stop for stop in at_start if is_free(mission, stop)]
    last = [errand_for(mission, stop) for stop in written if stop.kind == "end"]
    errands = errands_to_order(mission, [stop for stop in written if stop not in first])
    chargers = len(mission.chargers)
    effort = 2 ** len(errands) * (1 + chargers) ** 2

    def best_of(orders: Sequence[Sequence[Errand]]) -> Tour | None:
        tours = (tour for order in orders for tour in search.in_order(start, [*order, *last]))
        return min(tours, key=lambda tour: tour.score, default=None)

    best, known = None, []
    if exact := len(errands) <= EXACT_UP_TO and not search.is_tall:
        best = TourSearch(drives, drain=False).in_any_order(start, errands, last)
    if mission.battery and best and best.used > microseconds(mission.battery.capacity):
        known = [[errand_for(mission, stop) for stop in _served(best) if stop.kind != "end"]]
        best, exact = None, effort <= EXACT_EFFORT
    if not best:
        best = best_of(known if exact else [*known, *_good_orders(drives, errands, written)])
        if exact or (not best and effort <= LAST_RESORT_EFFORT):
            best = search.in_any_order(start, errands, last, to_beat=best)

    chosen = [*first, *_served(best)] if best else written
    if chosen != written and _as_driven(drives, written) < _as_driven(drives, chosen):
        chosen = written
    return chosen, "exact" if exact else "heuristic"


def _served(tour: Tour) -> list[Stop]:
    return [stop for step in steps_of(tour) for stop in step.stops if stop.is_errand]


def _as_driven(drives: QuickestDrives, stops: Sequence[Stop]) -> tuple[int, int]:
    """The lateness and the time of `fastest`, with nothing in its way."""
    mission = drives.mission
    errands = [errand_for(mission, stop) for stop in stops]
    if mission.battery or mission.site.lifts or all(e.deadline == NEVER for e in errands):
        tours = TourSearch(drives).in_order(first_tour(mission), errands)
        return tours[0].score if tours else (NEVER**2, 0)
    # Given no headings to arrive in, it saves time overall, and may reach one stop a turn later.
    grid, tiles = drives.on_floor(mission.starts[0].floor).grid, [stop.tile for stop in stops]
    legs = quickest_drive(grid, mission.start, mission.heading, tiles, drives.costs)
    lateness = time = arrived = 0
    for errand, leg in zip(errands, legs or (), strict=True):
        time += round(leg.cost)
        arrived = time if leg.cells else arrived
        lateness += errand.priority * max(0, arrived - errand.deadline)
        time += errand.service
    return lateness, time


def _good_orders(
    drives: QuickestDrives, errands: list[Errand], written: list[Stop]
) -> Iterator[list[Errand]]:
    """The local search knows nothing of the battery, so with one it offers several orders."""
    mission, room = drives.mission, drives.mission.robot.capacity
    errand_of = {stop: n for n, errand in enumerate(errands) for stop in errand.stops}
    as_written = list(dict.fromkeys(errand_of[stop] for stop in written if stop in errand_of))
    chargers = mission.chargers
    places = [errand.place for errand in errands]
    table = drive_table(drives, [*places, mission.starts[0]], [*places, *chargers, mission.end])
    between = table[:, [*range(len(places)), -1]]
    order = LocalSearch(errands, between, room).good_order(as_written)
    yield [errands[n] for n in order]
    if not mission.battery:
        return
    if any(errand.deadline < NEVER for errand in errands):
        unhurried = [errand._replace(deadline=NEVER) for errand in errands]
        order = LocalSearch(unhurried, between, room).good_order(as_written)
        yield [errands[n] for n in order]
    if chargers:
        # An errand too far out to come back from may still be done last.
        way_back = table[:-1, len(places) : -1].min(axis=(1, 2, 3))
        far = 2 * way_back > microseconds(mission.battery.capacity)
        far &= np.array([errand.load <= 0 for errand in errands])
        if far.any() and not room:
            yield [errands[n] for n in sorted(order, key=lambda n: way_back[n] * far[n])]


def drive_table(
    drives: QuickestDrives, starts: Sequence[Place], ends: Sequence[Place | None]
) -> NDArray[np.float64]:
    """`[i, j, h, k]` is the time from a start, facing h, to an end, facing k, with lift rides.

    The last start is the robot's own, in its first heading. An end of None takes no time.
    """
    mission = drives.mission
    landings = mission.site.landings
    places = list(dict.fromkeys([*starts, *filter(None, ends), *landings]))
    number = {place: n for n, place in enumerate(places)}
    cells = max(int((~drives.on_floor(place.floor).grid.walls).sum()) for place in starts)
    headings = 4 if len(starts) <= min(HEADINGS_UP_TO, HEADING_CELLS / cells) + 1 else 1

    table = np.full((len(places), headings, len(places) + 1, headings), float(NEVER))
    table[:, :, -1] = 0
    for start in {*starts, *landings}:
        floor = drives.on_floor(start.floor)
        level = [n for n, place in enumerate(places) if place.floor == start.floor]
        at = [floor.grid.index(places[n].tile, "stop") for n in level]
        if headings == 4:
            for heading in range(4):
                table[number[start], heading, level] = floor.leaving(start.tile, heading)[at]
        else:
            offsets = np.array([places[n].tile for n in level]) != start.tile
            turns = offsets.all(axis=1) + offsets.any(axis=1) / 2  # a bend, and some to set off
            times = floor.without_turns(start.tile)[at] + turns * drives.costs.turn
            table[number[start], 0, level, 0] = times

    poses = table.reshape(len(places) * headings, -1)
    for lift in mission.site.lifts:
        for one, other in permutations(lift.at, 2):
            ride = microseconds(lift.ride_time(one.floor, other.floor))
            table[number[one], range(headings), number[other], range(headings)] = ride
    for via in (number[place] * headings + h for place in landings for h in range(headings)):
        np.minimum(poses, poses[:, via, None] + poses[via], out=poses)

    rows, columns = [number[p] for p in starts], [number[p] if p else -1 for p in ends]
    table = table[rows][:, :, columns].transpose(0, 2, 1, 3)
    table[-1] = table[-1, :, mission.heading % headings, None]
    return table
