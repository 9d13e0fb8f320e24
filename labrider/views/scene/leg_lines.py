"""A robot's legs as numbered lines. Those that share a corridor run side by side."""

from collections.abc import Sequence
from itertools import count
from math import inf

import numpy as np

from labrider.model import Tile
from labrider.views import theme
from labrider.views.scene import ground, symbols
from labrider.views.scene.marks import Array, Line, Mark, Shape, marker_at
from labrider.views.scene.steps import Steps
from labrider.views.scene.tracks import Visit, visit_at

MOST_LEGS = 24  # with more, only the RECENT_LEGS are in colour, and the rest are one grey line
RECENT_LEGS = 5
MOST_LANES = 5
LANE = 3.4  # points


def leg_shape(number: int) -> Shape:
    return Shape(stroke=theme.series_colour(number), width=2.4)


def coloured_legs(steps: Steps, step: float) -> range:
    end = steps.leg_at(step) + 1
    return range(end) if len(steps.leg_starts) <= MOST_LEGS else range(end)[-RECENT_LEGS:]


def leg_marks(
    steps: Steps, visits: Sequence[Visit], floor: int, legs: Sequence[int], taken: list[Array]
) -> list[Mark]:
    """The legs' numbers keep off the places that are `taken`."""
    mission, starts = steps.record.mission, [*steps.leg_starts, *[inf] * RECENT_LEGS]
    world, is_long = mission.site.floors[floor], len(steps.leg_starts) > MOST_LEGS and len(legs) > 1
    points = ground.tile_points(world)
    paths = {n: np.array(steps.record.legs[n].path) for n in legs if steps.record.legs[n].moves}
    lanes = {n: n % 3 - 1.0 for n in legs} if is_long else _lanes(paths, max(1, round(10 / points)))
    leeway = max(0.3, mission.robot.radius / world.tile / 2)  # between a route and a wall
    lane = min(LANE / points, leeway / max([0.5, *map(abs, lanes.values())]))
    taken = taken + [path[end] for path in paths.values() for end in (0, -1)]
    lines: list[Mark] = [_old_legs([v for v in visits if v.floor == floor])] if is_long else []
    badges: list[Mark] = []
    for number, path in paths.items():
        visit, shift = visit_at(visits, starts[number]), round(lanes[number] * lane, 3)
        part = max(starts[number] - 1, visit.since), steps.end_of_leg(number)
        until = starts[number + RECENT_LEGS] if is_long else inf
        style = {"part": part, "since": starts[number], "until": until}
        lines.append(visit.line(leg_shape(number), arrows=True, shift=shift, **style))
        if np.ptp(path, axis=0).max() * points > 20:
            places = np.vstack([path[1:-1], (path[-2] + path[-1]) / 2])
            taken.append(place := _quietest(places, [] if is_long else taken, 32 / points))
            rows = slice(*np.searchsorted(visit.times, part, "right"))
            away = np.hypot(visit.x[rows] - place[0], visit.y[rows] - place[1])
            since = visit.times[rows][away.argmin()]
            badge = symbols.badge(str(number + 1), theme.series_colour(number))
            badges.append(marker_at(badge, [tuple(place + shift)], since=since, until=until))
    return lines + badges


def _old_legs(visits: Sequence[Visit]) -> Line:
    """Each edge between two tiles is drawn only the first time that the robot crosses it."""
    x, y, times = np.hstack([(visit.x, visit.y, visit.times) for visit in visits])
    gaps = np.ones(len(x), bool)
    gaps[1 + np.unique(x[1:] + x[:-1] + (y[1:] + y[:-1]) * 1j, return_index=True)[1]] = False
    gaps[np.cumsum([len(visit.x) for visit in visits[:-1]], dtype=int)] = True
    kept = ~gaps | np.r_[True, ~gaps[2:], False][: len(x)]
    x, y, times, gaps = (column[kept] for column in (x, y, times, gaps))
    return Line(shape=symbols.OLD_LEGS, x=x, y=y, times=times, gaps=gaps, key="Earlier legs")


def _lanes(paths: dict[int, Array], block: int) -> dict[int, float]:
    """The first free lane for each path, counted from the middle; 0 for one that is alone."""
    used: dict[Tile, list[int]] = {}
    lanes: dict[int, int] = {}
    for number, path in paths.items():
        passed = list(map(tuple, (path // block).tolist()))
        between = set(passed) - {passed[0], passed[-1]}
        shared = {lanes[other] for place in between for other in used.get(place, ())}
        lanes[number] = next(lane for lane in count() if lane not in shared)
        for place in between:
            used.setdefault(place, []).append(number)
    sharing = {number for users in used.values() if len(users) > 1 for number in users}
    middle = min(max(lanes.values(), default=0), MOST_LANES - 1) / 2
    return {n: lane % MOST_LANES - middle if n in sharing else 0 for n, lane in lanes.items()}


def _quietest(places: Array, taken: Sequence[Array], room: float) -> Array:
    """Where a badge is clear of other marks, and early on its own line."""
    tried = places[:: 1 + len(places) // 400]
    scores = np.abs(np.arange(len(tried)) / len(tried) - 0.35)
    if taken:
        nearest = np.linalg.norm(tried[:, None] - np.array(taken), axis=2).min(axis=1)
        scores += 20 * np.maximum(1 - nearest / room, 0)
    return np.asarray(tried[scores.argmin()])
