"""One mouse in one maze, within limits, and what it achieved."""

import codecs
import time
from typing import NamedTuple

import msgspec

from labrider.interfaces.mms import DiagonalTurn, Mouse
from labrider.interfaces.mms_score import Tally, score
from labrider.model import Mission
from labrider.policies.flood_mouse import FloodMouse
from labrider.record.endings import Cause, Ending, Outcome
from labrider.record.events import Print
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.mouse.program import Program

# A program only repeats itself once this many cycles, and this many commands, were all the same.
CYCLES = 20
REPEATS_UNSOLVED, REPEATS_SOLVED = 25_000, 2_000
CHECK_EVERY = 1_000  # commands
FLOOD_BYTES = 5_000_000  # of output between two moves


class MouseLimits(NamedTuple):
    commands: int = 200_000  # that have a reply, or that the drive back after a reset takes
    seconds: float = 60.0
    idle_seconds: float = 10.0  # with no move or turn


class MouseResult(msgspec.Struct):
    """Distances are in cells."""

    maze: str
    solved: bool = False
    moves: float = 0
    best_moves: int | None = None
    best_run: float | None = None
    turns: int = 0
    crashes: int = 0
    score: float | None = None  # None if the maze could not be read
    ended: str = "refused"
    message: str = ""


class Attempt(NamedTuple):
    result: MouseResult
    record: Record | None = None
    log: str = ""


class Snapshot(NamedTuple):
    events: int
    half_steps: int
    crashes: int
    total: Tally
    best_run: Tally | None


class Stopped(Exception):
    """How the attempt ended, for `MouseResult.ended`, and why in words."""


ENDINGS: dict[str, tuple[Outcome, Cause]] = {
    "exited": ("incomplete", Cause.ENDED_EARLY),
    "error": ("error", Cause.EXIT),
    "diagonal": ("error", Cause.KILLED),
    "repeating": ("stuck", Cause.SHUTTLE),
    "idle": ("stuck", Cause.NO_MOVE),
    "limit": ("stuck", Cause.OUT_OF_ACTIONS),
    "flood": ("limit", Cause.ENDLESS_PRINTING),
}


def attempt(mission: Mission, command: str | None, limits: MouseLimits, replay: bool) -> Attempt:
    """With no command, the built-in mouse runs."""
    host = MouseHost(Mouse(mission, keep_drawing=replay), limits)
    ended, message = "exited", "the program exited."
    try:
        if command is None:
            FloodMouse(host.mouse.answer).run()
        else:
            host.serve(command)
    except Stopped as stop:
        ended, message = stop.args

    mouse = host.mouse
    mouse.record_drawing()
    kept = host.first_cycle or host.snapshot()
    if mouse.best_moves is None:
        message = f"walls cut the centre off from the start, and {message}"
    result = MouseResult(
        maze=mission.name,
        solved=kept.best_run is not None,
        moves=_whole(kept.half_steps / 2),
        best_moves=mouse.best_moves,
        best_run=_whole(kept.best_run.distance) if kept.best_run else None,
        turns=kept.total.turns,
        crashes=kept.crashes,
        score=score(kept.total, kept.best_run),
        ended=ended,
        message=message,
    )
    if not replay:
        return Attempt(result, None, "".join(host.log))
    outcome, cause = ENDINGS[ended]
    if result.solved:
        outcome, cause = "completed", Cause.COMPLETED
        message = f"The mouse reached the centre, with a score of {result.score:g}. Then {message}"
    events = mouse.simulation.events
    if later := events[kept.events :]:  # of the cycles that do not count, only the log is kept
        log = (event.text for event in later if type(event) is Print)
        events[kept.events :] = [Print(later[0].time, text, 0) for text in log]
    if not result.solved:
        mouse.robot.stops = mission.requests[0].stops(0)
    script = Script(command or "flood-fill mouse", kind="built-in")
    record = mouse.simulation.record(script, Ending(outcome, message, None, cause))
    return Attempt(result, record, "".join(host.log))


def _whole(number: float) -> float:
    return int(number) if number.is_integer() else number


