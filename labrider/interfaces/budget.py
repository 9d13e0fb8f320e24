"""How much a controller may do, and how it is stopped."""

import sys
from collections.abc import Iterator
from functools import cache
from types import FrameType
from typing import NoReturn

import msgspec

from labrider.model import Mission
from labrider.record.endings import Cause, Ending, Outcome
from labrider.record.script import NOWHERE, Location, Script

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
        tiles = max(world.width * world.height for world in mission.site.floors)
        scale, usual = max(1, tiles / CLASSROOM_TILES), cls()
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
        self.script, self._filename = script, filename
        # The index in `script.files` of the file that some code came from, if it is there.
        self.file_of = cache(self._identify)
        self._lines = range(script.first_line, script.first_line + script.source.count("\n") + 1)

    def spend(self, calls: int = 1) -> None:
        self.calls_left -= calls
        if self.calls_left < 0:
            self.out_of_calls()

    def next_turn(self) -> None:
        """A dispatcher is called again, with a fresh allowance."""
        self.actions += 1
        self.calls_left = self.limits.calls

    def out_of_calls(self) -> NoReturn:
        self.stop_loop(NEVER_MOVES, Cause.NO_MOVE)

    def stop_loop(self, problem: str, cause: Cause) -> NoReturn:
        self.stop(self.ending or self.stuck(problem, cause, sys._getframe()))

    def stuck(self, problem: str, cause: Cause, frame: FrameType | None) -> Ending:
        file, line = self.loop_location(frame) or next(self.locations(frame), NOWHERE)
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
        while frame:  # `locations` without a generator, as every action and write asks
            file = self.file_of(frame.f_code.co_filename)
            if file is not None and ((line := frame.f_lineno) in self._lines or file):
                return file, line
            frame = frame.f_back
        return NOWHERE

    def locations(self, frame: FrameType | None) -> Iterator[Location]:
        """Each line of the controller's source on this stack, the innermost first."""
        while frame:
            file, line = self.file_of(frame.f_code.co_filename), frame.f_lineno
            if (file and line) or (file == 0 and line in self._lines):
                yield file, line
            frame = frame.f_back

    def loop_location(self, frame: FrameType | None) -> Location | None:
        """The loop to blame for going round without end, where loops are counted."""
        return None

    def _identify(self, filename: str) -> int | None:
        return 0 if filename == self._filename else None
