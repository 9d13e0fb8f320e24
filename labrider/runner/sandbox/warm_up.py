"""Does once, in the fork server, what every run would otherwise do for itself."""

from importlib import import_module

import msgspec

from labrider.runner.job import Job
from labrider.runner.mission_work import Brief

MODULES = ("labrider.exercises.astar.work", "dataclasses", "difflib", "heapq", "math", "queue")


def warm_up() -> None:
    for name in MODULES:
        import_module(name)
    for shape in (Job, Brief):
        msgspec.json.Decoder(shape)  # msgspec keeps what it works out about a type
