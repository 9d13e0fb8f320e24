"""Sites and missions: frozen values that know nothing of files or of runs."""

from labrider.model.mission import Closure, Mission, Person
from labrider.model.request import Request, Stop
from labrider.model.robot import Battery, RobotSpec
from labrider.model.site import Lift, Place, Site
from labrider.model.units import microseconds, seconds
from labrider.model.world import HEADINGS, STEPS, Tile, World

__all__ = [
    "HEADINGS",
    "STEPS",
    "Battery",
    "Closure",
    "Lift",
    "Mission",
    "Person",
    "Place",
    "Request",
    "RobotSpec",
    "Site",
    "Stop",
    "Tile",
    "World",
    "microseconds",
    "seconds",
]
