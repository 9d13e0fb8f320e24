"""Runs a script's code within its limits, in whichever process it finds itself."""

import builtins
import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_stack
from types import FrameType, ModuleType
from typing import Any, NoReturn

from labrider.interfaces import Budget, RunOver
from labrider.interfaces.budget import NEVER_MOVES
from labrider.record.endings import Cause, Ending
from labrider.record.script import Location
from labrider.runner import loops
from labrider.runner.job import Job
from labrider.runner.python_errors import ending_for, is_students_file
from labrider.runner.surroundings import surroundings

LAPS_BETWEEN_CHECKS = 256
SHORT_RANGE = 1_000_000
THINKING_STRETCHES = 4  # the limits in seconds, this many times over, hold between two actions
# Calls that come in this many bursts mark a loop, which gets only the time that its calls need.
MANY_BURSTS, SLOW_CALL_SECONDS = 20, 2e-6
LEAST_PRINT = 20  # characters: what even an empty line counts as


class Attempt:
    ending: Ending | None = None


class Guard(Budget):
    def __init__(self, job: Job) -> None:
        super().__init__(job.limits, job.script, job.script.name)
        self._job = job
        self.on_print: Callable[[str], None] = lambda text: None
        self.report: Callable[[], object] = lambda: None  # sends the work's last message
        self._output_left = job.limits.output_kb * 1000
        self._loops: dict[int, int] = {}
        self._laps: dict[int, int] = {}
        self._spare_memory: bytes | None = None
        self._countdown = 0
        self._laps_left = math.inf
        self.has_begun = False  # the time that LabRider takes to get ready is not the script's
        self.restart_clock()

    @contextmanager
    def running(self, **student_names: object) -> Iterator[ModuleType]:
        """Give the script a module to run in. Whatever it raises becomes `self.ending`.

        The names are ready as its globals, and are what `labrider.student` holds.
        """
        module = ModuleType("__main__")
        hooks = {loops.ENTER: self._enter, loops.LAP: self._lap, loops.ITEMS: self._items}
        vars(module).update(student_names, __builtins__=builtins, **hooks)
        with surroundings(self._job, module, student_names, self._print), self._catching():
            yield module

    @contextmanager
    def attempt(self, laps: int) -> Iterator[Attempt]:
        """One of many short calls into the script, each with its own limits and its own ending."""
        attempt, self._laps_left = Attempt(), laps
        self._output_left = self.limits.output_kb * 1000
        self.actions += 1
        try:
            with self._catching():
                yield attempt
        finally:
            attempt.ending, self.ending = self.ending, None

    @contextmanager
    def _catching(self) -> Iterator[None]:
        # It is let go, to have room to report a MemoryError.
        self._spare_memory = self._spare_memory or bytes(8_000_000)
        self.restart_clock()
        self.has_begun = True
        try:
            yield
        except RunOver:
            pass
        except BaseException as error:
            self._spare_memory = None
            self.ending = self.ending or ending_for(error, self._job.script, self._job.folder)

    def compile(self) -> loops.Program:
        """The script's code, to be run inside `running`."""
        program = loops.Program(self._job.script.source, self._job.script.name)
        self._loops = program.loops
        return program

    def activity(self) -> tuple[int, int]:
        """Changes with every call to `robot` or `map`."""
        return self.actions, self.calls_left

    def restart_clock(self) -> None:
        self._activity, self._bursts = self.activity(), 0
        self._last_call = self._last_action = time.process_time()

    def overdue(self, frame: FrameType | None) -> Ending | None:
        """The ending of a script that has computed for too long, if it has."""
        now, activity, limit = time.process_time(), self.activity(), self.limits.cpu_seconds
        if activity[0] != self._activity[0]:
            self._last_action, self._bursts = now, 0
        if activity != self._activity:
            self._activity, self._last_call, self._bursts = activity, now, self._bursts + 1
        thinking = limit * THINKING_STRETCHES
        if self._bursts > MANY_BURSTS:
            thinking = min(thinking, max(limit, self.limits.calls * SLOW_CALL_SECONDS))
        if now - self._last_call > limit:
            what = "this loop" if self.loop_location(frame)[1] in self._loops else "this"
            return self.stuck(f"{what} ran for {limit:g} s without end.", Cause.NO_CALL, frame)
        if now - self._last_action > thinking:
            return self.stuck(NEVER_MOVES, Cause.NO_MOVE, frame)
        return None

    def overslept(self, frame: FrameType | None) -> Ending:
        problem = f"the script slept or waited for more than {self.limits.sleep_seconds:g} s."
        return Ending("stuck", problem, next(self.lines_on_stack(frame), None), Cause.SLEEP)

    def stuck(self, problem: str, cause: Cause, frame: FrameType | None) -> Ending:
        """Also names the function, if the script was inside a module of its own."""
        name, folder = self._job.script.name, self._job.folder
        for code in reversed([frame.f_code for frame, _ in walk_stack(frame)] if frame else []):
            if code.co_filename != name and is_students_file(code.co_filename, name, folder):
                function = "" if code.co_name == "<module>" else f", in {code.co_name}"
                problem += f"\nIt was inside {Path(code.co_filename).name}{function}."
                break
        return super().stuck(problem, cause, frame)

    def loop_location(self, frame: FrameType | None) -> Location:
        """Of the loops that are running, the one that has gone round most since it began."""
        lines = list(self.lines_on_stack(frame))
        running = [
            first
            for first, last in self._loops.items()
            if any(first <= line <= last for line in lines)
        ]
        busiest = max(running, key=lambda first: (self._laps.get(first, 0), -first), default=0)
        return 0, busiest or next(iter(lines), 0)

    def _enter(self, line: int) -> None:
        self._laps[line] = 0

    def _lap(self, line: int) -> bool:
        self._laps[line] += 1
        self._countdown -= 1
        if self._countdown < 0:
            if ending := self.ending or self.overdue(sys._getframe()):
                self.stop(ending)
            self._laps_left -= LAPS_BETWEEN_CHECKS
            if self._laps_left < 0:
                self.stop_loop("this loop goes round and round without end.", Cause.NO_CALL)
            self._countdown = LAPS_BETWEEN_CHECKS
        return True

    def _items(self, line: int, items: Iterable[Any]) -> Iterable[Any]:
        self._enter(line)
        if type(items) is range and not items[SHORT_RANGE:]:
            self._lap(line)
            return items  # sure to end, so it need not be slowed down
        return (item for item in items if self._lap(line))

    def stop(self, ending: Ending) -> NoReturn:
        self._countdown = 0
        super().stop(ending)

    def _print(self, text: str) -> None:
        if self.ending:
            return
        self._output_left -= max(len(text), LEAST_PRINT)
        if self._output_left < 0:
            problem = f"the script printed more than its limit of {self.limits.output_kb:,} KB."
            self.stop_here("limit", problem, Cause.ENDLESS_PRINTING)
        self.on_print(text)
