"""An exercise and its tasks as files for the lab or an autograder: no solution, and no seed."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from labrider.errors import FileError
from labrider.exercises.exercise import CHECKS, SOLUTION, Exercise, import_checks
from labrider.exercises.kinds.kind import Task
from labrider.exercises.settings import Settings

CONTENTS = "exercise.json"


class Contents(msgspec.Struct):
    name: str
    settings: Settings
    options: dict[str, str | bool]
    tasks: list[Task]


def pack(exercise: Exercise, tasks: Iterable[Task]) -> dict[str, bytes]:
    """Each file by its path inside a folder of its own."""
    settings = replace(exercise.settings, seed=None, hidden=[], missions=[])
    contents = Contents(exercise.name, settings, dict(exercise.chosen), list(tasks))
    home = exercise.folder.absolute()
    code = {file.relative_to(home).as_posix(): file.read_bytes() for file in exercise.code_files()}
    if SOLUTION in code and not settings.show_solution:
        problem = f"it imports {SOLUTION}, which would be given away with it. Move what it needs."
        raise FileError(exercise.folder / CHECKS, problem)
    return code | {CONTENTS: msgspec.json.encode(contents)}


def unpack(folder: Path) -> tuple[Exercise, list[Task]]:
    packed = msgspec.json.decode((folder / CONTENTS).read_bytes(), type=Contents)
    code = import_checks(folder)
    return Exercise(packed.name, folder, packed.settings, code, packed.options), packed.tasks
