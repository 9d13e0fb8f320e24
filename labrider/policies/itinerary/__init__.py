"""What is settled before a run: the order of the stops, the charging, and the best possible."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from labrider.model import Mission, Place, Stop
from labrider.planning import engine, find_path
from labrider.planning.driving import quickest_drive
from labrider.policies.controllers.routes import leg_weights
from labrider.record.endings import Cause, Ending
from labrider.simulation import Itinerary
from labrider.simulation.reach import first_cut_off


def plan_itinerary(mission: Mission, dispatched: bool = False) -> Itinerary:
    if problem := _cut_off(mission):
        stops = _stops_as_written(mission) if mission.is_round else []
        cut_off = Ending("unreachable", problem, None, Cause.UNREACHABLE)
        return Itinerary(tuple(stops), refusal=cut_off)
    if dispatched or not mission.is_round or len(mission.site.floors) > 1:
        return Itinerary(order="dispatched")
    stops = _stops_as_written(mission)
    engine.expect(int((~mission.walls).sum()) * len(stops))
    if _first_lost(mission):
        return Itinerary(tuple(stops))  # on an unknown map, the robot finds that out for itself

    order: Literal["fixed", "exact", "heuristic"] = "fixed"
    if mission.order == "any":
        from labrider.policies.itinerary.order import choose_order

        stops, order = choose_order(mission, stops)

    refusal = None
    if mission.battery:
        from labrider.policies.itinerary.charging import add_charging

        charged = add_charging(mission, mission.battery, stops)
        problem = (
            f"A battery of {mission.battery.capacity:g} s cannot do this mission. "
            "Give it more capacity, or add a charger on the way."
        )
        refusal = None if charged else Ending("flat_battery", problem, None, Cause.FLAT_BATTERY)
        stops = charged or stops
    best = _least_time(mission, stops), _fewest_moves(mission, stops)
    return Itinerary(tuple(stops), order, *best, refusal)


def _stops_as_written(mission: Mission) -> list[Stop]:
    stops = [stop for n, request in enumerate(mission.requests) for stop in request.stops(n)]
    return [*stops, Stop("end", mission.end)] if mission.end else stops


def _cut_off(mission: Mission) -> str | None:
    """Why walls make the mission impossible, if they do and the robots know it."""
    if (mission.is_round and not mission.known) or not (lost := _first_lost(mission)):
        return None
    start = "every robot" if mission.is_fleet else "the start"
    problem = f"Walls cut {mission.site.label(lost)} off from {start}."
    if _first_lost(replace(mission, robot=replace(mission.robot, radius=0))) != lost:
        problem += f" The gaps are too narrow for a radius of {mission.robot.radius:g} m."
        if mission.site.tile < 1:
            problem += (
                f" Rounding to tiles of {mission.site.tile:g} m narrows them. If the map was "
                f"imported, import it again with --radius {mission.robot.radius:g}."
            )
    elif len(mission.site.floors) > 1:
        problem = problem.replace("Walls cut", "Walls, or the lack of a lift, cut")
    return problem


def _first_lost(mission: Mission) -> Place | None:
    robots = [(start, [mission.end] if mission.end else []) for start in mission.starts]
    return first_cut_off(mission, robots, mission.requests)


def _fewest_moves(mission: Mission, stops: Sequence[Stop]) -> int:
    legs = pairwise([mission.start, *(stop.tile for stop in stops)])
    algorithm = "astar" if mission.grid.is_uniform else "bidirectional"
    return sum(len(find_path(mission.grid, *leg, algorithm).path or ()) - 1 for leg in legs)


def _least_time(mission: Mission, stops: Sequence[Stop]) -> int:
    battery, tiles = mission.battery, [stop.tile for stop in stops]
    rates = [battery.charge_rate if battery and stop.kind == "charge" else 0 for stop in stops]
    start = mission.start, mission.heading
    legs = quickest_drive(mission.grid, *start, tiles, mission.action_costs, leg_weights(rates))
    total = drained = 0
    for stop, leg in zip(stops, legs or (), strict=True):
        total += round(leg.cost) + mission.service_time(stop)
        drained += round(leg.cost)
        if battery and stop.kind == "charge":
            total, drained = total + battery.time_to_charge(drained), 0
    return total
