"""Paths in space and time: safe interval path planning (Phillips and Likhachev, 2011).

A state is a cell, a heading and one of the gaps between other robots' holds on that cell. Every
path ends on a cell where the robot could stay for ever, so no robot is ever left with no way out.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from heapq import heappop, heappush
from itertools import count
from typing import Any

import numpy as np

from labrider.planning.driving import TURNS, ActionCosts
from labrider.planning.grid import Grid
from labrider.planning.reservations import FOREVER, Gap, Reservations, Visit
from labrider.planning.time_fields import time_field

Estimates = Sequence[float] | Mapping[int, float]  # the time left, by `4 * cell + heading`

# A long search gives more and more weight to progress, so as not to try every way of waiting.
MOST_GREED, STATES_TO_GREED = 1, 500
DETOUR_CELLS = 20  # rather than drive so many cells further, a robot has the others make way
MOST_STATES, STATES_PER_CELL = 400, 8  # likewise rather than search on
CACHED_ROUTES = 1024


class SpaceTimePlanner:
    """Plans on one floor, round the walls of `grid` and the holds in `reservations`."""

    def __init__(self, grid: Grid, costs: ActionCosts, reservations: Reservations) -> None:
        self.grid, self.costs, self.reservations = grid, costs, reservations
        self.shut_until: dict[int, int] = {}  # cells that no robot may enter before a time
        self.steps = (grid.stride, 1, -grid.stride, -1)
        self.walls = grid.flat_walls.data
        slowness = grid.flat_cost if grid.cost is not None else np.ones(grid.size)
        self._slowness = slowness.astype(np.uint8).data
        self.turn_times: list[list[int]] = (costs.turn * TURNS).tolist()
        self._moves = [self._moves_from(heading) for heading in range(4)]
        # In traffic, a robot that is slower in reverse does not turn in order to reverse.
        self._usual_moves = [
            [move for move in moves if move[3] <= costs.forward or move[1] == heading]
            for heading, moves in enumerate(self._moves)
        ]
        self._detour = DETOUR_CELLS * reservations.spacing.width * costs.forward + 4 * costs.turn
        self.time_to = partial(time_field, grid, costs)  # with no other robot about
        self.route = lru_cache(CACHED_ROUTES)(self._route)

    def direct(self, robot: int, start: Visit, goal: int) -> list[Visit] | None:
        """The quickest route's visits, from the end of `start`, if nothing is in their way.

        Here and below, walls must not cut the goal off.
        """
        cell, heading, _, ready = start
        route = [(c, h, ready + s, ready + e) for c, h, s, e in self.route(cell, heading, goal)]
        if self.shut_until and any(self.shut_until.get(v[0], 0) > v[2] for v in route):
            return None
        clashes = self.reservations.clashes(robot, [(cell, heading, ready, ready), *route])
        return route if next(clashes, None) is None else None

    def to_goal(
        self, robot: int, start: Visit, goal: int, stay: int, detour: float
    ) -> list[Visit] | None:
        """Visits that reach `goal`, `stay` there, and then find a place to rest.

        `detour` is the most driving time to add to the quickest route.
        """
        most = MOST_STATES + STATES_PER_CELL * len(self.route(*start[:2], goal))
        detour = min(max(detour, 1), self._detour)
        return self._search(robot, start, self.time_to(goal), goal, stay, detour, most)

    def to_rest(self, robot: int, start: Visit, driving: float = math.inf) -> list[Visit] | None:
        """The quickest way to any cell where the robot can stay for ever."""
        return self._search(robot, start, defaultdict(float), None, 0, driving)

    def along(self, robot: int, start: Visit, path: Sequence[int]) -> list[Visit] | None:
        """Keep to the cells of a path, waiting where needed, and rest on its last."""
        estimates: defaultdict[int, float] = defaultdict(lambda: math.inf)
        for left, cell in reversed(list(enumerate(reversed(path)))):
            for heading in range(4):
                estimates[4 * cell + heading] = left * self.costs.forward
        return self._search(robot, start, estimates, path[-1], FOREVER)

    def can_drive(self, visits: Sequence[Visit]) -> bool:
        """Whether visits that were planned on another grid hold on this one."""
        return all(
            not self.walls[cell]
            and end - start in (self._slowness[cell] * p for p in self.costs[:2])
            for cell, _, start, end in visits
        )

    def _search(
        self,
        robot: int,
        start: Visit,
        left: Estimates,
        goal: int | None,
        stay: int,
        detour: float = math.inf,
        most_states: float = math.inf,
    ) -> list[Visit] | None:
        cell, heading, _, ready = start
        gaps = cache(lambda cell: list(self.reservations.gaps(robot, cell, ready)))
        least = left[4 * cell + heading]
        opens = 0 if goal is None else _first_fit(gaps(goal), ready + least, stay)
        if opens is None or not gaps(cell) or gaps(cell)[0][0] > ready:
            return None
        clear, order = self.reservations.spacing.time_to_clear, count(0, -1)
        walls, slowness, shut_until = self.walls, self._slowness, self.shut_until
        heading_matters, most_driving = bool(self.costs.turn), least + detour
        rests, toll = self.reservations.rests_left, self.costs.forward / 2  # ties leave them be
        earliest: dict[tuple[int, int, int], int] = {}
        # A node: priority, tie-break, the visit, the end of its gap, time driven, parent.
        open_set: list[Any] = [(0, 0, start, gaps(cell)[0][1], 0, None)]
        while open_set and len(earliest) < most_states:
            _, _, (cell, heading, _, time), leave_by, driven, _ = node = heappop(open_set)
            if time > earliest.get((cell, heading * heading_matters, leave_by), time):
                continue
            if leave_by == FOREVER and goal in (cell, None):
                return _visits(node)
            if cell == goal:
                can_stay = time + stay < leave_by
                if can_stay and (way_out := self.to_rest(robot, (cell, heading, 0, time + stay))):
                    return _visits(node) + way_out
                continue
            greed = min(0.001 + (len(earliest) / STATES_TO_GREED) ** 2, MOST_GREED)
            for step, facing, turning, price in self._usual_moves[heading]:
                if walls[near := cell + step]:
                    continue
                move, estimate = price * slowness[near], left[4 * near + facing]
                if (driving := driven + turning + move) + estimate >= most_driving:
                    continue
                soonest = (
                    max(time + turning, shut_until[near]) if near in shut_until else time + turning
                )
                for since, until in gaps(near):
                    begin = since if since > soonest else soonest
                    if leave_by < FOREVER and begin + clear(move) > leave_by:
                        break
                    end, state = begin + move, (near, facing * heading_matters, until)
                    if end < earliest.get(state, until):
                        earliest[state] = end
                        priority = end + estimate if end + estimate > opens else opens
                        priority += toll * (near in rests) - greed * (least - estimate)
                        visit = near, facing, begin, end
                        heappush(open_set, (priority, next(order), visit, until, driving, node))
        return None

    def _moves_from(self, heading: int) -> list[tuple[int, int, int, int]]:
        """Each useful way to a neighbour: its step, the new heading, the turn and move times."""
        forward, backward, turn = self.costs
        moves = []
        for quarters in (0, 1, 3, 2):
            way = (heading + quarters) % 4
            ahead, astern = self.turn_times[heading][way], self.turn_times[heading][way ^ 2]
            # Leave out a move if the other, and a half turn after it, would be as quick.
            useless = astern + backward >= ahead + forward + 2 * turn and backward >= forward
            if useless or ahead + forward < astern + backward + 2 * turn or forward < backward:
                moves.append((self.steps[way], way, ahead, forward))
            if not useless:
                moves.append((self.steps[way], way ^ 2, astern, backward))
        return moves

    def _route(self, cell: int, heading: int, goal: int) -> list[Visit]:
        """The quickest visits from time 0, with no other robot about."""
        left, visits, time = self.time_to(goal), [], 0
        while cell != goal:
            for step, facing, turning, price in self._moves[heading]:
                near = cell + step
                taken = turning + price * self._slowness[near]
                if taken + left[4 * near + facing] <= left[4 * cell + heading]:
                    break
            visits.append((near, facing, time + turning, time + taken))
            cell, heading, time = near, facing, time + taken
        return visits


def _first_fit(gaps: list[Gap], arrival: float, stay: int) -> int | None:
    """The start of the first gap in which a robot could stay that long."""
    fits = (s for s, until in gaps if until == FOREVER or max(s, arrival) + stay < until)
    return next(fits, None)


def _visits(node: Any) -> list[Visit]:
    def backwards(node: Any) -> Iterator[Visit]:
        while node[-1]:
            yield node[2]
            node = node[-1]

    return list(backwards(node))[::-1]
