"""Stands between a controller and its link: passes on actions and notes, and keeps the legs."""

from collections.abc import Callable

import msgspec

from labrider.interfaces.budget import Budget
from labrider.interfaces.link import RobotLink
from labrider.interfaces.stalls import StallDetector
from labrider.model import Stop, Tile, limits
from labrider.record.endings import RECORD_FULL, Cause, Ending
from labrider.record.events import Fill, Note, Print, Write
from labrider.simulation import Command, Observation
from labrider.simulation.messages import CommandKind


class Session:
    def __init__(self, link: RobotLink, budget: Budget) -> None:
        self.link, self.budget, self.briefing = link, budget, link.briefing
        self.now, self.knowledge = link.briefing.first, link.knowledge
        self.stops: list[Stop] = self.now.stops or []  # as far as the next lift
        self.on_new_floor: Callable[[], None] = lambda: None
        self.sensor_reads = 0
        self._stalls = StallDetector(budget, link.briefing.streamed)
        self._events = self._fill_bytes = 0  # of the controller's own, in the record
        self._held: dict[Tile, tuple[float, Write]] = {}  # the recorded value, and the newest write

        self.start = self.finish = self.now.tile
        self.leg_waits = True  # the next stop changed, and the controller has not moved on yet
        self._arrived = self.now.ending is not None
        self._arrival_seen = False
        self.move_on()

    def is_ok(self) -> bool:
        while not self.stops and not self.now.ending:
            self.act("idle")
            self._arrival_seen = True  # the controller has no leg to finish
        self.move_on()
        return self.now.ending is None

    def move_on(self) -> None:
        """The controller called `is_ok` or wrote a value: begin any leg that waits."""
        if self.now.ending or not self.stops:
            return
        if self.leg_waits:
            self.leg_waits = False
            self.start, self.finish = self.now.tile, self.stops[0].tile
        if self._arrival_seen:
            self._arrived = self._arrival_seen = False

    def is_arrived(self) -> bool:
        self._arrival_seen = self._arrived
        return self._arrived

    def act(self, kind: CommandKind, duration: int = 0) -> None:
        budget, before, changes = self.budget, self.now, self.knowledge.changes
        if ending := budget.ending or before.ending:
            budget.stop(ending)
        if self._held:
            self._record_held_writes()
        self._events += 1
        if self._events > limits.RECORD_EVENTS:
            self._stop_for_room()
        file, line = budget.location()
        self.now = now = self.link.act(Command(kind, duration, file, line))

        if (now.served != before.served or now.stops is not None) and self._new_stops(before):
            self.leg_waits, self._arrived, self._arrival_seen = True, True, False
        elif not self.leg_waits:
            self._arrived = self._arrival_seen = False
            if self.knowledge.changes != changes:
                self.start = now.tile

        allowance = budget.limits.calls
        calls, budget.calls_left = allowance - budget.calls_left, allowance
        budget.actions += 1
        if now.ending is None:
            self._stalls.check(now, self.knowledge, self.finish, calls, kind == "wait")
        elif now.ending.outcome != "completed":
            budget.stop(now.ending)

    def _new_stops(self, before: Observation) -> bool:
        """Take in a change of stops. True if it ends the leg, as a new next stop does too."""
        now, served = self.now, self.now.served - before.served
        heading_for = [stop.place for stop in self.stops[:1]]
        self.stops = self.stops[served:] if now.stops is None else now.stops
        if self.link.knowledge is not self.knowledge:
            self.knowledge, self.start, self.finish = self.link.knowledge, now.tile, now.tile
            self.on_new_floor()
        return served > 0 or heading_for != [stop.place for stop in self.stops[:1]]

    def print(self, text: str) -> None:
        file, line = self.budget.location()
        self.note(Print(self.now.time, text, line, file))

    def write(self, write: Write, before: float) -> None:
        """A long run leaves out the writes that are undone again before the next action."""
        if self._events < limits.EVENTS_IN_FULL:
            self.note(write)
        else:
            held = self._held.get(tile := (write.x, write.y))
            self._held[tile] = held[0] if held else before, write

    def _record_held_writes(self) -> None:
        held, self._held = list(self._held.values()), {}
        for recorded, write in held:
            if write.number != recorded and self._events < limits.RECORD_EVENTS:
                self._events += 1
                self.link.note(write)

    def note(self, note: Note) -> None:
        if type(note) is Fill:
            self._record_held_writes()
            self._fill_bytes += len(note.data)
        self._events += 1
        if self._events > limits.RECORD_EVENTS or self._fill_bytes > limits.RECORD_FILL_BYTES:
            self._stop_for_room()
        self.link.note(note)

    def _stop_for_room(self) -> None:
        self.budget.stop_here("limit", RECORD_FULL.message, RECORD_FULL.cause)

    def controller_ending(self) -> Ending:
        """How the controller itself ended, once it has returned or been stopped."""
        self._record_held_writes()
        ending = self.budget.ending or Ending("incomplete", "", None, Cause.ENDED_EARLY)
        never_moved_on = self.leg_waits and ending.outcome in ("stuck", "incomplete")
        on_purpose = ending.cause in (Cause.EXIT, Cause.SLEEP, Cause.INTERRUPTED)
        if never_moved_on and not on_purpose and self.now.tile == self.finish:
            return msgspec.structs.replace(ending, cause=Cause.LEG_NOT_BEGUN)
        return ending
