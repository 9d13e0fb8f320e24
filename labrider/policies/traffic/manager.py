"""Turns each robot's plan into commands, and has it planned again when something changes."""

from labrider.planning.reservations import FOREVER
from labrider.policies.traffic.fleet_map import FleetMap
from labrider.policies.traffic.lookout import Lookout
from labrider.policies.traffic.manoeuvre import Manoeuvre
from labrider.policies.traffic.queues import Queues
from labrider.policies.traffic.router import RETRY, Router
from labrider.policies.traffic.timetable import Timetable
from labrider.record.endings import Cause
from labrider.record.events import Served
from labrider.simulation import Command, Simulation
from labrider.simulation.robot_state import RobotState

FORWARD, BACKWARD = Command("forward"), Command("backward")
LEFT, RIGHT, IDLE = Command("left"), Command("right"), Command("idle")

PLANS_PER_ROBOT = 50  # so many with nothing picked up or delivered may mean going in circles


class Traffic:
    """The `Router` plans. Where it finds no way, or the fleet gets nowhere, a `Manoeuvre` does."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, simulation.has_traffic_control = simulation, True
        for perception in simulation.perceptions:
            perception.follows_traffic = simulation.mission.known
        self._map = FleetMap(simulation)
        self._timetable = Timetable(simulation, self._map)
        self._plans = self._timetable.plans
        self._queues = Queues(simulation, self._map, self._timetable)
        parts = simulation, self._map, self._timetable
        self._router = Router(*parts, self._queues, on_stuck=self._start_manoeuvre)
        self._lookout = Lookout(*parts, on_change=self._note_new_map)
        self._manoeuvre: Manoeuvre | None = None
        self._fruitless_plans = self._events_read = 0

    def drive(self) -> None:
        """Run the simulation until it ends, or pauses for its dispatcher."""
        simulation, events = self._simulation, self._simulation.events
        while deciding := simulation.advance():
            if self._events_read < len(events):
                for event in events[self._events_read :]:
                    if type(event) is Served and event.stop.kind != "lift":
                        self._note_stop(event)
                self._events_read = len(events)
            if simulation.mission.closures:
                self._lookout.note_closures(deciding)
            for robot in deciding:
                if command := self._decide(simulation.robots[robot]):
                    simulation.submit(robot, command)

    def _decide(self, state: RobotState) -> Command | None:
        """None if the robot has called a lift instead."""
        robot, now, stops = state.number, self._simulation.time, state.stops
        plan = self._plans[robot]
        is_due = plan.at + 1 == len(plan.visits) and stops and now >= plan.retry_at
        if (
            is_due
            or plan.stale
            or state.parking
            or (stops[0].place if stops else None) != plan.goal
        ):
            self._plan(robot)
        ride = (ticket := self._queues.tickets.get(robot)) and ticket.ride
        if ride and not self._manoeuvre and self._router.board(robot, ride):
            return None
        if self._manoeuvre and self._take_part(robot, self._manoeuvre):
            return None

        if plan.at + 1 == len(plan.visits):
            until = FOREVER if self._manoeuvre else plan.retry_at
            return Command("wait", until - now) if stops else IDLE
        cell, heading, start, _ = plan.visits[plan.at + 1]
        if heading != state.heading:
            return RIGHT if (heading - state.heading) % 4 == 3 else LEFT
        if now < start:
            return Command("wait", (plan.retry_at if now < plan.retry_at < start else start) - now)
        assert now == start
        knowledge = state.knowledge
        if (knowledge.people or knowledge.seen is not None) and self._lookout.is_surprised(state):
            if self._manoeuvre:
                self._timetable.halt([robot])
            return self._decide(state)
        ahead = plan.visits[plan.at][0] + self._map.planners[plan.floor].steps[heading]
        plan.at += 1
        return FORWARD if cell == ahead else BACKWARD

    def _plan(self, robot: int) -> None:
        if not self._manoeuvre:
            self._fruitless_plans += 1
            self._router.plan(robot, self._fruitless_plans > PLANS_PER_ROBOT * len(self._plans))

    def _note_stop(self, event: Served) -> None:
        """A stop that lasts longer than planned, or was not planned, upsets the plans after it."""
        plan, heading = self._plans[event.robot], self._simulation.robots[event.robot].heading
        plan.stale = True
        self._queues.leave(event.robot)
        if event.stop.kind == "charge":
            plan.making_way = 0
        else:
            self._fruitless_plans = 0
        if not plan.is_finished:
            _, facing, start, _ = plan.visits[plan.at + 1]
            if event.left + self._map.planners[plan.floor].turn_times[heading][facing] > start:
                self._timetable.halt([event.robot])
        if self._manoeuvre and self._manoeuvre.leader == event.robot:
            self._end_manoeuvre()

    def _note_new_map(self) -> None:
        self._fruitless_plans = 0
        self._queues.drop_cut_off()
        if self._manoeuvre:
            self._end_manoeuvre()

    def _start_manoeuvre(self, robot: int) -> None:
        simulation, plan = self._simulation, self._plans[robot]
        manoeuvre = Manoeuvre(simulation, self._map, self._timetable, robot)
        self._fruitless_plans = 0
        self._queues.leave(robot)
        if not manoeuvre.is_over:
            self._manoeuvre = manoeuvre
        elif self._map.next_opening < FOREVER:
            plan.retry_at = self._map.next_opening
        elif any(r.serving or not self._plans[r.number].is_finished for r in simulation.robots):
            plan.retry_at = simulation.time + RETRY  # its stop may yet go to another robot
        else:
            simulation.end("stuck", manoeuvre.why_impossible(), Cause.DEADLOCK)

    def _take_part(self, robot: int, manoeuvre: Manoeuvre) -> bool:
        """Move the manoeuvre on. True if the robot has called a lift."""
        if (landing := manoeuvre.advance(robot)) is not None:
            self._timetable.ride(robot, landing)
        elif manoeuvre.is_over:
            self._end_manoeuvre()
            self._plans[robot].retry_at = self._simulation.time
        return landing is not None

    def _end_manoeuvre(self) -> None:
        self._manoeuvre = None
        for robot in range(len(self._plans)):
            self._queues.leave(robot)
            self._timetable.replan(robot)
