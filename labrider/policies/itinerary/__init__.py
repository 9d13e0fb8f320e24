"""One robot's round: the order of its stops, its charging and lift rides, and the best possible."""

from functools import cache

import numpy as np
from msgspec.structs import replace

from labrider.model import Mission, Place
from labrider.planning import Grid, engine
from labrider.policies.itinerary.best_time import least_time
from labrider.policies.itinerary.drives import QuickestDrives
from labrider.policies.itinerary.errands import errand_for, stops_as_written
from labrider.policies.itinerary.search import TourSearch
from labrider.policies.itinerary.tours import first_tour, margin_for
from labrider.record.endings import Cause, Ending
from labrider.record.record import Order
from labrider.simulation import Dispatch, Itinerary
from labrider.simulation.best_moves import fewest_moves, shut_throughout
from labrider.simulation.reach import first_cut_off


def plan_itinerary(mission: Mission, dispatched: bool = False) -> Itinerary:
    """The plan at the start, for a controller that takes the least time."""
    stops = stops_as_written(mission)
    explores = mission.is_round and not mission.known
    if not explores and (cut_off := _cut_off(mission)):
        return Itinerary(tuple(stops) if mission.is_round else (), refusal=cut_off)
    if dispatched or not mission.is_round:
        return Itinerary(order="dispatched")
    engine.expect(int((~mission.walls).sum()) * len(stops))

    places = [stop.place for stop in stops]
    real = believed = QuickestDrives(mission, mission.grid_on, places)
    if not mission.known:
        believed = QuickestDrives(
            mission, lambda n: Grid(np.zeros_like(mission.walls_on(n))), places
        )
    order: Order = "fixed"
    if mission.order == "any":
        from labrider.policies.itinerary.order import choose_order

        stops, order = choose_order(believed, stops)

    errands = [errand_for(mission, stop) for stop in stops]
    quickest = None
    if mission.battery or len(mission.site.floors) > 1:
        search = TourSearch(believed, margin=margin_for(mission))
        tour = next(iter(search.in_order(first_tour(mission), errands)), None)
        quickest = tour if mission.known and search.is_for_time_alone else None
        if not tour:
            refusal = _cut_off(mission) or _too_small(mission)
            return Itinerary(tuple(stops), order, refusal=refusal)
        stops = search.stops_of(tour)

    best_time = least_time(real, errands, quickest)
    best_moves = fewest_moves(mission, stops, shut_throughout(mission, best_time))
    return Itinerary(tuple(stops), order, best_time, best_moves)


def round_dispatcher(mission: Mission, quickest: bool = False) -> Dispatch | None:
    """None if the itinerary can stand. `quickest` says that the controller takes the least time."""
    is_foreseen = mission.known and not mission.closures and (quickest or not mission.battery)
    if is_foreseen or not (mission.battery or mission.site.lifts):
        return None
    from labrider.policies.itinerary.dispatcher import RoundDispatcher

    dispatcher_of = cache(lambda simulation: RoundDispatcher(simulation, quickest))
    return lambda simulation: dispatcher_of(simulation).update()


def _cut_off(mission: Mission) -> Ending | None:
    """Why walls make the mission impossible, if they do."""
    if not (lost := _first_lost(mission)):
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
    return Ending("unreachable", problem, None, Cause.UNREACHABLE)


def _first_lost(mission: Mission) -> Place | None:
    robots = [(start, [mission.end] if mission.end else []) for start in mission.starts]
    return first_cut_off(mission, robots, mission.requests)


def _too_small(mission: Mission) -> Ending:
    assert mission.battery
    problem = (
        f"A battery of {mission.battery.capacity:g} s cannot do this mission. "
        "Give it more capacity, or add a charger on the way."
    )
    return Ending("flat_battery", problem, None, Cause.FLAT_BATTERY)
