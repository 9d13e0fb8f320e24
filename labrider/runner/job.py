"""A piece of work on a student's script, and the shape of whatever carries it out."""

from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path
from typing import Protocol

import msgspec

from labrider.errors import FileError
from labrider.formats import notebook
from labrider.formats.files import read_bytes
from labrider.interfaces import Limits
from labrider.model import limits
from labrider.record.endings import Ending
from labrider.record.script import Script

# Takes one message. Returns the answer to an `ask`, True if it needs no more, or else False.
Receive = Callable[[bytes], bytes | bool]


class Job(msgspec.Struct):
    work: str  # "module:function", called with this job, a Guard and a Link
    script: Script  # every host adds the student's modules to it, as they are imported
    limits: Limits
    payload: msgspec.Raw  # JSON that only the work reads
    folder: str | None = None  # where the script's own modules are
    student_only: bool = False  # whether to hide all of LabRider but `labrider.student`


class Link(Protocol):
    """The work's line to `receive`. A message is a JSON object or array, on one line."""

    def send(self, message: bytes) -> None: ...

    def ask(self, message: bytes) -> bytes: ...


# Carries out a job and passes on its messages. Returns an ending if the job was cut short.
Host = Callable[[Job, Receive], Ending | None]


def read_script(path: Path) -> Script:
    if path.suffix.lower() == notebook.SUFFIX:
        code = notebook.notebook_source(path, read_bytes(path, limits.NOTEBOOK_BYTES))
        return script_from_bytes(path, code.encode())
    return script_from_bytes(path, read_bytes(path, limits.SCRIPT_BYTES))


def script_from_bytes(path: Path, data: bytes) -> Script:
    try:
        source = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        raise FileError(path, "this is not UTF-8 text. Save the file as UTF-8.") from None
    return Script(path.name.encode(errors="replace").decode(), source)
