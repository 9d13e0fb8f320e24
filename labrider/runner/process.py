"""The outside of a script's process: starts it, listens to it, and ends it with all it started."""

import os
import queue
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol

import msgspec

from labrider.record.endings import Cause, Ending
from labrider.runner.interpreter import interpreter
from labrider.runner.job import Job, Receive

GLANCE_SECONDS = 0.1
LONGEST_MESSAGE = 64_000_000
MOST_BYTES = 200_000_000
# A whole run may use this many times the limits on one stretch of computing or sleeping.
STRETCHES = 30
GRACE_SECONDS = 2  # lets the process speak first, since only it can name the line
GLANCE = re.compile(rb"at (\d{1,9})\n")  # the line that the script is on, sent as a pulse
AWAKE = ("running", "disk-sleep")


class Process(Protocol):
    """A process that is doing a job."""

    pid: int
    output: IO[bytes]

    def end(self) -> None:
        """End it and everything that it started."""


class PythonProcess:
    """A fresh interpreter, which works on every system."""

    def __init__(
        self, job: Job, cwd: Path | None = None, env: Mapping[str, str] | None = None
    ) -> None:
        self._popen = interpreter(cwd, env)
        assert self._popen.stdin and self._popen.stdout
        self.pid, self.output = self._popen.pid, self._popen.stdout
        with suppress(OSError), self._popen.stdin as stdin:
            stdin.write(msgspec.json.encode(job) + b"\n")

    def end(self) -> None:
        end_family(self.pid)
        self._popen.wait()


def in_child(
    job: Job, receive: Receive, start: Callable[[Job], Process] = PythonProcess
) -> Ending | None:
    """The host that gives each job a process of its own."""
    process = start(job)
    lines: queue.Queue[bytes] = queue.Queue(maxsize=16)
    done = threading.Event()
    try:
        threading.Thread(
            target=_read_lines, args=(process.output, lines, done), daemon=True
        ).start()
        return _listen(_Vitals(job, process.pid), lines, receive)
    finally:
        done.set()
        process.end()
        while not lines.empty():
            lines.get()


def _read_lines(output: IO[bytes], lines: queue.Queue[bytes], done: threading.Event) -> None:
    with output:
        while not done.is_set():
            lines.put(line := output.readline(LONGEST_MESSAGE))
            if not line:
                return


def _listen(vitals: "_Vitals", lines: queue.Queue[bytes], receive: Receive) -> Ending | None:
    while True:
        with suppress(queue.Empty):
            line = lines.get(timeout=GLANCE_SECONDS)
            if not line:
                return vitals.last_words()
            vitals.heard(line)
            if line.startswith(b"{") and line.endswith(b"\n") and receive(line):
                return None
        if ending := vitals.check():
            return ending


class _Vitals:
    """Judges a process from outside, for when it cannot or will not stop itself."""

    def __init__(self, job: Job, pid: int) -> None:
        import psutil

        self._limits, self._gone = job.limits, psutil.Error
        self._process = psutil.Process(pid)
        self._in_script = re.compile(rb'\s*File "%s", line (\d{1,9})' % _as_dumped(job.script.name))
        self._checked = time.monotonic()
        self._cpu = self._cpu_when_heard = self._asleep = self._silent = 0.0
        self._bytes = self._bytes_when_checked = 0
        self._line: int | None = None  # where the interpreter died
        self._last_seen_on: int | None = None
        self._verdict = Ending("error", "Python itself was killed or crashed.", None, Cause.KILLED)

    def heard(self, line: bytes) -> None:
        self._bytes += max(len(line), 100)
        if glance := GLANCE.match(line):
            self._last_seen_on = int(glance[1]) or self._last_seen_on
        if not self._line and (dumped := self._in_script.match(line)):
            self._line = int(dumped[1])

    def last_words(self) -> Ending:
        return msgspec.structs.replace(self._verdict, line=self._line)

    def check(self) -> Ending | None:
        passed = time.monotonic() - self._checked
        if passed < GLANCE_SECONDS:
            return None
        self._checked += passed
        try:
            family = [self._process, *self._process.children(recursive=True)]
            cpu = sum(sum(member.cpu_times()[:4]) for member in family)
            memory = sum(member.memory_info().rss for member in family)
            status = self._process.status()
        except self._gone:
            return None if self._process.is_running() else self.last_words()
        # A process that only waits its turn on a busy machine is not asleep. Windows cannot tell.
        if cpu == self._cpu and (sys.platform == "win32" or status not in AWAKE):
            idle = min(passed, 2 * GLANCE_SECONDS)
            self._asleep, self._silent = self._asleep + idle, self._silent + idle
        if self._bytes != self._bytes_when_checked or not self._bytes:
            self._bytes_when_checked, self._cpu_when_heard = self._bytes, cpu
            self._silent = 0
        self._cpu = cpu
        return self._judge(memory, status)

    def _judge(self, memory: int, status: str) -> Ending | None:
        limits, unheard_cpu = self._limits, self._cpu - self._cpu_when_heard
        if status == "zombie" and self._silent:
            return self.last_words()
        if memory > limits.memory_mb * 2**20:
            return Ending(
                "limit", "the script ran out of memory.", self._last_seen_on, Cause.MEMORY
            )
        if self._bytes > MOST_BYTES:
            return Ending("limit", "the run is too long to record.", None, Cause.RECORD_FULL)
        most_sleep = limits.sleep_seconds + GRACE_SECONDS
        if self._silent > most_sleep or self._asleep > limits.sleep_seconds * STRETCHES:
            return Ending("stuck", "the script slept or waited for too long.", None, Cause.SLEEP)
        if self._cpu > limits.cpu_seconds * STRETCHES:
            problem = f"the script computed for {limits.cpu_seconds * STRETCHES:g} s in all."
            return Ending("stuck", problem, None, Cause.OUT_OF_CPU)
        if unheard_cpu > limits.cpu_seconds:
            # It is deep in one call, such as 9**9**9. Aborting it makes it name the line.
            problem = f"this ran for {limits.cpu_seconds:g} s without end."
            self._verdict = Ending("stuck", problem, None, Cause.NO_CALL)
            if sys.platform == "win32" or unheard_cpu > limits.cpu_seconds + 1:
                return self.last_words()
            with suppress(self._gone):
                self._process.send_signal(signal.SIGABRT)
        return None


def _as_dumped(name: str) -> bytes:
    """A pattern for a file's name as faulthandler writes it."""
    return re.escape(name.encode("ascii", "backslashreplace"))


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
