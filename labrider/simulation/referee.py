"""The rules by which the world ends a run, and its words for each ending."""

from collections.abc import Sequence

from labrider.model import STEPS, Mission, Place, limits, microseconds, seconds
from labrider.record.endings import Cause, Ending
from labrider.record.events import Action
from labrider.record.record import robot_name
from labrider.simulation.occupancy import Occupancy
from labrider.simulation.reach import first_cut_off
from labrider.simulation.requests import RequestBoard
from labrider.simulation.robot_state import RobotState

SPARE_TIME = microseconds(3600)
COMPLETED = Ending("completed", "Everything was delivered.", None, Cause.COMPLETED)


class Referee:
    def __init__(
        self,
        mission: Mission,
        best_time: int | None,
        robots: Sequence[RobotState],
        requests: RequestBoard,
    ) -> None:
        self._mission, self._robots, self._requests = mission, robots, requests
        self.for_good = {n for n, closure in enumerate(mission.closures) if closure.until is None}
        self._shut_for_good: set[int] = set()
        self._allowance = _allowance(mission, best_time)
        last_opening = microseconds(max((c.until or 0 for c in mission.closures), default=0))
        self.time_limit = max(last_opening, requests.last_ready) + self._allowance

    def note_progress(self, time: int) -> None:
        """A round has one time limit. Any other run has a fresh one after each pickup or drop."""
        if not self._mission.is_round:
            self.time_limit = max(self.time_limit, time + self._allowance)

    def accident(self, robot: RobotState, action: Action) -> Ending:
        """The ending for a crash or a flat battery."""
        line, name = action.line or None, self._name(robot)
        if action.result == "flat":
            whose = f"{name}'s" if self._mission.is_fleet else "the"
            problem = f"{whose} battery ran flat after {seconds(action.time):g} s."
            return Ending("flat_battery", problem, line, Cause.FLAT_BATTERY, action.file)
        backward = action.kind == "backward"
        dx, dy = STEPS[action.heading - 2 * backward]
        target = action.x + dx, action.y + dy
        inside = self._mission.site.contains(Place(robot.floor, target))
        problem = f"{name} {'backed' if backward else 'drove'} "
        problem += f"{'into the wall' if inside else 'off the map'} at {target}."
        return Ending("crashed", problem, line, Cause.CRASHED, action.file)

    def out_of_time(self, robot: RobotState, now: int) -> Ending:
        who, last = "the fleet" if self._mission.is_fleet else "the robot", robot.last_action
        line, file = (last.line or None, last.file) if last else (None, 0)
        problem = f"{who} ran out of time after {seconds(now):g} s."
        return Ending("stuck", problem, line, Cause.OUT_OF_TIME, file)

    def stopped(self, now: int) -> Ending:
        problem = f"The run was stopped after {seconds(now):g} s, with requests still open."
        return Ending("incomplete", problem, None, Cause.STOPPED)

    def walled_off(self, robot: RobotState) -> Ending:
        lost = self._mission.site.label(robot.stops[0].place)
        problem = f"Walls cut {lost} off, as {self._name(robot)} has now seen."
        return Ending("unreachable", problem, None, Cause.UNREACHABLE)

    def shut_off(self, occupancy: Occupancy) -> Ending | None:
        """The ending, if a closure that is for good has just left a stop out of reach."""
        mission, newly_shut = self._mission, (occupancy.shut & self.for_good) - self._shut_for_good
        # Adding the closures one at a time finds the one that did it.
        for number in sorted(newly_shut):
            self._shut_for_good.add(number)
            robots = [
                (robot.next_place, [stop.place for stop in robot.stops if stop.is_errand])
                for robot in self._robots
            ]
            shut = [(mission.closures[n].floor, occupancy.patches[n]) for n in self._shut_for_good]
            lost = first_cut_off(mission, robots, self._requests.untaken(), shut)
            if lost and (mission.known or not first_cut_off(mission, robots, ())):
                who = "robots" if mission.is_fleet else "robot"
                problem = f"The closure at {mission.closures[number].centre} is for good, and cuts"
                problem += f" the {who} off from {mission.site.label(lost)}."
                return Ending("unreachable", problem, None, Cause.UNREACHABLE)
        return None

    def standstill(self) -> Ending:
        """Every robot is idle, and nothing more will happen."""
        if stuck := next((robot for robot in self._robots if robot.stops), None):
            goal = self._mission.site.label(stuck.stops[0].place)
            return Ending(
                "stuck", f"{self._name(stuck)} cannot get to {goal}.", None, Cause.DEADLOCK
            )
        count = len(self._requests.waiting)
        problem = f"{count:,} request{'s' * (count > 1)} still waited, and no robot had a stop."
        return Ending("incomplete", problem, None, Cause.NOT_DISPATCHED)

    def _name(self, robot: RobotState) -> str:
        return robot_name(robot.number) if self._mission.is_fleet else "the robot"


def _allowance(mission: Mission, best_time: int | None) -> int:
    """Far more time than any robot that makes progress needs."""
    if best_time is not None and mission.known:
        return SPARE_TIME + 100 * best_time
    site, battery = mission.site, mission.battery
    area = sum(int(world.cost.sum(where=~world.walls)) for world in site.floors)
    rides = sum(lift.ride_time(0, limits.FLOORS) + lift.wait for lift in site.lifts)
    recharge = battery.capacity / battery.charge_rate if battery else 0
    crossing = area * sum(mission.action_costs) + microseconds(rides + recharge)
    return SPARE_TIME + 100 * (best_time or 0) + 10 * crossing
