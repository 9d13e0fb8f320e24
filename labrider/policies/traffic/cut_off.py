"""Dispatchers do not know of closures, so they may give a request to a robot that is shut in."""

import math

from labrider.policies.traffic.fleet_map import FleetMap
from labrider.record.endings import Cause
from labrider.record.record import robot_name
from labrider.simulation import Simulation


def pass_on_next_stop(simulation: Simulation, fleet_map: FleetMap, robot: int) -> None:
    """For a robot that can never reach its next stop. Ends the run if no other can take it."""
    state = simulation.robots[robot]
    stop = state.stops[0]
    goal = fleet_map.node(stop.place)
    able = [
        other
        for other in simulation.robots
        if fleet_map.drain(fleet_map.node(other.next_place), 0, goal) < math.inf
    ]
    if able and stop.request is not None and stop.request not in state.load:
        other = min(able, key=lambda other: len(other.stops))
        passed = [s for s in state.stops if s.request == stop.request]
        kept = [s for s in state.stops if s.request != stop.request]
        simulation.assign_all({robot: kept, other.number: other.stops + passed})
        simulation.call_dispatch()  # which sees to charging
    else:
        where = simulation.mission.site.label(stop.place)
        problem = f"Walls, or closures that are for good, cut {robot_name(robot)} off from {where}."
        simulation.end("unreachable", problem, Cause.UNREACHABLE)
