"""A piece of work on a student's script, and the shape of whatever carries it out."""

from collections.abc import Callable
from typing import Protocol

import msgspec

from labrider.interfaces import Limits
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
