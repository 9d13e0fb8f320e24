"""What a class is marked on: the missions, the seed and the rubric."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from labrider.classroom.criteria import Reference, stops_served
from labrider.classroom.rubric import Rubric, read_rubric
from labrider.classroom.scripts import ScriptRule
from labrider.classroom.seed import default_seed, derived_seed
from labrider.errors import InputError
from labrider.exercises.lesson.runs import lesson_mission
from labrider.formats import load_mission
from labrider.generator import exam_mission
from labrider.interfaces import Limits
from labrider.model import Mission
from labrider.policies.controllers import BUILT_IN
from labrider.policies.itinerary import plan_itinerary
from labrider.runner.run_function import run_function
from labrider.simulation import Itinerary

USUAL_HIDDEN, MOST_HIDDEN = 5, 200
STARTERS = Path(__file__).parents[1] / "starters"


class Task(msgspec.Struct, frozen=True):
    """One mission that every script runs."""

    mission: Mission
    itinerary: Itinerary
    limits: Limits
    reference: Reference
    repeat_name: str | None = None  # of a hidden mission: what `labrider run` calls it


class Assignment(msgspec.Struct, frozen=True, dict=True):
    rubric: Rubric
    seed: int
    tasks: list[Task]  # none for the A* exercise
    astar_limits: Limits | None = None

    @cached_property
    def script_rule(self) -> ScriptRule:
        starters = tuple(file.read_text(encoding="utf-8") for file in STARTERS.glob("*.py"))
        return ScriptRule("robot" if self.tasks else "astar", starters, self.rubric.script)

    @property
    def columns(self) -> dict[str, float]:
        """The name of each result that a student gets, and its points."""
        if self.tasks:
            return {task.mission.name: 100 / len(self.tasks) for task in self.tasks}
        return {part: share for part in self.rubric.weights if (share := self.rubric.share(part))}


class Choices(msgspec.Struct, frozen=True):
    """The teacher's options, with every file read and every default settled."""

    missions: list[Mission]
    hidden: int
    seed: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a mission file or a bundled name; may be repeated (default: the lesson's)"
    parser.add_argument("--mission", action="append", default=[], help=about)
    about = f"how many generated missions to add (default: {USUAL_HIDDEN})"
    parser.add_argument("--hidden", type=int, metavar="N", help=about)
    about = "chooses the hidden missions (default: a secret one, always the same on this machine)"
    parser.add_argument("--seed", type=int, metavar="S", help=about)
    about = "a YAML file that changes what is marked, and the weights"
    parser.add_argument("--rubric", type=Path, metavar="FILE", help=about)


def read_arguments(args: argparse.Namespace) -> tuple[Rubric, Choices]:
    rubric = read_rubric(args.rubric) if args.rubric else Rubric()
    if rubric.exercise == "astar":
        if args.mission or args.hidden:
            raise InputError("the A* exercise has no missions. Leave out --mission and --hidden.")
        missions, hidden = [], 0
    else:
        missions = [*map(load_mission, args.mission)] or [lesson_mission()]
        hidden = USUAL_HIDDEN if args.hidden is None else args.hidden
    if not 0 <= hidden <= MOST_HIDDEN:
        raise InputError(f"--hidden must be from 0 to {MOST_HIDDEN}, not {hidden}.")
    title = "/".join([rubric.exercise, *sorted(mission.name for mission in missions)])
    return rubric, Choices(
        missions, hidden, default_seed(title) if args.seed is None else args.seed
    )


def prepare(
    rubric: Rubric, choices: Choices, limits_for: Callable[[Mission], Limits] = Limits.for_mission
) -> Assignment:
    if rubric.exercise == "astar":
        return Assignment(rubric, choices.seed, [], limits_for(lesson_mission()))
    missions: list[tuple[Mission, str | None]] = [(given, None) for given in choices.missions]
    for number in range(1, choices.hidden + 1):
        # A script can see its mission, so nothing in one may lead to the seed or to the others.
        mission = exam_mission(derived_seed(choices.seed, number))
        missions.append((replace(mission, name=f"hidden-{number}"), mission.name))
    names = _distinct([mission.name or "mission" for mission, _ in missions])
    tasks = [
        _task(replace(mission, name=name), rubric, limits_for(mission), repeat_name)
        for name, (mission, repeat_name) in zip(names, missions, strict=True)
    ]
    return Assignment(rubric, choices.seed, tasks)


def _task(mission: Mission, rubric: Rubric, limits: Limits, repeat_name: str | None) -> Task:
    """The reference is a run of the rubric's ideal: `flood` for moves, and `fastest` for time."""
    if mission.is_fleet:
        raise InputError(
            f'the mission "{mission.name}" has a fleet, and a script drives one robot.'
        )
    itinerary, by_time = plan_itinerary(mission), rubric.mark_by == "time"
    ideal = run_function(mission, itinerary, BUILT_IN["fastest" if by_time else "flood"])
    if ideal.ending.outcome != "completed":
        problem = f'nobody could finish the mission "{mission.name}"'
        if run_function(mission, itinerary, BUILT_IN["fastest"]).ending.outcome == "completed":
            raise InputError(
                f"{problem} in the fewest moves ({ideal.ending.outcome.replace('_', ' ')}). "
                'Change the mission, or mark it with "mark_by: time" in a rubric.'
            )
        raise InputError(f"{problem}: {ideal.ending.message}")
    run, moves = ideal.summary(), [moves for _, moves in stops_served(ideal)]
    # No script knows what will be in its way, so there the least possible time is out of reach.
    time = run["time"] if mission.has_surprises else run["best_time"] or run["time"]
    return Task(mission, itinerary, limits, Reference(moves, time), repeat_name)


def _distinct(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct
