"""`order: any`: the least priority-weighted lateness, and then the earliest finish."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from labrider.model import Mission, Stop
from labrider.planning.driving import drive_costs
from labrider.policies.itinerary.errands import Errand, errands_of
from labrider.policies.itinerary.local_search import good_order

EXACT_UP_TO = 8


def choose_order(
    mission: Mission, stops: Sequence[Stop]
) -> tuple[list[Stop], Literal["exact", "heuristic"]]:
    first = [stop for stop in stops if stop.kind == "pickup" and stop.tile == mission.start]
    last = [stop for stop in stops if stop.kind == "end"]
    errands = errands_of(mission, [stop for stop in stops if stop not in first])
    exact = len(errands) <= EXACT_UP_TO
    order = best_order(mission, errands) if exact else good_order(mission, errands)
    between = [stop for index in order for stop in errands[index].stops]
    return [*first, *between, *last], "exact" if exact else "heuristic"


class Tour(NamedTuple):
    """One way to have done some of the errands."""

    lateness: int
    time: int
    arrived: int  # on the last tile, before its handovers
    heading: int
    order: tuple[int, ...]


def best_order(mission: Mission, errands: Sequence[Errand]) -> tuple[int, ...]:
    """Grow tours one errand at a time.

    Of the tours that have done the same errands and stand on the same tile, a later one may be
    less late so far, so every tour is kept that no other beats on both counts.
    """
    end = [mission.end.tile] if mission.end else []
    places = list(dict.fromkeys([mission.start, *(errand.tile for errand in errands), *end]))
    driving = drive_costs(mission.grid, places, mission.action_costs).astype(int).tolist()
    place_of = [places.index(errand.tile) for errand in errands]
    turning = driving[0][0][0]

    def extend(tour: Tour, here: int, index: int) -> list[Tour]:
        errand, there = errands[index], place_of[index]
        ways = (
            [(tour.heading, 0)] if there == here else enumerate(driving[here][tour.heading][there])
        )
        tours = []
        for heading, drive in ways:
            arrived = tour.arrived if there == here else tour.time + drive
            lateness = tour.lateness + errand.priority * max(0, arrived - errand.deadline)
            time = tour.time + drive + errand.handover
            tours.append(Tour(lateness, time, arrived, heading, (*tour.order, index)))
        return tours

    def unbeaten(tours: list[Tour]) -> list[Tour]:
        kept: list[Tour] = []
        for tour in sorted(tours):
            for other in kept:
                caught_up = other.time + turning[(tour.heading - other.heading) % 4]
                if caught_up <= tour.time and other.arrived <= tour.arrived:
                    break
            else:
                kept.append(tour)
        return kept

    frontier = {(0, 0): [Tour(0, 0, 0, mission.heading, ())]}
    for _ in errands:
        grown: dict[tuple[int, int], list[Tour]] = defaultdict(list)
        for (done, here), tours in frontier.items():
            for index, errand in enumerate(errands):
                if not done >> index & 1 and (errand.after is None or done >> errand.after & 1):
                    for tour in tours:
                        grown[done | 1 << index, place_of[index]] += extend(tour, here, index)
        frontier = {state: unbeaten(tours) for state, tours in grown.items()}

    def last_drive(tour: Tour, here: int) -> int:
        return min(driving[here][tour.heading][places.index(end[0])]) if end else 0

    return min(
        (tour.lateness, tour.time + last_drive(tour, here), tour.order)
        for (_, here), tours in frontier.items()
        for tour in tours
    )[2]
