"""The outside of a script's process: starts it, listens to it, and ends it with all it started."""

import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol

import msgspec
from msgspec.structs import astuple, replace

from labrider.model import limits
from labrider.record.endings import RECORD_FULL, Cause, Ending
from labrider.record.script import NOWHERE, Location, SourceFile
from labrider.runner.interpreter import interpreter
from labrider.runner.job import Job, Receive

CHECK_SECONDS = 0.1
LONGEST_MESSAGE = 64_000_000
MOST_BYTES = 400_000_000
# A whole run may use this many times the limits on one stretch of computing or sleeping.
STRETCHES = 30
GRACE_SECONDS = 2  # lets the process report first, since only it can name the line
HEARTBEAT = re.compile(rb"at (\d{1,9}) (\d{1,9})\n")  # the file and line that the script is on
DUMPED_FRAME = re.compile(rb'\s*File "(.*)", line (\d{1,9})')  # as faulthandler writes it
KILLED = Ending("error", "Python itself was killed or crashed.", None, Cause.KILLED)


class Process(Protocol):
    """A process that waits for a job on its input."""

    pid: int
    input: IO[bytes]
    output: IO[bytes]

    def end(self) -> None:
        """End it and everything that it started."""


class PythonProcess:
    """A fresh interpreter, which works on every system."""

    def __init__(
        self, job: Job, cwd: Path | None = None, env: Mapping[str, str] | None = None
    ) -> None:
        self._popen = popen = interpreter(cwd, env)
        assert popen.stdin and popen.stdout
        self.pid, self.input, self.output = popen.pid, popen.stdin, popen.stdout
        write_line(self.input, msgspec.json.encode(job))

    def end(self) -> None:
        end_family(self.pid)
        self._popen.wait()


def write_line(pipe: IO[bytes], line: bytes) -> None:
    with suppress(OSError):  # the process has ended, as the next read will show
        pipe.write(line + b"\n")
        pipe.flush()


def in_child(
    job: Job,
    receive: Receive,
    start: Callable[[Job], Process] = PythonProcess,
    also_check: Callable[[], Ending | None] = lambda: None,
) -> Ending | None:
    """The host that gives each job a process of its own.

    This thread blocks on the pipes. The supervisor's thread frees it by killing the process.
    """
    process = start(job)
    supervisor = _Supervisor(job, process.pid, also_check)
    try:
        supervisor.start()
        while line := process.output.readline(LONGEST_MESSAGE):
            supervisor.bytes_heard += max(len(line), 100)
            if line[0] not in b"{[" or not line.endswith(b"\n"):
                supervisor.read(line)
                continue
            supervisor.is_receiving = True
            answer = receive(line)
            supervisor.is_receiving = False
            if answer is True:
                return None
            if isinstance(answer, bytes):
                write_line(process.input, answer)
        return supervisor.ending()
    finally:
        supervisor.finish()
        process.end()
        for pipe in (process.input, process.output):
            with suppress(OSError):
                pipe.close()


class _Supervisor(threading.Thread):
    """Enforces what a process's own watchdog cannot: memory, totals and a missing heartbeat."""

    def __init__(self, job: Job, pid: int, also_check: Callable[[], Ending | None]) -> None:
        super().__init__(daemon=True)
        self._job, self._pid, self._also_check = job, pid, also_check
        self._finished = threading.Event()
        self.bytes_heard = self._bytes_when_checked = 0
        self.is_receiving = False  # the process may be waiting for us
        self._cpu = self._cpu_when_heard = self._asleep = self._silent = 0.0
        self._died_at: Location | None = None
        self._last_seen_at = NOWHERE
        self._verdict = KILLED

    def read(self, line: bytes) -> None:
        """Take in a line that is not one of the work's messages."""
        script = self._job.script
        if heartbeat := HEARTBEAT.match(line):
            if int(heartbeat[2]) and int(heartbeat[1]) < len(script.files):
                self._last_seen_at = int(heartbeat[1]), int(heartbeat[2])
        elif line.startswith(b"module ") and len(script.modules) < limits.SCRIPT_MODULES:
            with suppress(ValueError, msgspec.MsgspecError):
                name, source = astuple(msgspec.json.decode(line[7:], type=SourceFile))
                module = SourceFile(name[:200], source[: limits.SCRIPT_BYTES])
                self._job.script = replace(script, modules=(*script.modules, module))
        elif not self._died_at and (frame := DUMPED_FRAME.match(line)):
            paths = (Path(self._job.folder or "", module.name) for module in script.modules)
            for file, path in enumerate([script.name, *map(str, paths)]):
                if frame[1] == path.encode("ascii", "backslashreplace"):
                    self._died_at = file, int(frame[2])

    def ending(self) -> Ending:
        """Why the process ended without its last message."""
        ran_out = self._verdict.cause == Cause.MEMORY
        file, line = self._last_seen_at if ran_out else self._died_at or NOWHERE
        return replace(self._verdict, file=file, line=line or None)

    def finish(self) -> None:
        self._finished.set()
        if self.is_alive():
            self.join()

    def run(self) -> None:
        while not self._finished.wait(CHECK_SECONDS):
            if ending := self._also_check() or self._check():
                self._verdict = ending
                end_family(self._pid)
                return

    def _check(self) -> Ending | None:
        import psutil

        try:
            leader = psutil.Process(self._pid)
            family = [leader, *leader.children(recursive=True)]
            cpu = sum(sum(member.cpu_times()[:4]) for member in family)
            memory = sum(member.memory_info().rss for member in family)
        except psutil.Error:
            return None
        # Only CPU time shows sleep on every system: macOS calls every process running.
        if cpu == self._cpu and not self.is_receiving:
            self._asleep += CHECK_SECONDS
            self._silent += CHECK_SECONDS
        if (
            self.bytes_heard != self._bytes_when_checked
            or not self.bytes_heard
            or self.is_receiving
        ):
            self._bytes_when_checked, self._cpu_when_heard, self._silent = self.bytes_heard, cpu, 0
        self._cpu = cpu
        return self._judge(memory)

    def _judge(self, memory: int) -> Ending | None:
        most, unheard_cpu = self._job.limits, self._cpu - self._cpu_when_heard
        if memory > most.memory_mb * 2**20:
            return Ending("limit", "the script ran out of memory.", None, Cause.MEMORY)
        if self.bytes_heard > MOST_BYTES:
            return RECORD_FULL
        most_silence = most.sleep_seconds + GRACE_SECONDS
        if self._silent > most_silence or self._asleep > most.sleep_seconds * STRETCHES:
            return Ending("stuck", "the script slept or waited for too long.", None, Cause.SLEEP)
        if self._cpu > most.cpu_seconds * STRETCHES:
            problem = f"the script computed for {most.cpu_seconds * STRETCHES:g} s in all."
            return Ending("stuck", problem, None, Cause.OUT_OF_CPU)
        if unheard_cpu > most.cpu_seconds:
            # It is deep in one call, such as 9**9**9. Aborting it makes it name the line.
            problem = f"this ran for {most.cpu_seconds:g} s without end."
            self._verdict = Ending("stuck", problem, None, Cause.NO_CALL)
            if sys.platform == "win32" or unheard_cpu > most.cpu_seconds + 1:
                return self._verdict
            with suppress(OSError):
                os.kill(self._pid, signal.SIGABRT)
        return None


def end_family(pid: int) -> None:
    """Kill a process that leads its own session, and all its descendants."""
    import psutil

    family: list[psutil.Process] = []
    with suppress(psutil.Error):
        leader = psutil.Process(pid)
        family = [leader, *leader.children(recursive=True)]
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
