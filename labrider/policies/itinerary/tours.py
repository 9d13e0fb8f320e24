"""A tour is one way to have done some errands. This file says when one beats another."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from labrider.model import Battery, Lift, Mission, Place, Stop, microseconds

DETOUR_MARGIN = 0.2  # of the battery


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


merit = itemgetter(0, 1, 2, 3)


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


class ParetoFront:
    """Of tours on one place, a later one may be less late or have more charge, so several stay."""

    def __init__(
        self, battery: Battery | None, comfortable: int, turn: int, lifts: Sequence[Lift]
    ) -> None:
        """`turn` is what it takes one tour to match another's heading."""
        self.most = 0
        self._battery = battery
        self._comfortable = comfortable
        self._turns = (0, turn, 2 * turn, turn)
        self._per_floor = [microseconds(lift.per_floor) for lift in lifts]

    def of(self, tours: list[Tour]) -> list[Tour]:
        """The tours that no other could catch up with and beat."""
        return self._thinned(self._unbeaten(sorted(tours, key=merit))) if tours[1:] else tours

    def of_round(self, tours: list[Tour], to_go: int | None, turn: int) -> list[Tour]:
        """Fewer still, where only time counts and the rest of the round drains about `to_go`."""
        if to_go is None or not self._battery:
            return self.of(tours)
        slack, owed = 4 * turn, self._battery.time_to_charge
        most_used = microseconds(self._battery.capacity) - to_go + slack
        # A tour that must charge again will spend the time to win back what it has used.
        short = [tour for tour in tours if tour.used > most_used]
        short.sort(key=lambda tour: (tour.penalty, tour.time + owed(tour.used), tour.used))
        rest = self._unbeaten(sorted((tour for tour in tours if tour.used <= most_used), key=merit))
        for index, tour in enumerate(rest, 1):
            if tour.used + to_go + slack <= self._comfortable:  # it need never charge again
                rest[index:] = [later for later in rest[index:] if later.time < tour.time + slack]
                break
        return self._thinned(rest + self._unbeaten(short, 1 / self._battery.charge_rate))

    def _unbeaten(self, tours: list[Tour], worth: float = 0) -> list[Tour]:
        """The tours come in order of merit. A unit of charge is `worth` so much time."""
        turns, drains = self._turns, self._battery is not None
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
                    if other.time + lag <= time + spare * worth:
                        break
            else:
                kept.append(tour)
        return kept

    def _thinned(self, tours: list[Tour]) -> list[Tour]:
        """At most so many, and also those with the most charge, so that no round is given up."""
        if len(tours) <= self.most:
            return tours
        fullest = {tour.heading: tour for tour in sorted(tours, key=lambda tour: -tour.used)}
        kept = tours[: self.most]
        return kept + [tour for tour in fullest.values() if all(tour is not t for t in kept)]
