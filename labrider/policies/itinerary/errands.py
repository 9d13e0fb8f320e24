"""A mission's stops, as the searches for a tour see them."""

from collections.abc import Sequence
from typing import NamedTuple

from labrider.model import Mission, Place, Stop, microseconds
from labrider.planning.drive_times import NEVER


class Errand(NamedTuple):
    """Stops on one tile that are served together. Times are in microseconds."""

    stops: list[Stop]
    place: Place
    service: int = 0  # loading or handover
    deadline: int = NEVER
    priority: int = 0  # in millionths, so that sums are exact
    after: int | None = None  # in a free order, the errand that must come first
    load: int = 0  # the items taken on, less those handed over


def stops_as_written(mission: Mission) -> list[Stop]:
    stops = [stop for n, request in enumerate(mission.requests) for stop in request.stops(n)]
    return [*stops, Stop("end", mission.end)] if mission.end else stops


def errand_for(mission: Mission, stop: Stop) -> Errand:
    errand = Errand([stop], stop.place, mission.service_time(stop))
    if stop.request is None:
        return errand
    if stop.kind == "pickup":
        return errand._replace(load=1)
    request = mission.requests[stop.request]
    return errand._replace(
        deadline=NEVER if request.deadline is None else microseconds(request.deadline),
        priority=round(request.priority * 1_000_000),
        load=-1 if request.pickup else 0,
    )


def errands_to_order(mission: Mission, stops: Sequence[Stop]) -> list[Errand]:
    """Pickups, and then drops. Pickups on one tile are one errand, where that costs nothing."""
    pickups: dict[object, list[Stop]] = {}
    for stop in stops:
        if stop.kind == "pickup":
            pickups.setdefault(stop.place if is_free(mission, stop) else stop, []).append(stop)
    errands = [
        errand_for(mission, together[0])._replace(stops=together, load=len(together))
        for together in pickups.values()
    ]
    fetched_by = {stop.request: n for n, errand in enumerate(errands) for stop in errand.stops}
    drops = (stop for stop in stops if stop.kind == "drop")
    return errands + [
        errand_for(mission, stop)._replace(after=fetched_by.get(stop.request)) for stop in drops
    ]


def is_free(mission: Mission, pickup: Stop) -> bool:
    """Whether it takes neither time nor room, so that to fetch it early is never worse."""
    room = mission.robot.capacity
    fits = room is None or room >= sum(request.pickup is not None for request in mission.requests)
    return fits and not mission.service_time(pickup)
