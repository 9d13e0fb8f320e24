"""The figures of a day: how long requests took, and where the time went. All are in seconds."""

from bisect import bisect_left
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from labrider.model import seconds
from labrider.record.events import Served
from labrider.record.record import Record
from labrider.record.timelines import Activity, Span

Floats = NDArray[np.float64]

ACTIVITIES: tuple[Activity, ...] = get_args(Activity)
# What a request's turnaround is made of, by what its robot was doing.
PARTS: dict[Activity, str] = {
    "idle": "waiting for a robot",
    "driving": "driving",
    "traffic": "traffic",
    "lift": "lifts",
    "charging": "charging",
    "serving": "loading",
}


class Day(NamedTuple):
    """The first four have an item for each request that was ready by the end of the run."""

    priority: Floats
    turnaround: Floats  # so far, if it was not delivered
    allowed: Floats  # from ready to the deadline; infinite where there is none
    delivered: NDArray[np.bool_]
    parts: dict[Activity, float]  # of all turnarounds together
    robot_time: dict[Activity, float]  # of all robots together

    @property
    def on_time(self) -> NDArray[np.bool_]:
        return self.delivered & (self.turnaround <= self.allowed)

    @property
    def judged(self) -> NDArray[np.bool_]:
        """The requests that count for "on time": those with a deadline, or all if none has one."""
        due = np.isfinite(self.allowed)
        return due if due.any() else ~due

    @property
    def busy(self) -> float:
        whole = sum(self.robot_time.values())
        return 1 - self.robot_time["idle"] / whole if whole else 0.0

    @property
    def bottleneck(self) -> str:
        """The largest part of the turnaround.

        If that is the wait for a robot, it is whatever keeps robots longer than their real work.
        """
        parts, robots = self.parts, self.robot_time
        candidates: list[Activity] = [part for part in parts if part != "serving"]
        largest = max(candidates, key=parts.__getitem__)
        hold_ups: tuple[Activity, ...] = ("traffic", "lift", "charging")
        hold_up = max(hold_ups, key=robots.__getitem__)
        if largest == "idle" and robots[hold_up] > robots["driving"] + robots["serving"]:
            largest = hold_up
        return PARTS[largest]


def day_of(record: Record) -> Day:
    requests = [n for n, request in enumerate(record.requests) if request.ready <= record.time]
    progress = [record.requests[number] for number in requests]
    turnaround = [(record.time if p.delivered is None else p.delivered) - p.ready for p in progress]
    parts, robot_time = dict.fromkeys(ACTIVITIES, 0.0), dict.fromkeys(ACTIVITIES, 0.0)
    for robot, (starts, ends) in enumerate(_time_with_each_robot(record)):
        spans = record.activities(robot)
        for activity in ACTIVITIES:
            times, totals = running_total(spans, activity)
            robot_time[activity] += totals[-1]
            parts[activity] += (
                np.interp(ends, times, totals) - np.interp(starts, times, totals)
            ).sum()
    parts["idle"] += seconds(sum(turnaround)) - sum(parts.values())
    return Day(
        np.array([record.mission.requests[number].priority for number in requests], float),
        np.array(turnaround, float) / 1e6,
        np.array([np.inf if p.deadline is None else p.deadline - p.ready for p in progress]) / 1e6,
        np.array([p.delivered is not None for p in progress], bool),
        {activity: float(time) for activity, time in parts.items()},
        {activity: float(time) for activity, time in robot_time.items()},
    )


def pooled(days: list[Day]) -> Day:
    """Several days as one."""
    arrays = (np.concatenate([day[field] for day in days]) for field in range(4))
    parts = {activity: sum(day.parts[activity] for day in days) for activity in ACTIVITIES}
    robots = {activity: sum(day.robot_time[activity] for day in days) for activity in ACTIVITIES}
    return Day._make((*arrays, parts, robots))


def _time_with_each_robot(record: Record) -> list[tuple[list[int], list[int]]]:
    """When each of a robot's requests stopped waiting for it, and when each was delivered.

    A request waits until its robot has finished with the request before, and sets off for it.
    """
    leaves = [
        [
            e.left
            for e in record.events_of(robot)
            if type(e) is Served and e.stop.request is not None
        ]
        for robot in range(len(record.mission.starts))
    ]
    found: list[tuple[list[int], list[int]]] = [([], []) for _ in leaves]
    for request in record.requests:
        reached = request.delivered if request.picked_up is None else request.picked_up
        if request.robot is not None and request.taken is not None and reached is not None:
            before = bisect_left(leaves[request.robot], reached)
            found[request.robot][0].append(
                max([request.taken, *leaves[request.robot][before - 1 : before]])
            )
            found[request.robot][1].append(
                record.time if request.delivered is None else request.delivered
            )
    return found


def running_total(spans: list[Span], activity: Activity) -> tuple[list[int], Floats]:
    """The seconds spent on an activity by the start of the run, and by the end of each span."""
    lengths = [(span.ended - span.began) * (span.activity == activity) for span in spans]
    return [0, *(span.ended for span in spans)], np.cumsum([0, *lengths]) / 1e6
