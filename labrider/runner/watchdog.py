"""The limits on a script's time. Loops, a thread or the browser's signal call `check`."""

import sys
import threading
import time
from collections.abc import Callable
from types import FrameType

from labrider.interfaces.budget import NEVER_MOVES, Budget
from labrider.record.endings import Cause, Ending
from labrider.record.script import NOWHERE

HEARTBEAT_SECONDS = 0.05
STRETCHES = 4  # the limits in seconds, this many times over, hold between two actions
# Calls that come in this many bursts mark a loop, which gets only the time that its calls need.
MANY_BURSTS, SLOW_CALL_SECONDS = 20, 2e-6


class Watchdog:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.is_waiting = True  # for LabRider, whose time is not the script's
        self._restart(0)

    def start(self) -> None:
        self._restart(time.process_time())
        self.is_waiting = False

    def _restart(self, now: float) -> None:
        self._actions, self._calls_left = self._budget.actions, self._budget.calls_left
        self._last_call = self._last_action = now
        self._slept_since_call = self._slept_since_action = 0.0
        self._bursts = 0

    def check(self, frame: FrameType | None, slept: float = 0) -> Ending | None:
        """The ending of a script that has computed or slept for too long, if it has."""
        budget, limits, now = self._budget, self._budget.limits, time.process_time()
        if budget.actions != self._actions:
            self._restart(now)
        elif budget.calls_left != self._calls_left:
            self._calls_left, self._last_call, self._slept_since_call = budget.calls_left, now, 0
            self._bursts += 1
        self._slept_since_call += slept
        self._slept_since_action += slept

        if max(self._slept_since_call, self._slept_since_action / STRETCHES) > limits.sleep_seconds:
            file, line = next(budget.locations(frame), NOWHERE)
            problem = f"the script slept or waited for more than {limits.sleep_seconds:g} s."
            return Ending("stuck", problem, line or None, Cause.SLEEP, file)
        if now - self._last_call > limits.cpu_seconds:
            what = "this loop" if budget.loop_location(frame) else "this"
            problem = f"{what} ran for {limits.cpu_seconds:g} s without end."
            return budget.stuck(problem, Cause.NO_CALL, frame)
        between_actions = limits.cpu_seconds * STRETCHES
        if self._bursts > MANY_BURSTS:
            for_calls = max(limits.cpu_seconds, limits.calls * SLOW_CALL_SECONDS)
            between_actions = min(between_actions, for_calls)
        if now - self._last_action > between_actions:
            return budget.stuck(NEVER_MOVES, Cause.NO_MOVE, frame)
        return None

    def watch_in_thread(
        self,
        heartbeat: Callable[[FrameType | None, Ending | None], object],
        counts_sleep: bool = True,
    ) -> None:
        """Check this thread from another, which passes on each result until that returns true."""
        watched, sleep = threading.get_ident(), time.sleep

        def watch() -> None:
            while True:
                cpu = time.process_time()
                sleep(HEARTBEAT_SECONDS)
                is_asleep = counts_sleep and time.process_time() - cpu < HEARTBEAT_SECONDS / 20
                frame = sys._current_frames().get(watched)
                slept = HEARTBEAT_SECONDS * is_asleep
                if heartbeat(frame, None if self.is_waiting else self.check(frame, slept)):
                    return

        threading.Thread(target=watch, daemon=True).start()
