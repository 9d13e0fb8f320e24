"""Worlds and missions: frozen values that know nothing of files or robots."""

from labrider.model.mission import (
    Battery,
    Closure,
    Delivery,
    Mission,
    Person,
    RobotSpec,
    microseconds,
    seconds,
)
from labrider.model.world import HEADINGS, STEPS, Tile, World

__all__ = [
    "HEADINGS",
    "STEPS",
    "Battery",
    "Closure",
    "Delivery",
    "Mission",
    "Person",
    "RobotSpec",
    "Tile",
    "World",
    "microseconds",
    "seconds",
]
