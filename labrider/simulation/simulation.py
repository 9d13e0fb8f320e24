"""The clock: one queue of timed events, whose entities are closures, people and robots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import heappop, heappush

import msgspec

from labrider.model import STEPS, Mission, Place, Stop, limits, microseconds, seconds
from labrider.record.endings import Cause, Ending, Outcome
from labrider.record.events import Action, Event, Ride, Served
from labrider.record.record import Order, Record, robot_name
from labrider.record.script import Script
from labrider.simulation.best_moves import best_moves_of
from labrider.simulation.lifts import Car
from labrider.simulation.messages import Command, Observation
from labrider.simulation.occupancy import Occupancy
from labrider.simulation.perception import Perception
from labrider.simulation.reach import first_cut_off
from labrider.simulation.requests import RequestBoard
from labrider.simulation.robot_state import RobotState

SECOND = microseconds(1)
SAFETY_STOP = SECOND
SPARE_TIME = 3600 * SECOND
PEOPLE_REST_AFTER = 3600 * SECOND  # in which no robot has done anything

# The phases: what falls on the same microsecond happens in this order.
OPEN, SHUT, WALK, RELEASE, ROBOT, CUT_OFF = range(6)

# Sets the robots' stops with `assign`. It is called at the start, when a request is ready, when a
# stop is served and, with a battery or a lift, when a robot learns of a wall, door or closure.
# It returns True to pause the run, while it waits for an answer from another process.
Dispatch = Callable[["Simulation"], bool | None]


class Itinerary(msgspec.Struct, frozen=True):
    """What is settled before a run. Only one robot's round has stops and a best."""

    stops: tuple[Stop, ...] = ()
    order: Order = "fixed"
    best_time: int | None = None
    best_moves: int | None = None
    refusal: Ending | None = None  # why the mission cannot even start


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
        self.time = self.stops_served = 0
        self.events: list[Event] = []
        self.ending = itinerary.refusal
        self.dispatch_after_actions = False  # a dispatcher may ask for this
        self.lifts_on_call = False  # whether rides are left to `call_lift`, not given as stops
        self.robots = [RobotState(number, mission) for number in range(len(mission.starts))]
        self.requests = RequestBoard(mission, self.events)
        self.occupancy = Occupancy(mission, self.robots, self.events)
        self.cars = [Car(number, mission) for number in range(len(mission.site.lifts))]
        self.perceptions = [
            Perception(r, mission, self.occupancy, self.events) for r in self.robots
        ]

        self._harmless_bumps, self._is_still = harmless_bumps, not mission.has_surprises
        self._costs, self._is_fleet = mission.action_costs, mission.is_fleet
        floors = enumerate(mission.site.floors)
        self._ground = [
            (w.width, w.height, mission.walls_on(n).data, w.cost.data) for n, w in floors
        ]
        self._queue: list[tuple[int, int, int]] = []  # time, phase, the entity's number
        self._free = list(self.robots)  # those that have just finished something
        self._dispatch_due = dispatch is not None
        self.end_is_due, self._open_ended = mission.end is not None, open_ended
        self._last_activity = 0
        self._resting: list[int] = []  # people
        self._for_good = {n for n, closure in enumerate(mission.closures) if closure.until is None}
        self._shut_for_good: set[int] = set()
        self._set_time_limit()
        self._start()

    @property
    def waiting(self) -> Iterable[int]:
        """The requests that are ready and not taken, oldest first."""
        return self.requests.waiting

    @property
    def is_nearly_over(self) -> bool:
        """Whether the run will soon be ended for taking too long."""
        return self.time > self._time_limit - SPARE_TIME // 2

    def advance(self) -> list[int]:
        """Run until some robots must decide, and name them; none once it is over or paused.

        Each of them needs a `submit` before the next call.
        """
        queue, deciding = self._queue, []
        while self.ending is None:
            if queue and queue[0][0] == self.time:
                _, phase, number = heappop(queue)
                if phase == ROBOT:
                    self._attend(self.robots[number])
                else:
                    self._happen(phase, number)
            elif self._dispatch_due:
                self._dispatch_due = False
                assert self._dispatch
                if self._dispatch(self):
                    break
            elif self._free:
                free, self._free = self._free, []
                deciding += [robot.number for robot in free if self._settle(robot)]
                if self._dispatch_due or (queue and queue[0][0] == self.time):
                    # Their stops may yet change at this very time, so they settle again.
                    self._free += [self.robots[number] for number in deciding]
                    deciding.clear()
            elif deciding and self.robots[deciding[-1]].held:
                self.submit(deciding.pop(), Command("wait", SECOND))
            elif deciding:
                return sorted(deciding) if self._is_fleet else deciding
            elif queue and (len(queue) > 1 or queue[0][1] != CUT_OFF):
                self.time = queue[0][0]
            else:
                self._end_in_standstill()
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
            action.ended = max(now, min(now + command.duration, self._time_limit))
        elif kind == "left" or kind == "right":
            if self._run_motors(action, self._costs.turn):
                action.heading = (robot.heading + (1 if kind == "left" else -1)) % 4
        else:
            self._move(robot, action)
        if self.lifts_on_call and (last := robot.last_action) and _continues(last, robot, action):
            last.ended, last.x, last.y, last.battery = (
                action.ended,
                action.x,
                action.y,
                action.battery,
            )
        else:
            self.events.append(action)
            robot.last_action = action
        robot.action, robot.began = action, now
        in_ticks = kind == "wait" and self.occupancy.walkers_on[robot.floor]
        self._schedule(robot, min(action.ended, now + SECOND) if in_ticks else action.ended)

    def observe(self, number: int) -> Observation:
        robot, stops = self.robots[number], None
        if robot.stops_changed:
            robot.stops_changed = False
            lifts = (n + 1 for n, stop in enumerate(robot.stops) if stop.kind == "lift")
            stops = robot.stops[: next(lifts, None)]
        pose = robot.floor, robot.tile, robot.heading, robot.battery
        return Observation(self.time, *pose, robot.served, robot.has_route, stops, self.ending)

    def assign(self, number: int, stops: Iterable[Stop]) -> None:
        """Replace a robot's stops. One that it is serving already is not among them."""
        robot, stops = self.robots[number], list(stops)
        if self.lifts_on_call:
            stops = [stop for stop in stops if stop.kind != "lift"]
        if stops != robot.stops:
            self.requests.assign(robot, stops, self.time)
            robot.stops, robot.stops_changed = stops, True
            if robot.idle or self.lifts_on_call:
                self.wake(number)

    def assign_all(self, orders: Mapping[int, Sequence[Stop]]) -> None:
        """Assign to several robots, among which requests may change hands."""
        for number, stops in orders.items():
            robot, kept = self.robots[number], {stop.request for stop in stops}
            self.assign(number, (s for s in robot.stops if s.request is None or s.request in kept))
        for number, stops in orders.items():
            self.assign(number, stops)

    def call_lift(self, number: int, to: Place) -> Ride:
        """In place of a command, have a robot ride from the landing that it stands on."""
        robot = self.robots[number]
        self._serve(robot, Stop("lift", robot.place, to=to))
        ride = self.events[-1]
        assert isinstance(ride, Ride)
        return ride

    def cut_off_at(self, time: int) -> None:
        """End the run then, if it is not over."""
        heappush(self._queue, (time, CUT_OFF, 0))

    def wake(self, number: int) -> None:
        """Have an idle or waiting robot decide now."""
        robot = self.robots[number]
        if robot.idle:
            robot.idle = False
            self._free.append(robot)
        elif robot.action and robot.action.kind == "wait":
            robot.action.ended = self.time
            self._schedule(robot, self.time)

    def end(self, outcome: Outcome, message: str, cause: Cause, at: Action | None = None) -> None:
        """The first ending stands. `at` is the action to blame."""
        line, file = (at.line or None, at.file) if at else (None, 0)
        self.ending = self.ending or Ending(outcome, message, line, cause, file)

    def record(self, script: Script, ending: Ending, sensor_reads: int = 0) -> Record:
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
            return msgspec.structs.replace(record, best_moves=moves)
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

    def _set_time_limit(self) -> None:
        """A round has one limit. Requests over time have a fresh one after each pickup or drop."""
        mission, best_time = self.mission, self.itinerary.best_time
        if best_time is not None and mission.known:
            self._allowance = SPARE_TIME + 100 * best_time
        else:
            area = sum(int(world.cost.sum(where=~world.walls)) for world in mission.site.floors)
            rides = sum(lift.ride_time(0, limits.FLOORS) + lift.wait for lift in mission.site.lifts)
            recharge = (
                mission.battery.capacity / mission.battery.charge_rate if mission.battery else 0
            )
            crossing = area * sum(self._costs) + microseconds(rides + recharge)
            self._allowance = SPARE_TIME + 100 * (best_time or 0) + 10 * crossing
        last_opening = microseconds(max((c.until or 0 for c in mission.closures), default=0))
        self._time_limit = max(last_opening, self.requests.last_ready) + self._allowance

    def _happen(self, phase: int, number: int) -> None:
        occupancy, queue = self.occupancy, self._queue
        if phase == RELEASE:
            self._release()
        elif phase == CUT_OFF:
            problem = (
                f"The run was stopped after {seconds(self.time):g} s, with requests still open."
            )
            self.end("incomplete", problem, Cause.CUT_OFF)
        elif phase == WALK:
            occupancy.walk(walker := occupancy.walkers[number], self.time)
            if self.time - self._last_activity < PEOPLE_REST_AFTER:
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

    def _move(self, robot: RobotState, action: Action) -> None:
        forward = action.kind == "forward"
        dx, dy = STEPS[robot.heading if forward else robot.heading - 2]
        x, y = target = action.x + dx, action.y + dy
        width, height, walls, slowness = self._ground[robot.floor]
        inside = 0 <= x < width and 0 <= y < height
        if (not inside or walls[x, y]) and self._harmless_bumps:
            action.result, action.ended = "bump", self.time + SAFETY_STOP
        elif not inside or walls[x, y]:
            action.result = "crash"
            into = f"into the wall at {target}" if inside else f"off the map at {target}"
            problem = f"{self._name(action)} {'drove' if forward else 'backed'} {into}."
            self.end("crashed", problem, Cause.CRASHED, action)
        elif not self._is_still and self.occupancy.is_occupied(robot.floor, target):
            action.result, action.ended = "safety_stop", self.time + SAFETY_STOP
        elif self._run_motors(action, self._costs[not forward] * slowness[x, y]):
            action.x, action.y = robot.target = target

    def _run_motors(self, action: Action, duration: int) -> bool:
        """False if the battery does not allow it."""
        if action.battery is not None:
            if duration > action.battery:
                action.result = "flat"
                whose = f"{self._name(action)}'s" if self._is_fleet else "the"
                problem = f"{whose} battery ran flat after {seconds(self.time):g} s."
                self.end("flat_battery", problem, Cause.FLAT_BATTERY, action)
                return False
            action.battery -= duration
        action.ended += duration
        return True

    def _attend(self, robot: RobotState) -> None:
        """A robot's action or stop is over, or one second of its wait is."""
        now, action = self.time, robot.action
        if robot.due != now:
            return  # it was woken early
        robot.due = None
        if action:
            robot.tile, robot.heading, robot.battery = robot.target, action.heading, action.battery
        elif robot.serving and robot.serving.to:
            self._leave_lift(robot, robot.serving.to)
        if not self._is_still:
            waiting = action is not None and (action.kind == "wait" or action.result != "done")
            self._tell_the_world(robot, waiting)
        if action and action.ended > now:
            robot.began = now
            self._schedule(robot, min(action.ended, now + SECOND))
            return
        if robot.serving:
            self._leave_stop(robot, robot.serving)
        robot.action = None
        self._dispatch_due |= self.dispatch_after_actions
        self._free.append(robot)

    def _tell_the_world(self, robot: RobotState, waiting: bool) -> None:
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
        if not self.requests.undelivered and not (self.end_is_due or self._open_ended):
            self.end("completed", "Everything was delivered.", Cause.COMPLETED)
        elif self.time >= self._time_limit and not self._open_ended:
            who = "the fleet" if self._is_fleet else "the robot"
            problem = f"{who} ran out of time after {seconds(self.time):g} s."
            self.end("stuck", problem, Cause.OUT_OF_TIME, robot.last_action)
        elif len(self.events) > limits.WORLD_EVENTS:
            self.end("limit", "the run is too long to record.", Cause.RECORD_FULL)
        return True

    def _look(self, robot: RobotState) -> None:
        perception, before = self.perceptions[robot.number], robot.knowledge.fixed_changes
        perception.look(self.time)
        has_choices = robot.battery is not None or (self.cars and self.mission.is_round)
        if robot.knowledge.fixed_changes != before and has_choices and self._dispatch:
            self._dispatch_due = True  # it may find another charger or lift
        elif perception.walled_off:
            lost = self.mission.site.label(robot.stops[0].place)
            problem = f"Walls cut {lost} off, as {self._name(robot.number)} has now seen."
            self.end("unreachable", problem, Cause.UNREACHABLE)
        if self._for_good and self.occupancy.shut & self._for_good != self._shut_for_good:
            self._check_cut_off()

    def _serve(self, robot: RobotState, stop: Stop) -> None:
        now, battery = self.time, self.mission.battery
        robot.arrived = now if robot.arrived is None else robot.arrived
        left, ride = now + self.mission.service_time(stop), None
        if stop.request is not None:
            robot.arrived = max(robot.arrived, self.requests.taken[stop.request])
            (robot.load.add if stop.kind == "pickup" else robot.load.discard)(stop.request)
            if not self.mission.is_round:
                self._time_limit = max(self._time_limit, left + self._allowance)
        elif stop.kind == "charge" and battery and robot.battery is not None:
            full = microseconds(battery.capacity)
            left, robot.battery = now + battery.time_to_charge(full - robot.battery), full
        elif stop.to:
            car = self.cars[self.mission.site.lift_between(stop.place, stop.to)]
            ride = car.call(now, robot.number, robot.floor, stop.to)
            left = ride.ended
        self.events.append(
            Served(now, robot.number, stop.plain, robot.arrived, left, robot.battery)
        )
        if ride:
            self.events.append(ride)
        robot.serving, robot.began, robot.free_at, robot.last_action = stop, now, left, None
        self._schedule(robot, left)

    def _leave_lift(self, robot: RobotState, to: Place) -> None:
        left_behind = self.occupancy.walkers_on[robot.floor]
        for walker in left_behind:
            walker.aside_for.discard(robot.number)
            walker.forget(robot.number)
        self.occupancy.record_people(left_behind, self.time)
        robot.move_to(to)
        robot.arrived, robot.stops_changed = None, True
        self.perceptions[robot.number].enter_floor()

    def _leave_stop(self, robot: RobotState, stop: Stop) -> None:
        robot.serving = None
        robot.served += 1
        self.stops_served += stop.kind != "lift"
        if stop.kind == "drop" and stop.request is not None:
            self.requests.deliver(stop.request)
        elif stop.kind == "end":
            self.end_is_due = False
        for walker in self.occupancy.walkers_on[robot.floor]:
            walker.forget(robot.number)
        self._dispatch_due = self._dispatch is not None

    def _check_cut_off(self) -> None:
        """End the run if a closure that is for good leaves a stop out of reach."""
        mission, patches = self.mission, self.occupancy.patches
        robots = [
            (
                (r.serving and r.serving.to) or r.place,
                [stop.place for stop in r.stops if stop.is_errand],
            )
            for r in self.robots
        ]
        # Adding the closures one at a time finds the one that did it.
        for number in sorted((self.occupancy.shut & self._for_good) - self._shut_for_good):
            self._shut_for_good.add(number)
            shut = [(mission.closures[n].floor, patches[n]) for n in self._shut_for_good]
            lost = first_cut_off(mission, robots, self.requests.untaken(), shut)
            if lost and (mission.known or not first_cut_off(mission, robots, ())):
                who = "robots" if self._is_fleet else "robot"
                where = mission.closures[number].centre
                problem = f"The closure at {where} is for good, and cuts the {who} off from"
                self.end("unreachable", f"{problem} {mission.site.label(lost)}.", Cause.UNREACHABLE)

    def _end_in_standstill(self) -> None:
        """Every robot is idle, and nothing more will happen."""
        if stuck := next((robot for robot in self.robots if robot.stops), None):
            goal = self.mission.site.label(stuck.stops[0].place)
            self.end("stuck", f"{self._name(stuck.number)} cannot get to {goal}.", Cause.DEADLOCK)
        else:
            count = len(self.requests.waiting)
            problem = f"{count:,} request{'s' * (count > 1)} still waited, and no robot had a stop."
            self.end("incomplete", problem, Cause.NOT_DISPATCHED)

    def _name(self, who: Action | int) -> str:
        number = who if isinstance(who, int) else who.robot
        return robot_name(number) if self._is_fleet else "the robot"


def _continues(last: Action, robot: RobotState, action: Action) -> bool:
    """Whether a fleet robot's move goes straight on from its last, at the same speed."""
    return (
        last.kind == action.kind
        and last.ended == action.time
        and robot.target != robot.tile
        and last.result == "done"
        and action.ended - action.time == last.ended - robot.began
    )
