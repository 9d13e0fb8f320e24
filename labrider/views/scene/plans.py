"""On an unknown map, the way that the robot means to go, which bends at each discovery."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from labrider.model import STEPS, Tile
from labrider.planning import find_path
from labrider.record.events import Action, Seen
from labrider.views.scene import symbols
from labrider.views.scene.marks import Array, Mark, Tiles, line_through
from labrider.views.scene.steps import Steps

MOST_WORK = 20_000_000  # plans times tiles; past this, a stale plan waits for the next
OLD_PLANS = 12  # how many that it gave up are still drawn


class IntendedPath(NamedTuple):
    floor: int
    tiles: list[Tile]
    since: int
    until: int
    blocked: bool  # whether a wall ended it


def plan_lines(plans: Sequence[IntendedPath], floor: int) -> Iterator[Mark]:
    given_up = [plan for plan in plans if plan.blocked]
    ends = [*(plan.until for plan in given_up[OLD_PLANS:]), *[inf] * OLD_PLANS]
    old = (
        (plan, symbols.OLD_PLAN, plan.until, end) for plan, end in zip(given_up, ends, strict=False)
    )
    for plan, shape, since, until in *old, *((p, symbols.PLAN, p.since, p.until) for p in plans):
        if plan.floor == floor:
            key = "Its plan" if shape is symbols.PLAN else "A plan that it gave up"
            yield line_through(shape, plan.tiles, since=since, until=until, key=key)


def plans_of(steps: Steps, values: Sequence[Tiles]) -> Iterator[IntendedPath]:
    record, mission = steps.record, steps.record.mission
    known = [np.zeros(world.walls.shape, bool) for world in mission.site.floors]
    gap = len(record.actions) * max(walls.size for walls in known) // MOST_WORK
    actions = due = 0
    for number, leg in enumerate(record.legs):
        walls, here, since = known[leg.floor], leg.start, 0
        plan: dict[Tile, None] = {}
        blocked = False
        for index in range(leg.first_event, leg.end_event):
            event, step = record.events[index], steps.of_event[index] - 1
            if type(event) is Seen:
                found = [tile for tile in event.tiles if mission.walls_on(event.floor)[tile]]
                known[event.floor][*np.array(found, np.intp).reshape(-1, 2).T] = True
                blocked = blocked or any(tile in plan for tile in found)
            elif type(event) is Action:
                if plan and (blocked or here not in plan):
                    yield IntendedPath(leg.floor, list(plan), since, step, blocked)
                    plan = {}
                if not plan and actions >= due:
                    numbers = values[leg.floor].at(step, (len(walls), len(walls[0])))
                    route = _downhill(numbers, here, leg.finish, event.heading)
                    route = route or find_path(walls, here, leg.finish).path or []
                    plan, since, due, blocked = dict.fromkeys(route), step, actions + gap, False
                here, actions = (event.x, event.y), actions + 1
        if plan:
            yield IntendedPath(leg.floor, list(plan), since, steps.end_of_leg(number), blocked)


def _downhill(values: Array, here: Tile, finish: Tile, heading: int) -> list[Tile] | None:
    """The way that the controller's own values lead, straight on where they leave a choice."""
    path, (width, height) = [here], values.shape
    while here != finish:
        for turned in (heading, heading - 1, heading + 1, heading + 2):
            dx, dy = STEPS[turned % 4]
            x, y = here[0] + dx, here[1] + dy
            if 0 <= x < width and 0 <= y < height and 0 < values[x, y] < values[here]:
                here, heading = (x, y), turned
                path.append(here)
                break
        else:
            return None
    return path
