"""Runs a controller that is a function, in this process."""

import inspect
import io
import sys
from contextlib import redirect_stdout

from labrider.interfaces import Budget, Controller, Driver, Limits, Map, Robot, RunOver
from labrider.model import Mission
from labrider.policies.controllers import BUILT_IN
from labrider.record.events import Print
from labrider.record.itinerary import Itinerary
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.diagnosis import CTRL_C, Interrupted, conclude


def run_function(
    mission: Mission, itinerary: Itinerary, controller: Controller, limits: Limits | None = None
) -> Record:
    """Ctrl-C raises `Interrupted`, with the record so far."""
    script, filename = _source_of(controller)
    budget = Budget(limits or Limits.for_mission(mission), script, filename)
    driver = Driver(mission, itinerary, budget)
    map = Map(driver)
    robot = Robot(driver, map.value)
    try:
        if itinerary.refusal:
            pass
        elif script.kind == "built-in":
            controller(robot, map)
        else:
            with redirect_stdout(Tee(driver)):
                controller(robot, map)
    except RunOver:
        pass
    except KeyboardInterrupt:
        raise Interrupted(conclude(driver.simulator, script, CTRL_C, driver.sensor_reads)) from None
    except (Exception, SystemExit) as error:
        from labrider.runner.python_errors import ending_for

        budget.ending = budget.ending or ending_for(error, budget)
    return conclude(driver.simulator, script, driver.controller_ending(), driver.sensor_reads)


class Tee(io.TextIOBase):
    """Standard output that is recorded as well as shown."""

    def __init__(self, driver: Driver) -> None:
        self._driver, self._shown = driver, sys.stdout

    def write(self, text: str) -> int:
        if not self._driver.budget.ending:
            line = self._driver.budget.location()[1]
            self._driver.note(Print(text.encode(errors="replace").decode(), line))
        return self._shown.write(text)

    def flush(self) -> None:
        self._shown.flush()


def _source_of(controller: Controller) -> tuple[Script, str]:
    """A built-in's whole module, but only a user's function: the rest of that file is private."""
    filename = getattr(getattr(controller, "__code__", None), "co_filename", "")
    for name, built_in in BUILT_IN.items():
        if controller is built_in:
            source = inspect.getsource(sys.modules[controller.__module__])
            return Script(name, source, kind="built-in"), filename
    name = getattr(controller, "__name__", "controller")
    try:
        lines, first = inspect.getsourcelines(controller)
    except (OSError, TypeError):
        lines, first = [], 1
    return Script(name, "".join(lines).rstrip("\n"), first, "function"), filename
