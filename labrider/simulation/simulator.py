"""The robot, the clock and the battery: what each action does, and when a run ends."""

from labrider.model import STEPS, Mission, Tile, microseconds, seconds
from labrider.planning import flood_fill
from labrider.record.endings import Cause, Ending, Outcome
from labrider.record.events import Action, ActionKind, Event, Served
from labrider.record.itinerary import Itinerary
from labrider.simulation.beliefs import with_patches
from labrider.simulation.hospital import Hospital

SAFETY_STOP = microseconds(1)
SPARE_TIME = microseconds(3600)


class Simulator:
    """Deterministic: the same actions always give the same events."""

    def __init__(self, mission: Mission, itinerary: Itinerary) -> None:
        self.mission, self.itinerary, self.stops = mission, itinerary, itinerary.stops
        self.events: list[Event] = []
        self.hospital = Hospital(mission, self.events)
        self.tile, self.heading = mission.start, mission.heading
        self.time = 0
        self.battery = microseconds(mission.battery.capacity) if mission.battery else None
        self.served = 0
        self.ending = itinerary.refusal

        self._costs = mission.action_costs
        self._size = mission.world.width, mission.world.height
        self._walls, self._slowness = mission.walls.data, mission.world.cost.data
        self._for_good = frozenset(n for n, c in enumerate(mission.closures) if c.until is None)
        self._shut_for_good: frozenset[int] = frozenset()
        last_opening = microseconds(max((c.until or 0 for c in mission.closures), default=0))
        self._out_of_time = last_opening + 100 * (itinerary.best_time or 0) + SPARE_TIME
        if self.ending is None:
            self._spend(0, self.tile)
            self._settle(0)

    def act(self, kind: ActionKind, line: int, wait: int = 0) -> None:
        """Carry out one action. `line` goes into the record, and `wait` is for "wait" alone."""
        action = Action(kind, line, *self.tile, self.heading, self.time, self.battery)
        self.events.append(action)
        if kind == "wait":
            action.waited = min(wait, self._out_of_time - self.time)
            self._spend(action.waited, self.tile, waiting=True)
        elif kind in ("left", "right"):
            if self._drive(self._costs.turn, self.tile, action):
                self.heading = (self.heading + (1 if kind == "left" else -1)) % 4
        else:
            self._move(action)
        action.x, action.y = self.tile
        action.heading, action.time, action.battery = self.heading, self.time, self.battery
        if self.ending is None:
            self._settle(line)

    def _move(self, action: Action) -> None:
        forward = action.kind == "forward"
        dx, dy = STEPS[self.heading if forward else self.heading - 2]
        x, y = target = self.tile[0] + dx, self.tile[1] + dy
        inside = 0 <= x < self._size[0] and 0 <= y < self._size[1]
        if not inside or self._walls[x, y]:
            action.result = "crash"
            into = f"into the wall at {target}" if inside else f"off the map at {target}"
            self._end(
                "crashed", f"the robot {'drove' if forward else 'backed'} {into}.", action.line
            )
        elif not self.hospital.is_still and self.hospital.is_occupied(target):
            action.result = "safety_stop"
            self._spend(SAFETY_STOP, self.tile, waiting=True)
        else:
            per_tile = self._costs.forward if forward else self._costs.backward
            self._drive(per_tile * self._slowness[x, y], target, action)

    def _drive(self, duration: int, target: Tile, action: Action) -> bool:
        """Run the motors, if the battery allows."""
        if self.battery is not None:
            if duration > self.battery:
                action.result = "flat"
                problem = f"the battery ran flat after {seconds(self.time):g} s."
                self._end("flat_battery", problem, action.line)
                return False
            self.battery -= duration
        self._spend(duration, target)
        return True

    def _spend(self, duration: int, target: Tile, waiting: bool = False) -> None:
        if not self.hospital.is_still:
            self.hospital.pass_time(self.time, self.time + duration, (self.tile, target), waiting)
        self.time += duration
        self.tile = target

    def _settle(self, line: int) -> None:
        """Serve any stop under the robot, look round, and see whether the run is over."""
        arrived = self.time
        while self.served < len(self.stops) and self.stops[self.served].tile == self.tile:
            self._serve(arrived)
        finish = self.stops[self.served].tile if self.served < len(self.stops) else None
        if not self.hospital.is_still:
            self.hospital.look(self.tile, finish)
            self._check_cut_off()
        if finish is None:
            self._end("completed", "Everything was delivered.", 0)
        elif self.time >= self._out_of_time:
            self._end("stuck", f"the robot ran out of time after {seconds(self.time):g} s.", line)

    def _serve(self, arrived: int) -> None:
        stop, battery = self.stops[self.served], self.mission.battery
        duration = stop.handover(self.mission)
        if stop.kind == "charge" and battery and self.battery is not None:
            full = microseconds(battery.capacity)
            duration, self.battery = battery.time_to_charge(full - self.battery), full
        self._spend(duration, self.tile)
        self.events.append(Served(self.served, arrived, self.time, self.battery))
        self.served += 1
        for walker in self.hospital.walkers:
            walker.forget_robot()

    def _check_cut_off(self) -> None:
        closures, world = self.hospital.closures, self.mission.world
        shut_for_good = closures.shut & self._for_good
        if shut_for_good == self._shut_for_good:
            return
        # Adding the closures one at a time finds the one that did it.
        walls = with_patches(self.mission.walls, (closures.patches[n] for n in self._shut_for_good))
        for number in sorted(shut_for_good - self._shut_for_good):
            walls = with_patches(walls, [closures.patches[number]])
            reached = flood_fill(walls, self.tile)
            if lost := [stop.tile for stop in self.stops[self.served :] if reached[stop.tile] <= 0]:
                where = self.mission.closures[number].centre
                problem = f"the closure at {where} is for good, and cuts the robot off from"
                self._end("unreachable", f"{problem} {world.label(lost[0])}.", 0)
        self._shut_for_good = shut_for_good

    def _end(self, outcome: Outcome, message: str, line: int) -> None:
        self.ending = self.ending or Ending(outcome, message, line or None, Cause(outcome))
