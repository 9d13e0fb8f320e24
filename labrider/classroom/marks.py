"""A student's marks, and the book that holds those of the whole class."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from labrider.classroom.assignment import Assignment
from labrider.classroom.course_sites import Student
from labrider.exercises.results import Result, total

GRADED, NOT_GRADED = "graded", "not graded"
# Ways in which many different mistakes show themselves.
SYMPTOMS = {"crashed", "spin", "shuttle", "stuck", "out-of-actions", "flat_battery", "ended-early"}
SYMPTOMS |= {"detour", "slow-route", "no-move"}
MOST_REPLAY_CHARACTERS = 200_000_000  # for the whole class


class StudentMark(msgspec.Struct):
    student: Student
    status: str = GRADED  # or why not: missing, ambiguous, unreadable, not graded
    note: str = ""  # the same, in a sentence
    script: str | None = None
    results: list[Result] = []
    replay: str = ""  # of its main failure, as HTML
    side_effects: frozenset[str] = frozenset()  # see `Exercise.side_effects`

    @property
    def score(self) -> float | None:
        """Out of 100, which rounding never gives. None where there is no verdict."""
        if self.status == NOT_GRADED:
            return None
        return total(self.results)

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.losses]

    @property
    def main_failure(self) -> Result | None:
        """The first failure from the mistake that cost most, a symptom only as a last resort."""
        cost: Counter[str] = Counter()
        for result in self.failures:
            cost[result.cause] += round(1000 * (result.worth - result.earned))

        def weight(result: Result) -> tuple[bool, bool, bool, int]:
            cause = result.cause
            return bool(cause), cause not in SYMPTOMS, cause not in self.side_effects, cost[cause]

        return max(self.failures, key=weight, default=None)


class MarkBook:
    """Takes marks in any order and gives them in the roll's. In memory, so no disk can fail it."""

    def __init__(self, assignment: Assignment, students: Sequence[Student]) -> None:
        self.assignment, self.students = assignment, students
        self._marks: dict[Student, bytes] = {}
        self._replay_characters = 0

    def add(self, mark: StudentMark) -> None:
        self._replay_characters += len(mark.replay)
        if self._replay_characters > MOST_REPLAY_CHARACTERS:
            mark.replay = ""
        self._marks[mark.student] = msgspec.json.encode(mark)  # a fraction of the objects' size

    def __iter__(self) -> Iterator[StudentMark]:
        for student in self.students:
            if student in self._marks:
                yield msgspec.json.decode(self._marks[student], type=StudentMark)
            else:
                yield StudentMark(
                    student, NOT_GRADED, "The grading was interrupted before this one."
                )

    @property
    def left(self) -> int:
        return len(self.students) - len(self._marks)
