"""The `hospital` of a dispatcher. Times are in seconds."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from labrider import model
from labrider.errors import InputError
from labrider.formats.places import locate_in_site
from labrider.interfaces.orders import Bulletin, Orders, RobotStatus, fault_in
from labrider.interfaces.travel import Travel
from labrider.model import Mission, Place
from labrider.record.record import robot_name

RECENT = 200


class Request(NamedTuple):
    number: int
    item: str
    pickup: Place  # the same as `to`, where there is nothing to fetch
    to: Place
    ready: float
    deadline: float | None
    priority: float
    loading: float
    handover: float

    def __repr__(self) -> str:
        return f"<request {self.number} {self.item}".strip() + f", ready at {self.ready:g} s>"


class Stop(NamedTuple):
    kind: Literal["pickup", "drop", "charge"]
    place: Place
    request: Request | None = None


class Robot:
    """One robot of the fleet, as its dispatcher sees it."""

    __slots__ = ("_hospital", "_parking", "_status", "_stops", "number")

    def __init__(self, hospital: "Hospital", number: int) -> None:
        self._hospital, self.number = hospital, number
        self._status: RobotStatus
        self._stops: list[model.Stop] = []
        self._parking: Place | None = None

    def __repr__(self) -> str:
        return f"<{robot_name(self.number).lower()} with {len(self._stops)} stops>"

    @property
    def place(self) -> Place:
        """Where it is, or where its present move or ride ends."""
        return self._status.place

    @property
    def battery(self) -> float | None:
        """The seconds of motion left, or None in a mission without a battery."""
        return self._status.battery

    @property
    def load(self) -> int:
        """How many items it carries."""
        return len(self._status.load)

    @property
    def free_at(self) -> float:
        """When it finishes the stop that it is serving, or when it finished its last."""
        return self._status.free_at

    @property
    def stops(self) -> list[Stop]:
        """Where it will go, in order. This is a copy: `plan` changes them."""
        hospital = self._hospital
        hospital._spend(1)
        return [hospital._shown(stop) for stop in self._stops]

    @property
    def parking(self) -> Place | None:
        """Where it was told to park, until it is given a stop."""
        return None if self._stops else self._parking

    def park(self, place: Place | str) -> None:
        """Have a robot with no stops drive to a place on its floor, and wait there."""
        hospital, place = self._hospital, self._hospital._place(place, "robot.park")
        if self._stops:
            raise ValueError(f"{self} cannot park: only a robot with no stops can")
        is_near = hospital._mission.site.contains(place) and place.floor == self.place.floor
        if not is_near or hospital.travel_time(self.place, place) == math.inf:
            raise ValueError(f"{self} can park only at a place that it can reach on its floor")
        self._parking = hospital._parked[self.number] = place

    def take(self, request: Request) -> None:
        """Fetch and deliver a waiting request, after the stops that this robot has."""
        hospital = self._hospital
        if not isinstance(request, Request):
            raise TypeError(f"robot.take needs one request of hospital.waiting, not {request!r}")
        if request.number not in hospital._waiting:
            raise ValueError(f"{request} is not waiting: a robot has taken it already")
        if hospital.travel_time(self.place, request.pickup) == math.inf:
            raise ValueError(f"{self} has no way to {request}")
        self._set([*self._stops, *hospital._requests[request.number].stops(request.number)])
        del hospital._waiting[request.number]
        hospital._listed = None

    def charge(self, charger: Place | None = None) -> None:
        """Charge to full after the stops that this robot has, at the handiest charger."""
        hospital, last = self._hospital, self._stops[-1] if self._stops else None
        if charger is not None and charger not in hospital.chargers:
            raise ValueError(f"robot.charge needs one of hospital.chargers, not {charger!r}")
        is_full = not last and self.battery == hospital.full_battery
        if is_full or (last and last.kind == "charge") or not hospital.chargers:
            return
        here = last.place if last else self.place
        charger = charger or min(hospital.chargers, key=lambda at: hospital._charging(here, at))
        if hospital.travel_time(here, charger) < math.inf:
            self._set([*self._stops, model.Stop("charge", Place(*charger))])

    def plan(self, stops: Iterable[Stop]) -> None:
        """Reorder this robot's stops. A request whose stops are both left out waits again."""
        hospital, planned = self._hospital, []
        for stop in stops:
            if not isinstance(stop, Stop):
                raise TypeError(f"robot.plan needs a list of robot.stops, not {stop!r}")
            planned.append(model.Stop(stop.kind, stop.place, stop.request and stop.request.number))
        own = {n: hospital._requests[n] for stop in self._stops if (n := stop.request) is not None}
        if fault := fault_in(planned, self._status.load, own, hospital._mission):
            raise ValueError(f"{self} cannot follow this plan: {fault}")
        self._set(planned)
        if given_back := own.keys() - {stop.request for stop in planned}:
            hospital._waiting.update((number, hospital._views[number]) for number in given_back)
            hospital._listed, hospital._in_order = None, False

    def _set(self, stops: list[model.Stop]) -> None:
        self._hospital._spend(10 + len(stops))
        self._stops, self._parking = stops, None


