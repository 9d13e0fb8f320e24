"""The corners of a run's routes, in the site's own metres."""

import math

from labrider.model import seconds
from labrider.record.events import Action, Ride
from labrider.record.record import Record


def route_csv(record: Record) -> str:
    """A row for the start, each tile where a robot turned, reversed or stopped, and the end.

    A row has the heading with which the robot left that tile, and the time when it got there.
    With several robots or floors, it also has their numbers, counted from 0.
    """
    mission = record.mission
    columns = 6 if mission.is_fleet or len(mission.site.floors) > 1 else 4
    rows = [["x_metres", "y_metres", "heading_radians", "time_seconds", "robot", "floor"]]
    for robot in range(len(mission.starts)):
        for x, y, heading, time, floor in _corners(record, robot):
            world = mission.site.floors[floor]
            angle = math.remainder(world.origin[2] + heading * math.pi / 2, math.tau)
            numbers = *world.to_metres(x, y), angle, seconds(time), robot, floor
            rows.append([f"{round(number, 6) + 0:.15g}" for number in numbers])
    return "".join(",".join(row[:columns]) + "\n" for row in rows)


def _corners(record: Record, robot: int) -> list[list[int]]:
    floor, tile = record.mission.starts[robot]
    corners = [[*tile, record.mission.heading, 0, floor]]
    straight_on: str | None = None  # the kind of move that would only extend the last stretch
    for event in record.events_of(robot):
        if type(event) is Action and [event.x, event.y] != corners[-1][:2]:
            if event.kind == straight_on and event.time == corners[-1][3]:
                corners.pop()
            corners.append([event.x, event.y, event.heading, event.ended, floor])
            straight_on = event.kind
            continue
        straight_on = None
        if type(event) is Action:
            corners[-1][2] = event.heading
        elif type(event) is Ride:
            floor = event.to.floor
            corners.append([*event.to.tile, corners[-1][2], event.arrived, floor])
    return corners
