"""A place to run scripts, one at a time: a fresh process and an empty folder for each run."""

import os
import sys
import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from labrider.record.endings import Cause, Ending
from labrider.runner.job import Job, Receive
from labrider.runner.process import KILLED, Process, PythonProcess, in_child
from labrider.runner.sandbox import scratch

CAN_FORK = sys.platform == "linux"
NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH")
OVERFULL = Ending("limit", "the script wrote too many files, or too large ones.", None, Cause.FILES)

WITHOUT_LANDLOCK = "read, change or delete your files and the other submissions"
WITHOUT_SECCOMP = "use the network, start programs that go on running, or stop the grader"


def unprotected() -> list[str]:
    """What a script could do on this system, and should not. Empty where all is confined."""
    if not CAN_FORK:
        return [WITHOUT_LANDLOCK, WITHOUT_SECCOMP]
    from labrider.runner.sandbox.confinement import has_landlock, has_seccomp

    return [WITHOUT_LANDLOCK] * (not has_landlock()) + [WITHOUT_SECCOMP] * (not has_seccomp())


class Cancelled(Exception):
    """The run was cut short by `Sandbox.cancel`, so it says nothing about the script."""


class Sandbox:
    """Its `run` is a `Host`, and confines each job as far as the system allows."""

    def __init__(self, home: Path, private: Collection[Path] = (), user: int | None = None) -> None:
        """`private` paths stay unreadable even inside a library folder. `user` needs root."""
        self._home = home.resolve()
        self._work, self._code = self._home / "work", self._home / "code"
        self._home.mkdir()
        self._env = {name: os.environ[name] for name in NEEDED_TO_START if name in os.environ}
        self._env |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(self._work))
        self._env |= {"PYTHONUTF8": "1", "PATH": os.defpath}
        self._server = None
        if CAN_FORK:
            from labrider.runner.sandbox.forks import ForkServer

            hidden = [path.resolve() for path in (*private, home.parent)]
            self._server = ForkServer(self._home, hidden, user, self._env)

        self._modules: Mapping[str, bytes] = {}
        self._cancelled = threading.Event()

    def provide(self, modules: Mapping[str, bytes]) -> Path | None:
        """Set the files that lie beside the script in the next runs. Returns their folder."""
        self._modules = modules
        return self._code if modules else None

    def run(self, job: Job, receive: Receive) -> Ending | None:
        # Without the scratch folder's name, a message reads the same in every grading.
        home = msgspec.json.encode(f"{self._home}{os.sep}")[1:-1]
        if self._cancelled.is_set():
            raise Cancelled
        try:
            self._work.mkdir(parents=True, exist_ok=True)
            for name, data in self._modules.items():
                (self._code / name).parent.mkdir(parents=True, exist_ok=True)
                (self._code / name).write_bytes(data)
            ending = in_child(
                job, lambda line: receive(line.replace(home, b"")), self._start, self._check
            )
        finally:
            with suppress(OSError):
                scratch.empty(self._home)
        if self._cancelled.is_set():
            raise Cancelled
        return ending

    def cancel(self) -> None:
        """From any thread: end the current run, and refuse further ones."""
        self._cancelled.set()

    def close(self) -> None:
        self.cancel()
        if self._server:
            self._server.close()

    def _start(self, job: Job) -> Process:
        if self._server:
            return self._server.start(job, self._work)
        return PythonProcess(job, self._work, self._env)

    def _check(self) -> Ending | None:
        if self._cancelled.is_set():
            return KILLED
        return OVERFULL if scratch.is_overfull(self._work) else None
