"""Plans the rest of a round from where the robot is, with what it knows and the charge it has."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from labrider.model import Mission, Place, Stop, microseconds
from labrider.planning import Grid
from labrider.policies.itinerary.best_time import least_time
from labrider.policies.itinerary.drives import QuickestDrives
from labrider.policies.itinerary.errands import errand_for, stops_as_written
from labrider.policies.itinerary.order import choose_order
from labrider.policies.itinerary.search import TourSearch
from labrider.policies.itinerary.tours import Tour, for_any_controller
from labrider.simulation import Simulation
from labrider.simulation.best_moves import with_closures

WINDOW = 12  # stops that are planned again; past the next charge after them, the plan stands
UNSEEN_COST = 2  # of a tile that has not been seen, for the walls that may be hidden there

# How the controller is taken to drive.
Style = Callable[[Mission, Callable[[int], Grid], list[Place]], QuickestDrives]
Closures = frozenset[int]
NONE = Closures()


class Replanner:
    """Closures count as walls only as far as the next errand. The robot can wait for the rest."""

    def __init__(self, simulation: Simulation, quickest: bool) -> None:
        self._quickest = quickest
        self._simulation, self._robot = simulation, simulation.robots[0]
        self._mission: Mission = simulation.mission
        self.drives = lru_cache(8)(self._new_drives)

    def plan(self, style: Style, shut: Closures, margin: float, whole: bool) -> list[Stop] | None:
        """The stops to make, or None if the robot cannot finish. `whole` replans every one."""
        stops, known = self._robot.stops, self._mission.known
        charges = (n + 1 for n in range(WINDOW, len(stops)) if stops[n].kind == "charge")
        ends = dict.fromkeys([len(stops) if whole else next(charges, len(stops)), len(stops)])
        for unseen_cost in (UNSEEN_COST, 1) if self._mission.battery and not known else (1,):
            search = TourSearch(self.drives(style, NONE, unseen_cost), margin=margin)
            for end in ends:
                joint = stops[end - 1 : end] if end < len(stops) else []
                errands = [stop for stop in stops[:end] if stop.is_errand] + joint
                for tour in search.in_order(
                    self._now(),
                    [errand_for(self._mission, stop) for stop in errands],
                    self.drives(style, shut, unseen_cost),
                ):
                    if not joint or joint[0].heading in (None, tour.heading):
                        planned = search.stops_of(tour)
                        planned = planned if self._quickest else for_any_controller(planned)
                        return planned + stops[end:]
        return None

    def reorder_if_needed(self, style: Style) -> None:
        """At the start, take another order if the chosen one is too long for this controller."""
        simulation, mission, drives = self._simulation, self._mission, self.drives(style, NONE, 1)
        if self.plan(style, NONE, 0, whole=True):
            return
        stops = choose_order(drives, stops_as_written(mission))[0]
        errands = [errand_for(mission, stop) for stop in stops]
        if tours := (search := TourSearch(drives)).in_order(self._now(), errands):
            simulation.assign(0, for_any_controller(search.stops_of(tours[0])))
            real = QuickestDrives(mission, mission.grid_on)
            best_time = least_time(real, errands)
            simulation.itinerary = replace(simulation.itinerary, best_time=best_time)

    def next_drain(self, style: Style, shut: Closures) -> int | None:
        """What it takes to get to the next stop in the planned heading; None if it cannot."""
        robot, stop = self._robot, self._robot.stops[0]
        if robot.place == stop.place:
            return 0
        ways = self.drives(style, shut, 1).ways(robot.place, robot.heading, stop.place)
        return min((time for end, time in ways if stop.heading in (None, end)), default=None)

    def _now(self) -> Tour:
        robot, battery = self._robot, self._mission.battery
        used = microseconds(battery.capacity) - (robot.battery or 0) if battery else 0
        time, cars = self._simulation.time, tuple(car.floor for car in self._simulation.cars)
        return Tour(0, time, used, 0, robot.heading, cars, robot.place)

    def _new_drives(self, style: Style, shut: Closures, unseen_cost: int) -> QuickestDrives:
        mission = self._mission

        def grid_on(floor: int) -> Grid:
            knowledge = self._robot.knowledge_of(floor)
            if knowledge.seen is None:
                grid = mission.grid_on(floor)
            else:
                grid = Grid(knowledge.walls, np.where(knowledge.seen, knowledge.cost, unseen_cost))
            return with_closures(mission, floor, grid, shut)

        lasts = mission.known and not shut  # so it is worth finding many drives at once
        return style(mission, grid_on, [stop.place for stop in self._robot.stops] if lasts else [])
