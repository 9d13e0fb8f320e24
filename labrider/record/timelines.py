"""One robot's run against the clock: where it was, and what it was doing."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from labrider.model import Place, seconds
from labrider.record.events import Action, Event, Ride, Served

Waypoint = tuple[float, int, int, int]  # time in seconds, floor, x, y
Activity = Literal["idle", "driving", "traffic", "lift", "serving", "charging"]

# Standing still on the way to a lift or a charger counts as queueing for it.
WAITING_FOR: dict[str, Activity] = {"lift": "lift", "charge": "charging"}


class Span(NamedTuple):
    began: int
    ended: int
    activity: Activity


def track_from(events: Iterable[Event], start: Place, until: int) -> list[Waypoint]:
    """The points between which the robot's centre moves straight and steadily."""
    floor, (x, y) = start
    track = [(0, floor, x, y)]

    def stay_until(time: int) -> None:
        if time > track[-1][0]:
            track.append((time, *track[-1][1:]))

    for event in events:
        if type(event) is Action and (event.x, event.y) != track[-1][2:]:
            stay_until(event.time)
            track.append((event.ended, track[-1][1], event.x, event.y))
        elif type(event) is Ride:
            stay_until(event.departed)
            track.append((event.arrived, event.to.floor, *event.to.tile))
    stay_until(until)
    return [(seconds(time), floor, x, y) for time, floor, x, y in track]


def activities_from(
    events: Iterable[Event], working: Sequence[tuple[int, int]], until: int
) -> list[Span]:
    """Spans that cover the run. `working` has the times, in order, when the robot had a request."""
    spans: list[Span] = []
    for began, ended, activity in _spans(events, working, until):
        ended = min(ended, until)
        if began < ended and spans and spans[-1].activity == activity:
            spans[-1] = Span(spans[-1].began, ended, activity)
        elif began < ended:
            spans.append(Span(began, ended, activity))
    return spans


def _spans(
    events: Iterable[Event], working: Sequence[tuple[int, int]], until: int
) -> Iterator[Span]:
    clock = job = 0

    def standing(end: int, waiting: Activity) -> Iterator[Span]:
        nonlocal clock, job
        while clock < end:
            while job < len(working) and working[job][1] <= clock:
                job += 1
            began, ended = working[job] if job < len(working) else (end, end)
            span = Span(clock, min(ended, end), waiting)
            if clock < began:
                span = Span(clock, min(began, end), "idle")
            yield span
            clock = span.ended

    def leg(drives: list[Action], end: int, waiting: Activity) -> Iterator[Span]:
        nonlocal clock
        for drive in drives:
            yield from standing(drive.time, waiting)
            yield Span(drive.time, drive.ended, "driving")
            clock = drive.ended
        yield from standing(end, waiting)

    drives: list[Action] = []
    for event in events:
        if type(event) is Action and event.kind != "wait" and event.result == "done":
            drives.append(event)
        elif type(event) is Served:
            yield from leg(drives, event.time, WAITING_FOR.get(event.stop.kind, "traffic"))
            yield Span(event.time, event.left, WAITING_FOR.get(event.stop.kind, "serving"))
            drives, clock = [], event.left
    yield from leg(drives, until, "traffic")
