"""Brings what the robots see into the fleet's map: closures, people, and unknown walls."""

from collections.abc import Callable

import numpy as np

from labrider.model import microseconds
from labrider.policies.traffic.fleet_map import FleetMap
from labrider.policies.traffic.timetable import Timetable
from labrider.simulation import Simulation
from labrider.simulation.robot_state import RobotState

PERSON_PAUSE = microseconds(2)  # someone stands aside for a robot that has waited this long


class Lookout:
    def __init__(
        self,
        simulation: Simulation,
        fleet_map: FleetMap,
        timetable: Timetable,
        on_change: Callable[[], None],
    ) -> None:
        self._simulation, self._map, self._timetable = simulation, fleet_map, timetable
        self._on_change, mission = on_change, simulation.mission
        self._on_landings = {  # a lift reports these, so that no robot rides into one
            number
            for number, patch in enumerate(simulation.occupancy.patches)
            for floor, tile in mission.site.landings
            if floor == mission.closures[number].floor and patch.covers(tile)
        }

    def note_closures(self, robots: list[int]) -> None:
        simulation, fleet_map = self._simulation, self._map
        seen = {number for n in robots for number in simulation.robots[n].knowledge.closures}
        seen |= self._on_landings
        new = seen and (seen & simulation.occupancy.shut) - fleet_map.closures.keys()
        opened = simulation.time >= fleet_map.next_opening
        if new or opened:
            self._refresh(fleet_map.learn_closures(new, simulation.time))
        if opened:
            for robot in simulation.robots:
                self._timetable.replan(robot.number)

    def is_surprised(self, state: RobotState) -> bool:
        """Whether a robot that is due to move must plan again because of what it sees."""
        plan, knowledge = self._timetable.plans[state.number], state.knowledge
        planner, cell = self._map.planners[plan.floor], plan.visits[plan.at + 1][0]
        if knowledge.seen is not None:
            x, y = np.divmod([visit[0] for visit in plan.ahead], planner.grid.stride)
            tiles, cost = (x - 1, y - 1), planner.grid.cost
            assert cost is not None
            if knowledge.walls[tiles].any() or (knowledge.cost[tiles] > cost[tiles]).any():
                self._refresh({plan.floor})
                return True
        if not knowledge.blocked[self._map.tile(plan.floor, cell)]:
            return False
        now, people = self._simulation.time, np.argwhere(knowledge.blocked & ~knowledge.fixed)
        cells = [cell, *(planner.grid.index((x, y), "tile") for x, y in people.tolist())]
        planner.shut_until = {cell: time for cell, time in planner.shut_until.items() if time > now}
        planner.shut_until.update(dict.fromkeys(cells, now + PERSON_PAUSE))
        plan.stale = True
        return True

    def _refresh(self, floors: set[int]) -> None:
        """Plan with all that is now known of some floors, and halt the plans that this spoils."""
        for floor in floors:
            self._map.refresh(floor)
        self._timetable.halt(
            robot
            for robot, plan in enumerate(self._timetable.plans)
            if plan.floor in floors and not self._map.planners[plan.floor].can_drive(plan.ahead)
        )
        self._on_change()
