"""What an exercise has to say about a plain run, such as one of `labrider run`."""

from pathlib import Path

from msgspec.structs import replace

from labrider.exercises.course import default_exercise
from labrider.exercises.exercise import Exercise
from labrider.exercises.judge import with_hint
from labrider.exercises.kinds.driving import MissionRun
from labrider.exercises.kinds.kind import Setup, Task
from labrider.exercises.rules import Failure
from labrider.interfaces import Limits
from labrider.record.endings import Hint
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.guard import in_process
from labrider.views.terminal import quoted


def advised(record: Record, exercise: Exercise | None = None) -> Record:
    """A failed run with the exercise's hint, if one applies. The default is the first lesson."""
    if record.script.kind == "built-in" or record.ending.outcome == "completed":
        return record
    exercise = exercise or default_exercise()
    found = with_hint(exercise, _as_run(record, exercise), Failure(""))
    ending = replace(record.ending, hint=Hint(found.cause, found.hint))
    return replace(record, ending=ending) if found.hint else record


def progress(record: Record, exercise: Exercise | None = None) -> str | None:
    """For a script that did not finish: what it has got right, and what comes next."""
    if record.script.kind != "script" or record.ending.outcome == "completed":
        return None
    exercise = exercise or default_exercise()
    say = exercise.hook("progress")
    return say and say(_as_run(record, exercise))


def progress_note(record: Record, folder: Path | None = None) -> str | None:
    """The first lesson's `progress`, with the command that checks the script."""
    is_dispatchers = record.script.name == record.dispatcher
    if not is_dispatchers and (note := progress(record)):
        command = command_for(f"check {default_exercise().name}", record.script, folder)
        return f"{note}\nTo check it: {command}"
    return None


def command_for(words: str, script: Script, folder: Path | None) -> str:
    return f"labrider {words} {quoted(Path(folder or '', script.name))}"


def _as_run(record: Record, exercise: Exercise) -> MissionRun:
    task = Task(record.mission.name, record.mission, Limits())
    setup = Setup(record.script, in_process, None, exercise.function, exercise.options)
    return MissionRun(task, setup, record)
