"""What the page asks of Python. This runs in the student's browser, one request at a time."""

import io
import zipfile
from contextlib import chdir
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from labrider.errors import InputError, LabRiderError
from labrider.exercises.advice import advised, progress
from labrider.exercises.checking import check_script
from labrider.exercises.exercise import Exercise
from labrider.exercises.kinds.kind import Finished, Task
from labrider.exercises.kinds.search.runs import SearchRun
from labrider.exercises.packed import unpack
from labrider.exercises.tasks import run_tasks
from labrider.formats.bundled import shipped
from labrider.interfaces import Limits
from labrider.lab import replies
from labrider.lab.host import in_browser
from labrider.lab.replies import Reply
from labrider.record.endings import Cause, Ending
from labrider.record.script import Script
from labrider.record.script_file import read_script, script_from_bytes
from labrider.runner.diagnosis import locate
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link


def answer(request: str) -> str:
    """Both are JSON objects. A request has an action's name as `do`, and its arguments.

    Its `files` are the editor's, by name. They share a folder, so one can import another.
    """
    arguments = msgspec.json.decode(request)
    try:
        with TemporaryDirectory() as folder, chdir(folder):
            for name, source in arguments.pop("files", {}).items():
                Path(name).write_text(source, "utf-8")
            reply = ACTIONS[arguments.pop("do")](**arguments)
    except LabRiderError as error:
        reply = {"refusal": str(error)}
    return msgspec.json.encode(reply).decode()


def preview(exercise: str, mission: int) -> Reply:
    """The map before any run. Drawing the first also loads all that a run needs."""
    finished = _try(exercise, mission, Script("preview.py"))
    return {"scene": replies.scene_of(finished, is_preview=True)}


def run(name: str, exercise: str, mission: int) -> Reply:
    finished, chosen = _try(exercise, mission, read_script(Path(name))), _unpacked(exercise)[0]
    if isinstance(finished, SearchRun):
        reply = replies.search_reply(finished)
    else:
        assert finished.record
        finished.record = advised(finished.record, chosen)
        try:
            note = progress(finished.record, chosen)
        except InputError as fault:
            note = f"The exercise has a fault, which is the teacher's to mend. {fault}"
        reply = replies.mission_reply(finished.record, note)
        if not finished.unfinished():
            reply["message"] += replies.paragraphs(replies.measures_text(chosen, finished))
    return reply | {"scene": replies.scene_of(finished)}


def run_alone(name: str) -> Reply:
    """Run a file that has no mission, such as the A* exercise with its demo."""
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
        return replies.ending_reply(ending, job.script, printed)
    ended = Ending("completed", "Press Check to test it.", None, Cause.COMPLETED)
    headline = f"{name} ran to its end{'' if printed else ', and printed nothing'}."
    return replies.ending_reply(ended, script, printed) | {"tone": "plain", "headline": headline}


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
    return replies.report_reply(
        check_script(chosen, tasks, read_script(Path(name)), in_browser, Path())
    )


def read(name: str, data: list[int]) -> Reply:
    """The text of a file that the student opens."""
    return {"source": script_from_bytes(Path(name), bytes(data)).source}


def zip_files() -> Reply:
    """A script of several files, as `labrider grade` takes it."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in sorted(Path().iterdir()):
            archive.write(file)
    return {"data": list(packed.getvalue())}


ACTIONS: dict[str, Any] = {
    action.__name__: action for action in (preview, run, run_alone, check, read, zip_files)
}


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
