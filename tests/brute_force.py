"""Answers worked out the slow and obvious way, sharing no code with LabRider's planners."""

import heapq
import math
from bisect import bisect
from collections import defaultdict, deque
from itertools import count, pairwise
from typing import NamedTuple

from labrider.model import Mission, RobotSpec, Stop, World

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


class State(NamedTuple):
    done: frozenset  # the numbers of the stops that are served
    floor: int
    tile: tuple
    heading: int
    charge: float
    cars: tuple
    shut: frozenset
    here_for: float | None  # how long since the robot arrived; None once it has turned or waited


def best_round(mission, deadlines=True, stops=None):
    """The least (weighted lateness, time), or None: Dijkstra's search over everything at once.

    The robot knows the timetable. It may charge to full whenever it is on a charger.
    Tiles are a metre wide.
    """
    if stops is None:
        stops = [stop for n, request in enumerate(mission.requests) for stop in request.stops(n)]
        stops += [Stop("end", mission.end)] if mission.end else []
    free = [slowness(world) for world in mission.site.floors]
    full = mission.battery.capacity if mission.battery else math.inf
    changes = sorted({t for c in mission.closures for t in (c.start, c.until) if t is not None})

    def covers(closure, floor, tile):
        inside = (0 <= tile[n] - closure.corner[n] < closure.size[n] for n in (0, 1))
        return closure.floor == floor and all(inside)

    def with_closures(state, time):
        due = (c for c in mission.closures if c.start <= time < (c.until or math.inf))
        shut = (c for c in due if c in state.shut or not covers(c, state.floor, state.tile))
        return state._replace(shut=frozenset(shut))

    def may_serve(state):
        done, load = state.done, 0
        for n in done:
            if stops[n].kind != "end" and mission.requests[stops[n].request].pickup:
                load += 1 if stops[n].kind == "pickup" else -1
        for n, stop in enumerate(stops):
            earlier = range(n)
            if mission.order == "any" and stop.kind != "end":
                earlier = [m for m in earlier if stops[m].request == stop.request]
            has_room = stop.kind != "pickup" or load < (mission.robot.capacity or math.inf)
            is_here = stop.place == (state.floor, state.tile)
            if is_here and n not in done and done.issuperset(earlier) and has_room:
                yield n, stop

    def choices(state, time):
        """Each has the lateness that it adds, how long it takes, and the state after it."""
        place, here_for = (state.floor, state.tile), state.here_for
        for n, stop in may_serve(state) if here_for is not None else ():
            late = takes = 0
            if stop.kind != "end":
                request = mission.requests[stop.request]
                takes = request.loading if stop.kind == "pickup" else request.handover
                if deadlines and stop.kind == "drop" and request.deadline is not None:
                    late = request.priority * max(0, time - here_for - request.deadline)
            yield late, takes, state._replace(done=state.done | {n}, here_for=here_for + takes)
            if mission.order == "fixed":
                return
        if state.charge < full and place in mission.battery.chargers:
            takes = (full - state.charge) / mission.battery.charge_rate
            yield 0, takes, state._replace(charge=full, here_for=None)
        for n, lift in enumerate(mission.site.lifts):
            for floor, tile in set(lift.at) - {place} if place in lift.at else ():
                floors = abs(state.cars[n] - state.floor) + abs(floor - state.floor)
                cars = (*state.cars[:n], floor, *state.cars[n + 1 :])
                out = state._replace(floor=floor, tile=tile, cars=cars, here_for=0)
                yield 0, 2 * lift.doors + lift.per_floor * floors, out
        for takes, tile, heading in _next_poses(mission, free[state.floor], *state[2:4]):
            moves = tile != state.tile
            if takes <= state.charge and not any(covers(c, state.floor, tile) for c in state.shut):
                pose = {"tile": tile, "heading": heading, "here_for": 0 if moves else None}
                yield 0, takes, state._replace(charge=state.charge - takes, **pose)
        if later := [change for change in changes if change > time]:
            yield 0, later[0] - time, state._replace(here_for=None)

    cars = tuple(lift.at[0].floor for lift in mission.site.lifts)
    first = State(frozenset(), *mission.starts[0], mission.heading, full, cars, frozenset(), 0)
    ties, taken = count(), defaultdict(list)
    queue = [(0, 0, next(ties), with_closures(first, 0))]
    while queue:
        lateness, time, _, state = heapq.heappop(queue)
        if len(state.done) == len(stops):
            return lateness, time
        # Between two changes of the timetable, it never helps to be later or to have less charge.
        before = taken[state[:4], state[5:], bisect(changes, time)]
        if all(time < then or state.charge > charge for then, charge in before):
            before.append((time, state.charge))
            for late, takes, after in choices(state, time):
                after = with_closures(after, time + takes) if changes else after
                heapq.heappush(queue, (lateness + late, time + takes, next(ties), after))
    return None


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
