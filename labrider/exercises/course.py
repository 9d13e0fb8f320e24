"""Finds exercises and courses, by folder or by bundled name."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from labrider.errors import InputError, did_you_mean
from labrider.exercises.exercise import SETTINGS, Exercise, read_exercise
from labrider.formats import PathLike
from labrider.formats.bundled import shipped
from labrider.formats.document import Document

COURSE = "course.yaml"
BUNDLED_COURSE = "pathfinding"


class CourseFile(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    exercises: Annotated[list[str], msgspec.Meta(min_length=1, max_length=100)]
    version: int = 1


class Course(NamedTuple):
    title: str
    exercises: list[Exercise]


@cache
def bundled_exercises() -> dict[str, Path]:
    """Each one's folder by its name, in the course's order."""
    folder = shipped("courses") / BUNDLED_COURSE
    return {name: folder / name for name in Document(folder / COURSE).data["exercises"]}


@cache
def default_exercise() -> Exercise:
    """The first of the bundled course."""
    return read_exercise(next(iter(bundled_exercises().values())))


def load_exercise(name: PathLike, beside: Path = Path()) -> Exercise:
    """The user's own folder if there is one, or else the bundled exercise of that name."""
    if folder := _folder_with(SETTINGS, name, beside):
        return read_exercise(folder)
    written, known = os.fspath(name), bundled_exercises()
    if folder := known.get(re.sub(r"[-\s]", "", written.lower().replace("*", "star"))):
        return read_exercise(folder)
    if is_course(name, beside):
        names = ", ".join(exercise.name for exercise in load_course(name, beside).exercises)
        raise InputError(f'"{written}" is a course. Give one of its exercises: {names}.')
    if os.path.isdir(beside / written):  # noqa: PTH112 - never raises
        raise InputError(f'the folder "{beside / written}" has no {SETTINGS}.')
    advice = did_you_mean(written, known) or f" Give a folder, or one of {', '.join(known)}."
    raise InputError(f'there is no exercise called "{written}".{advice}')


def is_course(name: PathLike, beside: Path = Path()) -> bool:
    return _course_folder(name, beside) is not None


def load_course(name: PathLike = BUNDLED_COURSE, beside: Path = Path()) -> Course:
    """One exercise serves as a course of its own."""
    if not (folder := _course_folder(name, beside)):
        exercise = load_exercise(name, beside)
        return Course(exercise.settings.title, [exercise])
    document = Document(folder / COURSE)
    document.check_version()
    written, exercises = document.convert(CourseFile), {}
    for number, entry in enumerate(written.exercises):
        with document.at("exercises", number):
            if is_course(entry, folder) and not _folder_with(SETTINGS, entry, folder):
                raise InputError(f'"{entry}" is a course. List exercises here.')
            exercise = load_exercise(entry, folder)
            if exercise.name in exercises:
                raise InputError(f'there are two exercises called "{exercise.name}".')
        exercises[exercise.name] = exercise
    return Course(written.title, list(exercises.values()))


def _course_folder(name: PathLike, beside: Path) -> Path | None:
    is_bundled = os.fspath(name).strip().lower() == BUNDLED_COURSE
    ours = shipped("courses") / BUNDLED_COURSE if is_bundled else None
    return _folder_with(COURSE, name, beside) or ours


def _folder_with(file: str, name: PathLike, beside: Path) -> Path | None:
    path = beside / os.path.expanduser(os.fspath(name).replace("\\", "/"))  # noqa: PTH111
    folder = path.parent if path.name == file else path
    return folder if os.path.isfile(folder / file) else None  # noqa: PTH113 - never raises
