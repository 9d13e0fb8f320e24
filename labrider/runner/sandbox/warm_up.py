"""Does once, in the fork server, what every run would otherwise do for itself."""

from importlib import import_module

import msgspec

from labrider.runner.job import Job

MODULES = (
    "labrider.runner.mission_work",
    "labrider.exercises.kinds.planner.work",
    "labrider.exercises.kinds.search.work",
    "labrider.runner.experiments.work",
    "dataclasses",
    "difflib",
    "heapq",
    "math",
    "queue",
)


def warm_up() -> None:
    for name in MODULES:
        import_module(name)
    msgspec.json.Decoder(Job)  # msgspec keeps what it works out about a type
