"""A page for the whole class to see. Its template is given only nicknames and mean figures."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from labrider.classroom.assignment import Assignment
from labrider.classroom.course_sites import Student
from labrider.classroom.marks import GRADED, MarkBook
from labrider.classroom.reports.data import csv_row
from labrider.exercises.kinds.kind import Figures
from labrider.views.page import NO_NETWORK
from labrider.views.terminal import spreadsheet_text

LATE_WEIGHT = 3  # how many times a second past its deadline counts in a request's delay


class Column(NamedTuple):
    figure: str
    title: str
    about: str


COLUMNS = {  # by what the student writes, in the order in which they decide a place
    "controller": (
        Column("time", "Seconds", "from the start to the last stop"),
        Column("moves", "Moves", "tiles driven"),
        Column("turns", "Turns", "quarter turns"),
    ),
    "dispatcher": (
        Column("delay", "Delay", f"turnaround, with each late second counted {LATE_WEIGHT} times"),
        Column("turnaround", "Turnaround", "a request's mean seconds from ready to delivered"),
        Column("lateness", "Lateness", "seconds past deadlines, in all"),
    ),
    "search": (
        Column("cost", "Cost", "of the route"),
        Column("expanded", "Expanded", "cells whose neighbours were asked for"),
    ),
}


class Row(NamedTuple):
    name: str
    finished: int
    means: tuple[float, ...]  # empty if it finished nothing
    is_built_in: bool
    place: int | None = None  # among the students who finished something

    @property
    def standing(self) -> tuple[float, ...]:
        return -self.finished, *self.means


def rows_of(book: MarkBook, nicknames: Mapping[Student, str]) -> list[Row]:
    """The best first. Ties go by nickname, since the order of the roll would give names away."""
    columns = COLUMNS[book.assignment.exercise.settings.writes]
    rows = [
        _row(nicknames[mark.student], [r.run for r in mark.results if r.finished], columns, False)
        for mark in book
        if mark.status == GRADED
    ]
    rows.sort(key=lambda row: (row.standing, row.name))
    places: dict[tuple[float, ...], int] = {}
    for number, row in enumerate(rows):
        if row.finished:
            rows[number] = row._replace(place=places.setdefault(row.standing, number + 1))
    rows += (_row(name, runs, columns, True) for name, runs in _built_in_runs(book.assignment))
    return sorted(rows, key=lambda row: row.standing)


def leaderboard_html(book: MarkBook, nicknames: Mapping[Student, str]) -> Iterator[str]:
    from labrider.views.templates import template

    settings = book.assignment.exercise.settings
    return template(Path(__file__).with_name("leaderboard.html")).generate(
        title=settings.title,
        counts_safety=settings.writes == "controller",
        missions=len(book.assignment.missions),
        columns=COLUMNS[settings.writes],
        rows=rows_of(book, nicknames),
        policy=NO_NETWORK,
    )


def nicknames_csv(nicknames: Mapping[Student, str]) -> Iterator[str]:
    """For the teacher alone."""
    yield "\ufeff" + csv_row(["name", "id", "nickname"])
    for student, nickname in nicknames.items():
        yield csv_row([*map(spreadsheet_text, (student.name, student.id or "")), nickname])


def _built_in_runs(assignment: Assignment) -> Iterator[tuple[str, list[Figures]]]:
    for name, figures_on in assignment.exercise.kind.references.items():
        if name != "best":  # which is a bound, and no run
            yield name, [figures_on(task.mission) for task in assignment.tasks if task.mission]


def _row(
    name: str, runs: Sequence[Figures | None], columns: Sequence[Column], is_built_in: bool
) -> Row:
    """A run with a safety stop does not count, so that pushing through people never pays."""
    counted = [run for run in runs if run and not run.get("safety_stops")]
    means = (fmean(_figure(run, column.figure) for run in counted) for column in columns if counted)
    return Row(name, len(counted), tuple(round(mean, 1) for mean in means), is_built_in)


def _figure(run: Figures, name: str) -> float:
    if name == "delay":
        return float(
            run["turnaround"] + (LATE_WEIGHT - 1) * run["lateness"] / (run["deliveries"] or 1)
        )
    return float(run[name])
