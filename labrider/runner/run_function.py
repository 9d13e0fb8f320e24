"""Runs a controller that is a function, in this process."""

import inspect
import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from labrider.interfaces import (
    Budget,
    Controller,
    DirectRobotLink,
    Limits,
    RunOver,
    Session,
    robot_and_map,
)
from labrider.model import Mission
from labrider.policies.controllers import BUILT_IN
from labrider.policies.defaults import default_dispatch
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.diagnosis import CTRL_C, Interrupted, conclude
from labrider.simulation import Dispatch, Itinerary, Simulation


def run_function(
    mission: Mission,
    itinerary: Itinerary,
    controller: Controller,
    limits: Limits | None = None,
    dispatch: Dispatch | None = None,
) -> Record:
    """Ctrl-C raises `Interrupted`, with the record so far."""
    script, filename = source_of(controller)
    budget = Budget(limits or Limits.for_mission(mission), script, filename)
    dispatch = dispatch or default_dispatch(mission, quickest=controller is BUILT_IN["fastest"])
    simulation = Simulation(mission, itinerary, dispatch)
    session = Session(DirectRobotLink(simulation), budget)
    robot, map = robot_and_map(session)
    try:
        if itinerary.refusal:
            pass
        elif script.kind == "built-in":
            controller(robot, map)
        else:
            with redirect_stdout(Tee(session)):
                controller(robot, map)
    except RunOver:
        pass
    except KeyboardInterrupt:
        raise Interrupted(conclude(simulation, script, CTRL_C, session.sensor_reads)) from None
    except (Exception, SystemExit) as error:
        from labrider.runner.python_errors import ending_for

        budget.ending = budget.ending or ending_for(error, budget)
    return conclude(simulation, script, session.controller_ending(), session.sensor_reads)


class Tee(io.TextIOBase):
    """Standard output that is recorded as well as shown."""

    def __init__(self, session: Session) -> None:
        self._session, self._shown = session, sys.stdout

    def write(self, text: str) -> int:
        if not self._session.budget.ending:
            self._session.print(text.encode(errors="replace").decode())
        return self._shown.write(text)

    def flush(self) -> None:
        self._shown.flush()


def source_of(controller: Callable[..., object]) -> tuple[Script, str]:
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
