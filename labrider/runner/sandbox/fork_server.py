"""A fresh interpreter that loads LabRider once and forks for each run. Linux only.

It never sees a mission or a script, so a fork inherits none: a job goes down a pipe that only
the fork reads. It serves one run at a time, and nothing of that run is left when it answers again.
"""

import ctypes
import gc
import os
import resource
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import msgspec
import psutil

from labrider.runner import child
from labrider.runner.job import Job
from labrider.runner.sandbox.confinement import Confinement
from labrider.runner.sandbox.warm_up import warm_up

SET_PARENT_DEATH_SIGNAL, SET_CHILD_SUBREAPER = 1, 36
OPEN_FILES = 64

_prctl = ctypes.CDLL(None).prctl


class ServerSettings(msgspec.Struct):
    home: str
    private: list[str]
    user: int | None  # the user and group that scripts run as, if not ours


def main(usual_modules: set[str]) -> None:
    """Each run takes two requests: its folder and pipes, answered by its pid, and then "end".

    `usual_modules` are those that a script finds loaded under `labrider check`.
    """
    grader = socket.socket(fileno=os.dup(0))
    settings = msgspec.json.decode(sys.argv[1], type=ServerSettings)
    confinement = Confinement(Path(settings.home), [*map(Path, settings.private)])
    _prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # whatever leaves its family becomes our child
    warm_up()
    extra = sys.modules.keys() - usual_modules
    gc.freeze()  # or each fork's collector would touch, and so copy, every page
    with suppress(ConnectionError):
        while True:
            folder, pipes, _, _ = socket.recv_fds(grader, 4096, 2)
            if not folder:
                return
            if not (pid := os.fork()):
                grader.close()
                _run(Path(os.fsdecode(folder)), pipes, confinement, settings.user, extra)
            try:
                for pipe in pipes:
                    os.close(pipe)
                grader.send(b"%d" % pid)
                grader.recv(16)  # also returns if the grader dies
            finally:
                _end_everything(pid)
            grader.send(b"ended")


def _run(
    folder: Path, pipes: list[int], confinement: Confinement, user: int | None, extra: set[str]
) -> NoReturn:
    try:
        os.setsid()
        os.chdir(folder)
        inbox, outbox = os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb")
        job = msgspec.json.decode(inbox.readline(), type=Job)
        # A student's own queue.py must be found here just as it is by `labrider check`.
        for own in Path(job.folder).iterdir() if job.folder else ():
            if own.stem in extra:
                del sys.modules[own.stem]
                extra.remove(own.stem)
        child.limit_resources(job)
        resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
        if user is not None:
            os.chown(folder, user, user)
            os.setgroups([])
            os.setgid(user)
            os.setuid(user)
        _prctl(SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
        confinement.enter(folder)
        os.write(pipes[1], b"\n")  # confined and ready
        child.serve(job, inbox, outbox)
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(1)


def _end_everything(pid: int) -> None:
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    with suppress(ChildProcessError):  # raised once we have no children
        while True:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            for stray in psutil.Process().children(recursive=True):
                with suppress(OSError):
                    os.killpg(os.getpgid(stray.pid), signal.SIGKILL)
