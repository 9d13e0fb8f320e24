"""The `robot` and `map` that a controller holds."""

from collections.abc import Callable

from labrider.driver.budget import Budget, Limits, RunOver
from labrider.driver.driver import Driver
from labrider.driver.map import Map
from labrider.driver.robot import Robot

Controller = Callable[[Robot, Map], object]

__all__ = ["Budget", "Controller", "Driver", "Limits", "Map", "Robot", "RunOver"]
