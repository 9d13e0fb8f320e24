"""The `robot` of a controller."""

import math
from numbers import Real
from typing import NamedTuple

from labrider.interfaces.session import Session
from labrider.interfaces.values import Values
from labrider.model import HEADINGS, STEPS, limits, microseconds, seconds

POLL_COST = 50  # in calls: `is_ok` marks a whole lap of a main loop


class ActionSeconds(NamedTuple):
    """What one tile forward, one tile backward and a quarter turn take."""

    forward: float
    backward: float
    turn: float


class Robot:
    __slots__ = ("_budget", "_session", "_values")

    def __init__(self, session: Session, values: Values) -> None:
        self._session, self._values = session, values
        self._budget = session.budget

    def __repr__(self) -> str:
        now = self._session.now
        return f"<robot on {now.tile} facing {HEADINGS[now.heading]}>"

    def move_forward(self) -> None:
        """Drive one tile ahead. Driving into a wall ends the run."""
        self._session.act("forward")

    def move_backward(self) -> None:
        """Reverse one tile, without turning."""
        self._session.act("backward")

    def turn_left(self) -> None:
        """Make a quarter turn anticlockwise."""
        self._session.act("left")

    def turn_right(self) -> None:
        """Make a quarter turn clockwise."""
        self._session.act("right")

    def wait(self, seconds: float = 1) -> None:
        """Stand still while simulated time passes."""
        if not isinstance(seconds, Real) or not seconds >= 0:
            raise ValueError(f"robot.wait needs a number of seconds, 0 or more, not {seconds!r}")
        self._session.act("wait", microseconds(min(float(seconds), 2 * limits.SECONDS)))

    def is_ok(self) -> bool:
        """True while stops remain. After an arrival, this begins the next leg.

        With requests over time, it waits until the robot has a stop.
        """
        self._budget.spend(POLL_COST)
        return self._session.is_ok()

    def is_arrived(self) -> bool:
        """True once the robot has reached the finish of this leg."""
        self._budget.spend(POLL_COST)
        return self._session.is_arrived()

    @property
    def front(self) -> float:
        """The value of the tile ahead."""
        return self._sense(*STEPS[self._session.now.heading])

    @property
    def left(self) -> float:
        """The value of the tile on the robot's left."""
        return self._sense(*STEPS[self._session.now.heading - 3])

    @property
    def right(self) -> float:
        """The value of the tile on the robot's right."""
        return self._sense(*STEPS[self._session.now.heading - 1])

    @property
    def center(self) -> float:
        """The value of the tile under the robot."""
        return self._sense(0, 0)

    def _sense(self, dx: int, dy: int) -> float:
        self._session.sensor_reads += 1
        x, y = self._session.now.tile
        return self._values[x + dx, y + dy]

    @property
    def posX(self) -> int:
        """The robot's column, from 0 in the west."""
        self._budget.spend()
        return self._session.now.tile[0]

    @property
    def posY(self) -> int:
        """The robot's row, from 0 in the south."""
        self._budget.spend()
        return self._session.now.tile[1]

    posx, posy = posX, posY

    @property
    def dir(self) -> float:
        """The heading in radians: 0 is east, `math.pi / 2` is north."""
        self._budget.spend()
        return self._session.now.heading * math.pi / 2

    @property
    def time(self) -> float:
        """Simulated seconds since the start."""
        self._budget.spend()
        return seconds(self._session.now.time)

    @property
    def seconds(self) -> ActionSeconds:
        """What each action takes on plain floor: `.forward`, `.backward` and `.turn`."""
        return ActionSeconds(*map(seconds, self._session.briefing.costs))

    @property
    def battery(self) -> float | None:
        """The seconds of motion left, or None in a mission without a battery."""
        self._budget.spend()
        battery = self._session.now.battery
        return None if battery is None else seconds(battery)
