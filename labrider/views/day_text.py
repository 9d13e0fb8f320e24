"""A fleet's run, or requests over time, as text."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from labrider.model import Mission, seconds
from labrider.model.units import clock_time
from labrider.record.day import ACTIVITIES, PARTS, Day, day_of
from labrider.record.record import Record, robot_name
from labrider.views.terminal import table
from labrider.views.theme import table_seconds

MOST_REQUESTS = 20  # listed one by one
MOST_PRIORITIES = 8
WORDS = {"lift": "lifts", "serving": "at stops"}


def day_parts(record: Record) -> Iterator[str]:
    day = day_of(record)
    yield _robots(record)
    if not len(day.turnaround):
        return
    yield _requests(record)
    if len(record.requests) > MOST_REQUESTS:
        yield _priorities(day)
    if record.arrivals:
        yield time_went(day)


def time_went(day: Day) -> str:
    whole = sum(day.parts.values())
    if not whole:
        return "The turnaround was 0."
    shares = sorted(((time / whole, PARTS[part]) for part, time in day.parts.items()), reverse=True)
    listed = ", ".join(f"{name} {share:.0%}" for share, name in shares if share >= 0.005)
    return f"The turnaround went on {listed}. The bottleneck is {day.bottleneck}."


def length(time: float, like: float | None = None) -> str:
    """A length of time, in the unit that suits it, or that suits `like`."""
    like = time if like is None else like
    if like < 180:
        return f"{time:.0f} s" if like >= 20 else f"{time:.1f} s"
    return f"{time / 60:.1f} min" if like < 3 * 3600 else f"{time / 3600:.1f} h"


def percent(share: float) -> str:
    """Rounded down, so that a fleet never seems to meet a target that it misses."""
    tenths = int(round(1000 * share, 6))
    return f"{tenths / 10:g}%"


def by_priority(day: Day) -> Iterator[tuple[str, np.ndarray]]:
    """Each priority's name and its requests, the highest first. Many priorities are grouped."""
    levels = np.unique(day.priority)[::-1]
    for group in np.array_split(levels, min(len(levels), MOST_PRIORITIES)) if len(levels) else ():
        name = f"{group[-1]:g}" + (f" to {group[0]:g}" if len(group) > 1 else "")
        yield name, (day.priority >= group[-1]) & (day.priority <= group[0])


def _robots(record: Record) -> str:
    rows, figures = [], record.summary()["robots"]
    delivered = Counter(r.robot for r in record.requests if r.delivered is not None)
    for robot, summary in enumerate(figures):
        times = dict.fromkeys(ACTIVITIES, 0)
        for began, ended, activity in record.activities(robot):
            times[activity] += ended - began
        shares = [time / (record.time or 1) for time in times.values()]
        rows.append([robot_name(robot), delivered[robot], f"{summary['moves']:,}", *shares])
    used = [n for n in range(len(ACTIVITIES)) if any(row[3 + n] for row in rows)]
    header = [
        "robot",
        "delivered",
        "moves",
        *(WORDS.get(ACTIVITIES[n], ACTIVITIES[n]) for n in used),
    ]
    return table(header, ([*row[:3], *(f"{row[3 + n]:.0%}" for n in used)] for row in rows))


def _requests(record: Record) -> str:
    """All of a few requests, and of many only those that went worst."""
    mission, requests = record.mission, record.requests
    numbers, title = list(range(len(requests))), ""
    if len(requests) > MOST_REQUESTS:

        def badness(number: int) -> tuple[bool, int, int]:
            request = requests[number]
            turnaround = (request.delivered or record.time) - request.ready
            return request.delivered is None and turnaround > 0, request.lateness, turnaround

        numbers = sorted(numbers, key=badness, reverse=True)[:5]
        title = "The five that went worst:\n"
    rows = []
    for number in numbers:
        asked, request = mission.requests[number], requests[number]
        late = length(seconds(request.lateness)) if request.lateness else ""
        rows.append(
            (
                f"{number + 1} {asked.item}".strip(),
                mission.site.label(asked.pickup) if asked.pickup else "",
                mission.site.label(asked.to),
                "" if request.robot is None else request.robot + 1,
                _moment(mission, request.ready),
                _moment(mission, request.picked_up),
                _moment(mission, request.delivered) or "never",
                late or ("" if None in (request.deadline, request.delivered) else "on time"),
            )
        )
    header = "request", "from", "to", "robot", "ready", "picked up", "delivered", "late by"
    return title + table(header, rows, left=3)


def _priorities(day: Day) -> str:
    groups = list(by_priority(day))
    rows = []
    for name, chosen in [*groups * (len(groups) > 1), ("all", day.priority >= 0)]:
        judged, times = day.on_time[chosen & np.isfinite(day.allowed)], day.turnaround[chosen]
        figures = times.mean(), np.percentile(times, 95), times.max()
        on_time = percent(judged.mean()) if len(judged) else ""
        rows.append((name, f"{len(times):,}", on_time, *map(length, figures)))
    return table(
        ("priority", "requests", "on time", "mean turnaround", "95% within", "longest"), rows
    )


def _moment(mission: Mission, time: int | None) -> str:
    if time is None:
        return ""
    if mission.clock is None:
        return table_seconds(seconds(time))
    return clock_time(seconds(time), mission.clock)
