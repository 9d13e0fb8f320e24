"""What the page asks of Python. This runs in the student's browser, one request at a time."""

from contextlib import chdir
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from labrider.errors import LabRiderError
from labrider.exercises.advice import advised, progress
from labrider.exercises.checking import check_script
from labrider.exercises.exercise import Exercise
from labrider.exercises.kinds.kind import Finished, Task
from labrider.exercises.kinds.search.runs import SearchRun
from labrider.exercises.packed import unpack
from labrider.exercises.results import NOT_REACHED, Check
from labrider.exercises.tasks import run_tasks
from labrider.exercises.text import marks_text
from labrider.formats.bundled import shipped
from labrider.interfaces import Limits
from labrider.lab.host import in_browser
from labrider.record.endings import Cause, Ending
from labrider.record.script import Script
from labrider.record.script_file import read_script, script_from_bytes
from labrider.runner.diagnosis import locate
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link
from labrider.views.packing import pack
from labrider.views.page import packed_run
from labrider.views.replays import search_data
from labrider.views.scene.search import search_scene
from labrider.views.terminal import plain

Reply = dict[str, Any]


def answer(request: str) -> str:
    """Both are JSON objects. A request has a task's name as `do`, and that task's arguments.

    Its `files` are the editor's, by name. They share a folder, so one can import the other.
    """
    arguments = msgspec.json.decode(request)
    try:
        with TemporaryDirectory() as folder, chdir(folder):
            for name, source in arguments.pop("files", {}).items():
                Path(name).write_text(source, "utf-8")
            reply = TASKS[arguments.pop("do")](**arguments)
    except LabRiderError as error:
        reply = {"refusal": str(error)}
    return msgspec.json.encode(reply).decode()


def preview(exercise: str, mission: int) -> Reply:
    """The map before any run. Drawing the first also loads all that a run needs."""
    return {"scene": _scene(_try(exercise, mission, Script("preview.py")))}


def run(name: str, exercise: str, mission: int) -> Reply:
    finished = _try(exercise, mission, read_script(Path(name)))
    if isinstance(finished, SearchRun):
        return _searched(finished) | {"scene": _scene(finished)}
    assert finished.record
    finished.record = record = advised(finished.record, _unpacked(exercise)[0])
    note = progress(record, _unpacked(exercise)[0])
    note = f"{note}\nTo check it: press Check." if note else ""
    return _verdict(record.ending) | {"note": note, "scene": _scene(finished)}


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
    chosen, tasks = _unpacked(exercise)
    if numbers and "grid" in chosen.options:
        chosen = replace(chosen, chosen={"grid": "numbers"})
    report = check_script(chosen, tasks, read_script(Path(name)), in_browser, Path())
    has_failed = any(not check.passed for check in report.checks)
    return report.summary() | {
        "checks": list(map(_shown, report.checks)),
        "marks": plain(marks_text(report.results)) if report.results else "",
        "scene": _scene(report.shown) if has_failed and report.shown.task.mission else None,
    }


def read(name: str, data: list[int]) -> Reply:
    """The text of a file that the student opens."""
    return {"source": script_from_bytes(Path(name), bytes(data)).source}


TASKS: dict[str, Any] = {task.__name__: task for task in (preview, run, run_alone, check, read)}


@cache
def _unpacked(exercise: str) -> tuple[Exercise, list[Task]]:
    return unpack(shipped(f"lab/{exercise}"))


@cache
def _menu_task(exercise: str, mission: int) -> Task:
    file = shipped(f"lab/{exercise}/menu/{mission}.json")
    return msgspec.json.decode(file.read_bytes(), type=Task)


def _try(exercise: str, mission: int, script: Script) -> Finished:
    chosen, tasks = _unpacked(exercise)[0], [_menu_task(exercise, mission)]
    return next(run_tasks(chosen, tasks, script, in_browser, Path(), student_only=False))


def _scene(finished: Finished) -> str:
    if isinstance(finished, SearchRun):
        ends = finished.start, finished.goal
        return pack(search_data(search_scene(finished.world, finished.routes(), *ends)))
    assert finished.record
    return packed_run(finished.record)


def _searched(search: SearchRun) -> Reply:
    failure, has_error = search.failure, search.ending is not None
    outcome = "error" if has_error else "incomplete" if failure else "completed"
    message = failure.message if failure and has_error else search.outcome_text()
    line = failure.line if failure and not failure.file else None
    note = message if outcome == "incomplete" else ""
    details = failure.message if failure else message
    said = {"message": plain(details), "note": note, "printed": plain(search.printed)}
    return {"outcome": outcome, "line": line, **said}


def _verdict(ending: Ending) -> Reply:
    return {"outcome": ending.outcome, "message": plain(ending.full_message), "line": ending.line}


def _shown(check: Check) -> Reply:
    said = {"message": plain(check.message), "waits": check.cause == NOT_REACHED}
    return msgspec.structs.asdict(check) | said
