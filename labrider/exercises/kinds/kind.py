"""What all kinds of exercise have in common. A kind is what the student writes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from labrider.exercises.rules import Failure, Rule
from labrider.interfaces import Limits
from labrider.model import Mission
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.job import Host, Job
from labrider.simulation import Itinerary

Figures = dict[str, Any]  # plain numbers, text and lists, by name
Options = Mapping[str, str | bool]


class Task(msgspec.Struct, frozen=True):
    """One thing that every script is tried on: a mission, or all of a planner's grids."""

    name: str
    mission: Mission | None
    limits: Limits
    reference: Figures = {}  # what earns full marks
    hidden: bool = False
    repeat: str | None = None  # of a generated mission: what `labrider run` calls it
    seed: int = 0  # chooses the grids
    itinerary: Itinerary | None = None  # planned once, for all scripts


class Setup(NamedTuple):
    """A script, and how to run it."""

    script: Script
    host: Host
    folder: Path | None  # where its own modules are
    function: str
    options: Options
    student_only: bool = True  # whether LabRider's planners are out of its reach

    def job(self, work: str, task: Task, payload: object) -> Job:
        encoded = msgspec.Raw(msgspec.json.encode(payload))
        home = str(self.folder.absolute()) if self.folder else None
        return Job(work, self.script, task.limits, encoded, home, self.student_only)


class Finished:
    """A finished run, as checks are given it."""

    record: Record | None = None

    def __init__(self, task: Task, setup: Setup) -> None:
        self.task, self.reference, self.options = task, task.reference, setup.options
        self.script, self.source = setup.script, setup.script.source
        self.verdicts: dict[str, Failure | None] = {}  # of the rules that have been tried

    def figures(self) -> Figures:
        return {}

    def unfinished(self) -> str | None:
        """Why nothing can be measured, if so."""
        return None

    def story(self) -> str:
        """What went wrong with an unfinished run."""
        return ""

    def wandering(self) -> Failure | None:
        """The share of its points that a run keeps if it got there by luck, and why."""
        return None

    def save(self, path: Path) -> None:
        raise NotImplementedError


class Measure(NamedTuple):
    """A figure of a run, of which less is better."""

    title: str  # of the mistake
    phrase: str  # with room for the figure
    half: str = "50%"
    unit: str = ""


class Kind(NamedTuple):
    function: str  # the name that the student defines, or uses
    run: Callable[[Setup, Iterable[Task]], Iterator[Finished]]
    rules: Sequence[Rule]
    basic: str  # the check that others wait on, unless they say otherwise
    measures: Mapping[str, Measure] = {}
    # The figures of "best" or of a built-in on a mission, by the name that a part gives
    references: Mapping[str, Callable[[Mission], Figures]] = {}
    from_solution: Sequence[str] = ()  # figures that every task's reference needs
    options: Mapping[str, list[str]] = {}
    formats: Sequence[str] = ()  # in which a run can be saved
    has_missions: bool = True
    plan: Callable[[Mission], Itinerary | None] = lambda mission: None


def falloff(used: float, enough: float, half: float) -> float:
    """1 up to `enough`, and half as much for each `half` more."""
    if used <= enough * (1 + 1e-9):
        return 1.0
    return float(0.5 ** ((used - enough) / half)) if half else 0.0
