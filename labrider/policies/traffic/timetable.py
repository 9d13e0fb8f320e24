"""Every robot's plan, kept in step with the reservation tables."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from labrider.model import Place
from labrider.planning.making_way import FLOOR, Move
from labrider.planning.reservations import Visit
from labrider.policies.traffic.fleet_map import FleetMap
from labrider.simulation import Simulation


@dataclass(slots=True)
class RobotPlan:
    floor: int
    visits: list[Visit]  # the last is where it rests
    at: int = 0  # the visit that it is on, or is driving into
    busy_until: int = 0  # at a stop, now or later in the plan
    goal: Place | None = None  # of the stop that it was made for
    retry_at: int = 0  # when to try again for a way to that stop, or for its lift
    stale: bool = True  # to be made again when the robot next decides
    making_way: int = 0  # driving time spent on that, and on detours, since it last charged

    @property
    def node(self) -> int:
        return self.floor * FLOOR + self.visits[self.at][0]

    @property
    def heading(self) -> int:
        return self.visits[self.at][1]

    @property
    def rest(self) -> int:
        return self.floor * FLOOR + self.visits[-1][0]

    @property
    def ahead(self) -> list[Visit]:
        return self.visits[self.at + 1 :]

    @property
    def is_finished(self) -> bool:
        return self.at + 1 == len(self.visits)


class Timetable:
    """The plans never clash, whatever is done to them here."""

    def __init__(self, simulation: Simulation, fleet_map: FleetMap) -> None:
        self._simulation, self._map = simulation, fleet_map
        self.plans: list[RobotPlan] = []
        for robot in simulation.robots:
            cell = fleet_map.node(robot.place) % FLOOR
            self.plans.append(RobotPlan(robot.floor, [(cell, robot.heading, 0, 0)]))
            self.replace(robot.number, [])

    def rests(self, floor: int | None = None) -> dict[int, int]:
        """The node on which each robot's plan ends."""
        return {n: plan.rest for n, plan in enumerate(self.plans) if floor in (plan.floor, None)}

    def here(self, robot: int) -> Visit:
        """Where a new plan would start, ending when the robot can set off."""
        plan, state = self.plans[robot], self._simulation.robots[robot]
        cell, heading, start, end = plan.visits[plan.at]
        if (state.action and state.action.kind != "wait") or state.serving:
            end = max(end, state.due or 0)
        if state.floor == plan.floor:
            heading = state.action.heading if state.action else state.heading
        return cell, heading, start, max(end, self._simulation.time)

    def end(self, robot: int) -> Visit:
        """Where more moves would start, ending when the robot can set off."""
        plan = self.plans[robot]
        cell, heading, start, end = self.here(robot) if plan.is_finished else plan.visits[-1]
        return cell, heading, start, max(end, plan.busy_until)

    def replace(self, robot: int, visits: list[Visit]) -> None:
        """Keep a robot's present cell, and the one that it may still be leaving."""
        plan = self.plans[robot]
        plan.visits = plan.visits[max(plan.at - 1, 0) : plan.at + 1] + visits
        plan.at, plan.busy_until = min(plan.at, 1), 0
        self._map.reservations[plan.floor].book(robot, plan.visits)

    def extend(self, robot: int, visits: list[Visit]) -> None:
        plan = self.plans[robot]
        if plan.is_finished:
            self.replace(robot, visits)
            self._simulation.wake(robot)
        else:
            plan.visits += visits
            self._map.reservations[plan.floor].book(robot, plan.visits)

    def add_moves(self, moves: Iterable[Move]) -> None:
        """Book moves that could be made one at a time after all plans end, as early as they fit."""
        for robot, path in moves:
            plan, start = self.plans[robot], self.end(robot)
            visits = self._map.planners[plan.floor].along(robot, start, [n % FLOOR for n in path])
            assert visits is not None
            plan.making_way += self.driving(plan.floor, start[1], visits)
            self.extend(robot, visits)

    def leaving_times(self, robot: int) -> dict[int, int]:
        """How soon each other robot on this one's floor could be clear of its resting place."""
        floor = self.plans[robot].floor
        spacing, costs = self._map.reservations[floor].spacing, self._map.planners[floor].costs
        time = (
            costs.turn + (spacing.width - 1) * costs.forward + spacing.time_to_clear(costs.forward)
        )
        return {other: self.end(other)[3] + time for other in self.rests(floor) if other != robot}

    def push_through(
        self, robot: int, visits: list[Visit], may_push: Callable[[int], bool]
    ) -> bool:
        """Book visits that may cross others' resting places, if each can step aside in time."""
        plan = self.plans[robot]
        table, planner = self._map.reservations[plan.floor], self._map.planners[plan.floor]
        booking = plan.visits[max(plan.at - 1, 0) : plan.at + 1] + visits
        others = dict.fromkeys(table.clashes(robot, booking))
        if not all(map(may_push, others)):
            return False
        table.book(robot, booking)
        step_aside = 3 * table.spacing.width * planner.costs.forward + 2 * planner.costs.turn
        ways: dict[int, list[Visit]] = {}
        for other in others:
            if not (way := planner.to_rest(other, self.end(other), step_aside)):
                for undone in (robot, *ways):
                    table.book(undone, self.plans[undone].visits)
                return False
            ways[other] = way
            table.book(other, self.plans[other].visits + way)
        self.replace(robot, visits)
        for other, way in ways.items():
            self.plans[other].making_way += self.driving(plan.floor, self.end(other)[1], way)
            self.extend(other, way)
        return True

    def come_to_rest(self, robot: int) -> None:
        """Cut a plan down to the least that lets everyone else keep to theirs."""
        visits = self._map.planners[self.plans[robot].floor].to_rest(robot, self.here(robot))
        if visits is None:
            self.halt([robot])
        else:
            self.replace(robot, visits)

    def halt(self, robots: Iterable[int]) -> None:
        """Stop some robots where they are, and then all whose plans counted on their leaving."""
        halting = list(robots)
        for robot in halting:
            plan = self.plans[robot]
            self.replace(robot, [])
            self.replan(robot)
            table = self._map.reservations[plan.floor]
            for *_, other in table.in_the_way(robot, plan.visits[-1][0], self._simulation.time):
                if other not in halting:
                    halting.append(other)

    def replan(self, robot: int) -> None:
        self.plans[robot].stale = True
        self._simulation.wake(robot)

    def crossings(self, node: int, before: int) -> list[int]:
        """When each robot that is on a node, or will be before some time, is to be clear of it."""
        floor, cell, now = *divmod(node, FLOOR), self._simulation.time
        holds = self._map.reservations[floor].in_the_way(-1, cell, now)
        times = [until for since, until, _ in holds if since <= before]
        for plan in self.plans:  # a hold ends as soon as another could follow, which is too soon
            if plan.floor == floor and plan.at and plan.visits[plan.at - 1][0] == cell:
                times.append(plan.visits[plan.at][3])
        return [time for time in times if time > now]

    def ride(self, robot: int, end: int) -> None:
        """Call a lift, and hold both landings. From now on the plan is on the new floor."""
        plan, now = self.plans[robot], self._simulation.time
        cell, heading, _, _ = self.here(robot)
        until = self._simulation.call_lift(robot, self._map.place(end)).ended
        left, entered = self._map.reservations[plan.floor], self._map.reservations[end // FLOOR]
        holds = [hold for hold in left.in_the_way(robot, cell, now) if hold[0] < until]
        holds += entered.in_the_way(robot, end % FLOOR, now)
        left.book(robot, [(cell, heading, now, now)], until)
        plan.floor, plan.visits, plan.at = end // FLOOR, [(end % FLOOR, heading, now, until)], 0
        self.replace(robot, [])
        self.halt(dict.fromkeys(other for *_, other in holds))

    def driving(self, floor: int, heading: int, visits: list[Visit]) -> int:
        """How long the motors run for some visits, which is what they take from the battery."""
        turn_times, total = self._map.planners[floor].turn_times, 0
        for _, facing, start, end in visits:
            total, heading = total + turn_times[heading][facing] + end - start, facing
        return total