class MouseHost:
    """Passes a program's commands to its mouse, and the replies back."""

    def __init__(self, mouse: Mouse, limits: MouseLimits) -> None:
        self.mouse, self._limits = mouse, limits
        self.log: list[str] = []
        self.first_cycle: Snapshot | None = None  # of a program that only repeats itself
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._codes: dict[object, str] = {}  # a character for each command in each pose
        self._history: list[str] = []
        self._snapshots: list[Snapshot] = []

    def snapshot(self) -> Snapshot:
        mouse, scores = self.mouse, self.mouse.scores
        events = len(mouse.simulation.events)
        return Snapshot(events, mouse.half_steps, mouse.crashes, scores.total, scores.best_run)

    def serve(self, command: str) -> None:
        """Returns if the program exits with status 0, and otherwise raises `Stopped`."""
        limits, began = self._limits, time.monotonic()
        last_moment, grace = began + limits.seconds, 0.0
        program = Program(command, min(last_moment, began + limits.idle_seconds))
        try:
            self._exchange_commands(program, last_moment)
            grace = max(0, program.deadline - time.monotonic())
        except DiagonalTurn as turn:
            raise Stopped(
                "diagonal", f"the program used {turn}, and LabRider has no 45° turns."
            ) from None
        finally:
            status = program.close(grace)
            self._take_log(program)

        if (program.timed_out or status is None) and program.deadline == last_moment:
            raise Stopped(
                "limit", f"the program reached the limit of {limits.seconds:g} s (--max-seconds)."
            )
        if program.timed_out or status is None:
            advice = "" if self._history else " Does it flush its output after each command?"
            raise Stopped(
                "idle", f"the program made no move for {limits.idle_seconds:g} s.{advice}"
            )
        if status:
            last_line = program.log_end.decode(errors="replace").strip().rpartition("\n")[2][-200:]
            problem = f"the program failed with status {status}"
            raise Stopped("error", f"{problem}: {last_line}" if last_line else f"{problem}.")

    def _exchange_commands(self, program: Program, last_moment: float) -> None:
        mouse, robot, codes, history = self.mouse, self.mouse.robot, self._codes, self._history
        actions, quiet_from, snapshot = 0, 0, self.snapshot()
        for lines in program.lines():
            if program.log:
                self._take_log(program)
            for line in lines:
                if (reply := mouse.answer(line)) is None:
                    continue
                program.send(reply + "\n")
                if mouse.actions != actions:
                    actions = mouse.actions
                    quiet_from = program.bytes_read
                    snapshot = self.snapshot()
                    program.deadline = min(
                        last_moment, time.monotonic() + self._limits.idle_seconds
                    )
                elif reply == "crash":
                    snapshot = self.snapshot()
                key = line[:40], robot.tile, robot.heading
                history.append(codes.get(key) or codes.setdefault(key, chr(len(codes) % 0x110000)))
                self._snapshots.append(snapshot)
                if len(history) % CHECK_EVERY == 0:
                    self._check_repeats()
                if len(history) >= self._limits.commands or actions >= 5 * self._limits.commands:
                    limit = f"the limit of {self._limits.commands:,} commands (--max-commands)"
                    raise Stopped("limit", f"the program reached {limit}.")
            if program.bytes_read - quiet_from > FLOOD_BYTES:
                raise Stopped("flood", f"the program wrote {FLOOD_BYTES / 1e6:g} MB with no move.")

    def _check_repeats(self) -> None:
        least = REPEATS_SOLVED if self.mouse.scores.best_run else REPEATS_UNSOLVED
        if len(self._history) < least:
            return
        history = "".join(self._history)
        # If the end is a cycle, its last stretch was there already one period before.
        stretch = max(least // 2, len(history) // CYCLES)
        period = len(history) - stretch - history.rfind(history[-stretch:], 0, -1)
        span = max(least, CYCLES * period)
        if span <= len(history) and history[-span:-period] == history[period - span :]:
            began = len(history) - span
            while began and history[began - 1] == history[began - 1 + period]:
                began -= 1
            # A run that is under way when the cycle begins is finished in the second one at latest.
            best = self.mouse.scores.best_run
            later = self._snapshots[began + period - 1 :]
            self.first_cycle = next(kept for kept in later if kept.best_run == best)
            raise Stopped("repeating", "the program only repeated itself.")

    def _take_log(self, program: Program) -> None:
        simulation = self.mouse.simulation
        while program.log:
            self.log.append(text := self._decoder.decode(program.log.popleft()))
            simulation.events.append(Print(simulation.time, text, 0))
