"""Runs a mission in which a dispatcher chooses who does what, and LabRider drives."""

import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from labrider.interfaces import Budget, Limits, RunOver
from labrider.interfaces.hospital import Hospital
from labrider.interfaces.orders import public_part
from labrider.model import Mission, microseconds, seconds
from labrider.model.units import clock_time
from labrider.policies.dispatchers import BUILT_IN, Dispatcher
from labrider.policies.dispatchers.adapter import DispatchAdapter
from labrider.policies.itinerary import plan_itinerary
from labrider.policies.traffic import Traffic
from labrider.record.endings import Cause, Ending, Hint
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.diagnosis import CTRL_C, Interrupted, locate
from labrider.runner.dispatch_work import DispatchReport
from labrider.runner.job import Host, Job
from labrider.runner.run_function import source_of
from labrider.runner.run_script import OWN_FAILURES, TAMPERED
from labrider.simulation import Simulation

NEVER_DECIDES = "this loop goes on without end, and dispatch never returns."
LEFT_WAITING = Hint(
    "left-waiting",
    "dispatch is called only when a request is ready or a stop is served. Whenever every robot is "
    "idle and a request waits, give it to one with robot.take(request).",
)
# Their messages are written to follow a file and line, which a fleet's ending does not have.
BEGIN_IN_LOWER_CASE = (Cause.DEADLOCK, Cause.FLAT_BATTERY, Cause.OUT_OF_TIME)
READ_REPORT = msgspec.json.Decoder(DispatchReport)


def adapter_for(
    mission: Mission, dispatcher: Dispatcher, limits: Limits, routes_lifts: bool = False
) -> DispatchAdapter:
    """For a built-in or a user's function. What the function raises ends the run."""
    for name, built_in in BUILT_IN.items():
        if dispatcher is built_in:
            return DispatchAdapter(mission, name, dispatcher, routes_lifts=routes_lifts)
    script, filename = source_of(dispatcher)
    budget = Budget(limits, script, filename)

    def guarded(hospital: Hospital) -> None:
        budget.next_turn()
        try:
            with suppress(RunOver):
                dispatcher(hospital)
        except (Exception, SystemExit) as error:
            from labrider.runner.python_errors import ending_for

            budget.ending = budget.ending or ending_for(error, budget)
        if budget.ending:
            adapter.failure = _explained(budget.ending, script, hospital.time, mission)
        if adapter.failure and routes_lifts:  # the record's script is the controller, not this
            adapter.failure = replace(adapter.failure, line=None, cause=Cause.NOT_DISPATCHED)

    hospital = Hospital(public_part(mission), budget.spend)
    adapter = DispatchAdapter(mission, script.name, guarded, hospital, routes_lifts)
    return adapter


def run_dispatcher(
    mission: Mission,
    dispatcher: Dispatcher,
    limits: Limits | None = None,
    cutoff: float | None = None,
) -> Record:
    """Ctrl-C raises `Interrupted`, with the record so far."""
    adapter = adapter_for(mission, dispatcher, limits or Limits.for_mission(mission))
    if dispatcher in BUILT_IN.values():
        source = inspect.getsource(sys.modules[dispatcher.__module__])
        script = Script(adapter.name, source, kind="built-in")
    else:
        script = source_of(dispatcher)[0]
    simulation = _simulation(mission, adapter, cutoff)
    try:
        Traffic(simulation).drive()
    except KeyboardInterrupt:
        raise Interrupted(_conclude(simulation, script, CTRL_C)) from None
    return _conclude(simulation, script)


def run_dispatcher_script(
    mission: Mission,
    script: Script,
    host: Host,
    *,
    folder: Path | None = None,
    limits: Limits | None = None,
    student_only: bool = False,
    on_print: Callable[[str], object] | None = None,
    cutoff: float | None = None,
) -> Record:
    """The same for a student's file, which defines `dispatch(hospital)`."""
    limits, adapter = limits or Limits.for_mission(mission), DispatchAdapter(mission, script.name)
    simulation = _simulation(mission, adapter, cutoff)
    traffic = Traffic(simulation)
    traffic.drive()
    if simulation.ending:
        return _conclude(simulation, script)
    start = msgspec.Raw(msgspec.json.encode((adapter.public, adapter.bulletin(simulation))))
    home = str(folder.absolute()) if folder else None
    job = Job("labrider.runner.dispatch_work:work", script, limits, start, home, student_only)
    output_left, ending = limits.output_kb * 1000, None

    def receive(message: bytes) -> bytes | bool:
        nonlocal output_left, ending
        try:
            report = READ_REPORT.decode(message)
            adapter.check(simulation, report.orders or {})
        except (ValueError, msgspec.MsgspecError, RecursionError):
            ending = TAMPERED
            return True
        for printed in report.prints:
            output_left -= len(printed.text)
            if output_left < 0 or printed.file >= len(job.script.files):
                ending = TAMPERED
                return True
            simulation.events.append(replace(printed, time=simulation.time))
            if on_print:
                on_print(printed.text)
        if report.orders is not None and not simulation.ending:
            adapter.carry_out(simulation, report.orders)
            traffic.drive()
            return msgspec.json.encode(None if simulation.ending else adapter.bulletin(simulation))
        ending = report.ending
        return not report.prints

    try:
        cut_short = host(job, receive)
    except KeyboardInterrupt:
        raise Interrupted(_conclude(simulation, job.script, CTRL_C)) from None
    ending = ending or cut_short or TAMPERED
    believable = ending.outcome in OWN_FAILURES and ending.file < len(job.script.files)
    ending = replace(ending, hint=None, afterwards=None) if believable else TAMPERED
    explained = _explained(ending, job.script, seconds(simulation.time), mission)
    return _conclude(simulation, job.script, explained)


def _simulation(mission: Mission, adapter: DispatchAdapter, cutoff: float | None) -> Simulation:
    simulation = Simulation(mission, plan_itinerary(mission, dispatched=True), adapter)
    if cutoff is not None:
        simulation.stop_at(microseconds(cutoff))
    return simulation


def _conclude(simulation: Simulation, script: Script, otherwise: Ending = TAMPERED) -> Record:
    ending = simulation.ending or otherwise
    if ending is simulation.ending and ending.cause is Cause.NOT_DISPATCHED:
        ending = replace(ending, message=f"{script.name}: {ending.message}", hint=LEFT_WAITING)
    elif ending is CTRL_C or ending.cause in BEGIN_IN_LOWER_CASE:
        ending = replace(ending, message=ending.message[:1].upper() + ending.message[1:])
    return simulation.record(script, ending)


def _explained(ending: Ending, script: Script, time: float, mission: Mission) -> Ending:
    if ending.cause is Cause.NO_MOVE:
        ending = replace(ending, message=NEVER_DECIDES)
    when = f"{time:g} s" if mission.clock is None else clock_time(time, mission.clock)
    called = (
        "" if ending.cause in (Cause.SYNTAX, Cause.NOT_DISPATCHED) else f"\nThe time was {when}."
    )
    return replace(ending, message=locate(script, ending) + called)
