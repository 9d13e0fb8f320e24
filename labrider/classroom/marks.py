"""A student's marks, and the book that holds those of the whole class."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from labrider.classroom.assignment import Assignment
from labrider.classroom.course_sites import Student

GRADED, NOT_GRADED = "graded", "not graded"
# Ways in which many different mistakes show themselves.
SYMPTOMS = {"crashed", "spin", "shuttle", "stuck", "out-of-actions", "flat_battery", "ended-early"}
SYMPTOMS |= {"detour", "slow-route", "wrong-numbers", "no-move"}
MOST_REPLAY_CHARACTERS = 200_000_000  # for the whole class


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
    student: Student
    status: str = GRADED  # or why not: missing, ambiguous, unreadable, not graded
    note: str = ""  # the same, in a sentence
    script: str | None = None
    results: list[Result] = []
    replay: str = ""  # of its main failure, as HTML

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
    def main_failure(self) -> Result | None:
        """The first failure from the mistake that cost most, a symptom only as a last resort."""
        cost: Counter[str] = Counter()
        for result in self.failures:
            cost[result.cause] += round(1000 * (result.worth - result.earned))

        def weight(result: Result) -> tuple[bool, bool, int]:
            return bool(result.cause), result.cause not in SYMPTOMS, cost[result.cause]

        return max(self.failures, key=weight, default=None)


def points(number: float) -> str:
    return f"{round(number, 2):g}"


class MarkBook:
    """Takes marks in any order and gives them in the roll's. In memory, so no disk can fail it."""

    def __init__(self, assignment: Assignment, students: Sequence[Student]) -> None:
        self.assignment, self.students = assignment, students
        self._marks: dict[Student, bytes] = {}
        self._replay_characters = 0

    def add(self, mark: Mark) -> None:
        self._replay_characters += len(mark.replay)
        if self._replay_characters > MOST_REPLAY_CHARACTERS:
            mark.replay = ""
        self._marks[mark.student] = msgspec.json.encode(mark)  # a fraction of the objects' size

    def __iter__(self) -> Iterator[Mark]:
        for student in self.students:
            if student in self._marks:
                yield msgspec.json.decode(self._marks[student], type=Mark)
            else:
                yield Mark(student, NOT_GRADED, "The grading was interrupted before this one.")

    @property
    def left(self) -> int:
        return len(self.students) - len(self._marks)
