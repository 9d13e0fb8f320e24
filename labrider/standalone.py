"""A run in the student's own interpreter, for `python my_robot.py` and for debuggers."""

import atexit
import os
import sys
import traceback
from pathlib import Path
from types import TracebackType

import msgspec

from labrider.errors import LabRiderError
from labrider.exercises.advice import progress_note
from labrider.interfaces import DirectLink, Limits, Map, Robot, RunOver, Session, robot_and_map
from labrider.model import Mission
from labrider.policies.defaults import default_dispatch
from labrider.policies.itinerary import plan_itinerary
from labrider.record.endings import Ending
from labrider.record.script import Script
from labrider.runner.diagnosis import CTRL_C, conclude
from labrider.runner.guard import Guard
from labrider.runner.job import Job, read_script
from labrider.runner.python_errors import ending_for
from labrider.simulation import Simulation
from labrider.views.run_text import print_run
from labrider.views.terminal import echo


class Standalone:
    """Holds one `robot` and one `map`, and prints the verdict when Python exits."""

    def __init__(self, mission: Mission) -> None:
        self.robot, self.map = Robot.__new__(Robot), Map.__new__(Map)
        self._file = _running_script()
        self._script = read_script(Path(self._file)) if self._file else Script("your code")
        self.begin(mission)
        if self._file:
            sys.excepthook = self._on_error
            atexit.register(self._print_verdict)

    def begin(self, mission: Mission) -> None:
        """The script holds the two objects already, so they are set up again in place."""
        folder = str(Path(self._file).parent)
        job = Job("", self._script, Limits.for_mission(mission), msgspec.Raw(), folder)
        self._guard = guard = Guard(job, self._file)
        self._simulation = Simulation(mission, plan_itinerary(mission), default_dispatch(mission))
        self._session = Session(DirectLink(self._simulation), guard)
        robot_and_map(self._session, reuse=(self.robot, self.map))
        if self._file:
            guard.watchdog.start()
            guard.watchdog.watch_in_thread(lambda _, ending: self._heartbeat(guard, ending), False)

    def _heartbeat(self, guard: Guard, ending: Ending | None) -> None:
        """Stop a loop that calls nothing, unless a debugger may be holding or slowing it."""
        is_over = guard is not self._guard or guard.ending or self._simulation.ending
        if ending and not is_over and not _debugging():
            guard.ending = ending
            atexit.unregister(self._print_verdict)
            self._print_verdict()
            os._exit(1)  # such a loop might catch any exception

    def _on_error(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, LabRiderError):
            atexit.unregister(self._print_verdict)
            echo(f"{error}\n", sys.stderr)
        elif isinstance(error, KeyboardInterrupt):
            self._guard.ending = self._guard.ending or CTRL_C
        elif not isinstance(error, RunOver):
            self._guard.ending = self._guard.ending or ending_for(error, self._guard)

    def _print_verdict(self) -> None:
        session, ending = self._session, self._session.controller_ending()
        self._guard.ending = ending  # so that the watcher stops
        record = conclude(self._simulation, self._guard.script, ending, session.sensor_reads)
        print_run(record, progress_note(record, Path(sys.argv[0]).parent))


def _running_script() -> str:
    """The main file, if it or a module beside it did the import; not a notebook or a test tool."""
    stack = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
    outside = [
        (Path(frame.f_code.co_filename).parent, frame)
        for frame in stack
        if frame.f_globals.get("__package__") not in ("labrider", "importlib")
        and Path(frame.f_code.co_filename).is_file()
    ]
    for folder, frame in outside:
        if folder == outside[0][0] and frame.f_globals.get("__name__") == "__main__":
            return frame.f_code.co_filename
    return ""


def _debugging() -> bool:
    return bool(sys.modules.keys() & {"bdb", "pydevd"})
