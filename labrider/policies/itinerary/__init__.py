"""What is settled before a run: the order of the stops, the charging, and the best possible."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from labrider.model import Mission
from labrider.planning import engine, find_path, flood_fill
from labrider.planning.driving import quickest_drive
from labrider.policies.controllers.fastest import leg_weights
from labrider.record.endings import Cause, Ending
from labrider.record.itinerary import Itinerary, Stop


def plan_itinerary(mission: Mission) -> Itinerary:
    stops = _stops_as_written(mission)
    engine.expect(int((~mission.walls).sum()) * len(stops))
    reached = flood_fill(mission.grid, mission.start)
    if lost := [stop.tile for stop in stops if reached[stop.tile] <= 0]:
        problem = f"Walls cut {mission.world.label(lost[0])} off from the start."
        if flood_fill(mission.world.grid, mission.start)[lost[0]] > 0:
            problem += f" The gaps are too narrow for a radius of {mission.robot.radius:g} m."
        return Itinerary(
            tuple(stops), refusal=Ending("unreachable", problem, None, Cause.UNREACHABLE)
        )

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
    stops = []
    for index, delivery in enumerate(mission.deliveries):
        if delivery.pickup:
            stops.append(Stop("pickup", delivery.pickup, index))
        stops.append(Stop("drop", delivery.to, index))
    return [*stops, Stop("end", mission.end)] if mission.end else stops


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
        total += round(leg.cost) + stop.handover(mission)
        drained += round(leg.cost)
        if battery and stop.kind == "charge":
            total, drained = total + battery.time_to_charge(drained), 0
    return total
