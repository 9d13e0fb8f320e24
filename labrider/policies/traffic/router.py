"""Books a robot's drive to its next stop or lift, and the moves of those that must make way."""

import math
from collections.abc import Callable
from itertools import takewhile

from labrider.model import microseconds
from labrider.planning.making_way import FLOOR, OUTSIDE, Move, make_way
from labrider.planning.reservations import FOREVER, Visit
from labrider.policies.traffic.battery import BatteryGuard
from labrider.policies.traffic.cut_off import pass_on_next_stop
from labrider.policies.traffic.fleet_map import FleetMap, LiftRide
from labrider.policies.traffic.queues import Queues
from labrider.policies.traffic.timetable import Timetable
from labrider.simulation import Simulation

LANDING_PAUSE = microseconds(10)  # a lift waits for robots that cross its far landing this soon
RETRY = microseconds(10)


class Router:
    def __init__(
        self,
        simulation: Simulation,
        fleet_map: FleetMap,
        timetable: Timetable,
        queues: Queues,
        on_stuck: Callable[[int], None],
    ) -> None:
        """`on_stuck` is told of a robot for which the others on its floor cannot make way."""
        self._simulation, self._map, self._timetable = simulation, fleet_map, timetable
        self._queues, self._on_stuck, self._plans = queues, on_stuck, timetable.plans
        self._batteries = BatteryGuard(simulation, fleet_map, timetable)

    def plan(self, robot: int, give_up: bool = False) -> None:
        """With `give_up`, a robot that has somewhere to drive counts as stuck without trying."""
        state, plan = self._simulation.robots[robot], self._plans[robot]
        self._batteries.check(robot)
        place = state.stops[0].place if state.stops else None
        if place != plan.goal:
            self._queues.leave(robot)
        plan.goal, plan.retry_at = place, 0
        parking, state.parking = state.parking and self._map.node(state.parking), None
        if place is None:
            if not (parking and self._park(robot, parking)):
                self._timetable.come_to_rest(robot)
        elif not (ticket := self._queues.join(robot, self._map.node(place))):
            self._timetable.come_to_rest(robot)
            if self._map.next_opening < FOREVER:
                plan.retry_at = self._map.next_opening
            else:
                pass_on_next_stop(self._simulation, self._map, robot)
        elif self._queues.is_called(robot):
            stay = 0 if ticket.ride else self._stay(robot, ticket.target)
            self._drive_to(robot, ticket.target, stay, give_up)
        else:
            spot = self._queues.waiting_place(robot, self._batteries.spare(robot) / 2)
            if spot is None or not self._drive_freely(robot, spot, FOREVER):
                self._timetable.come_to_rest(robot)
            plan.retry_at = FOREVER
        plan.stale = False

    def board(self, robot: int, ride: LiftRide) -> bool:
        """Call a robot's lift, if it is its turn and its way out on the other floor is clear."""
        plan = self._plans[robot]
        if plan.node != ride.start or plan.goal is None or not self._queues.is_called(robot):
            return False
        now, heading = self._simulation.time, self._simulation.robots[robot].heading
        plan.retry_at = self._simulation.cars[ride.lift].free_at
        if plan.retry_at > now:
            return False
        target = self._map.next_target(ride.end, heading, self._map.node(plan.goal))
        assert target is not None

        def route_from(node: int) -> list[int]:
            way = self._map.route(ride.end if node == OUTSIDE else node, heading, target)
            return [OUTSIDE, *way] if node == OUTSIDE else way

        places = self._timetable.rests(ride.end // FLOOR) | {robot: OUTSIDE}
        moves = make_way(self._map.roadmap({OUTSIDE: [ride.end]}), places, robot, route_from)
        if not self._book(robot, moves and [*takewhile(lambda move: move.robot != robot, moves)]):
            return False
        if crossings := self._timetable.crossings(ride.end, now + LANDING_PAUSE):
            plan.retry_at = min(crossings)
            return False
        self._timetable.ride(robot, ride.end)
        self._queues.leave(robot)
        self.plan(robot)
        return True

    def _drive_to(self, robot: int, target: int, stay: int, give_up: bool) -> None:
        timetable, plan = self._timetable, self._plans[robot]
        if not give_up and self._drive_freely(robot, target, stay):
            return
        timetable.come_to_rest(robot)
        if give_up:
            self._on_stuck(robot)
            return
        heading, roadmap = timetable.end(robot)[1], self._map.roadmap({})
        places = timetable.rests(plan.floor)
        moves = make_way(roadmap, places, robot, lambda at: self._map.route(at, heading, target))
        if self._book(robot, moves and moves[:-1]) and not self._drive_freely(robot, target, stay):
            assert moves
            planned = self._map.drive_time(plan.node, plan.heading, target)
            timetable.add_moves(moves[-1:])
            plan.making_way = max(0, plan.making_way - int(planned))
            plan.busy_until = plan.visits[-1][3] + stay

    def _park(self, robot: int, node: int) -> bool:
        """Book the drive to where a dispatcher wants an idle robot, if that troubles no one."""
        is_open = self._map.drive_time(self._plans[robot].node, 0, node) < math.inf
        has_charge = is_open and self._batteries.has_plenty(robot, node)
        return has_charge and self._drive_freely(robot, node, FOREVER)

    def _book(self, leader: int, moves: list[Move] | None) -> bool:
        """Book the moves that make way for a robot, if any were found and batteries allow them."""
        if moves is None:
            self._on_stuck(leader)
        elif self._batteries.allows(moves, leader):
            self._timetable.add_moves(moves)
            return True
        else:
            self._plans[leader].retry_at = self._simulation.time + RETRY
        return False

    def _drive_freely(self, robot: int, target: int, stay: int) -> bool:
        """Book a drive for which others need at most step aside, if there is one."""
        timetable, plan = self._timetable, self._plans[robot]
        start, cell, planner = timetable.here(robot), target % FLOOR, self._map.planners[plan.floor]
        if (visits := planner.direct(robot, start, cell)) is not None:
            timetable.replace(robot, visits)
        elif (visits := self._search(robot, start, cell, stay)) is None:
            return False
        else:
            least = self._map.drive_time(plan.node, start[1], target)
            plan.making_way += timetable.driving(plan.floor, start[1], visits) - int(least)
        if stay < FOREVER:
            plan.busy_until = next(v[3] for v in (start, *visits) if v[0] == cell) + stay
        return True

    def _search(self, robot: int, start: Visit, cell: int, stay: int) -> list[Visit] | None:
        """Book a way through the traffic: first in the hope that resting robots can step aside."""
        timetable, planner = self._timetable, self._map.planners[self._plans[robot].floor]
        request = robot, start, cell, stay, self._batteries.spare(robot) / 2
        with planner.reservations.supposing(
            timetable.leaving_times(robot) if stay < FOREVER else {}
        ):
            visits = planner.to_goal(*request)
        if visits is None or timetable.push_through(robot, visits, self._batteries.has_plenty):
            return visits
        if (visits := planner.to_goal(*request)) is not None:
            timetable.replace(robot, visits)
        return visits

    def _stay(self, robot: int, goal: int) -> int:
        """How long a robot will stand at its next stop, and at any that follow on the same tile."""
        mission, state = self._simulation.mission, self._simulation.robots[robot]
        stops = list(takewhile(lambda stop: stop.place == state.stops[0].place, state.stops))
        stay = sum(map(mission.service_time, stops))
        if mission.battery and state.battery is not None and any(s.kind == "charge" for s in stops):
            left = state.battery - self._map.drive_time(
                self._plans[robot].node, state.heading, goal
            )
            stay += mission.battery.time_to_charge(
                microseconds(mission.battery.capacity) - int(left)
            )
        return stay
