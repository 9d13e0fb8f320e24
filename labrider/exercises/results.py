"""The results of checks and of marking, whoever shows them."""

from collections.abc import Iterable
from typing import Any

import msgspec

from labrider.exercises.causes import title_of

NOT_REACHED = "not-reached"  # the cause of a check that waits on an earlier one
BROKEN = "broken-check"  # and of one whose own code failed


class Check(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    title: str  # what has to be true
    passed: bool
    message: str  # plain text, to be shown in a fixed-width font
    cause: str = ""  # of a failure: the same for everyone who makes that mistake
    line: int | None = None
    file: str = ""  # that the line is in, if not the script itself
    mission: str = ""  # on which it failed
    challenge: bool = False  # failing it does not fail the whole


class Loss(msgspec.Struct):
    part: str
    points: float
    reason: str


class Result(msgspec.Struct):
    """How a script did on one mission, or on one check of an exercise that has no missions."""

    name: str
    worth: float  # of the 100 points
    losses: list[Loss] = []
    message: str = ""  # what `labrider check` would say
    cause: str = ""
    run: dict[str, Any] | None = None
    finished: bool = False  # the mission, and not by wandering
    title: str = ""  # of the cause
    broken: str = ""  # a fault in the exercise's own code, which costs the student nothing

    @property
    def mistake(self) -> str:
        return self.title or title_of(self.cause)

    @property
    def earned(self) -> float:
        return max(0.0, self.worth - sum(loss.points for loss in self.losses))

    def explanation(self) -> str:
        lines = [
            f"Lost {points(loss.points)} for {loss.part}: {loss.reason}" for loss in self.losses
        ]
        return "\n\n".join(filter(None, ("\n".join(lines), self.message)))


def all_passed(checks: Iterable[Check]) -> bool:
    return all(check.passed or check.challenge for check in checks)


def total(results: list[Result]) -> float:
    """Out of 100, which rounding never gives."""
    score = round(sum((result.earned for result in results), 0.0), 1)
    return min(score, 99.9) if any(result.losses for result in results) else score


def points(number: float) -> str:
    return f"{round(number, 2):g}"
