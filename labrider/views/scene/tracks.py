"""Where each robot was, in a scene's own time."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np

from labrider.model import STEPS, Mission
from labrider.record.events import Action, Ride
from labrider.record.record import Record
from labrider.views.scene import symbols
from labrider.views.scene.marks import Array, Line, Marker, Shape, Symbol, marker_at

ROBOT_RADIUS = 0.3  # of its symbol, in tiles
Timing = Callable[[int, Action | Ride], tuple[float, float]]  # an event's index to its two times


class Visit(NamedTuple):
    """One robot's time on one floor. It moves steadily from each pose to the next."""

    floor: int
    since: float
    until: float
    times: Array
    x: Array
    y: Array
    angles: Array  # quarter turns, which go on past a full circle

    def marker(self, symbol: Symbol, **more: Any) -> Marker:
        style: dict[str, Any] = {"since": self.since, "until": self.until, "smooth": True} | more
        return Marker(
            symbol=symbol, x=self.x, y=self.y, times=self.times, angles=self.angles, **style
        )

    def line(self, shape: Shape, **more: Any) -> Line:
        return Line(shape=shape, x=self.x, y=self.y, times=self.times, **more)


def visits(record: Record, timing: Timing) -> list[list[Visit]]:
    """For each robot, in order."""
    mission = record.mission
    found: list[list[Visit]] = [[] for _ in mission.starts]
    floors = [start.floor for start in mission.starts]
    poses = [[(0.0, *start.tile, mission.heading)] for start in mission.starts]

    def leave(robot: int, time: float) -> None:
        columns = np.array(poses[robot], float).T
        found[robot].append(Visit(floors[robot], float(columns[0, 0]), time, *columns))

    for index, event in enumerate(record.events):
        if type(event) is Action:
            time, x, y, angle = (track := poses[event.robot])[-1]
            turn = (event.heading - angle + 1) % 4 - 1
            if turn or (event.x, event.y) != (x, y):
                began, ended = timing(index, event)
                track += [(began, x, y, angle)] * (began > time)
                track.append((ended, event.x, event.y, angle + turn))
        elif type(event) is Ride:
            _, arrived = timing(index, event)
            leave(event.robot, arrived)
            floors[event.robot] = event.to.floor
            poses[event.robot] = [(arrived, *event.to.tile, poses[event.robot][-1][3])]
    for robot in range(len(found)):
        leave(robot, inf)
    return found


def visit_at(visits: Sequence[Visit], time: float) -> Visit:
    return visits[bisect_right(visits, time, key=lambda visit: visit.since) - 1]


def robot_size(mission: Mission) -> tuple[float, float]:
    """On a fine map, a robot covers many tiles."""
    size = max(1, mission.robot.radius / mission.site.tile / ROBOT_RADIUS)
    return size, size


def failure(record: Record, last: Visit, time: float) -> Marker:
    """A cross on the wall that a robot hit, or else at its shoulder."""
    x, y = last.x[-1], last.y[-1]
    if record.actions and (action := record.actions[-1]).result == "crash":
        dx, dy = STEPS[action.heading - 2 * (action.kind == "backward")]
        return marker_at(symbols.FAILURE, [(x + 0.75 * dx, y + 0.75 * dy)], since=time)
    return marker_at(symbols.FAILURE_BESIDE, [(x, y)], since=time)
