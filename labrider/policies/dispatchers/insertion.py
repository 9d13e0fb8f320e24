"""One robot's planned stops, and the cheapest way to fit another request in among them."""

import math
from typing import NamedTuple

from labrider.interfaces.hospital import Hospital, Request, Robot, Stop
from labrider.model import Place
from labrider.policies.dispatchers.recharging import RESERVE

LATE = 50  # what a second of lateness costs at priority 1, in seconds of turnaround


class Insertion(NamedTuple):
    """A request's pickup goes before stop `first`, and its drop before stop `last`."""

    total: float  # the cost, with the request's own lateness
    cost: float  # seconds from now until it is delivered, and the harm to other requests
    delivered: float
    first: int
    last: int


NOWHERE = Insertion(math.inf, math.inf, math.inf, 0, 0)


class PlannedRoute:
    def __init__(self, hospital: Hospital, robot: Robot, stops: list[Stop]) -> None:
        self._hospital, self.robot, self.stops = hospital, robot, stops
        self._time_stops()

    @property
    def pickups(self) -> int:
        return sum(stop.kind == "pickup" for stop in self.stops)

    @property
    def end(self) -> Place:
        return self._places[-1]

    def done_at(self, extra: float) -> float:
        """When the robot would finish, with so much more work after its last stop."""
        return self._leaves[-1] + extra + (self._recharge if extra > self._spare_charge else 0)

    def append(self, request: Request) -> None:
        self.stops += [Stop("pickup", request.pickup, request), Stop("drop", request.to, request)]

    def insert(self, request: Request, at: Insertion) -> None:
        self.stops.insert(at.last, Stop("drop", request.to, request))
        self.stops.insert(at.first, Stop("pickup", request.pickup, request))
        self._time_stops()

    def best_insertion(self, request: Request, backlog: float) -> Insertion:
        """`backlog` is how many other requests each second of this robot's time holds up."""
        travel, now, best = self._hospital.travel_time, self._hospital.time, NOWHERE
        places, leaves, count = self._places, self._leaves, len(self.stops)
        pickup, to, trip = request.pickup, request.to, travel(request.pickup, request.to)
        for first in range(count + 1):
            if self._is_full[first]:
                continue
            loaded = leaves[first] + travel(places[first], pickup) + request.loading
            delivered, delay, harm = loaded + trip, 0.0, 0.0
            for last in range(first, count + 1):
                if last == first + 1:
                    delay = loaded + travel(pickup, places[last]) - self._arrives[last]
                if last > first:
                    harm += self._harm(last, last + 1, delay)
                    if self._is_full[last] or harm >= best.total:
                        break
                    delivered = leaves[last] + delay + travel(places[last], to)
                extra, cost = delivered + request.handover - leaves[last], delivered - now + harm
                if last < count:
                    extra += leaves[last] + travel(to, places[last + 1]) - self._arrives[last + 1]
                    cost += self._harm(last + 1, count + 1, extra)
                cost += backlog * extra
                if extra > self._spare_charge:
                    cost, delivered = cost + self._recharge, delivered + self._recharge
                total = cost + LATE * request.priority * _lateness(request, delivered)
                if total < best.total:
                    best = Insertion(total, cost, delivered, first, last)
                if first == last and delivered == math.inf:
                    return NOWHERE
                delivered = loaded + trip
        return best

    def _harm(self, start: int, end: int, delay: float) -> float:
        """What it costs to delay some of the stops, counting from 1."""
        harm = 0.0
        for slack, weight in filter(None, self._drops[start:end]):
            harm += delay + weight * max(0, delay - slack)
        return harm

    def _time_stops(self) -> None:
        """Each list has the robot's own place first, and then its stops."""
        hospital, robot, load = self._hospital, self.robot, self.robot.load
        time, room = max(hospital.time, robot.free_at), hospital.capacity or math.inf
        self._places, self._arrives, self._leaves = [robot.place], [time], [time]
        self._is_full = [load >= room]
        self._drops: list[tuple[float, float] | None] = [None]  # the slack and weight of each
        for kind, place, request in self.stops:
            time += hospital.travel_time(self._places[-1], place)
            self._places.append(place)
            self._arrives.append(time)
            drop = None
            if request and kind == "drop":
                slack = math.inf if request.deadline is None else max(0, request.deadline - time)
                drop = slack, LATE * request.priority
                load, time = load - 1, time + request.handover
            elif request:
                load, time = load + 1, time + request.loading
            self._drops.append(drop)
            self._leaves.append(time)
            self._is_full.append(load >= room)

        self._spare_charge, self._recharge = math.inf, 0.0
        if robot.battery is not None and hospital.full_battery and hospital.charge_rate:
            way = min(
                (hospital.travel_time(self._places[-1], c) for c in hospital.chargers), default=0
            )
            left = robot.battery - (time - self._leaves[0]) - way
            self._spare_charge = left - RESERVE * hospital.full_battery
            self._recharge = way + (hospital.full_battery - robot.battery) / hospital.charge_rate


def _lateness(request: Request, delivered: float) -> float:
    return 0 if request.deadline is None else max(0, delivered - request.deadline)
