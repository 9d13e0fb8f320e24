"""The built-in dispatchers. They use `hospital` just as a student's does."""

from collections.abc import Callable

from labrider.interfaces.hospital import Hospital
from labrider.model import Mission
from labrider.policies.dispatchers.planner import planner
from labrider.policies.dispatchers.simple import first_come, nearest

Dispatcher = Callable[[Hospital], object]

BUILT_IN: dict[str, Dispatcher] = {"planner": planner, "nearest": nearest, "first-come": first_come}


def default_for(mission: Mission) -> str:
    """With `order: fixed`, requests become ready in the written order, and are served so."""
    return "first-come" if mission.order == "fixed" else "planner"
