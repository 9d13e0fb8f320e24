"""The summaries that several reports share."""

from collections import defaultdict

from labrider.classroom.assignment import Assignment
from labrider.classroom.marks import GRADED, MarkBook, StudentMark
from labrider.exercises.results import points


def headline(mark: StudentMark) -> str:
    """In a few words, why the marks are not full."""
    failure = mark.main_failure
    return mark.note or (failure.mistake if failure else "")


def describe(assignment: Assignment) -> str:
    exercise, count = assignment.exercise, len(assignment.missions)
    shares = ", ".join(f"{part} {points(exercise.share(part))}" for part in exercise.marks)
    hidden = sum(task.hidden for task in assignment.missions)
    missions = f"{count} mission{'s' * (count != 1)}" + f" ({hidden} hidden)" * bool(hidden)
    options = [
        name.replace("_", "-") if value is True else f"{name.replace('_', ' ')} {value}"
        for name, value in exercise.options.items()
        if value
    ]
    about = ", ".join([missions] * bool(count) + options)
    return f"{exercise.settings.title}: {about}. Points: {shares}."


class ClassSummary:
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
