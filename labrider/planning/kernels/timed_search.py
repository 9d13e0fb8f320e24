"""A* over poses, in whole units of time, that waits for shut cells and counts the charge used.

A pose is numbered `4 * cell + heading`. A label is one way to be in a pose.
"""

from heapq import heappop, heappush

from labrider.planning.engine import helper, kernel
from labrider.planning.kernels.common import Ints

NEVER = 2**60

# Each cell's zone, where each zone's closures begin in the next array, those closures by the time
# that they shut, and each closure's two times. Cells under the same closures share a zone.
Zones = tuple[Ints, Ints, Ints, Ints, Ints]


@kernel
def timed_search(
    fill: Ints,
    least: Ints,
    cost: Ints,
    zones: Zones,
    actions: Ints,
    starts: Ints,
    facing: Ints,
    stop: tuple[int, int],
    estimate: tuple[int, int, int],
    limit: int,
    count_charge: bool,
    backwards: bool,
) -> list[tuple[int, int, int, int]]:
    """The labels that enter the stop: time, charge used, heading, and the index of their start.

    `fill` is -1 on walls, and elsewhere a flood from the stop. `least` begins as NEVER, and ends
    with each pose's least time. `actions` has a change of pose and a price for four actions in
    each heading. `starts` has a pose, a time and the charge used for each first label. `facing`
    is for the least time at which the stop is held in each heading. No label uses over `limit`.

    With `count_charge`, a later label is kept if it has used less, and `least` holds charge used.
    With `backwards`, a move pays for the cell that it leaves.
    """
    goal, stride = stop
    per_move, per_turn, farthest = estimate
    goal_row, goal_column = goal // stride, goal % stride
    arrivals = [(0, 0, 0, 0) for _ in range(0)]  # the loops tell numba the lists' types
    open_set = [(0, 0, 0, 0, 0) for _ in range(0)]
    for index in range(len(starts) // 3):
        here, time, used = starts[3 * index], starts[3 * index + 1], starts[3 * index + 2]
        heappush(open_set, (time, 0, used, here, index))
        if not count_charge:
            least[here] = min(least[here], time)

    enough, enough_used = NEVER, 0
    while open_set:
        total, ahead, used, here, origin = heappop(open_set)
        time, tile, heading = total - ahead, here >> 2, here & 3
        if not count_charge:
            if total >= enough:
                break
            if time > least[here]:
                continue
        elif used >= least[here] or (total >= enough and used + ahead >= enough_used):
            continue
        elif ahead or tile == goal:  # a start has no estimate yet, so it may come out too soon
            least[here] = used
        if tile == goal:
            arrivals.append((time, used, heading, origin))
            for turns in range(-1, 3):
                other = (heading + turns) & 3
                facing[other] = min(facing[other], time + abs(turns) * per_turn)
            enough = max(max(facing[0], facing[1]), max(facing[2], facing[3]))
            if count_charge:
                enough, enough_used = time + 2 * per_turn, used + 2 * per_turn
            continue

        for action in range(8 * heading, 8 * heading + 8, 2):
            there, price, leaves = here + actions[action], actions[action + 1], time
            target = there >> 2
            number = fill[target]
            if number < 0:
                continue
            if target != tile:
                if len(cost):
                    price *= cost[tile if backwards else target]
                if len(zones[0]) and zones[0][target]:
                    leaves = first_open(zones, tile, target, time)
            if (used if count_charge else leaves) + price >= least[there] or leaves >= NEVER:
                continue
            ahead = per_move * ((number or farthest) - 1)
            if target % stride != goal_column if there & 1 == 0 else target // stride != goal_row:
                ahead += per_turn  # the goal is off this line
            if used + price + ahead <= limit:
                if not count_charge:
                    least[there] = leaves + price
                heappush(open_set, (leaves + price + ahead, ahead, used + price, there, origin))
    return arrivals


@helper
def first_open(zones: Zones, tile: int, target: int, time: int) -> int:
    """When a move may begin. A closure that the robot is already in cannot shut on it."""
    zone, first, closures, shuts, opens = zones
    for index in range(first[zone[target]], first[zone[target] + 1]):
        closure = closures[index]
        if shuts[closure] <= time < opens[closure]:
            inside = False
            for other in range(first[zone[tile]], first[zone[tile] + 1]):
                inside |= closures[other] == closure
            if not inside:
                time = opens[closure]
    return time
