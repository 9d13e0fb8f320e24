"""Two dispatchers that give each idle robot one request at a time."""

import math

from labrider.interfaces.hospital import Hospital, Robot

MOST_LOOKED_AT = 2_000  # of the oldest requests, so that a long queue does not slow each choice


def first_come(hospital: Hospital) -> None:
    """The oldest request goes to the robot that has been idle longest."""
    for robot in idle_robots(hospital):
        for request in hospital.waiting:
            if hospital.travel_time(robot.place, request.pickup) < math.inf:
                robot.take(request)
                break


def nearest(hospital: Hospital) -> None:
    """An idle robot takes the nearest pickup. The closest pair is matched first."""
    idle = idle_robots(hospital)
    while idle and hospital.waiting:
        oldest_at = {r.pickup: r for r in reversed(hospital.waiting[:MOST_LOOKED_AT])}
        time, _, robot, request = min(
            (hospital.travel_time(robot.place, place), (request.ready, turn, at), robot, request)
            for turn, robot in enumerate(idle)
            for at, (place, request) in enumerate(oldest_at.items())
        )
        if time == math.inf:
            return
        robot.take(request)
        idle.remove(robot)


def idle_robots(hospital: Hospital) -> list[Robot]:
    """The one that has been idle longest comes first."""
    idle = (r for r in hospital.robots if r.free_at <= hospital.time and not r.stops)
    return sorted(idle, key=lambda robot: robot.free_at)
