"""The summaries that several reports share."""

from collections import defaultdict

from labrider.classroom.assignment import Assignment
from labrider.classroom.marks import GRADED, Mark, MarkBook, points
from labrider.exercises.causes import title_of


def headline(mark: Mark) -> str:
    """In a few words, why the marks are not full."""
    failure = mark.main_failure
    return mark.note or (title_of(failure.cause) if failure else "")


def describe(assignment: Assignment) -> str:
    rubric = assignment.rubric
    shares = ", ".join(f"{part} {points(rubric.share(part))}" for part in rubric.weights)
    if rubric.exercise == "astar":
        return f"The A* exercise. Points: {shares}."
    count = len(assignment.tasks)
    hidden = sum(task.repeat_name is not None for task in assignment.tasks)
    missions = f"{count} mission{'s' * (count != 1)}" + f" ({hidden} hidden)" * bool(hidden)
    rule = f"marked by {rubric.mark_by}" + ", sensor-free" * rubric.sensor_free
    return f"{missions}, {rule}. Points: {shares}."


class Tally:
    """What a class has in common."""

    def __init__(self, book: MarkBook) -> None:
        self.scores: list[float] = []  # of those who handed in a script
        self.students = self.without_script = 0
        by_cause = defaultdict(list)
        for number, mark in enumerate(book):
            self.students += 1
            if mark.status == GRADED:
                self.scores.append(mark.score or 0)
            elif mark.score is not None:
                self.without_script += 1
            if mark.failures and (title := headline(mark)):
                by_cause[title].append((number, mark.student.name))
        # The commonest first, each with the place and name of everyone whose main mistake it is.
        self.mistakes = sorted(by_cause.items(), key=lambda pair: (-len(pair[1]), pair[0]))
