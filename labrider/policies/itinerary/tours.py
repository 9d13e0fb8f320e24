"""The search for the best way through some errands, with charging and lift rides between them.

Tours grow one errand at a time. Of those that have done the same errands and stand on the same
place, a later one may be less late or have more charge, so all are kept that no other beats.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from labrider.model import Mission, Place, Stop, microseconds
from labrider.planning.drive_times import NEVER
from labrider.policies.itinerary.drives import QuickestDrives
from labrider.policies.itinerary.errands import Errand

TOURS_IN_ALL = 4_000  # shared among the errands: how many tours may be kept on one place
LEAST_TOURS = 12
DETOUR_MARGIN = 0.25  # of the battery


class Tour(NamedTuple):
    """One way to have come so far. Times and charges are in microseconds."""

    penalty: int  # priority times lateness, and as a far smaller part, the margin that was used
    time: int
    used: int  # since the battery was full
    arrived: int  # on this place, before any stop there; 0 if no deadline could depend on it
    heading: int
    cars: tuple[int, ...]  # the floor of each lift's car
    place: Place
    stops: Sequence[Stop] = ()  # the last that were served
    before: "Tour | None" = None

    @property
    def score(self) -> tuple[int, int]:
        return self.penalty, self.time


Tours = dict[Place, list[Tour]]
_merit = itemgetter(0, 1, 2, 3)


def margin_for(mission: Mission) -> float:
    """A controller that takes the least time needs a margin only if it may have to go round."""
    return DETOUR_MARGIN if mission.closures or mission.clearance or not mission.known else 0


def first_tour(mission: Mission) -> Tour:
    cars = tuple(lift.at[0].floor for lift in mission.site.lifts)
    return Tour(0, 0, 0, 0, mission.heading, cars, mission.starts[0])


def steps_of(tour: Tour) -> list[Tour]:
    """The tour as it was after each step, from its start."""
    steps = [tour]
    while steps[-1].before:
        steps.append(steps[-1].before)
    return steps[::-1]


def for_any_controller(stops: Iterable[Stop]) -> list[Stop]:
    """Only `fastest` heeds headings, so for another controller no charge may wait for one."""
    loose = (replace(stop, heading=None) if stop.kind == "charge" else stop for stop in stops)
    return [stop for stop, _ in groupby(loose)]


class TourSearch:
    def __init__(
        self, drives: QuickestDrives, deadlines: bool = True, margin: float = 0, drain: bool = True
    ) -> None:
        """`margin` is the share of the battery to leave alone, unless that would make an item late.

        Without `deadlines` only the finishing time counts. Without `drain` the battery lasts.
        """
        self.drives, mission = drives, drives.mission
        self._battery = battery = mission.battery if drain else None
        self._capacity = microseconds(battery.capacity) if battery else NEVER
        self._comfortable = round(self._capacity * (1 - margin)) if battery else NEVER
        self._chargers = dict.fromkeys(battery.chargers if battery else ())
        self._deadlines = deadlines and any(r.deadline is not None for r in mission.requests)
        self._lifts, self._turn = mission.site.lifts, drives.costs.turn
        self._per_floor = [microseconds(lift.per_floor) for lift in self._lifts]
        self._most = TOURS_IN_ALL

    def suits(self, quickest: Tour) -> bool:
        """Whether the quickest tour is sure to be the best one too."""
        return not self._deadlines and self._comfortable == self._capacity

    def in_order(
        self, start: Tour, errands: Sequence[Errand], first_drives: QuickestDrives | None = None
    ) -> list[Tour]:
        """The tours through the errands, best first. `first_drives` lead to the first errand."""
        self._most = LEAST_TOURS + TOURS_IN_ALL // max(len(errands), 1)
        to_go: Sequence[int | None] = [None] * len(errands)
        if self._battery and not self.drives.is_timed:
            lasting = TourSearch(self.drives, self._deadlines, drain=False)
            tours = lasting.in_order(start, errands, first_drives)
            fits = tours and tours[0].used <= self._comfortable
            if fits and errands[-1].stops[0].kind != "charge":
                return tours[:1]
            if tours and not (self._deadlines or self._lifts):
                to_go = [tours[0].used - step.used for step in steps_of(tours[0])[1:]]

        tours, drives = [start], first_drives or self.drives
        for errand, drain in zip(errands, to_go, strict=True):
            ready = self._with_detours({tours[0].place: tours}, drives)
            tours, drives = self._unbeaten(self._serve(ready, errand, drives), drain), self.drives
            if not tours:
                break
        return sorted(tours, key=_merit)

    def in_any_order(
        self,
        start: Tour,
        errands: Sequence[Errand],
        last: Sequence[Errand],
        to_beat: Tour | None = None,
    ) -> Tour | None:
        """The best tour of all orders. `last` holds the end, if there is one."""
        self._most, room = 2 * LEAST_TOURS, self.drives.mission.robot.capacity or NEVER
        bound = to_beat.score if to_beat else (NEVER**2, 0)
        layer: dict[int, Tours] = {0: {start.place: [start]}}
        for _ in errands:
            grown: dict[int, Tours] = defaultdict(lambda: defaultdict(list))
            for done, tours in layer.items():
                ready = self._with_detours(tours, self.drives)
                load = sum(errand.load for n, errand in enumerate(errands) if done >> n & 1)
                for n, errand in enumerate(errands):
                    waits = errand.after is not None and not done >> errand.after & 1
                    if not (done >> n & 1 or waits or load + errand.load > room):
                        served = self._serve(ready, errand, self.drives)
                        if better := [tour for tour in served if tour[:2] < bound]:
                            grown[done | 1 << n][errand.place] += better
            layer = {
                done: {place: self._unbeaten(tours) for place, tours in places.items()}
                for done, places in grown.items()
            }

        finished = [tour for tours in layer.values() for some in tours.values() for tour in some]
        for errand in last if layer else ():
            ready = self._with_detours(*layer.values(), self.drives)
            finished = self._serve(ready, errand, self.drives)
        return min([*([to_beat] if to_beat else []), *finished], key=lambda t: t[:2], default=None)

    def stops_of(self, tour: Tour) -> list[Stop]:
        """Each with the heading to arrive in, and the charge that it needs in reserve."""
        stops: list[Stop] = []
        reserve, headings = 0, self.drives.has_headings
        while before := tour.before:
            served, drain = tour.stops, tour.used - before.used
            if served and served[0].kind == "charge":
                drain = self._turn if tour.heading != before.heading else 0
                if drain and (not headings or reserve + drain <= self._comfortable):
                    served = ()  # a top-up that it can do without
                else:
                    reserve = 0
            heading = tour.heading if headings else None
            stops += [replace(stop, heading=heading, reserve=reserve) for stop in reversed(served)]
            reserve, tour = reserve + drain, before
        return stops[::-1]

    def _with_detours(self, tours: Tours, drives: QuickestDrives) -> Tours:
        """The tours, and those that go on from them to chargers and through lifts."""
        reached, fresh = dict(tours), tours
        while fresh and (self._chargers or self._lifts):
            grown: Tours = defaultdict(list)
            for charger in self._chargers:
                grown[charger] += self._charge(self._drive(fresh, charger, drives))
                grown[charger] += self._top_ups(fresh.get(charger, ()))
            for ride in self._rides(fresh, drives):
                grown[ride.place].append(ride)
            fresh = {}
            for place, new in grown.items():
                old = reached.get(place, [])
                known = set(map(id, old))
                if kept := [tour for tour in self._unbeaten(old + new) if id(tour) not in known]:
                    reached[place], fresh[place] = old + kept, kept
        return reached

    def _drive(self, tours: Tours, stop: Place, drives: QuickestDrives) -> list[Tour]:
        """Those of the tours that can get to the stop on its own floor, as they arrive."""
        capacity, comfortable, arrived = self._capacity, self._comfortable, []
        for place, some in tours.items():
            if place == stop:
                arrived += [Tour(*tour[:7], (), tour) for tour in some]
            elif place.floor == stop.floor:
                departures = [(tour.time, tour.used, tour.heading) for tour in some]
                for time, used, heading, index in drives.arrivals(place, departures, stop):
                    if used <= capacity:
                        tour = some[index]
                        penalty, at = tour.penalty, time if self._deadlines else 0
                        if used > comfortable:
                            penalty += used - max(tour.used, comfortable)
                        arrived.append(
                            Tour(penalty, time, used, at, heading, tour.cars, stop, (), tour)
                        )
        return arrived

    def _serve(self, tours: Tours, errand: Errand, drives: QuickestDrives) -> list[Tour]:
        arrivals = self._drive(tours, errand.place, drives)
        if errand.stops[0].kind == "charge":
            return self._charge(arrivals)
        return [
            Tour(
                tour.penalty + errand.priority * max(0, tour.arrived - errand.deadline),
                tour.time + errand.service,
                *tour[2:7],
                errand.stops,
                tour.before,
            )
            for tour in arrivals
        ]

    def _charge(self, arrivals: Iterable[Tour]) -> list[Tour]:
        assert self._battery
        best: dict[object, tuple[int, Tour]] = {}
        for tour in arrivals:
            time = tour.time + self._battery.time_to_charge(tour.used)
            alike = tour.heading, tour.cars, tour.penalty
            if tour.used and (alike not in best or time < best[alike][0]):
                best[alike] = time, tour
        return [
            Tour(tour.penalty, time, 0, *tour[3:7], [Stop("charge", tour.place)], tour)
            for time, tour in best.values()
        ]

    def _top_ups(self, tours: Iterable[Tour]) -> Iterator[Tour]:
        """To turn on a charger and then fill up again leaves the most for a long way."""
        assert self._battery
        takes = self._turn + self._battery.time_to_charge(self._turn)
        for tour in tours if self.drives.turns_at_will and 0 < self._turn <= self._capacity else ():
            for heading in (
                ((tour.heading + 1) % 4, (tour.heading - 1) % 4) if not tour.used else ()
            ):
                stops = [Stop("charge", tour.place)]
                yield Tour(
                    tour.penalty,
                    tour.time + takes,
                    0,
                    tour.arrived,
                    heading,
                    *tour[5:7],
                    stops,
                    tour,
                )

    def _rides(self, tours: Tours, drives: QuickestDrives) -> Iterator[Tour]:
        site = drives.mission.site
        for number, lift in enumerate(self._lifts):
            for landing in lift.at:
                for tour in self._unbeaten(self._drive(tours, landing, drives)):
                    fetch = self._per_floor[number] * abs(tour.cars[number] - landing.floor)
                    for to in lift.at:
                        if to != landing and site.lift_between(landing, to) == number:
                            ride = microseconds(lift.ride_time(landing.floor, to.floor))
                            time, stop = tour.time + fetch + ride, Stop("lift", landing, to=to)
                            cars = (*tour.cars[:number], to.floor, *tour.cars[number + 1 :])
                            at = time if self._deadlines else 0
                            yield tour._replace(
                                time=time, arrived=at, cars=cars, place=to, stops=[stop]
                            )

    def _unbeaten(self, tours: list[Tour], to_go: int | None = None) -> list[Tour]:
        """The tours on one place that no other could catch up with and beat.

        `to_go` is about the least drain of the errands that remain, where only time counts.
        """
        if len(tours) < 2:
            return tours
        if to_go is None or not self._battery:
            return self._thinned(self._front(sorted(tours, key=_merit)))
        # A tour that must charge again will spend the time to win back what it has used.
        slack, owed = 4 * self._turn, self._battery.time_to_charge
        short = [tour for tour in tours if tour.used + to_go - slack > self._capacity]
        short.sort(key=lambda tour: (tour.penalty, tour.time + owed(tour.used), tour.used))
        rest = self._front(
            sorted((t for t in tours if t.used + to_go - slack <= self._capacity), key=_merit)
        )
        for index, tour in enumerate(rest):
            if tour.used + to_go + slack <= self._comfortable:  # it need never charge again
                rest[index + 1 :] = [t for t in rest[index + 1 :] if t.time < tour.time + slack]
                break
        return self._thinned(rest + self._front(short, by_time=False))

    def _front(self, tours: list[Tour], by_time: bool = True) -> list[Tour]:
        """The tours come in order of penalty, and then of time."""
        turn = self._turn if self.drives.turns_at_will else NEVER
        turns, drains = (0, turn, 2 * turn, turn), self._capacity < NEVER
        rate = 0 if by_time or not self._battery else 1 / self._battery.charge_rate
        kept: list[Tour] = []
        for tour in tours:
            _, time, used, arrived, heading, cars = tour[:6]
            for other in kept:
                lag = turns[heading - other.heading]
                spare = used - other.used - lag if drains else 0
                if spare >= 0 and other.arrived <= arrived:
                    if other.cars != cars:
                        gaps = zip(self._per_floor, cars, other.cars, strict=True)
                        lag += sum(per_floor * abs(a - b) for per_floor, a, b in gaps)
                    if other.time + lag <= time + spare * rate:
                        break
            else:
                kept.append(tour)
        return kept

    def _thinned(self, tours: list[Tour]) -> list[Tour]:
        """At most so many, but always those with the most charge, so that none is given up."""
        if len(tours) <= self._most:
            return tours
        fullest = {tour.heading: tour for tour in sorted(tours, key=lambda tour: -tour.used)}
        kept = tours[: self._most]
        return kept + [tour for tour in fullest.values() if all(tour is not t for t in kept)]
