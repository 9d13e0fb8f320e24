"""Spreads idle robots out, so that one is near wherever the next request is likely to be made."""

import math
from collections import Counter
from heapq import nlargest

from labrider.interfaces.hospital import Hospital, Robot
from labrider.model import Place

LEAST_HISTORY = 20  # requests, before which too little is known of where they are made
CANDIDATES = 12
DRIVE_COST = 0.1  # the seconds that a move must save requests, for each second that it takes
LEAST_CHARGE = 0.7  # of a full battery


def spread_out(hospital: Hospital, idle: list[Robot]) -> None:
    """Send each robot that has just become idle to where it adds most to the other idle ones."""
    new = [r for r in idle if r.free_at == hospital.time and not r.parking and not r.stops]
    if not new or len(idle) < 2 or len(recent := hospital.recent) < LEAST_HISTORY:
        return
    pickups = Counter(request.pickup for request in recent)
    for robot in new:
        if (robot.battery or 0) >= LEAST_CHARGE * (hospital.full_battery or 0):
            others = {other.parking or other.place for other in idle if other is not robot}
            if (place := _best_place(hospital, robot, others, pickups)) != robot.place:
                robot.park(place)


def _best_place(
    hospital: Hospital, robot: Robot, others: set[Place], pickups: Counter[Place]
) -> Place:
    """The pickup on the robot's floor from which it would shorten the others' drives the most."""
    travel, here = hospital.travel_time, robot.place
    waits = {
        place: min(travel(other, place) for other in others)
        for place in pickups
        if place.floor == here.floor
    }
    # A place that no other robot can reach counts as far, not as infinitely far.
    far = max((wait for wait in waits.values() if wait < math.inf), default=0)
    waits = {place: min(wait, 2 * far) for place, wait in waits.items()}

    def worth(place: Place) -> float:
        saved = sum(pickups[p] * max(0, wait - travel(place, p)) for p, wait in waits.items())
        return len(others) * saved / pickups.total() - DRIVE_COST * travel(here, place)

    likely = nlargest(CANDIDATES, waits, key=lambda p: waits[p] - DRIVE_COST * travel(here, p))
    return max([here, *likely], key=worth)
