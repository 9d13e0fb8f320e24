"""A student's marks, and the book that keeps those of the whole class on disk."""

import tempfile
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from labrider.classroom.assignment import Assignment

GRADED, NOT_GRADED = "graded", "not graded"


class Loss(msgspec.Struct):
    part: str
    points: float
    reason: str


class Result(msgspec.Struct):
    """How a script did on one mission, or on one check of the A* exercise."""

    name: str
    worth: float  # of the 100 points
    losses: list[Loss] = []
    message: str = ""  # what `labrider check` would say
    cause: str = ""
    run: dict[str, Any] | None = None

    @property
    def earned(self) -> float:
        return max(0.0, self.worth - sum(loss.points for loss in self.losses))

    def explanation(self) -> str:
        lines = [
            f"Lost {points(loss.points)} for {loss.part}: {loss.reason}" for loss in self.losses
        ]
        return "\n\n".join(filter(None, ("\n".join(lines), self.message)))


class Mark(msgspec.Struct):
    name: str
    status: str = GRADED  # or why not: missing, ambiguous, unreadable, not graded
    note: str = ""  # the same, in a sentence
    script: str | None = None
    results: list[Result] = []
    replay: str = ""  # of the first failure, as HTML

    @property
    def score(self) -> float | None:
        """Out of 100, which rounding never gives. None where there is no verdict."""
        if self.status == NOT_GRADED:
            return None
        total = round(sum((result.earned for result in self.results), 0.0), 1)
        return min(total, 99.9) if self.failures else total

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.losses]

    @property
    def causes(self) -> list[str]:
        """Each of its kinds of mistake once, the first first."""
        return list(dict.fromkeys(result.cause for result in self.failures if result.cause))


def points(number: float) -> str:
    return f"{round(number, 2):g}"


class MarkBook:
    """Takes marks in any order and gives them in the roll's, one in memory at a time."""

    def __init__(self, assignment: Assignment, names: Sequence[str], folder: Path) -> None:
        self.assignment, self._names = assignment, names
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 - see close
        self._places: dict[str, int] = {}
        self._lock = threading.Lock()

    def add(self, mark: Mark) -> None:
        line = msgspec.json.encode(mark) + b"\n"
        with self._lock:
            place = self._file.seek(0, 2)
            self._file.write(line)
            self._places[mark.name] = place

    def __iter__(self) -> Iterator[Mark]:
        for name in self._names:
            if name in self._places:
                self._file.seek(self._places[name])
                yield msgspec.json.decode(self._file.readline(), type=Mark)
            else:
                yield Mark(name, NOT_GRADED, "The grading was interrupted before this one.")

    @property
    def left(self) -> int:
        return len(self._names) - len(self._places)

    def close(self) -> None:
        self._file.close()
