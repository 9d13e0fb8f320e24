"""Runs a job in a browser, where there is no other process or thread to watch it from.

The worker raises a signal many times a second instead, and that takes the place of a watcher.
"""

import gc
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from threading import Condition
from types import CodeType, FrameType

from labrider.lab.afresh import afresh
from labrider.record.endings import Ending
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Receive

PACKAGE = str(Path(__file__).parents[1])
MOST_IGNORED_STOPS = 20
NAP_SECONDS = 0.05

_watches: list["_Watch"] = []


def in_browser(job: Job, receive: Receive) -> Ending | None:
    with afresh():
        _watches.append(_Watch(job))
        try:
            job.perform(_watches[0].guard, receive)
        finally:
            _watches.clear()
    return None


def start(alive: Callable[[], object]) -> int:
    """Returns the signal to raise. The page ends the worker if `alive` is not called in time."""

    def glance(number: int, frame: FrameType | None) -> None:
        if all(watch.ignored_stops < MOST_IGNORED_STOPS for watch in _watches):
            alive()
        for watch in _watches:
            watch.glance(frame)

    sys.prefix = sys.base_prefix = "/lib"  # Pyodide's "/" would make every file a library's
    gc.freeze()  # all that is loaded by now stays, so `afresh` need not look through it
    signal.signal(signal.SIGALRM, glance)
    return int(signal.SIGALRM)


class _Watch:
    """Catches what loops cannot report themselves: sleep, recursion and long single calls."""

    def __init__(self, job: Job) -> None:
        self._name, self._nap = job.script.name, time.sleep
        self._slept = self._slept_since_call = 0.0
        # A browser has no CPU clock, so it is the time that was not slept. `afresh` undoes this.
        vars(time).update(sleep=self._sleep, process_time=lambda: time.monotonic() - self._slept)
        self.guard = Guard(job)
        self._activity, self._glanced = self.guard.activity(), time.monotonic()
        self.ignored_stops = 0

    def glance(self, frame: FrameType | None) -> None:
        passed = time.monotonic() - self._glanced
        self._glanced += passed
        called = self._called_by_script(frame)
        if called and Condition.wait.__code__ in called:  # as `get` does on an empty queue
            self._count_sleep(passed)
        ending = self.guard.ending or self.guard.overdue(frame)
        # LabRider's own code is never interrupted, as that could leave the record half made.
        if ending and called is not None:
            self.ignored_stops = self.ignored_stops + 1 if self.guard.ending else 0
            self.guard.stop(ending)

    def _called_by_script(self, frame: FrameType | None) -> list[CodeType] | None:
        """The functions that are running below the script, or None if one is LabRider's."""
        called: list[CodeType] = []
        while frame and not frame.f_code.co_filename.startswith(PACKAGE):
            if frame.f_code.co_filename == self._name:
                return called
            called.append(frame.f_code)
            frame = frame.f_back
        return None

    def _sleep(self, seconds: float, /) -> None:
        while seconds:
            self._nap(nap := min(seconds, NAP_SECONDS))
            self._count_sleep(nap)
            seconds -= nap

    def _count_sleep(self, seconds: float) -> None:
        guard = self.guard
        if guard.activity() != self._activity:
            self._activity, self._slept_since_call = guard.activity(), 0.0
        self._slept += seconds
        self._slept_since_call += seconds
        if self._slept_since_call > guard.limits.sleep_seconds:
            self._slept_since_call = 0.0
            guard.stop(guard.overslept(sys._getframe()))
