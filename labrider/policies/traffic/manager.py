"""Decides what each robot of a fleet does next.

A robot books a whole drive at once, round what the others have booked. If others rest in its way,
they are booked moves that clear it. If even that fails, or the fleet plans again and again and
delivers nothing, a `Manoeuvre` takes over.
"""

import math
from itertools import takewhile

import numpy as np

from labrider.model import Place, microseconds
from labrider.planning.making_way import FLOOR, OUTSIDE, make_way
from labrider.planning.reservations import FOREVER
from labrider.policies.traffic.battery import BatteryGuard
from labrider.policies.traffic.fleet_map import FleetMap, Link
from labrider.policies.traffic.lift_queues import LiftQueues
from labrider.policies.traffic.manoeuvre import Manoeuvre
from labrider.policies.traffic.timetable import Timetable
from labrider.record.endings import Cause
from labrider.record.events import Served
from labrider.record.record import robot_name
from labrider.simulation import Simulation
from labrider.simulation.messages import Command
from labrider.simulation.robot_state import RobotState

FORWARD, BACKWARD, LEFT, RIGHT = map(Command, ("forward", "backward", "left", "right"))
IDLE = Command("idle")

PERSON_PAUSE = microseconds(2)  # someone stands aside for a robot that has waited this long
LANDING_PAUSE = microseconds(10)  # a lift waits this long for others to cross its far landing
RETRY = microseconds(10)
PLANS_PER_ROBOT = 50  # so many with nothing picked up or delivered may mean going in circles


