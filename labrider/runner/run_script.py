"""Runs a student's script on a mission. The verdict is worked out here, from its actions."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from labrider.errors import InputError
from labrider.interfaces import Limits
from labrider.model import Mission
from labrider.model import limits as most
from labrider.record.endings import Cause, Ending
from labrider.record.events import Action, Fill, Print, Write
from labrider.record.itinerary import Itinerary
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.diagnosis import CTRL_C, Interrupted, conclude
from labrider.runner.job import Host, Job
from labrider.runner.mission_work import Brief, Deed, Report
from labrider.simulation.simulator import Simulator

# A script's process may admit to these. Every other outcome is the simulator's to find.
OWN_FAILURES = ("incomplete", "stuck", "error", "limit")
NONSENSE = Ending("error", "the script tampered with its link to the robot.", None, Cause.TAMPERING)


def run_script(
    mission: Mission,
    itinerary: Itinerary,
    script: Script,
    host: Host,
    *,
    folder: Path | None = None,
    limits: Limits | None = None,
    student_only: bool = False,
    on_print: Callable[[str], object] | None = None,
) -> Record:
    """`folder` holds the script's own modules. Ctrl-C raises `Interrupted`, with the record."""
    limits = limits or Limits.for_mission(mission)
    referee = _Referee(Simulator(mission, itinerary), limits, on_print)
    brief = msgspec.Raw(msgspec.json.encode(Brief(mission, itinerary)))
    home = str(folder.absolute()) if folder else None
    job = Job("labrider.runner.mission_work:work", script, limits, brief, home, student_only)
    try:
        cut_short = None if itinerary.refusal else host(job, referee.receive)
    except KeyboardInterrupt:
        raise Interrupted(conclude(referee.simulator, job.script, CTRL_C, referee.reads)) from None
    ending = referee.ending or cut_short
    if ending and ending.file >= len(job.script.files):
        ending = NONSENSE
    return conclude(referee.simulator, job.script, ending, referee.reads)


class _Referee:
    """Repeats each reported action on a simulator that the script cannot touch."""

    def __init__(
        self, simulator: Simulator, limits: Limits, on_print: Callable[[str], object] | None
    ) -> None:
        self.simulator, self._on_print = simulator, on_print
        self.ending: Ending | None = None
        self.reads = 0
        self._output_left, self._fill_bytes_left = limits.output_kb * 1000, most.RECORD_FILL_BYTES
        self._decoder = msgspec.json.Decoder(Report)

    def receive(self, message: bytes) -> bool:
        try:
            report = self._decoder.decode(message)
            for deed in report.deeds:
                self._repeat(deed)
        except (ValueError, msgspec.MsgspecError, RecursionError):
            self.ending = NONSENSE
            return True
        self.reads = max(self.reads, report.sensor_reads)
        if ending := report.ending:
            believable = ending.outcome in OWN_FAILURES or ending == self.simulator.ending
            believable &= not (ending.hint or ending.afterwards)
            self.ending = ending if believable else NONSENSE
        return self.ending is not None

    def _repeat(self, deed: Deed) -> None:
        simulator = self.simulator
        if type(deed) is Action:
            if simulator.ending:
                raise InputError("no such action")
            simulator.act(deed.kind, deed.line, deed.waited)
        else:
            self._check(deed)
            simulator.events.append(deed)
        # The last action that has room may bring a few more events with it.
        if len(simulator.events) > most.RECORD_EVENTS + 4 * most.DELIVERIES:
            raise InputError("past the limits that the script's own process keeps")

    def _check(self, deed: Deed) -> None:
        world = self.simulator.mission.world
        if type(deed) is Write and not world.contains((deed.x, deed.y)):
            raise InputError("no such tile")
        if type(deed) is Fill:
            self._fill_bytes_left -= len(deed.data)
            deed.values((world.width, world.height))
        if type(deed) is Print:
            self._output_left -= len(deed.text)
        if min(self._fill_bytes_left, self._output_left) < 0:
            raise InputError("past the limits that the script's own process keeps")
        if type(deed) is Print and self._on_print:
            self._on_print(deed.text)
