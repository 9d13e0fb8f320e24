"""How a run ended, and why."""

from enum import StrEnum
from typing import Literal

import msgspec

from labrider.record.script import FileIndex, Line

Outcome = Literal[
    "completed", "incomplete", "crashed", "stuck", "error", "limit", "unreachable", "flat_battery"
]


class Cause(StrEnum):
    """What stopped the run. The mistake behind it, if one is known, is the hint's topic."""

    # Found by the simulation
    COMPLETED = "completed"
    CRASHED = "crashed"
    UNREACHABLE = "unreachable"
    FLAT_BATTERY = "flat_battery"
    OUT_OF_TIME = "stuck"  # on the mission's clock
    DEADLOCK = "deadlock"
    STOPPED = "stopped"  # by a study, as the fleet was too far behind
    NOT_DISPATCHED = "not-dispatched"  # requests waited, and the dispatcher gave them to nobody
    # The controller stopped
    ENDED_EARLY = "ended-early"
    LEG_NOT_BEGUN = "leg-not-begun"
    EXIT = "exit"
    INTERRUPTED = "interrupted"
    SYNTAX = "syntax"  # Python could not read one of the script's files
    EXCEPTION = "exception"
    KILLED = "killed"
    TAMPERING = "tampering"
    # The controller was stopped
    NO_MOVE = "no-move"
    NO_CALL = "no-call"
    SPIN = "spin"
    SHUTTLE = "shuttle"
    OUT_OF_ACTIONS = "out-of-actions"
    OUT_OF_CPU = "out-of-time"
    SLEEP = "sleep"
    MEMORY = "memory"
    ENDLESS_PRINTING = "endless-printing"
    RECORD_FULL = "record-full"
    FILES = "files"


class Hint(msgspec.Struct, frozen=True):
    topic: str  # the same for everyone who makes this mistake
    text: str

    def __str__(self) -> str:
        return f"Hint: {self.text}"


class Ending(msgspec.Struct, frozen=True):
    outcome: Outcome
    message: str  # without the hint
    line: Line | None
    cause: Cause
    file: FileIndex = 0
    hint: Hint | None = None
    exception: str = ""  # Python's name for what the controller raised
    afterwards: "Ending | None" = None  # an error that came after the last delivery

    @property
    def full_message(self) -> str:
        """All that a user is told."""
        later = f" After that, {self.afterwards.message}" if self.afterwards else ""
        return f"{self.message}{later}" + (f"\n{self.hint}" if self.hint else "")

    @property
    def is_explained(self) -> bool:
        """Whether the hint names a mistake, and is not the usual advice for this cause."""
        return self.hint is not None and self.hint.topic != self.cause

    @property
    def topic(self) -> str:
        """The most exact name for what went wrong, which reports group by."""
        return self.hint.topic if self.hint else self.exception or self.cause.value


RECORD_FULL = Ending("limit", "the run is too long to record.", None, Cause.RECORD_FULL)
