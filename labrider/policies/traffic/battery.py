"""Sees that no robot runs flat from making way. All other charging is the dispatcher's job."""

import math
from collections.abc import Sequence

from labrider.model import Stop, microseconds
from labrider.planning.making_way import FLOOR, Move
from labrider.policies.traffic.fleet_map import FleetMap
from labrider.policies.traffic.timetable import Timetable
from labrider.simulation import Simulation

LOW = 0.1  # of a full battery, beyond the way to a charger: half of what dispatchers keep in hand


class BatteryGuard:
    def __init__(self, simulation: Simulation, fleet_map: FleetMap, timetable: Timetable) -> None:
        self._simulation, self._map, self._timetable = simulation, fleet_map, timetable
        battery = simulation.mission.battery
        self._has_chargers = bool(simulation.mission.chargers)
        self._low = LOW * microseconds(battery.capacity) if battery else 0

    def spare(self, robot: int, goal: int | None = None) -> float:
        """What a robot would have left after the quickest way to a goal and a charger.

        The goal is its next stop, unless another is given.
        """
        plan, state = self._timetable.plans[robot], self._simulation.robots[robot]
        if state.battery is None:
            return math.inf
        goal = goal or (self._map.node(state.stops[0].place) if state.stops else plan.node)
        back = self._map.nearest_charger(goal)[0] if self._has_chargers else 0
        return state.battery - self._map.drain(plan.node, state.heading, goal) - back

    def has_plenty(self, robot: int, goal: int | None = None) -> bool:
        return self.spare(robot, goal) > 2 * self._low

    def check(self, robot: int) -> None:
        """Put a charging stop first if it is making way that has left too little to spare."""
        if self._has_chargers and (spent := self._timetable.plans[robot].making_way):
            spare = self.spare(robot)
            if any(spare < level <= spare + spent for level in (0, self._low)):
                self._send_to_charge(robot)

    def allows(self, moves: Sequence[Move], leader: int) -> bool:
        """Whether all can make these moves and still reach a charger. Those who cannot go now."""
        if not self._has_chargers:
            return True
        costs = self._simulation.mission.action_costs
        drains: dict[int, tuple[float, int]] = {}
        for robot, path in moves:
            planner = self._map.planners[path[0] // FLOOR]
            per_cell = costs.forward * planner.grid.cost_range[1] + costs.turn
            drain = drains.get(robot, (0, 0))[0] + costs.turn + per_cell * (len(path) - 1)
            drains[robot] = drain, path[-1]
        allowed = True
        for robot, (drain, end) in drains.items():
            plan, state = self._timetable.plans[robot], self._simulation.robots[robot]
            assert state.battery is not None
            planned = self._timetable.driving(plan.floor, plan.heading, plan.ahead)
            spare = state.battery - planned - drain - self._map.nearest_charger(end)[0]
            will_charge = plan.busy_until and state.stops and state.stops[0].kind == "charge"
            least = 0 if state.stops else 2 * self._low
            if robot != leader and spare < least and not will_charge and self._can_gain(robot):
                self._send_to_charge(robot)
                allowed &= spare >= 0
        return allowed

    def _can_gain(self, robot: int) -> bool:
        """Whether a robot could reach a charger, and would come back with more than it has."""
        battery = self._simulation.robots[robot].battery or 0
        way = self._map.nearest_charger(self._timetable.plans[robot].node)[0]
        return way <= battery < self._low / LOW - way

    def _send_to_charge(self, robot: int) -> None:
        stops = self._simulation.robots[robot].stops
        drain, charger = self._map.nearest_charger(self._timetable.plans[robot].node)
        if drain < math.inf and not (stops and stops[0].kind == "charge"):
            self._simulation.assign(robot, [Stop("charge", self._map.place(charger)), *stops])
