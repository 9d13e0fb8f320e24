"""A program in any language, as a process that can always be ended with all that it started."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

import psutil

LOG_BYTES = 200_000  # of the log, which is kept from its start
LAST_BYTES = 1_000  # and from its end, for a message
CHUNK = 65_536  # also the longest line that can be a command
SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """On Linux, have whatever a program leaves running become a child of this process."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)


class Program:
    """Use this only in a worker process: ending it ends every child of that process.

    Reads and writes block, which is quickest. A watchdog thread ends the program at `deadline`,
    and they then return.
    """

    def __init__(self, command: str, deadline: float) -> None:
        self.deadline, self.timed_out = deadline, False
        self.log: deque[bytes] = deque()  # what has not been taken yet
        self.log_end = b""
        self.bytes_read = 0
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, 0, stdin=pipe, stdout=pipe, stderr=pipe, shell=True, start_new_session=True
        )
        self._closed = threading.Event()
        self._threads = [
            threading.Thread(target=job, daemon=True) for job in (self._watch, self._log)
        ]
        for thread in self._threads:
            thread.start()

    def lines(self) -> Iterator[list[str]]:
        """The whole lines of each piece of output, as it comes."""
        assert self._process.stdout
        rest = ""
        while data := self._process.stdout.read(CHUNK):
            self.bytes_read += len(data)
            *lines, rest = (rest[:CHUNK] + data.decode("latin-1").replace("\r", "")).split("\n")
            yield lines

    def send(self, text: str) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write(text.encode())
        except OSError:  # it has ended or closed its input, but its output may hold more commands
            return

    def close(self, grace: float) -> int | None:
        """End it. Gives its exit status if it ended by itself within `grace` seconds."""
        try:
            return self._process.wait(grace)
        except subprocess.TimeoutExpired:
            return None
        finally:
            self._closed.set()
            self._threads[0].join()
            self._threads[1].join(1)
            for stream in self._process.stdin, self._process.stdout:
                assert stream
                stream.close()

    def _watch(self) -> None:
        parent = os.getppid()
        while not self._closed.wait(0.05) and self._process.poll() is None:
            self.timed_out = time.monotonic() > self.deadline
            if self.timed_out or os.getppid() != parent:
                break
        self._end_everything()

    def _end_everything(self) -> None:
        family = psutil.Process().children(recursive=True) if os.name == "nt" else []
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        while family := family or _children():
            for process in family:
                with suppress(psutil.Error):
                    process.kill()
            if psutil.wait_procs(family, 1)[1]:
                return  # it has other rights than ours
            family = []

    def _log(self) -> None:
        room = LOG_BYTES
        assert self._process.stderr
        with self._process.stderr as stream:
            while data := stream.read(CHUNK):
                if room > 0:
                    self.log.append(data[:room])
                room -= len(data)
                self.log_end = (self.log_end + data)[-LAST_BYTES:]


def _children() -> list[psutil.Process]:
    if sys.platform == "linux":  # this spares most runs a search through every process
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return []
    return psutil.Process().children(recursive=True)
