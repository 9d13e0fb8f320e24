"""Stands between a controller and the simulator: passes on actions, and keeps track of legs."""

from collections.abc import Callable

import msgspec

from labrider.interfaces.budget import Budget
from labrider.interfaces.progress import Progress
from labrider.model import Mission, Tile, limits
from labrider.record.endings import Cause, Ending
from labrider.record.events import ActionKind, Fill, Print, Write
from labrider.record.itinerary import Itinerary
from labrider.simulation.simulator import Simulator


class Driver:
    def __init__(self, mission: Mission, itinerary: Itinerary, budget: Budget) -> None:
        self.simulator = simulator = Simulator(mission, itinerary)
        self.budget, self.beliefs = budget, simulator.hospital.beliefs
        self.after_action: Callable[[], None] | None = None
        self.sensor_reads = 0
        self._progress = Progress(simulator, budget)
        self._fill_bytes = 0
        self._held: dict[Tile, tuple[float, Write]] = {}  # the recorded value, and the newest write

        self.start = self.finish = simulator.tile
        self.leg_waits = True  # a stop was served, and the controller has not moved on yet
        self._arrived = simulator.ending is not None
        self._arrival_seen = False
        self.move_on()

    def move_on(self) -> None:
        """The controller called `is_ok` or wrote a value: begin any leg that waits."""
        simulator = self.simulator
        if simulator.ending:
            return
        if self.leg_waits:
            self.leg_waits = False
            self.start, self.finish = simulator.tile, simulator.stops[simulator.served].tile
        if self._arrival_seen:
            self._arrived = self._arrival_seen = False

    def is_arrived(self) -> bool:
        self._arrival_seen = self._arrived
        return self._arrived

    def act(self, kind: ActionKind, wait: int = 0) -> None:
        simulator, budget = self.simulator, self.budget
        if ending := budget.ending or simulator.ending:
            budget.stop(ending)
        if self._held:
            self._record_held_writes()
        self._check_room()
        served, changes = simulator.served, self.beliefs.changes
        simulator.act(kind, budget.location()[1], wait)
        if self.after_action:
            self.after_action()

        if simulator.served != served:
            self.leg_waits, self._arrived, self._arrival_seen = True, True, False
        elif not self.leg_waits:
            self._arrived = self._arrival_seen = False
            if self.beliefs.changes != changes:
                self.start = simulator.tile

        calls, budget.calls_left = budget.limits.calls - budget.calls_left, budget.limits.calls
        budget.actions += 1
        if simulator.ending is None:
            self._progress.check(calls, kind == "wait")
        elif simulator.ending.outcome != "completed":
            budget.stop(simulator.ending)

    def write(self, write: Write, before: float) -> None:
        """A long run leaves out the writes that are undone again before the next action."""
        if len(self.simulator.events) < limits.EVENTS_IN_FULL:
            self.note(write)
        else:
            held = self._held.get(tile := (write.x, write.y))
            self._held[tile] = held[0] if held else before, write

    def _record_held_writes(self) -> None:
        held, self._held = list(self._held.values()), {}
        changed = [write for recorded, write in held if write.number != recorded]
        events = self.simulator.events
        events += changed[: max(0, limits.RECORD_EVENTS - len(events))]

    def note(self, event: Write | Fill | Print) -> None:
        if type(event) is Fill:
            self._record_held_writes()
            self._fill_bytes += len(event.data)
        self._check_room()
        self.simulator.events.append(event)

    def _check_room(self) -> None:
        too_long = len(self.simulator.events) >= limits.RECORD_EVENTS
        if too_long or self._fill_bytes > limits.RECORD_FILL_BYTES:
            self.budget.stop_here("limit", "the run is too long to record.", Cause.RECORD_FULL)

    def controller_ending(self) -> Ending:
        """How the controller itself ended, once it has returned or been stopped."""
        self._record_held_writes()
        ending = self.budget.ending or Ending("incomplete", "", None, Cause.ENDED_EARLY)
        never_moved_on = self.leg_waits and ending.outcome in ("stuck", "incomplete")
        on_purpose = ending.cause in (Cause.EXIT, Cause.SLEEP, Cause.INTERRUPTED)
        if never_moved_on and not on_purpose and self.simulator.tile == self.finish:
            return msgspec.structs.replace(ending, cause=Cause.LEG_NOT_BEGUN)
        return ending
