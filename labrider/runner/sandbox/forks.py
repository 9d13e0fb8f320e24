"""The grader's end of a fork server."""

import os
import socket
import subprocess
import sys
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec

from labrider.errors import LabRiderError
from labrider.runner.interpreter import REPEATABLE, fixed_addresses
from labrider.runner.job import Job
from labrider.runner.process import end_family, write_line
from labrider.runner.sandbox.libraries import PACKAGE, package_folders

PATIENCE_SECONDS = 60


class ForkServer:
    def __init__(
        self, home: Path, private: Collection[Path], user: int | None, env: Mapping[str, str]
    ) -> None:
        search = [*map(str, package_folders()), str(PACKAGE.parent)]
        start = (
            f"import sys; sys.path += {search!r}; "
            "import labrider.runner.child, labrider.runner.mission_work; "
            f"usual = set(sys.modules); from {__package__}.fork_server import main; main(usual)"
        )
        settings = {"home": str(home), "private": [*map(str, private)], "user": user}
        self._command = [sys.executable, "-PS", "-c", start, msgspec.json.encode(settings).decode()]
        self._home, self._env = home, {**env, **REPEATABLE}
        self._launch()

    def _launch(self) -> None:
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._socket.settimeout(PATIENCE_SECONDS)
        with theirs, fixed_addresses():
            self._popen = subprocess.Popen(
                self._command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd=self._home,
                env=self._env,
                start_new_session=True,  # Ctrl-C is for the grader to handle
            )

    def start(self, job: Job, folder: Path) -> "Fork":
        (their_input, our_input), (our_output, their_output) = os.pipe(), os.pipe()
        input, output = os.fdopen(our_input, "wb"), os.fdopen(our_output, "rb")
        with suppress(OSError, ValueError):
            try:
                socket.send_fds(self._socket, [bytes(folder)], [their_input, their_output])
            finally:
                os.close(their_input)
                os.close(their_output)
            pid = int(self._socket.recv(16))
            write_line(input, msgspec.json.encode(job))
            if output.read(1):
                return Fork(pid, input, output, self)
        output.close()
        with suppress(OSError):
            input.close()
        # No line of the script has run, so this must not cost its author any marks.
        raise LabRiderError("a confined process for the scripts could not be started.")

    def end(self, pid: int) -> None:
        with suppress(OSError):
            self._socket.send(b"end")
            if self._socket.recv(16):
                return
        # Only a script that is not confined can have killed or stopped the server.
        end_family(pid)
        end_family(self._popen.pid)
        self.close()
        self._launch()

    def close(self) -> None:
        self._socket.close()
        self._popen.wait()


class Fork:
    def __init__(self, pid: int, input: IO[bytes], output: IO[bytes], server: ForkServer) -> None:
        self.pid, self.input, self.output, self._server = pid, input, output, server

    def end(self) -> None:
        self._server.end(self.pid)
