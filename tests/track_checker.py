"""Checks a fleet's run from its tracks alone. Nothing here is imported from LabRider.

A mission is a plain dict whose places are `[x, y]` or `{"floor": NAME, "at": [x, y]}`.
"""

import math
from itertools import combinations, pairwise

import numpy as np

TOLERANCE = 1e-5


def check_run(mission, tracks, requests):
    """`requests` has each one's robot, picked_up and delivered. A fault fails an assertion."""
    site = Site(mission)
    for robot, track in enumerate(tracks):
        check_driving(site, track, robot)
        check_battery(site, track, robot)
    check_separation(tracks, 2 * site.robot["radius"] / site.tile)
    check_lifts(site, tracks)
    check_requests(site, tracks, requests)


class Site:
    def __init__(self, mission):
        self.mission, self.world = mission, mission["world"]
        floors = self.world.get("floors") or {"": self.world}
        self.names = list(floors)
        self.rows = [floor["grid"].split()[::-1] for floor in floors.values()]
        self.tile = next(iter(floors.values())).get("tile", 1)
        defaults = {"forward": 1, "backward": 1.5, "turn": 0.5, "radius": 0.25}
        self.robot = defaults | mission.get("robot", {})

    def place(self, place):
        if isinstance(place, dict):
            return self.names.index(place["floor"]), *place["at"]
        return 0, *place

    def symbol(self, floor, x, y):
        rows = self.rows[floor]
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else "#"

    def touches_a_wall(self, floor, x, y):
        radius = self.robot["radius"] / self.tile
        span = range(-math.ceil(radius), math.ceil(radius) + 1)
        return any(
            self.symbol(floor, x + i, y + j) == "#"
            and math.hypot(max(abs(i) - 0.5, 0), max(abs(j) - 0.5, 0)) < radius - TOLERANCE
            for i in span
            for j in span
        )


def check_driving(site, track, robot):
    """Straight, clear of walls, at one of its two speeds, and with time to turn at a corner."""
    was_across, stopped_at = None, 0
    for (began, floor, x, y), (ended, to_floor, to_x, to_y) in pairwise(track):
        where = f"robot {robot} at {began} s"
        assert ended >= began, f"{where} goes back in time"
        if floor != to_floor or (x, y) == (to_x, to_y):
            continue
        assert x == to_x or y == to_y, f"{where} drives diagonally"
        length = abs(to_x - x) + abs(to_y - y)
        for step in range(1, length + 1):
            tile = floor, x + step * (to_x - x) // length, y + step * (to_y - y) // length
            assert not site.touches_a_wall(*tile), f"{where} touches a wall"
            slowness = int(site.symbol(*tile)) if site.symbol(*tile).isdigit() else 1
            times = [site.robot[way] * site.tile * slowness for way in ("forward", "backward")]
            error = min(abs((ended - began) / length - time) for time in times)
            assert error < TOLERANCE, f"{where} has the wrong speed"
        if was_across not in (None, y == to_y):
            assert began - stopped_at > site.robot["turn"] - TOLERANCE, f"{where} turns too fast"
        was_across, stopped_at = y == to_y, ended


def check_battery(site, track, robot):
    """Turns do not show in a track, so this counts the least that a robot can have used."""
    if battery := site.mission.get("battery"):
        chargers, used = {site.place(place) for place in battery["chargers"]}, 0
        for (began, *here), (ended, *there) in pairwise(track):
            if here == there and tuple(here) in chargers:
                used = max(0, used - (ended - began) * battery.get("charge_rate", 4))
            elif here != there and here[0] == there[0]:
                used += ended - began
            assert used < battery["capacity"] + TOLERANCE, f"robot {robot} is flat at {ended} s"


