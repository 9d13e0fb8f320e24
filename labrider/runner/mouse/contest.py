"""One mouse over many mazes, on several cores."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Sequence
from functools import partial
from pathlib import Path

from labrider.errors import FileError, InputError
from labrider.formats import load_floor
from labrider.interfaces.mms import mouse_mission
from labrider.runner.mouse.attempt import Attempt, MouseLimits, MouseResult, attempt
from labrider.runner.mouse.program import adopt_orphans


def run_mazes(
    mazes: Sequence[Path], command: str | None, limits: MouseLimits, replay: bool, jobs: int
) -> Generator[Attempt, None, None]:
    """Each maze's attempt, as it finishes. Closing the iterator ends every program."""
    work = partial(_run_maze, command, limits, replay)
    if command is None and len(mazes) < 4:
        yield from map(work, mazes)
        return
    # A worker watches its parent, which by default since Python 3.14 would be a fork server.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with context.Pool(min(jobs, len(mazes)), _start_worker) as pool:
        yield from pool.imap_unordered(work, mazes)


def _start_worker() -> None:
    # The parent answers Ctrl-C. A handler, unlike SIG_IGN, is not passed on to the program.
    signal.signal(signal.SIGINT, lambda *_: None)
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: sys.exit())
    adopt_orphans()


def _run_maze(command: str | None, limits: MouseLimits, replay: bool, maze: Path) -> Attempt:
    try:
        mission = mouse_mission(load_floor(maze))
    except InputError as error:
        problem = error if isinstance(error, FileError) else FileError(maze, str(error))
        return Attempt(MouseResult(str(maze), message=str(problem)))
    parent = os.getppid()
    done = attempt(mission, command, limits, replay)
    if multiprocessing.parent_process() and os.getppid() != parent:
        sys.exit()  # the command was killed, so nobody waits for this
    done.result.maze = str(maze)
    return done
