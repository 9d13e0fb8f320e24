"""The clock: one queue of timed events, whose entities are closures, people and robots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import heappop, heappush

from msgspec.structs import replace

from labrider.model import Mission, Place, Stop, limits, microseconds
from labrider.record.endings import RECORD_FULL, Cause, Ending, Outcome
from labrider.record.events import Action, Event, Ride
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.simulation.best_moves import best_moves_of
from labrider.simulation.itinerary import Itinerary
from labrider.simulation.messages import Command, Observation
from labrider.simulation.motion import Motion, extend_drive
from labrider.simulation.occupancy import Occupancy
from labrider.simulation.perception import Perception
from labrider.simulation.referee import COMPLETED, SPARE_TIME, Referee
from labrider.simulation.requests import RequestBoard
from labrider.simulation.robot_state import RobotState
from labrider.simulation.serving import Serving

SECOND = microseconds(1)
STEPS_BEFORE_REST = 10_000  # by one person, while no robot does anything

# The phases: what falls on the same microsecond happens in this order.
OPEN, SHUT, WALK, RELEASE, ROBOT, STOP = range(6)

# Sets the robots' stops with `assign`. It is called at the start, when a request is ready, when a
# stop is served and, with a battery or a lift, when a robot learns of a wall, door or closure.
# It returns True to pause the run, while it waits for an answer from another process.
Dispatch = Callable[["Simulation"], bool | None]


class Simulation:
    """Deterministic: the same commands always give the same events. Times are in microseconds."""

    def __init__(
        self,
        mission: Mission,
        itinerary: Itinerary,
        dispatch: Dispatch | None = None,
        harmless_bumps: bool = False,
        open_ended: bool = False,
    ) -> None:
        """With no dispatcher, the robot keeps to the itinerary's stops.

        An open-ended run has no time limit, and goes on after its last delivery.
        """
        self.mission, self.itinerary, self._dispatch = mission, itinerary, dispatch
        self.time = 0
        self.events: list[Event] = []
        self.ending = itinerary.refusal
        self.dispatch_after_actions = False  # a dispatcher may ask for this
        self.has_traffic_control = False  # which calls lifts itself, and needs no stops for them
        self.robots = [RobotState(number, mission) for number in range(len(mission.starts))]
        self.requests = RequestBoard(mission, self.events)
        self.occupancy = occupancy = Occupancy(mission, self.robots, self.events)
        self.perceptions = [Perception(r, mission, occupancy, self.events) for r in self.robots]
        self._motion = Motion(mission, occupancy, harmless_bumps)
        self._serving = Serving(mission, self.requests, self.events)
        self._referee = Referee(mission, itinerary.best_time, self.robots, self.requests)
        self.cars = self._serving.cars

        self._queue: list[tuple[int, int, int]] = []  # time, phase, the entity's number
        self._free = list(self.robots)  # those that have just finished something
        self._dispatch_due = dispatch is not None
        self._is_still, self._open_ended = not mission.has_surprises, open_ended
        self._last_activity = 0
        self._resting: list[int] = []  # people
        self._start()

    @property
    def is_nearly_over(self) -> bool:
        """Whether the run will soon be ended for taking too long."""
        return self.time > self._referee.time_limit - SPARE_TIME // 2

    def advance(self) -> list[int]:
        """Run until some robots must decide, and name them; none once it is over or paused.

        Each of them needs a `submit` before the next call.
        """
        queue = self._queue
        while self.ending is None:
            if not (self._free or self._dispatch_due):
                if not queue or (queue[0][1] == STOP and len(queue) == 1):
                    self.ending = self._referee.standstill()
                    break
                self.time = queue[0][0]
            now = self.time
            while queue and queue[0][0] == now:
                _, phase, number = heappop(queue)
                if phase == ROBOT:
                    self._attend(self.robots[number])
                else:
                    self._happen(phase, number)
            if self._dispatch_due and self._dispatch and not self.ending:
                self._dispatch_due = False
                if self._dispatch(self):
                    break
                continue

            free, self._free, deciding = self._free, [], []
            for robot in free:
                if self._settle(robot):
                    deciding.append(robot.number)
            if not deciding or self.ending:
                continue
            if self._dispatch_due or (queue and queue[0][0] == now):
                # Their stops may yet change at this very time, so they settle again.
                self._free += [self.robots[number] for number in deciding]
            elif self.robots[0].held:
                self.submit(0, Command("wait", SECOND))
            else:
                deciding.sort()
                return deciding
        return []

    def submit(self, number: int, command: Command) -> None:
        robot, now, kind = self.robots[number], self.time, command.kind
        if kind == "idle":
            robot.idle = True
            return
        x, y = robot.tile
        action = Action(
            now, now, number, kind, x, y, robot.heading, robot.battery, command.line, command.file
        )
        if kind == "wait":
            action.ended = max(now, min(now + command.duration, self._referee.time_limit))
        else:
            self._motion.carry_out(robot, action)
            if action.result == "crash" or action.result == "flat":
                self.ending = self.ending or self._referee.accident(robot, action)
        if not (self.has_traffic_control and extend_drive(robot, action)):
            self.events.append(action)
            robot.last_action = action
        robot.action, robot.began = action, now
        robot.due = due = action.ended
        if kind == "wait" and self.occupancy.walkers_on[robot.floor]:
            robot.due = due = min(due, now + SECOND)  # people notice it every second
        heappush(self._queue, (due, ROBOT, number))

    def observe(self, number: int) -> Observation:
        robot, stops = self.robots[number], None
        if robot.stops_changed:
            robot.stops_changed = False
            lifts = (n + 1 for n, stop in enumerate(robot.stops) if stop.kind == "lift")
            stops = robot.stops[: next(lifts, None)]
        return Observation(
            self.time,
            robot.floor,
            robot.tile,
            robot.heading,
            robot.battery,
            robot.served,
            robot.has_route,
            stops,
            self.ending,
        )

    def assign(self, number: int, stops: Iterable[Stop]) -> None:
        """Replace a robot's stops. One that it is serving already is not among them."""
        robot, stops = self.robots[number], list(stops)
        if self.has_traffic_control:
            stops = [stop for stop in stops if stop.kind != "lift"]
        if stops != robot.stops:
            self.requests.assign(robot, stops, self.time)
            robot.stops, robot.stops_changed = stops, True
            if robot.idle or self.has_traffic_control:
                self.wake(number)

    def assign_all(self, orders: Mapping[int, Sequence[Stop]]) -> None:
        """Assign to several robots, among which requests may change hands."""
        for number, stops in orders.items():
            robot, kept = self.robots[number], {stop.request for stop in stops}
            self.assign(number, (s for s in robot.stops if s.request is None or s.request in kept))
        for number, stops in orders.items():
            self.assign(number, stops)

    def call_dispatch(self) -> None:
        """Have `dispatch` called before any robot decides again."""
        self._dispatch_due = self._dispatch is not None

    def call_lift(self, number: int, to: Place) -> Ride:
        """In place of a command, have a robot ride from the landing that it stands on."""
        robot = self.robots[number]
        self._serve(robot, Stop("lift", robot.place, to=to))
        ride = self.events[-1]
        assert isinstance(ride, Ride)
        return ride

    def stop_at(self, time: int) -> None:
        """End the run then, if it is not over."""
        heappush(self._queue, (time, STOP, 0))

    def wake(self, number: int) -> None:
        """Have an idle or waiting robot decide now."""
        robot = self.robots[number]
        if robot.idle:
            robot.idle = False
            self._free.append(robot)
        elif robot.action and robot.action.kind == "wait":
            robot.action.ended = self.time
            self._schedule(robot, self.time)

    def end(self, outcome: Outcome, message: str, cause: Cause) -> None:
        """The first ending stands."""
        self.ending = self.ending or Ending(outcome, message, None, cause)

    def record(self, script: Script, ending: Ending, sensor_reads: int = 0) -> Record:
        for robot in self.robots:
            if robot.action and robot.action.kind == "wait":
                robot.action.ended = min(robot.action.ended, self.time)  # the end cut it short
        itinerary = self.itinerary
        record = Record(
            mission=self.mission,
            script=script,
            ending=ending,
            events=self.events,
            unserved=tuple(tuple(stop.plain for stop in robot.stops) for robot in self.robots),
            order=itinerary.order,
            dispatcher=getattr(self._dispatch, "name", ""),
            best_time=itinerary.best_time,
            refused=itinerary.refusal is not None,
            sensor_reads=sensor_reads,
        )
        if itinerary.stops and not record.refused:
            moves = best_moves_of(record, itinerary.stops, itinerary.best_moves)
            return replace(record, best_moves=moves)
        return record

    def _start(self) -> None:
        for number, closure in enumerate(self.mission.closures):
            heappush(self._queue, (microseconds(closure.start), SHUT, number))
            if closure.until is not None:
                heappush(self._queue, (microseconds(closure.until), OPEN, number))
        for walker in self.occupancy.walkers:
            if len(walker.path) > 1:
                heappush(self._queue, (walker.stride, WALK, walker.number))
        self._release()
        if self.itinerary.stops:
            self.assign(0, self.itinerary.stops)
        for perception in self.perceptions:
            perception.be_noticed(0, 0, waiting=False)
        self.occupancy.record_people(self.occupancy.walkers, 0)

    def _happen(self, phase: int, number: int) -> None:
        occupancy, queue = self.occupancy, self._queue
        if phase == RELEASE:
            self._release()
        elif phase == STOP:
            self.ending = self._referee.stopped(self.time)
        elif phase == WALK:
            occupancy.walk(walker := occupancy.walkers[number], self.time)
            if self.time - self._last_activity < STEPS_BEFORE_REST * walker.stride:
                heappush(queue, (self.time + walker.stride, WALK, number))
            else:
                self._resting.append(number)
        else:
            (occupancy.end_closure if phase == OPEN else occupancy.begin_closure)(number)
            if not queue or queue[0][:2] > (self.time, SHUT):
                occupancy.update_closures(self.time)

    def _release(self) -> None:
        self.requests.release(self.time)
        self._dispatch_due = self._dispatch is not None
        if (time := self.requests.next_ready) is not None:
            heappush(self._queue, (time, RELEASE, 0))

    def _schedule(self, robot: RobotState, time: int) -> None:
        robot.due = time
        heappush(self._queue, (time, ROBOT, robot.number))

    def _attend(self, robot: RobotState) -> None:
        """A robot's action or stop is over, or one second of its wait is."""
        now, action = self.time, robot.action
        if robot.due != now:
            return  # it was woken early
        robot.due = None
        if action:
            robot.tile, robot.heading, robot.battery = robot.target, action.heading, action.battery
        elif robot.serving and robot.serving.to:
            self.occupancy.leave_floor(robot, now)
            robot.leave_lift(robot.serving.to)
            self.perceptions[robot.number].enter_floor()
        if not self._is_still:
            waiting = action is not None and (action.kind == "wait" or action.result != "done")
            self._update_surroundings(robot, waiting)
        if action and action.ended > now:
            robot.began = now
            self._schedule(robot, min(action.ended, now + SECOND))
            return
        if robot.serving:
            self._serving.finish(robot, robot.serving)
            self.occupancy.forget(robot)
            self._dispatch_due = self._dispatch is not None
        robot.action = None
        if self.dispatch_after_actions:
            self._dispatch_due = True
        self._free.append(robot)

    def _update_surroundings(self, robot: RobotState, waiting: bool) -> None:
        """Let closures shut behind a robot that has done something, and people notice it."""
        now, occupancy = self.time, self.occupancy
        self._last_activity = now
        if occupancy.due:
            occupancy.update_closures(now)
        if occupancy.walkers:
            self.perceptions[robot.number].be_noticed(now, now - robot.began, waiting)
            while self._resting:
                walker = occupancy.walkers[self._resting.pop()]
                heappush(self._queue, (now + walker.stride, WALK, walker.number))

    def _settle(self, robot: RobotState) -> bool:
        """Serve the stop under a robot, or else look round. True if it must now decide."""
        stops = robot.stops
        if stops and stops[0].place.tile == robot.tile and robot.can_serve(stops[0]):
            self._serve(robot, stops.pop(0))
            return False
        robot.arrived = None
        if not self._is_still:
            self._look(robot)
        if self.ending or self._open_ended:
            pass
        elif not self.requests.undelivered and not self.requests.end_is_due:
            self.ending = COMPLETED
        elif self.time >= self._referee.time_limit:
            self.ending = self._referee.out_of_time(robot, self.time)
        if len(self.events) > limits.WORLD_EVENTS:
            self.ending = self.ending or RECORD_FULL
        return True

    def _look(self, robot: RobotState) -> None:
        perception, before = self.perceptions[robot.number], robot.knowledge.fixed_changes
        perception.look(self.time)
        has_choices = robot.battery is not None or (self.cars and self.mission.is_round)
        if robot.knowledge.fixed_changes != before and has_choices and self._dispatch:
            self._dispatch_due = True  # it may find another charger or lift
        elif perception.walled_off:
            self.ending = self.ending or self._referee.walled_off(robot)
        if self._referee.for_good:
            self.ending = self.ending or self._referee.shut_off(self.occupancy)

    def _serve(self, robot: RobotState, stop: Stop) -> None:
        self._schedule(robot, self._serving.begin(robot, stop, self.time))
        if stop.request is not None:
            self._referee.note_progress(robot.free_at)
