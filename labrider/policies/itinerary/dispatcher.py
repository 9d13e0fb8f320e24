"""Decides during a round when to charge, which lift to take, and whether to wait at a closure.

The plan is the robot's own list of stops, each with the charge that must be in reserve there.
It stands for as long as the charge that is really left can do it.
"""

from collections import Counter

from labrider.model import Place, Stop, microseconds
from labrider.policies.itinerary.drives import DownhillDrives, QuickestDrives
from labrider.policies.itinerary.replanning import NONE, UNSEEN_COST, Closures, Replanner, Style
from labrider.policies.itinerary.tours import for_any_controller, margin_for
from labrider.record.endings import Cause
from labrider.simulation import Simulation

LEAST_MARGIN, MOST_MARGIN = 0.1, 0.6  # of the battery, for a controller that may waste some
PATIENCE = microseconds(120)  # at one closure before it goes to look at another; it doubles


class RoundDispatcher:
    def __init__(self, simulation: Simulation, quickest: bool) -> None:
        """`quickest` says that the controller takes the least time, as the itinerary assumes."""
        self._simulation, self._robot = simulation, simulation.robots[0]
        self._mission = mission = simulation.mission
        self._perception = simulation.perceptions[0]
        self._replanner = Replanner(simulation, quickest)
        self._perception.saves_charge = mission.battery is not None
        if not quickest:
            simulation.assign(0, for_any_controller(self._robot.stops))
            if mission.battery and mission.order == "any":
                self._replanner.reorder_if_needed(DownhillDrives)
        self._capacity = microseconds(mission.battery.capacity) if mission.battery else 0
        self._explores = bool(mission.battery and not mission.known)
        self._quickest = self._has_plan = quickest or not mission.battery
        self._styles: list[Style] = [QuickestDrives]
        if not self._quickest:
            self._styles.insert(0, DownhillDrives)
        self._situation: object = None  # at the last decision
        self._progress: object = None
        self._leg_starts: Counter[Place] = Counter()  # since it last made progress
        self._served = self._walls_seen = -1
        self._next_check = self._capacity  # the charge at which to heed the walls seen since
        self._planned_spare: int | None = None  # what the plan left over of this charge
        self._doubted: set[int] = set()  # closures that it hopes have opened
        self._patience, self._held_since = PATIENCE, 0
        self._leg: tuple[int, int, Place] | None = None  # first charge, expected drain and finish
        self._drained = self._expected = 1  # over the legs so far

    def update(self) -> None:
        simulation, robot = self._simulation, self._robot
        if new_leg := robot.served != self._served:
            self._end_leg()
        if not robot.stops or robot.stops[0].place == robot.place:
            return
        shut, in_view = self._closures()
        if not robot.held:
            self._held_since = simulation.time
        patient = simulation.time - self._held_since < self._patience
        situation = robot.served, shut, patient, robot.held and simulation.is_nearly_over
        if not self._heed_walls(new_leg) and situation == self._situation:
            return
        self._situation, self._served = situation, robot.served

        drain = self._replanner.next_drain(self._styles[0], shut)
        if not (self._goes_in_circles(new_leg) or self._plan_stands(drain, new_leg)):
            robot.held = self._decide(shut, in_view, patient)
            drain = self._replanner.next_drain(self._styles[0], shut - self._doubted)
            self._has_plan, self._planned_spare = True, self._spare(drain)
        simulation.dispatch_after_actions = robot.held or self._explores
        self._next_check = (robot.battery or 0) - max(self._spare(drain), 0) // 4
        if new_leg and drain and robot.battery and robot.stops[0].kind != "charge":
            self._leg = robot.battery, drain, robot.stops[0].place

    def _end_leg(self) -> None:
        """Learn how much more than expected this controller drains."""
        if self._leg and self._leg[2] == self._robot.place:
            self._drained += self._leg[0] - (self._robot.battery or 0)
            self._expected += self._leg[1]
        self._leg = None
        if self._robot.battery == self._capacity:
            self._planned_spare = None

    @property
    def _margin(self) -> float:
        if self._quickest:
            return margin_for(self._mission)
        margin = max(margin_for(self._mission), LEAST_MARGIN)
        return min(1 - (1 - margin) * min(self._expected / self._drained, 1), MOST_MARGIN)

    def _closures(self) -> tuple[Closures, Closures]:
        """Those that the robot believes to be shut, on any floor, and those of them in view."""
        robot, perception = self._robot, self._perception
        in_view = Closures(filter(perception.sees_closure, robot.knowledge.closures))
        self._doubted -= in_view
        perception.forget(self._doubted)
        floors = {closure.floor for closure in self._mission.closures}
        believed = (number for floor in floors for number in robot.knowledge_of(floor).closures)
        return Closures(believed) - self._doubted, in_view

    def _heed_walls(self, new_leg: bool) -> bool:
        """On an unknown map, whether it is time to plan with the walls seen since the last plan.

        That can wait while there is plenty of charge to spare.
        """
        robot = self._robot
        is_due = new_leg or not robot.has_route or (robot.battery or 0) <= self._next_check
        is_new = new_leg or robot.knowledge.fixed_changes != self._walls_seen
        if self._mission.known or not (is_due and is_new):
            return False
        self._walls_seen = robot.knowledge.fixed_changes
        self._replanner.drives.cache_clear()
        return True

    def _goes_in_circles(self, new_leg: bool) -> bool:
        """A controller that drains more than each new plan allows might go from charger to charger.

        It is left to try the plan that it has, until it serves an errand or learns something.
        """
        robot, floors = self._robot, range(len(self._mission.site.floors))
        learnt = sum(len(robot.knowledge_of(floor).log) for floor in floors)
        progress = self._simulation.requests.undelivered, len(robot.load), learnt
        if progress != self._progress:
            self._progress, self._leg_starts = progress, Counter()
        self._leg_starts[robot.place] += new_leg
        return max(self._leg_starts.values()) > 2 and not robot.held

    def _spare(self, drain: int | None) -> int:
        """What would be left at the next charge or at the finish, after a leg that drains so."""
        if drain is None or self._robot.battery is None:
            return -1
        return self._robot.battery - drain - self._robot.stops[0].reserve

    def _plan_stands(self, drain: int | None, new_leg: bool) -> bool:
        robot, spare, planned = self._robot, self._spare(drain), self._planned_spare
        if drain is None or robot.held or not self._has_plan:
            return False
        if robot.battery is None:
            return True
        if self._explores:
            needed = UNSEEN_COST * (robot.battery - spare)
            return (
                robot.stops[0].kind != "charge"
                and robot.battery - needed >= self._margin * self._capacity
            )
        if planned is None:
            self._planned_spare = spare
        elif new_leg and robot.stops[0].kind == "charge" and spare > planned:
            return False  # it may not need to charge yet
        # A new next stop in the middle of a leg wastes some of the way already driven.
        wanted = self._margin * self._capacity * (1 if new_leg else 0.5)
        return spare >= (wanted if planned is None else max(min(wanted, planned), 0))

    def _decide(self, shut: Closures, in_view: Closures, patient: bool) -> bool:
        """Give the robot new stops if there are better ones. True if it should wait instead."""
        out_of_view = shut - in_view
        may_wait = bool(in_view) and not self._simulation.is_nearly_over
        for style in self._styles:
            if stops := self._plan(style, shut):
                return self._go(stops)
            if not self._mission.battery:
                break  # the controller itself waits, or goes to look
            if may_wait and patient and self._plan(style, out_of_view):
                return self._wait(shut)
            if out_of_view and (stops := self._plan(style, in_view)):
                self._patience *= 2 if self._robot.held else 1
                self._doubted |= out_of_view
                self._perception.forget(self._doubted)
                return self._go(stops)
            if may_wait and self._plan(style, NONE):
                return self._wait(shut)
        return False

    def _plan(self, style: Style, shut: Closures) -> list[Stop] | None:
        return self._replanner.plan(style, shut, self._margin, whole=not self._has_plan)

    def _go(self, stops: list[Stop]) -> bool:
        self._simulation.assign(0, stops)
        return False

    def _wait(self, shut: Closures) -> bool:
        """The robot cannot know that it would wait for ever, so then the run is ended for it."""
        closures = self._mission.closures
        for_good = Closures(number for number in shut if closures[number].until is None)
        if for_good and not self._plan(QuickestDrives, for_good):
            where = closures[min(for_good)].centre
            problem = f"The closure at {where} is for good, and the battery allows no way round."
            self._simulation.end("flat_battery", problem, Cause.UNREACHABLE)
        return True
