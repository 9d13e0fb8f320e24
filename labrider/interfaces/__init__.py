"""What controllers and dispatchers hold, in place of the simulation itself."""

from collections.abc import Callable

from labrider.interfaces.budget import Budget, Limits, RunOver
from labrider.interfaces.link import DirectRobotLink, RobotLink
from labrider.interfaces.map import Map
from labrider.interfaces.robot import Robot
from labrider.interfaces.session import Session

Controller = Callable[[Robot, Map], object]

__all__ = [
    "Budget",
    "Controller",
    "DirectRobotLink",
    "Limits",
    "Map",
    "Robot",
    "RobotLink",
    "RunOver",
    "Session",
    "robot_and_map",
]


def robot_and_map(session: Session, reuse: tuple[Robot, Map] | None = None) -> tuple[Robot, Map]:
    """`reuse` sets up again, in place, a pair that a script has imported already."""
    robot, map = reuse or (Robot.__new__(Robot), Map.__new__(Map))
    Map.__init__(map, session)
    Robot.__init__(robot, session, map.value)
    return robot, map
