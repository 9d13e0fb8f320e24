"""What the page asks of Python. This runs in the student's browser, one request at a time."""

from contextlib import chdir
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from labrider.errors import LabRiderError
from labrider.exercises.astar.runs import check_astar
from labrider.exercises.check import NOT_REACHED, Check, all_passed
from labrider.exercises.lesson.progress import command_for, progress_note
from labrider.exercises.lesson.runs import check_lesson
from labrider.formats.bundled import shipped
from labrider.interfaces import Limits
from labrider.lab.host import in_browser
from labrider.model import Mission
from labrider.record.endings import Cause, Ending
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.diagnosis import locate
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link, read_script, script_from_bytes
from labrider.runner.run_script import run_script
from labrider.simulation import Itinerary
from labrider.views.page import packed_run
from labrider.views.terminal import plain

Reply = dict[str, Any]


def answer(request: str) -> str:
    """Both are JSON objects. A request has a task's name as `do`, and that task's arguments.

    Its `files` are the editor's, by name. They share a folder, so one can import the other.
    """
    arguments = msgspec.json.decode(request)
    try:
        with TemporaryDirectory() as folder, chdir(folder):
            for name, source in arguments.pop(Cause.FILES, {}).items():
                Path(name).write_text(source, "utf-8")
            reply = TASKS[arguments.pop("do")](**arguments)
    except LabRiderError as error:
        reply = {"refusal": str(error)}
    return msgspec.json.encode(reply).decode()


def preview(mission: int) -> Reply:
    """The map before any run. Drawing the first also loads all that a run needs."""
    return {"scene": _scene(_drive(Script("preview.py"), mission))}


def run(name: str, mission: int) -> Reply:
    script = read_script(Path(name))
    record = _drive(script, mission)
    note = progress_note(record) or ""
    return _verdict(record.ending) | {
        "note": note.replace(command_for("check lesson", script, None), "press Check."),
        "scene": _scene(record),
    }


def run_alone(name: str) -> Reply:
    """Run a file that drives no robot, such as the A* exercise with its demo."""
    script, messages = read_script(Path(name)), []

    def receive(message: bytes) -> bool:
        messages.append(message)
        return True

    home = str(Path.cwd())
    job = Job("labrider.lab.session:work_alone", script, Limits(), msgspec.Raw(b"null"), home)
    in_browser(job, receive)
    printed, ending = msgspec.json.decode(messages[0], type=tuple[str, Ending | None])
    if ending and ending.cause != Cause.EXIT:
        ending = msgspec.structs.replace(ending, message=locate(job.script, ending))
    else:
        ending = Ending(
            "completed", f"{name} ran to its end. Press Check to test it.", None, Cause.COMPLETED
        )
    return _verdict(ending) | {"printed": plain(printed)}


def work_alone(job: Job, guard: Guard, link: Link) -> None:
    printed: list[str] = []
    guard.on_print = printed.append
    with guard.running() as module:
        exec(guard.compile().code, vars(module))
    link.send(msgspec.json.encode(("".join(printed), guard.ending)))


def check(name: str, exercise: str, numbers: bool = False) -> Reply:
    script = read_script(Path(name))
    if exercise == "astar":
        checks = check_astar(script, in_browser, folder=Path(), numbers=numbers)
    else:
        checks = check_lesson(script, in_browser, folder=Path())
    first_failure = next((check for check in checks if not check.passed), None)
    record = first_failure and first_failure.record
    scene = _scene(record) if record else None
    return {"passed": all_passed(checks), "checks": list(map(_shown, checks)), "scene": scene}


def read(name: str, data: list[int]) -> Reply:
    """The text of a file that the student opens."""
    return {"source": script_from_bytes(Path(name), bytes(data)).source}


TASKS: dict[str, Any] = {task.__name__: task for task in (preview, run, run_alone, check, read)}


def _drive(script: Script, mission: int) -> Record:
    return run_script(*_planned(mission), script, in_browser, folder=Path())


@cache
def _planned(mission: int) -> tuple[Mission, Itinerary]:
    return msgspec.json.decode(
        shipped(f"lab/{mission}.json").read_bytes(), type=tuple[Mission, Itinerary]
    )


def _scene(record: Record) -> str:
    return packed_run(record)


def _verdict(ending: Ending) -> Reply:
    return {"outcome": ending.outcome, "message": plain(ending.full_message), "line": ending.line}


def _shown(check: Check) -> Reply:
    return check.summary() | {"message": plain(check.message), "waits": check.cause == NOT_REACHED}
