"""Turns a mission's deliveries and its random demand into requests."""

import math
import random
from collections.abc import Callable, Iterator, Sequence

import msgspec

from labrider.errors import InputError
from labrider.formats.mission_keys import DeliveryEntry, DemandEntry, Places
from labrider.formats.places import Point, WrittenPlace
from labrider.formats.times import Calendar, length_of_time
from labrider.model import Place, Request, limits
from labrider.model.units import HOUR

Locate = Callable[[WrittenPlace], Place]


def request_from(entry: DeliveryEntry, locate: Locate, calendar: Calendar) -> Request:
    short = entry.metres or entry.at is not None
    to = Point(entry.metres, entry.floor, entry.at) if short else entry.to
    if to is None or (entry.to is not None and (short or entry.floor)):
        raise InputError('a delivery needs one "to".')
    if entry.within is not None and entry.deadline is not None:
        raise InputError('give "within" or "deadline", not both.')
    ready = 0.0 if entry.ready is None else _read("ready", calendar.moment, entry.ready)
    pickup = None if entry.pickup is None else locate(entry.pickup)
    request = _request(entry, pickup, locate(to), ready)
    if entry.deadline is None:
        return request
    if (deadline := _read("deadline", calendar.moment, entry.deadline, ready)) < ready:
        raise InputError('the "deadline" comes before "ready". To count from ready, use "within".')
    return msgspec.structs.replace(request, deadline=deadline)


def expected_count(entry: DemandEntry, duration: float, clock: float) -> float:
    return sum(rate * (end - start) / HOUR for start, end, rate in _hours(entry, duration, clock))


def draw_demand(
    entry: DemandEntry, locate: Locate, duration: float, clock: float, seed: str
) -> Iterator[Request]:
    """Of `random`, only `random()` is promised to be the same in every Python."""
    chance = random.Random(seed).random
    pickups = [None] if entry.pickup is None else _places(entry.pickup, locate)
    drops = _places(entry.to, locate)
    # Nobody sends an item to where it already is, unless that is the only choice.
    choices = {at: [drop for drop in drops if drop != at] or drops for at in pickups}
    _request(entry, None, drops[0], 0)  # so that a bad value is reported even if none is drawn
    for time, end, rate in _hours(entry, duration, clock):
        while rate and (time := time - math.log(1 - chance()) * HOUR / rate) < end:
            pickup = pickups[int(chance() * len(pickups))]
            drop = choices[pickup][int(chance() * len(choices[pickup]))]
            yield _request(entry, pickup, drop, round(time, 3))


def _hours(entry: DemandEntry, duration: float, clock: float) -> list[tuple[float, float, float]]:
    """The start, the end and the rate of each hour of the clock."""
    if not isinstance(entry.per_hour, list):
        return [(0, duration, entry.per_hour)]
    return [
        (max(0, hour * HOUR - clock), min(duration, (hour + 1) * HOUR - clock), rate)
        for hour in range(int(clock // HOUR), math.ceil((clock + duration) / HOUR))
        for rate in [entry.per_hour[hour % 24]]
    ]


def _places(written: Places, locate: Locate) -> Sequence[Place]:
    if not isinstance(written, list):
        return [locate(written)]
    if not written:
        raise InputError("a list of places needs at least one.")
    places = [str(place) if isinstance(place, int) else place for place in written]
    if len(places) != 2 or not all(isinstance(p, str) and p.isdigit() for p in places):
        return list(map(locate, places))
    try:
        return list(map(locate, places))  # two stations whose names are numbers
    except InputError:
        return [locate(f"{places[0]},{places[1]}")]


def _request(
    terms: DeliveryEntry | DemandEntry, pickup: Place | None, to: Place, ready: float
) -> Request:
    deadline = None
    if terms.within is not None:
        deadline = min(ready + _read("within", length_of_time, terms.within), limits.SECONDS)
    handover = _read("handover", length_of_time, terms.handover)
    loading = _read("loading", length_of_time, terms.loading)
    return Request(to, terms.item, pickup, deadline, terms.priority, handover, ready, loading)


def _read(key: str, read: Callable[..., float], written: float | str, *more: float) -> float:
    if not isinstance(written, str):
        return written
    try:
        return read(written, *more)
    except InputError as error:
        raise InputError(f'"{key}": {error}') from None
