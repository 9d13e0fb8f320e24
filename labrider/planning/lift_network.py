"""The quickest ways from every lift landing to a goal. Landings and rides are known by number."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Ways(NamedTuple):
    """For each landing, the quickest way to the goal that begins with a ride there."""

    time: Sequence[float]  # infinite if there is none
    driving: Sequence[float]  # the part of that time that is not spent in lifts
    ride: Sequence[int]
    next_landing: Sequence[int]  # where it boards again after that ride, or -1


class LiftNetwork:
    def __init__(
        self,
        floors: Sequence[int],
        rides: Sequence[tuple[int, int, float]],
        drive: Callable[[int, int], float],
    ) -> None:
        """`floors` has each landing's floor, and `rides` each ride's start, end and time."""
        on_floor, boarding = defaultdict(list), defaultdict(list)
        for landing, floor in enumerate(floors):
            on_floor[floor].append(landing)
        for number, (start, _, time) in enumerate(rides):
            boarding[start].append((number, time))
        self._ends = np.array([end for _, end, _ in rides])
        self._rides = _table([boarding[landing] for landing in range(len(floors))])
        self._drives = _table(
            [[(b, drive(a, b)) for b in on_floor[floor]] for a, floor in enumerate(floors)]
        )

    def ways(self, last_drives: Sequence[float]) -> Ways:
        """The Bellman-Ford algorithm. `last_drives` has the drive to the goal from each landing."""
        (rides, ride_times), (others, drive_times) = self._rides, self._drives
        rows, ride_ends = np.arange(len(rides)), self._ends[rides]
        # `left` and `driving` are for a robot that comes out of a lift, and boards next at `then`.
        left, driving, then = np.array(last_drives), np.array(last_drives), np.full(len(rows), -1)
        while True:
            column = (ride_times + left[ride_ends]).argmin(axis=1)
            end = ride_ends[rows, column]
            time = ride_times[rows, column] + left[end]
            pick = (drive_times + time[others]).argmin(axis=1)
            other, drive = others[rows, pick], drive_times[rows, pick]
            if not (better := drive + time[other] < left).any():
                return Ways(time.data, driving[end].data, rides[rows, column].data, then[end].data)
            left = np.where(better, drive + time[other], left)
            driving = np.where(better, drive + driving[end[other]], driving)
            then = np.where(better, other, then)


def _table(rows: list[list[tuple[int, float]]]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The numbers and the times of rows of choices, filled out with choices that take for ever."""
    width = max(map(len, rows))
    table = np.array([row + [(0, np.inf)] * (width - len(row)) for row in rows])
    return table[..., 0].astype(int), table[..., 1]
