"""The script's side of a mission. It holds only what its robot knows, and asks for each action."""

import threading

import msgspec

from labrider.interfaces import Session, robot_and_map
from labrider.interfaces.link import Briefing
from labrider.record.endings import Ending
from labrider.record.events import Note
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link
from labrider.simulation import Command, Observation
from labrider.simulation.knowledge import Knowledge
from labrider.simulation.messages import FloorPlan, Sighting


class News(msgspec.Struct, array_like=True):
    """What the robot has learnt. It gets a floor's plan when it first comes there."""

    observation: Observation
    plans: dict[int, FloorPlan]
    sightings: list[tuple[int, Sighting]]  # each with its floor


class Start(msgspec.Struct):
    briefing: Briefing
    news: News


class ScriptReport(msgspec.Struct, array_like=True):
    """The script's notes since its last report. A command gets `News` in answer."""

    notes: list[Note]
    sensor_reads: int
    command: Command | None = None
    ending: Ending | None = None  # in the last report


READ_START, READ_NEWS = msgspec.json.Decoder(Start), msgspec.json.Decoder(News)


class RemoteRobotLink:
    """To the simulation in the parent process."""

    def __init__(self, start: Start, link: Link) -> None:
        self.briefing, self._link = start.briefing, link
        self.session: Session | None = None
        self._floors: dict[int, Knowledge] = {}
        self._notes: list[Note] = []
        self._lock = threading.RLock()  # the watchdog reports from a thread of its own
        self._learn(start.news)

    def act(self, command: Command) -> Observation:
        with self._lock:
            return self._learn(READ_NEWS.decode(self._link.ask(self._report(command))))

    def note(self, note: Note) -> None:
        self._notes.append(note)

    def flush(self, ending: Ending | None = None) -> None:
        with self._lock:
            self._link.send(self._report(None, ending))

    def _report(self, command: Command | None, ending: Ending | None = None) -> bytes:
        notes, self._notes = self._notes, []
        reads = self.session.sensor_reads if self.session else 0
        return msgspec.json.encode(ScriptReport(notes, reads, command, ending))

    def _learn(self, news: News) -> Observation:
        for floor, plan in news.plans.items():
            self._floors[floor] = Knowledge.from_plan(plan)
        for floor, sighting in news.sightings:
            self._floors[floor].apply(sighting)
        self.knowledge = self._floors[news.observation.floor]
        return news.observation


def work(job: Job, guard: Guard, link: Link) -> None:
    remote = RemoteRobotLink(READ_START.decode(job.payload), link)
    remote.session = session = Session(remote, guard)

    def on_print(text: str) -> None:
        session.print(text)
        remote.flush()

    guard.on_print = on_print
    guard.report = lambda: remote.flush(session.controller_ending())
    robot, map = robot_and_map(session)
    with guard.running(robot=robot, map=map) as module:
        exec(guard.compile().code, vars(module))
    guard.report()
