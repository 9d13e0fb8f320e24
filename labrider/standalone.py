"""A run in the student's own interpreter, for `python my_robot.py` and for debuggers."""

import atexit
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

import msgspec

from labrider.errors import LabRiderError
from labrider.exercises.advice import advised, progress_note
from labrider.interfaces import DirectRobotLink, Limits, Map, Robot, RunOver, Session, robot_and_map
from labrider.model import Mission
from labrider.policies.defaults import default_dispatch
from labrider.policies.itinerary import plan_itinerary
from labrider.record.endings import Ending
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.record.script_file import read_script
from labrider.runner.diagnosis import CTRL_C, conclude
from labrider.runner.experiments import with_finding
from labrider.runner.guard import Guard
from labrider.runner.job import Job
from labrider.runner.process import in_child
from labrider.runner.python_errors import ending_for
from labrider.simulation import Simulation
from labrider.views.run_text import print_run
from labrider.views.terminal import echo


class Standalone:
    """Holds one `robot` and one `map`. At a prompt or under a test tool, that is all it does."""

    def __init__(self, mission: Mission, script: Script, filename: str = "") -> None:
        self.robot, self.map = Robot.__new__(Robot), Map.__new__(Map)
        self.script, self.filename = script, filename
        self.begin(mission)

    def begin(self, mission: Mission) -> None:
        """The script holds the two objects already, so they are set up again in place."""
        folder = str(Path(self.filename).absolute().parent if self.filename else Path.cwd())
        self.job = Job("", self.script, Limits.for_mission(mission), msgspec.Raw(), folder)
        self.guard = self.new_guard()
        self.simulation = Simulation(mission, plan_itinerary(mission), default_dispatch(mission))
        self.session = Session(DirectRobotLink(self.simulation), self.guard)
        robot_and_map(self.session, reuse=(self.robot, self.map))

    def new_guard(self) -> Guard:
        return Guard(self.job, self.filename)

    def failed(self, error: BaseException) -> None:
        if not (self.guard.ending or isinstance(error, RunOver)):
            is_ctrl_c = isinstance(error, KeyboardInterrupt)
            self.guard.ending = CTRL_C if is_ctrl_c else ending_for(error, self.guard)

    def finish(self) -> Record:
        self.guard.ending = ending = self.session.controller_ending()
        record = conclude(self.simulation, self.guard.script, ending, self.session.sensor_reads)
        with suppress(OSError, RuntimeError):  # here Python can start no process, or no thread
            record = with_finding(record, self.job, in_child)
        return advised(record)


class ScriptRun(Standalone):
    """Watches a script file, and prints the verdict when Python exits."""

    def __init__(self, mission: Mission, filename: str) -> None:
        super().__init__(mission, read_script(Path(filename)), filename)
        sys.excepthook = self._on_error
        atexit.register(self._print_verdict)

    def new_guard(self) -> Guard:
        guard = super().new_guard()
        guard.watchdog.watch_in_thread(lambda _, ending: self._heartbeat(guard, ending), False)
        return guard

    def begin(self, mission: Mission) -> None:
        super().begin(mission)
        self.guard.watchdog.start()

    def _heartbeat(self, guard: Guard, ending: Ending | None) -> bool:
        """Stop a loop that calls nothing, unless a debugger may be holding or slowing it."""
        if ending is None:
            return False
        is_over = guard is not self.guard or guard.ending or self.simulation.ending
        if is_over or sys.modules.keys() & {"bdb", "pydevd"}:
            return True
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
        else:
            self.failed(error)

    def _print_verdict(self) -> None:
        record = self.finish()
        print_run(record, progress_note(record, Path(sys.argv[0]).parent))


def running_script() -> str:
    """The main file, if it or one of its own modules did the import, and not a test tool."""
    outside = [
        (Path(frame.f_code.co_filename).parent, frame)
        for frame, _ in traceback.walk_stack(sys._getframe())
        if frame.f_globals.get("__package__") not in ("labrider", "importlib")
        and Path(frame.f_code.co_filename).is_file()
    ]
    for folder, frame in outside:
        if outside[0][0].is_relative_to(folder) and frame.f_globals.get("__name__") == "__main__":
            return frame.f_code.co_filename
    return ""
