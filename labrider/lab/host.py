"""Runs a job in a browser, where there is no other process or thread to watch it from.

The worker raises a signal many times a second instead, and that takes the place of a watcher.
"""

import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import FrameType

from labrider.lab.afresh import afresh
from labrider.scripts.guard import Guard
from labrider.scripts.job import Job, Receive
from labrider.simulation.itinerary import Ending

PACKAGE = str(Path(__file__).parents[1])
MOST_IGNORED_STOPS = 20
NAP_SECONDS = 0.05

_watches: list["_Watch"] = []


def in_browser(job: Job, receive: Receive) -> Ending | None:
    with afresh():
        watch = _Watch(job)
        _watches.append(watch)
        try:
            job.perform(watch.guard, receive)
        finally:
            _watches.clear()
    return None


def start_watching(alive: Callable[[], object]) -> int:
    """The signal to raise. The page ends the worker if `alive` is not called for some time."""

    def glance(number: int, frame: FrameType | None) -> None:
        if all(watch.ignored_stops < MOST_IGNORED_STOPS for watch in _watches):
            alive()
        for watch in _watches:
            watch.glance(frame)

    signal.signal(signal.SIGALRM, glance)
    return int(signal.SIGALRM)


class _Watch:
    """Catches what loops cannot report themselves: sleep, recursion and long single calls."""

    def __init__(self, job: Job) -> None:
        self._name, self._nap, self._slept, self._asleep = job.script.name, time.sleep, 0.0, 0.0
        # A browser has no CPU clock, so it is the time that was not slept. `afresh` undoes this.
        vars(time).update(sleep=self._sleep, process_time=lambda: time.monotonic() - self._slept)
        self.guard = Guard(job)
        self._activity = self.guard.activity()
        self.ignored_stops = 0

    def glance(self, frame: FrameType | None) -> None:
        ending = self.guard.ending or self.guard.overdue(frame)
        if ending and self._is_in_script(frame):
            self.ignored_stops = self.ignored_stops + 1 if self.guard.ending else 0
            self.guard.stop(ending)

    def _is_in_script(self, frame: FrameType | None) -> bool:
        """LabRider's own code is never interrupted, as that could leave the record half made."""
        while frame and not frame.f_code.co_filename.startswith(PACKAGE):
            if frame.f_code.co_filename == self._name:
                return True
            frame = frame.f_back
        return False

    def _sleep(self, seconds: float, /) -> None:
        guard = self.guard
        if guard.activity() != self._activity:
            self._activity, self._asleep = guard.activity(), 0.0
        while seconds:
            if self._asleep > guard.limits.sleep_seconds:
                self._asleep = 0.0
                guard.stop(guard.overslept(sys._getframe()))
            self._nap(nap := min(seconds, NAP_SECONDS))
            seconds, self._slept, self._asleep = (
                seconds - nap,
                self._slept + nap,
                self._asleep + nap,
            )
