"""The inside of a script's process: it reads a job and does it.

The job, and then the answer to each `ask`, arrive as lines on standard input. Messages leave as
lines on standard output, along with heartbeats and the source of the student's modules.
"""

import faulthandler
import os
import sys
import threading
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import BinaryIO, NoReturn

import msgspec

from labrider.record.endings import Ending
from labrider.record.script import NOWHERE
from labrider.runner.guard import Guard
from labrider.runner.job import Job
from labrider.runner.watchdog import Watchdog

LARGEST_FILE = 50_000_000


class _PipeLink:
    def __init__(self, inbox: BinaryIO, outbox: BinaryIO, watchdog: Watchdog) -> None:
        self._inbox, self._outbox, self._watchdog = inbox, outbox, watchdog

    def send(self, message: bytes) -> None:
        try:
            self._outbox.write(message + b"\n")
            self._outbox.flush()
        except OSError:
            os._exit(1)  # nobody is listening any more

    def ask(self, message: bytes) -> bytes:
        self._watchdog.is_waiting = True
        self.send(message)
        answer = self._inbox.readline() or os._exit(1)
        self._watchdog.is_waiting = False
        return answer[:-1]


def serve(job: Job, inbox: BinaryIO, outbox: BinaryIO) -> NoReturn:
    """Do the job, and then wait to be ended."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    if sys.platform != "win32":
        # No other process may hold the pipes, or the parent would not see this one end.
        for pipe in (inbox.fileno(), outbox.fileno()):
            os.set_inheritable(pipe, False)
            os.register_at_fork(after_in_child=partial(os.dup2, nowhere, pipe))
    faulthandler.enable(outbox, all_threads=False)  # names the line if the interpreter dies
    limit_resources(job)

    guard, process = Guard(job), os.getpid()
    link = _PipeLink(inbox, outbox, guard.watchdog)
    guard.on_module = lambda module: link.send(b"module " + msgspec.json.encode(module))

    def heartbeat(frame: FrameType | None, ending: Ending | None) -> None:
        link.send(b"at %d %d" % next(guard.locations(frame), NOWHERE))
        if ending:
            guard.ending = guard.ending or ending
            guard.report()

    heartbeat(None, None)  # from here on, a missing heartbeat ends the script
    guard.watchdog.watch_in_thread(heartbeat)
    guard.perform(link)
    # Staying alive keeps whatever the script started in this process's family, to be ended too.
    if os.getpid() == process:
        threading.Event().wait()
    os._exit(0)


def limit_resources(job: Job) -> None:
    """Where the system can refuse memory, the script gets a MemoryError on the line that asks."""
    if sys.platform == "win32":
        return
    import resource

    for kind, most in (
        (resource.RLIMIT_DATA, job.limits.memory_mb * 2**20),
        (resource.RLIMIT_FSIZE, LARGEST_FILE),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError, OSError):  # a lower limit is already set
            resource.setrlimit(kind, (most, most))


def main() -> None:
    import labrider.runner.mission_work  # noqa: F401 - the usual work, loaded while we wait

    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    if line := inbox.readline():
        serve(msgspec.json.decode(line, type=Job), inbox, outbox)
