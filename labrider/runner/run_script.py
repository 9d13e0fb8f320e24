"""Runs a student's script on a mission. The simulation, and so the verdict, stay here."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from labrider.errors import InputError
from labrider.interfaces import DirectRobotLink, Limits
from labrider.model import Mission
from labrider.model import limits as most
from labrider.policies.defaults import default_dispatch
from labrider.record.endings import Cause, Ending
from labrider.record.events import Fill, Print, Write
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.diagnosis import CTRL_C, Interrupted, conclude
from labrider.runner.experiments import with_finding
from labrider.runner.job import Host, Job
from labrider.runner.mission_work import News, ScriptReport, Start
from labrider.simulation import Dispatch, Itinerary, Observation, Simulation

# A script's process may admit to these. Every other outcome is the simulation's to find.
OWN_FAILURES = ("incomplete", "stuck", "error", "limit")
TAMPERED = Ending("error", "the script tampered with its link to the robot.", None, Cause.TAMPERING)
READ_REPORT = msgspec.json.Decoder(ScriptReport)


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
    dispatch: Dispatch | None = None,
) -> Record:
    """`folder` holds the script's own modules. Ctrl-C raises `Interrupted`, with the record."""
    limits = limits or Limits.for_mission(mission)
    simulation = Simulation(mission, itinerary, dispatch or default_dispatch(mission))
    home = str(folder.absolute()) if folder else None
    job = Job(
        "labrider.runner.mission_work:work", script, limits, msgspec.Raw(), home, student_only
    )
    server = _Server(simulation, job, on_print)
    try:
        cut_short = None if itinerary.refusal else host(job, server.receive)
    except KeyboardInterrupt:
        raise Interrupted(conclude(simulation, job.script, CTRL_C, server.reads)) from None
    ending = server.ending or cut_short
    if ending and ending.file >= len(job.script.files):
        ending = TAMPERED
    return with_finding(conclude(simulation, job.script, ending, server.reads), job, host)


class _Server:
    """Answers a script's process, and trusts nothing that it says."""

    def __init__(
        self, simulation: Simulation, job: Job, on_print: Callable[[str], object] | None
    ) -> None:
        self._simulation, self._job, self._on_print = simulation, job, on_print
        self.ending: Ending | None = None
        self.reads = 0
        self._output_left = job.limits.output_kb * 1000
        self._fill_bytes_left, self._events_left = most.RECORD_FILL_BYTES, most.RECORD_EVENTS
        self._floors_sent: set[int] = set()
        self._perception = simulation.perceptions[0]
        self._perception.sightings = []
        self._link = link = DirectRobotLink(simulation)
        start = Start(link.briefing, self._news(link.briefing.first))
        job.payload = msgspec.Raw(msgspec.json.encode(start))

    def receive(self, message: bytes) -> bytes | bool:
        try:
            report = READ_REPORT.decode(message)
            self._check(report)
        except (ValueError, msgspec.MsgspecError, RecursionError):
            self.ending = TAMPERED
            return True
        self.reads = max(self.reads, report.sensor_reads)
        for note in report.notes:
            note.time = self._simulation.time
            self._link.note(note)
            if type(note) is Print and self._on_print:
                self._on_print(note.text)
        if report.command:
            return msgspec.json.encode(self._news(self._link.act(report.command)))
        if ending := report.ending:
            believable = ending.outcome in OWN_FAILURES and not (ending.hint or ending.afterwards)
            self.ending = ending if believable or ending == self._simulation.ending else TAMPERED
        return self.ending is not None

    def _news(self, observation: Observation) -> News:
        perception, robot = self._perception, self._simulation.robots[0]
        sightings, perception.sightings = perception.sightings or [], []
        floors = {observation.floor, *(floor for floor, _ in sightings)} - self._floors_sent
        self._floors_sent |= floors
        return News(observation, {n: robot.knowledge_of(n).plan() for n in floors}, sightings)

    def _check(self, report: ScriptReport) -> None:
        """Refuse what the script's own process would never send."""
        width, height = self._simulation.robots[0].knowledge.walls.shape
        files = len(self._job.script.modules)
        for note in report.notes:
            if note.file > files:
                raise InputError("no such file")
            if isinstance(note, Write):
                if not (0 <= note.x < width and 0 <= note.y < height):
                    raise InputError("no such tile")
            elif isinstance(note, Fill):
                self._fill_bytes_left -= len(note.data)
                note.values((width, height))
            else:
                self._output_left -= len(note.text)
        self._events_left -= len(report.notes) + bool(report.command)
        if report.command and (self._simulation.ending or report.command.file > files):
            raise InputError("no such action")
        if min(self._fill_bytes_left, self._output_left, self._events_left) < 0:
            raise InputError("past the limits")
