"""Whatever its dispatcher says, a robot charges before a stop that would leave it stranded."""

import math
from functools import lru_cache
from heapq import heappop, heappush

from labrider.interfaces.travel import Travel
from labrider.model import Battery, Place

RESERVE = 0.2  # of a full battery, kept for detours and for making way, where the job allows


class Recharging:
    """All amounts are seconds of motion."""

    def __init__(self, battery: Battery, travel: Travel, turn: float) -> None:
        self._battery, self._travel, self._turn = battery, travel, turn
        self._to_charger = lru_cache(10_000)(self._nearest)

    def first_charger(
        self, here: Place, charge: float, goal: Place, waits: dict[Place, float]
    ) -> Place | None:
        """Where to charge on the way to a goal, if that is needed and would help.

        `waits` says how long the queue at each charger will take.
        """
        full = self._battery.capacity
        for reserve in (RESERVE * full, RESERVE * full / 2, RESERVE * full / 4, 0):
            if charge >= self._needed(here, goal) + reserve:
                return None
            if charger := self._quickest(here, charge, goal, reserve, waits):
                return charger
        return None

    def suffices(self, here: Place, charge: float, goal: Place) -> bool:
        return charge >= self._needed(here, goal) + RESERVE * self._battery.capacity

    def _quickest(
        self, here: Place, charge: float, goal: Place, reserve: float, waits: dict[Place, float]
    ) -> Place | None:
        """Dijkstra's search over the chargers. Returns the first on the quickest way."""
        battery, trip = self._battery, self._travel.trip
        full, rate = battery.capacity, battery.charge_rate
        open_set = []
        for charger in battery.chargers:
            if (drain := self._drain(here, charger)) <= charge and charge - drain < full:
                # A charger that only the reserve reaches is the last resort.
                risk = full * max(0, drain + reserve / 2 - charge)
                arrived = max(trip(here, charger).time, waits.get(charger, 0)) + risk
                open_set.append((arrived + (full - charge + drain) / rate, charger, charger))
        open_set.sort()
        best: tuple[float, Place | None] = (math.inf, None)
        done = set()
        while open_set and open_set[0][0] < best[0]:
            time, charger, first = heappop(open_set)
            if charger in done:
                continue
            done.add(charger)
            if self._needed(charger, goal) + reserve <= full:
                best = min(best, (time + trip(charger, goal).time, first), key=lambda way: way[0])
            for other in battery.chargers:
                if (drain := self._drain(charger, other)) + reserve <= full:
                    heappush(
                        open_set, (time + trip(charger, other).time + drain / rate, other, first)
                    )
        return best[1]

    def _needed(self, here: Place, goal: Place) -> float:
        return self._drain(here, goal) + self._to_charger(goal)

    def _nearest(self, place: Place) -> float:
        return min(self._drain(place, charger) for charger in self._battery.chargers)

    def _drain(self, start: Place, goal: Place) -> float:
        """A trip is timed from the best heading, so add a turn about for each of its drives."""
        trip = self._travel.trip(start, goal)
        return trip.driving + 2 * self._turn * (len(trip.rides) + 1) * (start != goal)
