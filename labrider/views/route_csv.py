"""The corners of a run's route, in the site's own metres."""

import math

from labrider.model import seconds
from labrider.record.events import Action, Served
from labrider.record.record import Record


def route_csv(record: Record) -> str:
    """A row for the start, each tile where the robot turned, reversed or stopped, and the end.

    A row has the heading with which the robot left that tile, and the time when it got there.
    """
    mission = record.mission
    corners = [[*mission.start, mission.heading, 0]]
    straight_on: str | None = None  # the kind of move that would only extend the last stretch
    for event in record.events:
        if type(event) is Served:
            straight_on = None
        elif type(event) is Action and [event.x, event.y] == corners[-1][:2]:
            corners[-1][2], straight_on = event.heading, None
        elif type(event) is Action:
            if event.kind == straight_on:
                corners.pop()
            corners.append([event.x, event.y, event.heading, event.ended])
            straight_on = event.kind

    rows = ["x_metres,y_metres,heading_radians,time_seconds"]
    for x, y, heading, time in corners:
        angle = math.remainder(mission.world.origin[2] + heading * math.pi / 2, math.tau)
        numbers = (*mission.world.to_metres(x, y), angle, seconds(time))
        rows.append(",".join(f"{round(number, 6) + 0:.15g}" for number in numbers))
    return "\n".join(rows) + "\n"