class Hospital:
    """What a dispatcher sees. Nothing here knows of a request before it is ready."""

    def __init__(self, mission: Mission, spend: Callable[[int], None] = lambda calls: None) -> None:
        """`spend` counts the dispatcher's calls."""
        self._mission, self._spend, self._travel = mission, spend, Travel(mission)
        self._robots = [Robot(self, number) for number in range(len(mission.starts))]
        self._time = 0.0
        self._requests: dict[int, model.Request] = {}
        self._views: dict[int, Request] = {}
        self._recent: deque[Request] = deque(maxlen=RECENT)
        self._parked: dict[int, Place] = {}  # since the last briefing
        self._arrival_order: dict[int, int] = {}
        self._waiting: dict[int, Request] = {}
        self._listed: list[Request] | None = None
        self._in_order = True

    def __repr__(self) -> str:
        return f"<hospital at {self.time:g} s, with {len(self._waiting)} waiting>"

    @property
    def time(self) -> float:
        return self._time

    @property
    def robots(self) -> list[Robot]:
        return list(self._robots)

    @property
    def waiting(self) -> list[Request]:
        """The requests that are ready and not taken, oldest first."""
        self._spend(1)
        if not self._in_order:
            numbers = sorted(self._waiting, key=self._arrival_order.__getitem__)
            self._waiting, self._in_order = {n: self._waiting[n] for n in numbers}, True
        if self._listed is None:
            self._listed = list(self._waiting.values())
        return self._listed

    @property
    def recent(self) -> list[Request]:
        """The latest requests to become ready, taken or not, oldest first."""
        self._spend(1)
        return list(self._recent)

    @property
    def capacity(self) -> int | None:
        """How many items a robot can carry at once, or None for no limit."""
        return self._mission.robot.capacity

    @property
    def chargers(self) -> tuple[Place, ...]:
        return self._mission.chargers

    @property
    def full_battery(self) -> float | None:
        """The seconds of motion in a full battery, or None in a mission without one."""
        return self._mission.battery.capacity if self._mission.battery else None

    @property
    def charge_rate(self) -> float | None:
        """The seconds of motion gained in a second of charging."""
        return self._mission.battery.charge_rate if self._mission.battery else None

    def travel_time(self, a: Place | str, b: Place | str) -> float:
        """From one place or station to another, lifts included, with nothing in the way."""
        self._spend(1)
        if type(a) is not Place or type(b) is not Place:
            a, b = self._place(a), self._place(b)
        return self._travel.trip(a, b).time

    def _place(self, place: object, call: str = "travel_time") -> Place:
        if isinstance(place, str):
            try:
                return locate_in_site(self._mission.site, place)
            except InputError as error:
                raise ValueError(str(error)) from None
        if not isinstance(place, Place):
            raise TypeError(
                f"{call} needs places, such as robot.place or request.pickup, not {place!r}"
            )
        return place

    def _charging(self, here: Place, charger: Place) -> float:
        """The time until a robot that sets off now could begin to charge."""
        stop, full, rate = model.Stop("charge", charger), self.full_battery, self.charge_rate
        queue = (full - (r.battery or 0) for r in self._robots if full and stop in r._stops)
        there = (r.free_at - self._time for r in self._robots if r.place == charger)
        wait = max([0, *there]) + sum(queue) / (rate or 1)
        return max(self._travel.trip(here, charger).time, wait)

    def _shown(self, stop: model.Stop) -> Stop:
        request = None if stop.request is None else self._views[stop.request]
        return Stop(stop.kind, stop.place, request)  # type: ignore[arg-type]


def travel_of(hospital: Hospital) -> Travel:
    """Its travel times, so that they are worked out only once."""
    return hospital._travel


def brief(hospital: Hospital, bulletin: Bulletin) -> None:
    """Bring a hospital up to date, before its dispatcher is called."""
    hospital._time, hospital._listed, hospital._parked = bulletin.time, None, {}
    for number, asked in bulletin.requests.items():
        terms = asked.ready, asked.deadline, asked.priority, asked.loading, asked.handover
        request = Request(number, asked.item, asked.pickup or asked.to, asked.to, *terms)
        hospital._requests[number] = asked
        hospital._views[number] = hospital._waiting[number] = request
        hospital._recent.append(request)
        hospital._arrival_order[number] = len(hospital._views)
    for robot, status in zip(hospital._robots, bulletin.robots, strict=True):
        robot._status, robot._stops = status, status.stops
        robot._parking = robot.parking  # a stop of LabRider's own ends it too


def orders_from(hospital: Hospital) -> Orders:
    """What the dispatcher has changed since it was briefed."""
    robots = hospital._robots
    orders = {r.number: r._stops for r in robots if r._stops != r._status.stops}
    parked = {n: place for n, place in hospital._parked.items() if robots[n].parking}
    return orders | {number: [model.Stop("end", place)] for number, place in parked.items()}
