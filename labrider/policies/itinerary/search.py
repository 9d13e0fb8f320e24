"""The search for the best way through some errands, with charging and lift rides between them.

Tours grow one errand at a time, and at each step only those are kept that no other beats.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from labrider.model import Place, Stop, microseconds
from labrider.planning.drive_times import NEVER
from labrider.policies.itinerary.drives import QuickestDrives
from labrider.policies.itinerary.errands import Errand
from labrider.policies.itinerary.tours import ParetoFront, Tour, merit, steps_of

TOURS_IN_ALL = 2_000  # shared among the errands: how many tours may be kept on one place
LEAST_TOURS = 12
EVERY_TOUR_UP_TO = 1_000  # the sum of each lift's floors squared; past it, few tours are kept
FEW_TOURS = 4
EVERY_CHARGER_UP_TO = 5_000  # errands times pairs of chargers; past it, handy ones are tried first

Tours = dict[Place, list[Tour]]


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
        self._chargers = list(dict.fromkeys(battery.chargers if battery else ()))
        self._deadlines = deadlines and any(r.deadline is not None for r in mission.requests)
        self._lifts, self._turn = mission.site.lifts, drives.costs.turn
        turn = self._turn if drives.turns_at_will else NEVER
        self._front = ParetoFront(battery, self._comfortable, turn, self._lifts)
        self.is_tall = sum(len(lift.at) ** 2 for lift in self._lifts) > EVERY_TOUR_UP_TO

    @property
    def is_for_time_alone(self) -> bool:
        """Whether the quickest tour is sure to be the best one too."""
        return not self._deadlines and self._comfortable == self._capacity

    def in_order(
        self, start: Tour, errands: Sequence[Errand], first_drives: QuickestDrives | None = None
    ) -> list[Tour]:
        """The tours through the errands, best first. `first_drives` lead to the first errand."""
        to_go: Sequence[int | None] = [None] * len(errands)
        if self._battery and not self.drives.is_timed and errands[-1].stops[0].is_errand:
            lasting = TourSearch(self.drives, self._deadlines, drain=False)
            tours = lasting.in_order(start, errands, first_drives)
            if tours and tours[0].used <= self._comfortable:
                return tours[:1]
            if tours and not (self._deadlines or self._lifts):
                to_go = [tours[0].used - step.used for step in steps_of(tours[0])[1:]]

        most = LEAST_TOURS // (1 + self._deadlines) + TOURS_IN_ALL // len(errands)
        self._front.most = FEW_TOURS if self.is_tall else most
        is_long = len(errands) * len(self._chargers) ** 2 > EVERY_CHARGER_UP_TO and not self._lifts
        tours = []
        for hurried in (True, False) if is_long else (False,):
            tours, drives = [start], first_drives or self.drives
            for errand, drain in zip(errands, to_go, strict=True):
                here, chargers = tours[0].place, self._chargers
                if hurried and drives is self.drives:
                    chargers = drives.handy_chargers(here, errand.place)
                ready = self._with_detours({here: tours}, drives, chargers)
                tours = self._front.of_round(self._serve(ready, errand, drives), drain, self._turn)
                if not tours:
                    break
                drives = self.drives
            else:
                break
        return sorted(tours, key=merit)

    def in_any_order(
        self,
        start: Tour,
        errands: Sequence[Errand],
        last: Sequence[Errand],
        to_beat: Tour | None = None,
    ) -> Tour | None:
        """The best tour of all orders. `last` holds the end, if there is one."""
        self._front.most, room = 2 * LEAST_TOURS, self.drives.mission.robot.capacity or NEVER
        bound = to_beat.score if to_beat else (NEVER**2, 0)
        layer: dict[int, Tours] = {0: {start.place: [start]}}
        for _ in errands:
            grown: dict[int, Tours] = defaultdict(lambda: defaultdict(list))
            for done, tours in layer.items():
                ready = self._with_detours(tours, self.drives, self._chargers)
                load = sum(errand.load for n, errand in enumerate(errands) if done >> n & 1)
                for n, errand in enumerate(errands):
                    waits = errand.after is not None and not done >> errand.after & 1
                    if not (done >> n & 1 or waits or load + errand.load > room):
                        served = self._serve(ready, errand, self.drives)
                        if better := [tour for tour in served if tour[:2] < bound]:
                            grown[done | 1 << n][errand.place] += better
            layer = {
                done: {place: self._front.of(tours) for place, tours in places.items()}
                for done, places in grown.items()
            }

        finished = [tour for tours in layer.values() for some in tours.values() for tour in some]
        for errand in last if layer else ():
            ready = self._with_detours(layer.popitem()[1], self.drives, self._chargers)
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

    def _with_detours(self, tours: Tours, drives: QuickestDrives, chargers: list[Place]) -> Tours:
        """The tours, and those that go on from them to chargers and through lifts."""
        reached, fresh = dict(tours), tours
        while fresh and (chargers or self._lifts):
            grown: Tours = defaultdict(list)
            for charger in chargers:
                grown[charger] += self._charge(self._drive(fresh, charger, drives))
                grown[charger] += self._top_ups(fresh.get(charger, ()))
            for ride in self._rides(fresh, drives):
                grown[ride.place].append(ride)
            fresh = {}
            for place, new in grown.items():
                old = reached.get(place, [])
                known = set(map(id, old))
                if kept := [tour for tour in self._front.of(old + new) if id(tour) not in known]:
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
        if self._battery and self.drives.turns_at_will and 0 < self._turn <= self._capacity:
            takes = self._turn + self._battery.time_to_charge(self._turn)
            for tour, turn in product((tour for tour in tours if not tour.used), (1, -1)):
                time, heading = tour.time + takes, (tour.heading + turn) % 4
                stops = [Stop("charge", tour.place)]
                arrived = tour.time + self._turn if self._deadlines else 0  # a turn ends an arrival
                yield Tour(tour.penalty, time, 0, arrived, heading, *tour[5:7], stops, tour)

    def _rides(self, tours: Tours, drives: QuickestDrives) -> Iterator[Tour]:
        site = drives.mission.site
        for number, lift in enumerate(self._lifts):
            for landing in lift.at:
                if not (arrivals := self._front.of(self._drive(tours, landing, drives))):
                    continue
                rides = [
                    (to, microseconds(lift.ride_time(landing.floor, to.floor)))
                    for to in lift.at
                    if to != landing and site.lift_between(landing, to) == number
                ]
                for tour in arrivals:
                    fetch = microseconds(lift.per_floor) * abs(tour.cars[number] - landing.floor)
                    for to, ride in rides:
                        time, stop = tour.time + fetch + ride, Stop("lift", landing, to=to)
                        cars = (*tour.cars[:number], to.floor, *tour.cars[number + 1 :])
                        at = time if self._deadlines else 0
                        yield tour._replace(
                            time=time, arrived=at, cars=cars, place=to, stops=[stop]
                        )
