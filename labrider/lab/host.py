"""Runs a job in a browser, where there is no other process or thread to watch it from.

The worker raises a signal many times a second instead, and each one runs the watchdog.
"""

import gc
import signal
import sys
import time
from collections.abc import Callable
from threading import Condition
from types import CodeType, FrameType

from labrider.lab.restore import restoring_interpreter
from labrider.record.endings import Ending
from labrider.runner.guard import DirectLink, Guard
from labrider.runner.imports import PACKAGE
from labrider.runner.job import Job, Receive
from labrider.runner.watchdog import HEARTBEAT_SECONDS

MOST_IGNORED_STOPS = 20

_runs: list["_Run"] = []


def in_browser(job: Job, receive: Receive) -> Ending | None:
    with restoring_interpreter():
        _runs.append(_Run(job))
        try:
            _runs[0].guard.perform(DirectLink(receive))
        finally:
            _runs.clear()
    return None


def start(alive: Callable[[], object]) -> int:
    """Returns the signal to raise. The page ends the worker if `alive` is not called in time."""

    def heartbeat(number: int, frame: FrameType | None) -> None:
        if all(run.ignored_stops < MOST_IGNORED_STOPS for run in _runs):
            alive()
        for run in _runs:
            run.heartbeat(frame)

    sys.prefix = sys.base_prefix = "/lib"  # Pyodide's "/" would make every file a library's
    gc.freeze()  # all that is loaded by now stays, so collecting after a run need not visit it
    signal.signal(signal.SIGALRM, heartbeat)
    return int(signal.SIGALRM)


class _Run:
    """Feeds the watchdog. A browser has no CPU clock, so CPU time is the time not spent asleep."""

    def __init__(self, job: Job) -> None:
        self._real_sleep, self._slept, self._last_beat = time.sleep, 0.0, time.monotonic()
        vars(time).update(sleep=self._sleep, process_time=lambda: time.monotonic() - self._slept)
        self.guard = Guard(job)
        self.ignored_stops = 0

    def heartbeat(self, frame: FrameType | None) -> None:
        passed = time.monotonic() - self._last_beat
        self._last_beat += passed
        # LabRider's own code is never interrupted, as that could leave the record half made.
        if (called := self._called_by_script(frame)) is not None:
            self.ignored_stops = self.ignored_stops + 1 if self.guard.ending else 0
            waits = Condition.wait.__code__ in called  # as `get` does on an empty queue
            self._check(frame, passed * waits)

    def _called_by_script(self, frame: FrameType | None) -> list[CodeType] | None:
        """The functions that are running below the script, or None if one is LabRider's."""
        called: list[CodeType] = []
        while frame and not frame.f_code.co_filename.startswith(PACKAGE):
            if self.guard.file_of(frame.f_code.co_filename) is not None:
                return called
            called.append(frame.f_code)
            frame = frame.f_back
        return None

    def _sleep(self, seconds: float, /) -> None:
        while seconds:
            self._real_sleep(part := min(seconds, HEARTBEAT_SECONDS))
            self._check(sys._getframe(), part)
            seconds -= part

    def _check(self, frame: FrameType | None, slept: float) -> None:
        self._slept += slept
        if ending := self.guard.ending or self.guard.watchdog.check(frame, slept):
            self.guard.stop(ending)
