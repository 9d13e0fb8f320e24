"""Answers worked out the slow and obvious way, sharing no code with LabRider's planners."""

import heapq
from collections import deque
from itertools import pairwise, permutations

from labrider.model import Mission, RobotSpec, World

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def slowness(world):
    """Each free tile's factor."""
    return {
        (x, y): int(symbol) if symbol.isdigit() else 1
        for y, row in enumerate(reversed(world.rows))
        for x, symbol in enumerate(row)
        if symbol != "#"
    }


def moves_from(world, start):
    free, moves, queue = slowness(world), {start: 0}, deque([start])
    while queue:
        x, y = here = queue.popleft()
        for dx, dy in STEPS:
            if (tile := (x + dx, y + dy)) in free and tile not in moves:
                moves[tile] = moves[here] + 1
                queue.append(tile)
    return moves


def fewest_moves(mission, stops):
    return sum(moves_from(mission.world, a)[b] for a, b in pairwise([mission.start, *stops]))


def _next_poses(mission, free, tile, heading):
    robot, (dx, dy) = mission.robot, STEPS[heading]
    yield robot.turn, tile, (heading + 1) % 4
    yield robot.turn, tile, (heading - 1) % 4
    for sign, seconds in ((1, robot.forward), (-1, robot.backward)):
        if (there := (tile[0] + sign * dx, tile[1] + sign * dy)) in free:
            yield seconds * mission.world.tile * free[there], there, heading


def least_time(mission, stops):
    """Dijkstra's search over (stops served, tile, heading)."""
    free, done, queue = slowness(mission.world), set(), [(0, 0, mission.start, mission.heading)]
    while True:
        time, served, tile, heading = heapq.heappop(queue)
        while served < len(stops) and stops[served] == tile:
            served += 1
        if served == len(stops):
            return time
        if (served, tile, heading) not in done:
            done.add((served, tile, heading))
            for cost, *pose in _next_poses(mission, free, tile, heading):
                heapq.heappush(queue, (time + cost, served, *pose))


def _drives(mission, tile, heading):
    free, times, queue = slowness(mission.world), {}, [(0, tile, heading)]
    while queue:
        time, *pose = heapq.heappop(queue)
        if tuple(pose) not in times:
            times[tuple(pose)] = time
            for cost, *then in _next_poses(mission, free, *pose):
                heapq.heappush(queue, (time + cost, *then))
    return times


class Orders:
    """Scores orders of a mission's stops, each a (delivery or None, tile), over every heading."""

    def __init__(self, mission):
        self.mission, self._drives = mission, {}

    def score(self, order):
        """The least (weighted lateness, finishing time)."""
        here, ways = self.mission.start, {(0, 0, 0, self.mission.heading)}
        for delivery, tile in order:
            if tile != here:
                ways = {
                    (late, time + drive, time + drive, end)
                    for late, time, _, heading in ways
                    for end in range(4)
                    for drive in [self._drive(here, heading)[tile, end]]
                }
            if delivery:
                due = float("inf") if delivery.deadline is None else delivery.deadline
                ways = {
                    (late + delivery.priority * max(0, at - due), time + delivery.handover, at, end)
                    for late, time, at, end in ways
                }
            here = tile
        return min(ways)[:2]

    def best(self):
        mission = self.mission
        stops = [(n, "drop", d, d.to) for n, d in enumerate(mission.requests)]
        stops += [(n, "fetch", None, d.pickup) for n, d in enumerate(mission.requests) if d.pickup]
        end = [(None, mission.end)] if mission.end else []

        def allowed(order):
            place = {stop[:2]: index for index, stop in enumerate(order)}
            return all(place.get((n, "fetch"), -1) < place[n, "drop"] for n, _ in place)

        orders = filter(allowed, permutations(stops))
        return min(self.score([stop[2:] for stop in order] + end) for order in orders)

    def _drive(self, *pose):
        if pose not in self._drives:
            self._drives[pose] = _drives(self.mission, *pose)
        return self._drives[pose]


def random_mission(dice, largest=12, stops=4):
    """Square or not, walled or not, with slow tiles, odd speeds and stops that may coincide."""
    width, height, walled = dice.randint(3, largest), dice.randint(3, largest), dice.random() < 0.5
    symbols = "." * 12 + "#" * dice.randint(0, 6) + dice.choice(["", "", "239"])
    rows = [[dice.choice(symbols) for _ in range(width)] for _ in range(height)]
    rows[height // 2][width // 2] = "."
    if walled:
        rows = [["#"] * (width + 2), *(["#", *row, "#"] for row in rows), ["#"] * (width + 2)]
    world = World(tuple(map("".join, rows)))
    tiles = sorted(moves_from(world, dice.choice(sorted(slowness(world)))))
    speeds = [dice.choice(times) for times in ([1, 0.5, 2], [1.5, 0.25, 1, 8], [0.5, 0, 3])]
    return Mission.in_world(
        world,
        dice.choice(tiles),
        [dice.choice(tiles) for _ in range(dice.randint(1, stops))],
        heading=dice.randrange(4),
        robot=RobotSpec(*speeds),
    )
