"""The `robot` and `map` that a controller holds."""

from collections.abc import Callable

from labrider.interfaces.budget import Budget, Limits, RunOver
from labrider.interfaces.driver import Driver
from labrider.interfaces.map import Map
from labrider.interfaces.robot import Robot

Controller = Callable[[Robot, Map], object]

__all__ = ["Budget", "Controller", "Driver", "Limits", "Map", "Robot", "RunOver"]
