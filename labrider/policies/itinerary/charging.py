"""Adds charging stops, and proves them by rehearsing the mission with the built-in controllers."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise

from msgspec.structs import replace

from labrider.interfaces import Budget, DirectLink, Limits, RunOver, Session, robot_and_map
from labrider.model import Battery, Mission, Place, Stop, Tile, microseconds
from labrider.planning import find_path
from labrider.policies.controllers import BUILT_IN
from labrider.policies.itinerary.errands import moves_from
from labrider.record.events import Action, Served
from labrider.record.script import Script
from labrider.simulation import Itinerary, Simulation

Drains = dict[tuple[Tile, Tile], float]

# How many times its rehearsed drain each stretch should have in hand; the first that fits is used.
MARGINS = (1.1, 1.0)
MARGINS_FOR_DETOURS = (1.5, 1.25, *MARGINS)


def add_charging(mission: Mission, battery: Battery, stops: list[Stop]) -> list[Stop] | None:
    """The stops with charging between them, or None if no controller could finish."""
    least = _least_drains(mission, battery, stops)
    margins = MARGINS_FOR_DETOURS if mission.closures or mission.people else MARGINS
    # As a last resort, leave a plan that only a controller which saves time can follow.
    for controllers, margins_to_try in ((list(BUILT_IN), margins), (["fastest"], (1.0,))):
        drains = dict(least)
        for margin in margins_to_try:
            usable = microseconds(battery.capacity) / margin
            while plan := _quickest_plan(mission.start, stops, battery, drains, usable):
                rehearsals = [_rehearse(mission, battery, plan, name) for name in controllers]
                if max(_note_drains(mission, plan, legs, drains) for legs in rehearsals) <= usable:
                    return plan
    return None


def _least_drains(mission: Mission, battery: Battery, stops: Sequence[Stop]) -> Drains:
    """A floor under what each possible leg drains. Rehearsals raise it to what it does drain."""
    per_move = min(mission.action_costs.forward, mission.action_costs.backward)
    tiles = [mission.start, *(stop.tile for stop in stops)]
    drains: Drains = {}
    for leg in pairwise(tiles):
        drains[leg] = per_move * find_path(mission.grid, *leg).cost
    places = [*tiles, *(place.tile for place in battery.chargers)]
    for _, charger in battery.chargers:
        for place, moves in zip(places, moves_from(mission, charger, places).tolist(), strict=True):
            drains[charger, place] = drains[place, charger] = per_move * moves
    return drains


def _quickest_plan(
    start: Tile, stops: Sequence[Stop], battery: Battery, drains: Drains, usable: float
) -> list[Stop] | None:
    """Dijkstra's search, where a state is "full, on this tile, with this many stops served"."""
    ties = count()
    queue: list[tuple[float, int, int, Tile | None, list[Stop]]] = [(0, next(ties), 0, start, [])]
    best: dict[tuple[int, Tile | None], float] = {}
    while queue:
        time, _, served, tile, plan = heapq.heappop(queue)
        if tile is None:
            return plan
        if time > best.get((served, tile), time):
            continue
        for drain, done, charger in _stretches(tile, served, stops, battery, drains, usable):
            later = time + drain * (1 + 1 / battery.charge_rate if charger else 1)
            if later < best.get((done, charger), float("inf")):
                best[done, charger] = later
                charge = [Stop("charge", Place(0, charger))] if charger else []
                longer = [*plan, *stops[served:done], *charge]
                heapq.heappush(queue, (later, next(ties), done, charger, longer))
    return None


def _stretches(
    here: Tile, served: int, stops: Sequence[Stop], battery: Battery, drains: Drains, usable: float
) -> Iterator[tuple[float, int, Tile | None]]:
    """Each drive that one charge allows: its drain, the stops served by then, and its charger."""
    drain = 0.0
    for done in range(served, len(stops)):
        for _, charger in battery.chargers:
            if 0 < drain + drains[here, charger] <= usable:
                yield drain + drains[here, charger], done, charger
        drain, here = drain + drains[here, stops[done].tile], stops[done].tile
        if drain > usable:
            return
    yield drain, len(stops), None


def _rehearse(mission: Mission, battery: Battery, plan: list[Stop], controller: str) -> list[int]:
    """What the drive to each stop takes, with nothing in the way and a battery that lasts."""
    quiet = replace(mission, closures=(), people=(), battery=replace(battery, capacity=1e9))
    budget = Budget(Limits.for_mission(mission), Script(controller), "")
    simulation = Simulation(quiet, Itinerary(tuple(plan), best_time=microseconds(1e9)))
    with suppress(RunOver):
        BUILT_IN[controller](*robot_and_map(Session(DirectLink(simulation), budget)))
    drives, left, clock = [], 0, 0
    for event in simulation.events:
        if type(event) is Action:
            clock = event.ended
        elif type(event) is Served:
            drives.append(clock - left)
            left = clock = event.left
    return drives


def _note_drains(mission: Mission, plan: list[Stop], drives: list[int], drains: Drains) -> int:
    """Raise the estimates to what a rehearsal used. Returns the most it used on one charge."""
    here, used, most = mission.start, 0, 0
    for stop, drive in zip(plan, drives, strict=False):
        drains[here, stop.tile] = max(drains[here, stop.tile], drive)
        most = max(most, used + drive)
        here, used = stop.tile, 0 if stop.kind == "charge" else used + drive
    return most
