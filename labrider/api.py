"""Running a mission from Python."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from labrider import views
from labrider.errors import InputError, did_you_mean
from labrider.formats import PathLike, Source, load_mission
from labrider.formats.bundled import DEFAULT
from labrider.formats.files import YAML_SUFFIXES, check_outputs, inputs_read
from labrider.interfaces import Controller, Limits
from labrider.model import Mission, Tile
from labrider.policies.controllers import BUILT_IN
from labrider.policies.itinerary import plan_itinerary
from labrider.record.record import Record
from labrider.runner.run_function import run_function
from labrider.simulation import Itinerary

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from labrider.policies.dispatchers import Dispatcher

Policy = TypeVar("Policy", bound=Callable[..., object])


class Fields(dict[str, Any]):
    """The fields of `--json`, as `fields["name"]` or `fields.name`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


class Run:
    """What happened on a mission. Times are in seconds."""

    outcome: str
    message: str
    line: int | None
    delivered: int
    deliveries: int
    late: int
    safety_stops: int
    time: float
    best_time: float | None
    moves: int
    best_moves: int | None
    turns: int
    path: list[Tile]
    requests: list[Fields]
    robots: list[Fields]

    def __init__(self, record: Record, inputs: Sequence[Path] = ()) -> None:
        self.record, self._inputs = record, inputs
        vars(self).update(record.summary())
        self.requests = list(map(Fields, self.requests))
        self.robots = [Fields(robot, track=record.track(n)) for n, robot in enumerate(self.robots)]

    def save(self, path: PathLike) -> None:
        """Write the run in the format that the file's extension names."""
        check_outputs([Path(path)], views.RUN_FORMATS, self._inputs)
        views.save_run(self.record, Path(path))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the run, on new axes unless given some."""
        return views.plot_run(self.record, ax)

    def _repr_html_(self) -> str:
        return views.inline_html(self.record)

    def __repr__(self) -> str:
        delivered = f"{self.delivered} of {self.deliveries} delivered"
        return f"<Run {self.outcome}: {delivered}, {self.moves} moves, {self.time:g} s>"


def run(
    mission: Source | Mission = DEFAULT,
    controller: PathLike | Controller | None = None,
    *,
    dispatcher: "PathLike | Dispatcher | None" = None,
    robots: int | None = None,
    seed: int | None = None,
    **limits: Any,
) -> Run:
    """Run a mission. A controller or a dispatcher is a built-in's name, a path or a function.

    With no controller, `flood` drives a round, and LabRider itself drives a fleet or requests over
    time. `robots` and `seed` override the mission file's.
    The limits are `calls`, `actions`, `cpu_seconds`, `sleep_seconds`, `memory_mb` and `output_kb`.
    """
    from labrider.views.terminal import echo

    with inputs_read() as inputs:
        if not isinstance(mission, Mission):
            mission = load_mission(mission, robots, seed)
        elif robots is not None or seed is not None:
            raise InputError(
                "this mission is loaded already: give robots and seed to load_mission."
            )
        drive = prepare(mission, controller, limits, echo, dispatcher)
    return Run(drive(), inputs)


def load_run(path: PathLike) -> Run:
    """Open a run that was saved as JSON."""
    from labrider.record.run_file import read_record

    with inputs_read() as inputs:
        return Run(read_record(Path(path)), inputs)


def prepare(
    mission: Mission,
    controller: PathLike | Controller | None,
    overrides: dict[str, Any],
    on_print: Callable[[str], object],
    dispatcher: "PathLike | Dispatcher | None" = None,
    cutoff: float | None = None,
) -> Callable[[], Record]:
    """Read and check all that a run needs, and return the function that makes the run.

    A dispatcher's run is stopped at `cutoff` seconds.
    """
    limits = limits_for(mission, overrides)
    if controller is None and (dispatcher is not None or not mission.is_round):
        return _prepare_dispatcher(mission, dispatcher, limits, on_print, cutoff)
    if mission.is_fleet:
        raise InputError(
            f"a controller drives a single robot, and this mission has {len(mission.starts)}. "
            "Add --robots 1, or choose a --dispatcher and let LabRider drive."
        )
    options: dict[str, Any] = {"limits": limits}
    if dispatcher is not None:
        from labrider.runner.run_dispatcher import adapter_for

        if isinstance(chosen := _dispatcher(mission, dispatcher), Path):
            raise InputError(
                "LabRider drives for a dispatcher's file, so leave out the controller."
            )
        options["dispatch"] = adapter_for(mission, chosen, limits, routes_lifts=True)
    driver = _choose("controller", controller or "flood", BUILT_IN)
    if not isinstance(driver, Path):
        return lambda: _advised(run_function(mission, _plan(mission, options), driver, **options))

    from labrider.record.script_file import read_script
    from labrider.runner.process import in_child
    from labrider.runner.run_script import run_script

    script = read_script(driver)
    options |= {"folder": driver.parent, "on_print": on_print}
    return lambda: _advised(
        run_script(mission, _plan(mission, options), script, in_child, **options)
    )


def _advised(record: Record) -> Record:
    if record.ending.outcome == "completed":
        return record  # without the time that loading the lesson takes
    from labrider.exercises.advice import advised

    return advised(record)


def _plan(mission: Mission, options: dict[str, Any]) -> Itinerary:
    return plan_itinerary(mission, dispatched="dispatch" in options)


def _prepare_dispatcher(
    mission: Mission,
    dispatcher: "PathLike | Dispatcher | None",
    limits: Limits,
    on_print: Callable[[str], object],
    cutoff: float | None,
) -> Callable[[], Record]:
    from labrider.record.script_file import read_script
    from labrider.runner.process import in_child
    from labrider.runner.run_dispatcher import run_dispatcher, run_dispatcher_script

    if not isinstance(chosen := _dispatcher(mission, dispatcher), Path):
        return lambda: run_dispatcher(mission, chosen, limits, cutoff)
    script = read_script(chosen)
    options: dict[str, Any] = {"folder": chosen.parent, "limits": limits, "on_print": on_print}
    return lambda: run_dispatcher_script(mission, script, in_child, cutoff=cutoff, **options)


def _dispatcher(mission: Mission, given: "PathLike | Dispatcher | None") -> "Dispatcher | Path":
    from labrider.policies import dispatchers

    return _choose("dispatcher", given or dispatchers.default_for(mission), dispatchers.BUILT_IN)


def limits_for(mission: Mission, overrides: dict[str, Any]) -> Limits:
    for name, value in overrides.items():
        if name not in Limits.__struct_fields__:
            advice = did_you_mean(name, Limits.__struct_fields__)
            raise InputError(f'there is no limit called "{name}".{advice}')
        if not isinstance(value, int | float) or not 0 < value < 2**40:
            raise InputError(f"the limit {name} must be a number above 0, not {value!r}.")
    usual = Limits.for_mission(mission)
    return replace(usual, **{k: type(getattr(usual, k))(v) for k, v in overrides.items()})


def _choose(role: str, given: PathLike | Policy, built_in: Mapping[str, Policy]) -> Policy | Path:
    """The function or the script's path that a user means."""
    if callable(given):
        return given
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"a {role} is a name, a path or a function, not {given!r}.")
    name = os.fspath(given)
    if found := built_in.get(name.lower().replace("_", "-")):
        return found
    if name.lower().endswith(YAML_SUFFIXES):
        raise InputError(f'"{name}" is no {role}. A mission goes first: labrider run {name}')
    if not name.lower().endswith(".py") and not os.path.isfile(name):  # noqa: PTH113
        advice = did_you_mean(name, [*built_in, *(file.name for file in Path().glob("*.py"))])
        choices = f" Choose {', '.join(built_in)} or a .py file."
        raise InputError(f'there is no {role} called "{name}".{advice or choices}')
    return Path(name)