class Traffic:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation, robots = simulation, simulation.robots
        self._map = FleetMap(simulation)
        self._timetable = Timetable(simulation, self._map)
        self._plans = self._timetable.plans
        self._lifts = LiftQueues(simulation, self._map, self._timetable)
        self._batteries = BatteryGuard(simulation, self._map, self._timetable)
        self._goals: list[Place | None] = [None] * len(robots)  # that each plan was made for
        self._retry_at = [0] * len(robots)  # once its plan is finished
        self._manoeuvre: Manoeuvre | None = None
        self._fruitless_plans = 0
        self._events_read, simulation.lifts_on_call = 0, True
        self._has_surprises = simulation.mission.has_surprises

    def drive(self) -> None:
        """Run the simulation until it ends, or pauses for its dispatcher."""
        simulation, events = self._simulation, self._simulation.events
        while deciding := simulation.advance():
            for event in events[self._events_read :]:
                if type(event) is Served and event.stop.kind != "lift":
                    self._note_stop(event)
            self._events_read = len(events)
            if simulation.mission.closures:
                self._note_closures(deciding)
            for robot in deciding:
                if command := self._decide(simulation.robots[robot]):
                    simulation.submit(robot, command)

    def _decide(self, state: RobotState) -> Command | None:
        """None if the robot has called a lift instead."""
        robot, now = state.number, self._simulation.time
        plan = self._plans[robot]
        if (state.stops[0].place if state.stops else None) != self._goals[robot]:
            plan.stale = True
        if not self._manoeuvre:
            if plan.stale or (plan.is_finished and state.stops and now >= self._retry_at[robot]):
                self._plan(robot)
            link = self._lifts.rides.get(robot)
            if (
                link
                and plan.node == link.start
                and not self._manoeuvre
                and self._board(robot, link)
            ):
                return None
        if self._manoeuvre and self._take_part(robot, self._manoeuvre):
            return None

        if plan.at + 1 == len(plan.visits):
            if not state.stops:
                return IDLE
            return self._wait(state, FOREVER if self._manoeuvre else self._retry_at[robot])
        cell, heading, start, _ = plan.visits[plan.at + 1]
        if heading != state.heading:
            return RIGHT if (heading - state.heading) % 4 == 3 else LEFT
        if now < start:
            retry = self._retry_at[robot]
            return self._wait(state, retry if now < retry < start else start)
        assert now == start
        if self._has_surprises and self._is_surprised(state, cell):
            return self._decide(state)
        plan.at += 1
        ahead = plan.visits[plan.at - 1][0] + self._map.planners[plan.floor].steps[heading]
        return FORWARD if cell == ahead else BACKWARD

    def _wait(self, state: RobotState, until: int) -> Command:
        return Command("wait", until - self._simulation.time)

    def _plan(self, robot: int) -> None:
        """Book the drive to a robot's next stop, or to the lift that it needs."""
        state, plan = self._simulation.robots[robot], self._plans[robot]
        self._batteries.check(robot)
        place = state.stops[0].place if state.stops else None
        if place != self._goals[robot]:
            self._lifts.leave(robot)
        self._goals[robot], self._retry_at[robot] = place, 0
        self._fruitless_plans += 1
        goal = None if place is None else self._map.node(place)
        if goal is None:
            self._come_to_rest(robot)
        elif self._map.drive_time(plan.node, plan.heading, goal) < math.inf:
            self._lifts.leave(robot)
            self._drive_to(robot, goal, self._stay(state, goal))
        elif not (link := self._lifts.join(robot, goal)):
            self._come_to_rest(robot)
            self._retry_at[robot] = self._map.next_opening
        elif self._lifts.is_first(robot):
            self._drive_to(robot, link.start, 0)
        else:
            spot = self._lifts.waiting_place(robot)
            if spot is None or not self._drive_freely(robot, spot, FOREVER):
                self._come_to_rest(robot)
            self._retry_at[robot] = FOREVER
        plan.stale = False

    def _drive_to(self, robot: int, target: int, stay: int) -> None:
        timetable, plan = self._timetable, self._plans[robot]
        going_in_circles = self._fruitless_plans > PLANS_PER_ROBOT * len(self._plans)
        if not going_in_circles and self._drive_freely(robot, target, stay):
            return
        self._come_to_rest(robot)
        heading = timetable.end(robot)[1]
        moves = None
        if not going_in_circles:
            moves = make_way(
                self._map.roadmap({}),
                timetable.rests(plan.floor),
                robot,
                lambda node: self._map.route(node, heading, target),
            )
        if moves is None:
            self._start_manoeuvre(robot)
        elif not self._batteries.allows(moves, robot):
            self._retry_at[robot] = self._simulation.time + RETRY
        else:
            timetable.add_moves(moves[:-1])
            if self._drive_freely(robot, target, stay):
                return
            spent = plan.making_way
            timetable.add_moves(moves[-1:])
            plan.making_way, plan.busy_until = spent, plan.visits[-1][3] + stay

    def _drive_freely(self, robot: int, target: int, stay: int) -> bool:
        """Book a drive that needs no one else to move, if there is one."""
        timetable, plan = self._timetable, self._plans[robot]
        start, cell = timetable.here(robot), target % FLOOR
        visits = self._map.planners[plan.floor].to_goal(robot, start, cell, stay)
        if visits is None:
            return False
        if self._simulation.mission.battery:
            direct = self._map.drive_time(plan.node, start[1], target)
            plan.making_way += timetable.driving(plan.floor, start[1], visits) - int(direct)
        timetable.replace(robot, visits)
        if stay < FOREVER:
            plan.busy_until = next((v for v in visits if v[0] == cell), start)[3] + stay
        return True

    def _come_to_rest(self, robot: int) -> None:
        """Cut a plan down to the least that lets everyone else keep to theirs."""
        planner = self._map.planners[self._plans[robot].floor]
        visits = planner.to_rest(robot, self._timetable.here(robot))
        if visits is None:
            self._timetable.halt([robot])
        else:
            self._timetable.replace(robot, visits)

    def _stay(self, state: RobotState, goal: int) -> int:
        """How long a robot will stand at its next stop, and at any that follow on the same tile."""
        mission, plan = self._simulation.mission, self._plans[state.number]
        stops = list(takewhile(lambda stop: stop.place == state.stops[0].place, state.stops))
        stay = sum(map(mission.service_time, stops))
        if mission.battery and state.battery is not None and any(s.kind == "charge" for s in stops):
            left = state.battery - int(self._map.drive_time(plan.node, plan.heading, goal))
            stay += mission.battery.time_to_charge(microseconds(mission.battery.capacity) - left)
        return stay

    def _note_stop(self, event: Served) -> None:
        """A stop that lasts longer than planned, or was not planned, upsets the plans after it."""
        plan, state = self._plans[event.robot], self._simulation.robots[event.robot]
        plan.stale = True
        if event.stop.kind == "charge":
            plan.making_way = 0
        else:
            self._fruitless_plans = 0
        if not plan.is_finished:
            _, heading, start, _ = plan.visits[plan.at + 1]
            if (
                event.left + self._map.planners[plan.floor].turn_times[state.heading][heading]
                > start
            ):
                self._timetable.halt([event.robot])
        if self._manoeuvre and self._manoeuvre.leader == event.robot:
            self._end_manoeuvre()

    def _board(self, robot: int, link: Link) -> bool:
        """Call the lift if it is this robot's turn and the way out on the other floor is clear."""
        now, free_at = self._simulation.time, self._simulation.cars[link.lift].free_at
        place = self._goals[robot]
        if place is None or not self._lifts.is_first(robot):
            return False
        if free_at > now:
            self._retry_at[robot] = free_at
            return False
        heading = self._simulation.robots[robot].heading
        target = self._map.next_target(link.end, heading, self._map.node(place))
        assert target is not None

        def route_from(node: int) -> list[int]:
            way = self._map.route(link.end if node == OUTSIDE else node, heading, target)
            return [OUTSIDE, *way] if node == OUTSIDE else way

        places = self._timetable.rests(link.end // FLOOR) | {robot: OUTSIDE}
        moves = make_way(self._map.roadmap({OUTSIDE: [link.end]}), places, robot, route_from)
        if moves is None:
            self._start_manoeuvre(robot)
            return False
        moves = list(takewhile(lambda move: move.robot != robot, moves))
        if not self._batteries.allows(moves, robot):
            self._retry_at[robot] = now + RETRY
            return False
        self._timetable.add_moves(moves)
        if crossing := self._timetable.crossings(link.end, now + LANDING_PAUSE):
            self._retry_at[robot] = min(crossing)
            return False
        self._ride(robot, link.end)
        self._lifts.leave(robot)
        self._plan(robot)
        return True

    def _ride(self, robot: int, end: int) -> None:
        ride = self._simulation.call_lift(robot, self._map.place(end))
        self._timetable.ride(robot, end, ride.ended)

    def _start_manoeuvre(self, robot: int) -> None:
        simulation = self._simulation
        manoeuvre = Manoeuvre(simulation, self._map, self._timetable, robot)
        self._fruitless_plans = 0
        self._lifts.leave(robot)
        if not manoeuvre.is_over:
            self._manoeuvre = manoeuvre
        elif self._map.next_opening < FOREVER:
            self._retry_at[robot] = self._map.next_opening
        else:
            label = simulation.mission.site.label
            goal, blockers = label(simulation.robots[robot].stops[0].place), manoeuvre.blockers()
            who = " and ".join(
                f"{robot_name(n)} at {label(self._map.place(self._plans[n].rest))}"
                for n in blockers[:3]
            )
            problem = (
                f"{robot_name(robot)} cannot get to {goal}: {who} "
                f"{'block' if blockers[1:] else 'blocks'} the way, with no room to pass. "
                "Start the robots elsewhere, or use fewer."
            )
            simulation.end("stuck", problem, Cause.DEADLOCK)

    def _take_part(self, robot: int, manoeuvre: Manoeuvre) -> bool:
        """Move the manoeuvre on. True if the robot has called a lift."""
        if (landing := manoeuvre.advance(robot)) is not None:
            self._ride(robot, landing)
        elif manoeuvre.is_over:
            self._end_manoeuvre()
            self._retry_at[robot] = self._simulation.time
        return landing is not None

    def _end_manoeuvre(self) -> None:
        self._manoeuvre = None
        for robot in range(len(self._plans)):
            self._lifts.leave(robot)
            self._timetable.replan(robot)

    def _is_surprised(self, state: RobotState, cell: int) -> bool:
        """Whether what a robot sees spoils its plan, as it is about to drive into a cell."""
        knowledge, planner = state.knowledge, self._map.planners[state.floor]
        if knowledge.seen is not None and self._sees_more(state):
            self._change_map({state.floor})
            return True
        if not knowledge.people or not knowledge.blocked[self._map.tile(state.floor, cell)]:
            return False
        now = self._simulation.time
        tiles = np.argwhere(knowledge.blocked & ~knowledge.fixed).tolist()
        cells = [cell, *(planner.grid.index(tile, "tile") for tile in tiles)]
        planner.shut_until = {cell: time for cell, time in planner.shut_until.items() if time > now}
        planner.shut_until.update(dict.fromkeys(cells, now + PERSON_PAUSE))
        self._plans[state.number].stale = True
        if self._manoeuvre:
            self._timetable.halt([state.number])
        return True

    def _sees_more(self, state: RobotState) -> bool:
        """Whether a robot knows of a wall or a slow tile that its plan did not allow for."""
        plan, knowledge = self._plans[state.number], state.knowledge
        x, y = np.divmod([v[0] for v in plan.ahead], knowledge.walls.shape[1] + 2)
        tiles, cost = (x - 1, y - 1), self._map.planners[plan.floor].grid.cost
        return bool(knowledge.walls[tiles].any() or (knowledge.cost[tiles] > cost[tiles]).any())

    def _note_closures(self, deciding: list[int]) -> None:
        simulation, fleet_map = self._simulation, self._map
        seen = {number for n in deciding for number in simulation.robots[n].knowledge.closures}
        new = seen and seen & simulation.occupancy.shut - fleet_map.closures.keys()
        opened = simulation.time >= fleet_map.next_opening
        if new or opened:
            self._change_map(fleet_map.learn_closures(new, simulation.time))
        if opened:
            for robot in range(len(self._plans)):
                self._timetable.replan(robot)

    def _change_map(self, floors: set[int]) -> None:
        """Plan with all that is now known of some floors, and halt the plans that this spoils."""
        for floor in floors:
            self._map.refresh(floor)
        self._fruitless_plans = 0
        if self._manoeuvre:
            self._end_manoeuvre()
        self._timetable.halt(
            robot
            for robot, plan in enumerate(self._plans)
            if plan.floor in floors and not self._map.planners[plan.floor].can_drive(plan.ahead)
        )
        self._lifts.drop_cut_off()
