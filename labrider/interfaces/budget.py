"""How much a controller may do, and how it is stopped."""

import sys
from collections.abc import Iterator
from types import FrameType
from typing import NoReturn

import msgspec

from labrider.model import Mission
from labrider.record.endings import Cause, Ending, Outcome
from labrider.record.script import Location, Script

CLASSROOM_TILES = 120
NEVER_MOVES = "this loop goes on without end, and the robot does not move."


class Limits(msgspec.Struct, frozen=True):
    """The defaults suit a 12×10 map, with room for a beginner's slow fill at every step."""

    calls: int = 1_000_000  # to `robot` and `map`, between two actions
    actions: int = 200_000
    cpu_seconds: float = 2.0  # with no call to `robot` or `map`
    sleep_seconds: float = 5.0  # likewise, while using no CPU
    memory_mb: int = 512
    output_kb: int = 1_000

    @classmethod
    def for_mission(cls, mission: Mission) -> "Limits":
        tiles, usual = mission.world.width * mission.world.height, cls()
        scale = max(1, tiles / CLASSROOM_TILES)
        return cls(
            # A slow fill sweeps every tile once for each ring of numbers.
            calls=min(round(usual.calls * scale**1.25), 500_000_000),
            actions=min(round(usual.actions * scale), 1_000_000),
            cpu_seconds=round(usual.cpu_seconds * scale**0.4, 1),
            memory_mb=usual.memory_mb + tiles // 2_500,
        )


class RunOver(BaseException):
    """Unwinds the controller. Catching it changes nothing: the next call raises it again."""


class Budget:
    """Counts a controller's calls, knows which line it is on, and holds the first ending."""

    def __init__(self, limits: Limits, script: Script, filename: str) -> None:
        self.limits = limits
        self.calls_left = limits.calls
        self.actions = 0
        self.ending: Ending | None = None
        self._filename = filename
        self._lines = range(script.first_line, script.first_line + script.source.count("\n") + 1)

    def spend(self, calls: int = 1) -> None:
        self.calls_left -= calls
        if self.calls_left < 0:
            self.overdrawn()

    def overdrawn(self) -> NoReturn:
        self.stop_loop(NEVER_MOVES, Cause.NO_MOVE)

    def stop_loop(self, problem: str, cause: Cause) -> NoReturn:
        self.stop(self.ending or self.stuck(problem, cause, sys._getframe()))

    def stuck(self, problem: str, cause: Cause, frame: FrameType | None) -> Ending:
        file, line = self.loop_location(frame)
        return Ending("stuck", problem, line or None, cause, file)

    def stop_here(self, outcome: Outcome, problem: str, cause: Cause) -> NoReturn:
        file, line = self.location()
        self.stop(Ending(outcome, problem, line or None, cause, file))

    def stop(self, ending: Ending) -> NoReturn:
        self.ending, self.calls_left = self.ending or ending, -1
        raise RunOver

    def location(self) -> Location:
        """The file and line of the controller's source that is running now."""
        frame: FrameType | None = sys._getframe(2)
        while frame and frame.f_code.co_filename != self._filename:
            frame = frame.f_back
        if frame and (line := frame.f_lineno) in self._lines:
            return 0, line  # the usual case, and every action and write asks
        return 0, next(self.lines_on_stack(frame), 0)

    def loop_location(self, frame: FrameType | None) -> Location:
        """The line to blame for going round and round."""
        return 0, next(self.lines_on_stack(frame), 0)

    def lines_on_stack(self, frame: FrameType | None) -> Iterator[int]:
        while frame:
            if frame.f_code.co_filename == self._filename and frame.f_lineno in self._lines:
                yield frame.f_lineno
            frame = frame.f_back