def check_separation(tracks, least):
    """Exactly: between waypoints, one centre moves straight and steadily as the other sees it.

    A robot in a lift counts as standing on both landings.
    """
    for (a, one), (b, other) in combinations(enumerate(map(np.array, tracks)), 2):
        times = np.union1d(one[:, 0], other[:, 0])
        for floor, start, end in sides(one, times):
            for other_floor, other_start, other_end in sides(other, times):
                gap, change = start - other_start, (end - other_end) - (start - other_start)
                nearest = -(gap * change).sum(1) / np.maximum((change * change).sum(1), 1e-18)
                distance = np.hypot(*(gap + np.clip(nearest, 0, 1)[:, None] * change).T)
                close = (floor == other_floor) & (distance < least - TOLERANCE)
                assert not close.any(), f"robots {a} and {b} touch after {times[close.argmax()]} s"


def sides(track, times):
    """The floor and both ends of each stretch between the times: before a ride, and after it."""
    index = np.searchsorted(track[:, 0], times[:-1], "right") - 1
    before, after = track[index], track[np.minimum(index + 1, len(track) - 1)]
    speed = (after[:, 2:] - before[:, 2:]) / np.maximum(after[:, :1] - before[:, :1], 1e-18)
    ends = [before[:, 2:] + speed * (t[:, None] - before[:, :1]) for t in (times[:-1], times[1:])]
    riding = before[:, 1:2] != after[:, 1:2]
    for side in (before, after) if riding.any() else (before,):
        yield side[:, 1], *(np.where(riding, side[:, 2:], end) for end in ends)


def check_lifts(site, tracks):
    lifts = site.world.get("lifts", [])
    landings = [{site.place(place) for place in lift["at"]} for lift in lifts]
    rides = [[] for _ in lifts]
    for robot, track in enumerate(tracks):
        for (began, *here), (ended, *there) in pairwise(track):
            if here[0] != there[0]:
                used = [n for n, at in enumerate(landings) if {tuple(here), tuple(there)} <= at]
                assert used, f"robot {robot} changes floor without a lift at {began} s"
                rides[used[0]].append((began, ended, here[0], there[0]))
    for lift, trips in zip(lifts, rides, strict=True):
        free, car = 0, site.place(lift["at"][0])[0]
        for began, ended, floor, to_floor in sorted(trips):
            soonest = free + lift["per_floor"] * abs(floor - car) + lift["doors"]
            assert began > soonest - TOLERANCE, f"a lift is in two places at {began} s"
            trip = lift["per_floor"] * abs(to_floor - floor)
            assert ended - began > trip - TOLERANCE, f"a lift is too fast at {began} s"
            free, car = ended + lift["doors"], to_floor


def check_requests(site, tracks, requests):
    loads = [[] for _ in tracks]
    times = [np.array([point[0] for point in track]) for track in tracks]

    def stands(robot, place, since, duration):
        first = np.searchsorted(times[robot], since + TOLERANCE) - 1
        last = np.searchsorted(times[robot], since + duration - TOLERANCE)
        points = tracks[robot][first : last + 1]
        if duration:
            return all(tuple(point[1:]) == site.place(place) for point in points)
        (began, floor, *here), (ended, to_floor, *there) = (2 * tracks[robot][first : first + 2])[
            :2
        ]
        share = (since - began) / (ended - began) if ended > began and floor == to_floor else 0
        at = floor, *(a + share * (b - a) for a, b in zip(here, there, strict=True))
        return math.dist(at, site.place(place)) < 1e-3

    for number, (asked, (robot, picked_up, delivered)) in enumerate(
        zip(site.mission["deliveries"], requests, strict=True)
    ):
        assert delivered is not None, f"request {number} is never delivered"
        assert picked_up > asked.get("ready", 0) - TOLERANCE, f"request {number} is taken too soon"
        assert delivered > picked_up + asked.get("loading", 0) - TOLERANCE
        assert stands(robot, asked["from"], picked_up, asked.get("loading", 0)), f"pickup {number}"
        assert stands(robot, asked["to"], delivered, asked.get("handover", 0)), f"drop {number}"
        loads[robot] += [(picked_up, 1), (delivered, -1)]
    for robot, changes in enumerate(loads):
        most = np.cumsum([0, *(change for _, change in sorted(changes))]).max()
        assert most <= site.robot.get("capacity", math.inf), f"robot {robot} is overloaded"
