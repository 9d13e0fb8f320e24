"""The inside of a script's process: a thin shell round a job.

The job arrives as one line on standard input, and its messages leave as lines on standard output.
"""

import faulthandler
import os
import sys
import threading
import time
from contextlib import suppress
from typing import BinaryIO, NoReturn

import msgspec

from labrider.runner.guard import THINKING_STRETCHES, Guard
from labrider.runner.job import Job, Send

GLANCE_SECONDS = 0.05
LARGEST_FILE = 50_000_000


def serve(job: Job, channel: BinaryIO) -> NoReturn:
    """Do the job, sending its messages down the channel, and then wait to be ended."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    faulthandler.enable(channel, all_threads=False)  # names the line if the interpreter dies
    limit_resources(job)

    def send(message: bytes) -> None:
        try:
            channel.write(message + b"\n")
            channel.flush()
        except OSError:
            os._exit(1)  # nobody is listening any more

    guard, process = Guard(job), os.getpid()
    send(b"")  # from here on, silence counts against the script
    threading.Thread(target=_watch, args=(guard, send), daemon=True).start()
    job.perform(guard, send)
    # Staying alive keeps whatever the script started in this process's family, to be ended too.
    while os.getpid() == process:
        send(b"")
        threading.Event().wait(1)
    os._exit(0)


def _watch(guard: Guard, send: Send) -> NoReturn:
    """Catch what loops cannot report themselves: sleep, and work in other modules."""
    main, most_sleep = threading.main_thread().ident or 0, guard.limits.sleep_seconds
    activity, cpu = guard.activity(), 0.0
    sleep_since_call = sleep_since_action = 0.0
    while True:
        time.sleep(GLANCE_SECONDS)
        frame = sys._current_frames().get(main)
        send(b"at %d" % next(guard.lines_on_stack(frame), 0))
        if not guard.has_begun:
            continue
        slept = GLANCE_SECONDS * (time.process_time() - cpu < GLANCE_SECONDS / 20)
        before, activity, cpu = activity, guard.activity(), time.process_time()
        sleep_since_call = sleep_since_call + slept if activity == before else 0
        sleep_since_action = sleep_since_action + slept if activity[0] == before[0] else 0
        ending = guard.overdue(frame)
        if max(sleep_since_call, sleep_since_action / THINKING_STRETCHES) > most_sleep:
            ending = guard.overslept(frame)
        if ending:
            guard.ending = guard.ending or ending
            guard.report()


def limit_resources(job: Job) -> None:
    """Where the system can refuse memory, the script gets a MemoryError on the guilty line."""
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

    if line := sys.stdin.buffer.readline():
        serve(msgspec.json.decode(line, type=Job), os.fdopen(os.dup(1), "wb"))
