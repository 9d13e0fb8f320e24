"""A piece of work on a student's script, and the shape of whatever carries it out."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import decode_source
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from labrider.errors import FileError
from labrider.formats.files import read_bytes
from labrider.interfaces import Limits
from labrider.model import limits
from labrider.record.endings import Ending
from labrider.record.script import Script

if TYPE_CHECKING:
    from labrider.runner.guard import Guard


class Job(msgspec.Struct, frozen=True):
    work: str  # "module:function", called with this job, a Guard and a Send
    script: Script
    limits: Limits
    payload: msgspec.Raw  # JSON that only the work reads
    folder: str | None = None  # where the script's own modules are
    student_only: bool = False  # whether to hide all of LabRider but `labrider.student`

    def perform(self, guard: "Guard", send: "Send") -> None:
        module, _, function = self.work.partition(":")
        getattr(import_module(module), function)(self, guard, send)


Send = Callable[[bytes], object]  # takes one message, a JSON object on one line
Receive = Callable[[bytes], bool]  # returns true when it needs no more

# Carries out a job and passes on its messages. Returns an ending if the job was cut short.
Host = Callable[[Job, Receive], Ending | None]


def read_script(path: Path) -> Script:
    return script_from_bytes(path, read_bytes(path, limits.SCRIPT_BYTES))


def script_from_bytes(path: Path, data: bytes) -> Script:
    try:
        source = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        raise FileError(path, "this is not UTF-8 text. Save the file as UTF-8.") from None
    return Script(path.name.encode(errors="replace").decode(), source)
