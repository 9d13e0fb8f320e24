"""A reservation table: which robot holds which cell of a floor, and when.

Cells are in the grid's flat layout, and times are whole microseconds. A robot holds a cell from
when it starts to drive in until it is far enough out, and holds the last cell of its plan for
ever. No robot holds a cell in the footprint of one that another holds, so none ever collide.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache

from labrider.planning.driving import ActionCosts
from labrider.planning.parking import footprint

FOREVER = 1 << 62
REACTION = 1_000  # a follower starts at least this long after the robot in front

Visit = tuple[int, int, int, int]  # a cell, the heading on it, and the start and end of the move in
Hold = tuple[int, int, int]  # from, until, robot
Gap = tuple[int, int]  # from, until


class Spacing:
    """How robots of one radius, in cells, keep twice that apart."""

    def __init__(self, radius: float, stride: int, costs: ActionCosts) -> None:
        self.offsets = [x * stride + y for x, y in footprint(radius)]
        self.width = max(math.ceil(2 * radius - 1e-9), 1)  # the cells between two in a line
        share = min(max(2 * radius, 0.5), 1)
        quickest = min(costs.forward, costs.backward)

        @cache
        def time_to_clear(move: int) -> int:
            """How long after a move of this duration starts another robot may follow it.

            The leader is then `share` of a cell out before the follower is within that of it.
            """
            return min(max(math.ceil(share * move - (1 - share) * quickest), REACTION), move)

        self.time_to_clear = time_to_clear


class Reservations:
    def __init__(self, spacing: Spacing) -> None:
        self.spacing = spacing
        self._holds: defaultdict[int, dict[Hold, None]] = defaultdict(dict)  # sets, in order
        self._leaving: Mapping[int, int] = {}
        self.rests_left: set[int] = set()  # the cells that only `supposing` makes free
        self._booked: dict[int, list[tuple[int, Hold]]] = {}

    def book(self, robot: int, plan: Sequence[Visit], until: int = FOREVER) -> None:
        """Replace all that a robot holds. It holds the plan's last cell `until` then."""
        holds = self._holds
        for cell, hold in self._booked.get(robot, ()):
            del holds[cell][hold]
        self._booked[robot] = booked = self._holds_of(robot, plan, until)
        for cell, hold in booked:
            holds[cell][hold] = None

    def clashes(self, robot: int, plan: Sequence[Visit]) -> Iterator[int]:
        """The robots whose holds keep a robot from booking a plan."""
        holds, offsets = self._holds.get, self.spacing.offsets
        for cell, (start, end, _) in self._holds_of(robot, plan, FOREVER):
            for offset in offsets:
                for since, until, other in holds(cell + offset, ()):
                    if since < end and start < until and other != robot:
                        yield other

    def in_the_way(self, robot: int, cell: int, time: int) -> list[Hold]:
        """The other robots' holds that keep a robot off a cell at `time` or later."""
        holds = self._holds.get
        return [
            hold
            for offset in self.spacing.offsets
            for hold in holds(cell + offset, ())
            if hold[1] > time and hold[2] != robot
        ]

    def gaps(self, robot: int, cell: int, time: int) -> Iterator[Gap]:
        """The safe intervals of a cell from `time` on, in order."""
        for since, until, other in sorted(self.in_the_way(robot, cell, time)):
            if until == FOREVER:
                until = self._leaving.get(other, FOREVER)
            if since > time:
                yield time, since
            time = max(time, until)
        if time < FOREVER:
            yield time, FOREVER

    @contextmanager
    def supposing(self, leaving: Mapping[int, int]) -> Iterator[None]:
        """Give the gaps that there would be if some robots left their last cells at some times."""
        rests = [self._booked[robot][-1][0] for robot in leaving]
        self.rests_left = {cell + offset for cell in rests for offset in self.spacing.offsets}
        self._leaving = leaving
        yield
        self._leaving, self.rests_left = {}, set()

    def _holds_of(self, robot: int, plan: Sequence[Visit], until: int) -> list[tuple[int, Hold]]:
        clear = self.spacing.time_to_clear
        ends = [start + clear(end - start) for _, _, start, end in plan[1:]] + [until]
        return [(visit[0], (visit[2], end, robot)) for visit, end in zip(plan, ends, strict=True)]
