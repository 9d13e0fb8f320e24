"""Running a mission from Python."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from labrider import views
from labrider.errors import InputError, did_you_mean
from labrider.formats import PathLike, load_mission
from labrider.formats.bundled import DEFAULT
from labrider.formats.files import YAML_SUFFIXES, check_outputs, inputs_read
from labrider.interfaces import Controller, Limits
from labrider.model import Mission, Tile
from labrider.policies.controllers import BUILT_IN
from labrider.policies.itinerary import plan_itinerary
from labrider.record.record import Record
from labrider.record.run_file import read_record
from labrider.record.script import Script
from labrider.runner.run_function import run_function

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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

    def __init__(self, record: Record, inputs: Sequence[Path] = ()) -> None:
        self.record, self._inputs = record, inputs
        vars(self).update(record.summary())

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
    mission: PathLike | Mission = DEFAULT,
    controller: PathLike | Controller = "flood",
    **limits: Any,
) -> Run:
    """Run a controller, given as a built-in's name, a script's path or a function.

    The limits are `calls`, `actions`, `cpu_seconds`, `sleep_seconds`, `memory_mb` and `output_kb`.
    """
    from labrider.views.terminal import echo

    with inputs_read() as inputs:
        mission = mission if isinstance(mission, Mission) else load_mission(mission)
        drive = prepare(mission, controller, limits, echo)
    return Run(drive(), inputs)


def load_run(path: PathLike) -> Run:
    """Open a run that was saved as JSON."""
    with inputs_read() as inputs:
        return Run(read_record(Path(path)), inputs)


def prepare(
    mission: Mission,
    controller: PathLike | Controller,
    overrides: dict[str, Any],
    on_print: Callable[[str], object],
) -> Callable[[], Record]:
    """Read and check all that a run needs, and return the function that makes the run."""
    limits = limits_for(mission, overrides)
    function = controller if callable(controller) else _built_in(controller)
    if function:
        return lambda: run_function(mission, plan_itinerary(mission), function, limits)

    from labrider.runner.job import read_script
    from labrider.runner.process import in_child
    from labrider.runner.run_script import run_script

    path = Path(str(controller))
    script: Script = read_script(path)
    options: dict[str, Any] = {"folder": path.parent, "limits": limits, "on_print": on_print}
    return lambda: run_script(mission, plan_itinerary(mission), script, in_child, **options)


def limits_for(mission: Mission, overrides: dict[str, Any]) -> Limits:
    for name, value in overrides.items():
        if name not in Limits.__struct_fields__:
            advice = did_you_mean(name, Limits.__struct_fields__)
            raise InputError(f'there is no limit called "{name}".{advice}')
        if not isinstance(value, int | float) or not 0 < value < 2**40:
            raise InputError(f"the limit {name} must be a number above 0, not {value!r}.")
    usual = Limits.for_mission(mission)
    return replace(usual, **{k: type(getattr(usual, k))(v) for k, v in overrides.items()})


def _built_in(controller: PathLike) -> Controller | None:
    if not isinstance(controller, str | os.PathLike):
        raise InputError(f"a controller is a name, a path or a function, not {controller!r}.")
    name = os.fspath(controller)
    if found := BUILT_IN.get(name.lower().replace("_", "-")):
        return found
    if name.lower().endswith(YAML_SUFFIXES):
        raise InputError(f'"{name}" is no controller. A mission goes first: labrider run {name}')
    if not name.lower().endswith(".py") and not os.path.isfile(name):  # noqa: PTH113
        advice = did_you_mean(name, [*BUILT_IN, *(file.name for file in Path().glob("*.py"))])
        choices = f" Choose {', '.join(BUILT_IN)} or a .py file."
        raise InputError(f'there is no controller called "{name}".{advice or choices}')
    return None
