"""A robot's legs as numbered lines. Those that share a corridor run side by side."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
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
    last = steps.leg_at(step)
    return range(
        0 if len(steps.leg_starts) <= MOST_LEGS else max(last + 1 - RECENT_LEGS, 0), last + 1
    )


def leg_marks(
    steps: Steps, visits: Sequence[Visit], floor: int, legs: Sequence[int], taken: list[Array]
) -> list[Mark]:
    """The legs' numbers keep off the places that are `taken`."""
    mission, starts = steps.record.mission, steps.leg_starts
    world, is_long = mission.site.floors[floor], len(legs) > MOST_LEGS
    points = ground.tile_points(world)
    paths = {n: np.array(steps.record.legs[n].path) for n in legs}
    lanes = {n: n % 3 - 1.0 for n in legs} if is_long else _lanes(paths, max(1, round(10 / points)))
    leeway = max(0.3, mission.robot.radius / world.tile / 2)  # between a route and a wall
    lane = min(LANE / points, leeway / max([0.5, *map(abs, lanes.values())]))
    taken = [] if is_long else taken + [path[end] for path in paths.values() for end in (0, -1)]
    lines: list[Mark] = [_old_legs(v) for v in visits if v.floor == floor] if is_long else []
    badges: list[Mark] = []
    for number, path in paths.items():
        if len(path) < 2:
            continue
        first, last = starts[number] - 1, steps.end_of_leg(number)
        visit = visit_at(visits, starts[number])
        until = (
            starts[number + RECENT_LEGS] if is_long and number + RECENT_LEGS < len(starts) else inf
        )
        shift, part = round(lanes[number] * lane, 3), (max(first, visit.since), last)
        shown = {"since": starts[number], "until": until}
        lines.append(visit.line(leg_shape(number), part=part, arrows=True, shift=shift, **shown))
        if np.ptp(path, axis=0).max() * points > 20:
            places = np.vstack([path[1:-1], (path[-2] + path[-1]) / 2])
            place = places[move := _quietest(places, taken, 32 / points)]
            taken += [] if is_long else [place]
            since = _time_of_move(visit, first, move + 1)
            badge = symbols.badge(str(number + 1), theme.series_colour(number))
            badges.append(marker_at(badge, [place + shift], since=since, until=until))
    return lines + badges


def _old_legs(visit: Visit) -> Line:
    """Each edge between two tiles is drawn only the first time that the robot crosses it."""
    edges = (visit.x[1:] + visit.x[:-1]) + (visit.y[1:] + visit.y[:-1]) * 1j
    gaps = np.ones(len(visit.x), bool)
    gaps[1 + np.unique(edges, return_index=True)[1]] = False
    kept = ~gaps | np.r_[~gaps[1:], False]
    x, y, times, gaps = (column[kept] for column in (visit.x, visit.y, visit.times, gaps))
    if not len(x):
        return visit.line(symbols.OLD_LEGS)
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


def _quietest(places: Array, taken: Sequence[Array], room: float) -> int:
    """Where a badge is clear of other marks, and early on its own line."""
    tried = np.arange(0, len(places), 1 + len(places) // 400)
    scores = np.abs(tried / len(places) - 0.35)
    if taken:
        nearest = np.linalg.norm(places[tried, None] - np.array(taken), axis=2).min(axis=1)
        scores += 20 * np.maximum(1 - nearest / room, 0)
    return int(tried[np.argmin(scores)])


def _time_of_move(visit: Visit, after: float, moves: int) -> float:
    def arrivals() -> Iterator[float]:
        rows = range(max(bisect_right(visit.times, after) - 1, 0), len(visit.times))
        for one, other in pairwise(rows):
            if (visit.x[one], visit.y[one]) != (visit.x[other], visit.y[other]):
                yield float(visit.times[other])

    return next((time for made, time in enumerate(arrivals(), 1) if made >= moves), after)
