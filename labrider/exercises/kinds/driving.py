"""Scripts that run a mission: a robot's controller, or a fleet's dispatcher."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from labrider import views
from labrider.errors import InputError
from labrider.exercises.kinds.kind import Figures, Finished, Kind, Measure, Setup, Task, falloff
from labrider.exercises.rules import Failure, check, fail, mark
from labrider.model import Mission
from labrider.policies.controllers import BUILT_IN
from labrider.policies.itinerary import plan_itinerary
from labrider.record.record import Record
from labrider.runner.run_function import run_function
from labrider.runner.run_script import run_script
from labrider.simulation import Itinerary

WANDERING = 2  # times the solution's moves: beyond this, an arrival is more and more luck
LONG_FIGURES = ("path", "requests")


class MissionRun(Finished):
    """A run of a mission. It has every figure of `labrider run --json` as an attribute."""

    record: Record
    outcome: str
    delivered: int
    deliveries: int

    def __init__(self, task: Task, setup: Setup, record: Record) -> None:
        super().__init__(task, setup)
        self.record, self.script, self.world = record, record.script, record.mission.world
        self._figures = figures_of(record)
        vars(self).update(self._figures)

    def figures(self) -> Figures:
        return {key: value for key, value in self._figures.items() if key not in LONG_FIGURES}

    def unfinished(self) -> str | None:
        is_done = self.outcome == "completed"
        return None if is_done else f"the mission was not finished ({self.outcome})."

    def story(self) -> str:
        return self.record.ending.full_message

    def wandering(self) -> Failure | None:
        ideal, made = self.reference.get("moves_to_drops", ()), self._figures["moves_to_drops"]
        took, enough = [(0, 0), *zip(made, ideal, strict=False)][-1]
        if ideal and not made:  # up to its last new tile, since a loop that is stuck finds none
            path = list(map(tuple, self._figures["path"]))
            took, enough = path.index(list(dict.fromkeys(path))[-1]), ideal[-1]
        earned = _purpose(took, enough)
        reason = f"it wandered, with {took} moves where the solution takes {enough}."
        return Failure(reason, "detour", earned=earned) if earned < 1 else None

    def save(self, path: Path) -> None:
        views.save_run(self.record, path)


def figures_of(record: Record) -> Figures:
    """Those of `--json` and a few more that marks may count."""
    figures = record.summary()
    done = [request for request in figures["requests"] if request["delivered"] is not None]
    due = [request for request in done if request["deadline"] is not None]
    so_far = zip(record.legs, accumulate(leg.moves for leg in record.legs), strict=True)
    drops = [
        moves
        for leg, moves in so_far
        for stop in leg.stops
        if leg.arrived is not None and stop.kind == "drop"
    ]
    return figures | {
        "lateness": round(sum(max(0, r["delivered"] - r["deadline"]) for r in due), 6),
        "turnaround": round(fmean([r["delivered"] - r["ready"] for r in done] or [0]), 6),
        "moves_to_drops": drops,
    }


def _purpose(took: int, enough: int) -> float:
    return falloff(took, WANDERING * enough, half=enough)


@check(after=None)
def completes(run: MissionRun) -> None:
    """Every delivery is made."""
    if run.outcome != "completed":
        ending = run.record.ending
        file = run.script.files[ending.file].name if ending.file else ""
        fail(ending.full_message, ending.topic, ending.line, file)


@mark(despite_wandering=True)
def deliveries(run: MissionRun) -> None:
    """An equal share for each delivery, unless the robot came upon it by wandering."""
    lucky = run.wandering()
    if lucky or run.delivered < run.deliveries:
        reason = f"{run.delivered} of {run.deliveries} made" + (
            f", but {lucky.message}" if lucky else "."
        )
        fail(
            reason, "detour", earned=run.delivered / run.deliveries * (lucky.earned if lucky else 1)
        )


def _plan(mission: Mission) -> Itinerary:
    if mission.is_fleet:
        raise InputError(f'"{mission.name}" has a fleet, and a controller drives one robot.')
    return plan_itinerary(mission)


def _drive(setup: Setup, tasks: Iterable[Task]) -> Iterator[MissionRun]:
    for task in tasks:
        assert task.mission and task.itinerary
        record = run_script(
            task.mission,
            task.itinerary,
            setup.script,
            setup.host,
            folder=setup.folder,
            limits=task.limits,
            student_only=setup.student_only,
        )
        yield MissionRun(task, setup, record)


def _dispatch(setup: Setup, tasks: Iterable[Task]) -> Iterator[MissionRun]:
    from labrider.runner.run_dispatcher import run_dispatcher_script

    for task in tasks:
        assert task.mission
        record = run_dispatcher_script(
            task.mission,
            setup.script,
            setup.host,
            folder=setup.folder,
            limits=task.limits,
            student_only=setup.student_only,
        )
        yield MissionRun(task, setup, record)


def built_in_run(name: str, mission: Mission) -> Record:
    """Of a built-in controller or dispatcher."""
    if name in BUILT_IN:
        return run_function(mission, plan_itinerary(mission), BUILT_IN[name])
    from labrider.policies import dispatchers
    from labrider.runner.run_dispatcher import run_dispatcher

    return run_dispatcher(mission, dispatchers.BUILT_IN[name])


def _built_in(name: str, mission: Mission) -> Figures:
    record = built_in_run(name, mission)
    return figures_of(record) if record.ending.outcome == "completed" else {}


def _best(mission: Mission) -> Figures:
    figures = _built_in("fastest", mission)
    return {"time": figures.get("best_time"), "moves": figures.get("best_moves"), "safety_stops": 0}


MEASURES = {
    "time": Measure("It takes more time than it needs", "it took {}", unit=" s"),
    "moves": Measure("It takes more moves than it needs", "it took {} moves"),
    "turns": Measure("It takes more turns than it needs", "it took {} turns"),
    "lateness": Measure("Deliveries are late", "its deliveries were {} late in all", "60", " s"),
    "turnaround": Measure("Requests wait too long", "its mean turnaround was {}", unit=" s"),
    "safety-stops": Measure("The robot drives at obstacles", "it made {} safety stops", "3"),
}
CONTROLLER = Kind(
    "robot",
    _drive,
    rules=[completes, deliveries],
    basic=completes.name,
    measures=MEASURES,
    references={"best": _best} | {name: partial(_built_in, name) for name in BUILT_IN},
    from_solution=["moves_to_drops"],
    formats=views.RUN_FORMATS,
    plan=_plan,
)
DISPATCHER = Kind(
    "dispatch",
    _dispatch,
    rules=CONTROLLER.rules,
    basic=completes.name,
    measures=MEASURES,
    references={name: partial(_built_in, name) for name in ("first-come", "nearest", "planner")},
    formats=views.RUN_FORMATS,
)
