"""What passes between a dispatcher and the simulation, even from another process."""

from collections.abc import Collection, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from labrider.model import Mission, Place, Request, Stop, World
from labrider.model.units import Index


class RobotStatus(msgspec.Struct, array_like=True, gc=False):
    """Times are in seconds."""

    place: Place  # where its present move or ride ends
    battery: float | None
    free_at: float  # when it finishes, or last finished, serving a stop
    stops: list[Stop]  # without lift rides
    load: list[int]


class Bulletin(msgspec.Struct, array_like=True):
    """What a dispatcher is told at each call."""

    time: float
    requests: dict[int, Request]  # those that have become ready since the last
    robots: list[RobotStatus]


# The new stops of each robot whose stops are to change. An "end" stop alone says where to park.
Orders = dict[Index, list[Stop]]


def parking_in(stops: Sequence[Stop]) -> Place | None:
    return stops[0].place if len(stops) == 1 and stops[0].kind == "end" else None


def public_part(mission: Mission) -> Mission:
    """What a dispatcher may know beforehand: no requests, no timetable and no unseen walls."""
    site = mission.site
    if not mission.known:
        blank = (
            World(("." * floor.width,) * floor.height, floor.name, floor.stations, floor.tile)
            for floor in site.floors
        )
        site = replace(site, floors=tuple(blank))
    return replace(mission, site=site, requests=(), closures=(), people=(), seed=0)


def fault_in(
    stops: Sequence[Stop], load: Collection[int], requests: Mapping[int, Request], mission: Mission
) -> str | None:
    """What is wrong with these stops for a robot with this load, if anything is."""
    on_board, done, capacity = set(load), set(), mission.robot.capacity
    for stop in stops:
        number = stop.request
        if number is None:
            if stop != Stop("charge", stop.place) or stop.place not in mission.chargers:
                return "a stop is a pickup, a drop or a charger"
        elif number not in requests or stop not in requests[number].stops(number):
            return "a stop is for a request that this robot does not have"
        elif number in done or (stop.kind == "pickup" and number in on_board):
            return "a stop is there twice"
        elif stop.kind == "pickup":
            on_board.add(number)
            if capacity and len(on_board) > capacity:
                return (
                    f"the robot would carry {len(on_board)} items, and its capacity is {capacity}"
                )
        elif number not in on_board and requests[number].pickup:
            return "a drop comes before its pickup"
        else:
            on_board.discard(number)
            done.add(number)
    return "an item is picked up and never dropped" if on_board else None
