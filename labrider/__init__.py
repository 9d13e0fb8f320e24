"""A simulated hospital delivery robot, and the planners that steer it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from labrider.api import Run, load_run, run
    from labrider.errors import LabRiderError
    from labrider.formats import load_mission, load_world
    from labrider.planning import DistanceField, Grid, Route, find_path, flood_fill

__version__ = "0.2.0"
__all__ = [
    "DistanceField",
    "Grid",
    "LabRiderError",
    "Route",
    "Run",
    "find_path",
    "flood_fill",
    "load_mission",
    "load_run",
    "load_world",
    "run",
]

# Names load on first use, so that each command pays only for what it needs.
_HOMES = {
    "api": ("Run", "load_run", "run"),
    "errors": ("LabRiderError",),
    "formats": ("load_mission", "load_world"),
    "planning": ("DistanceField", "Grid", "Route", "find_path", "flood_fill"),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"labrider.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'labrider' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
