"""A* over poses. A pose is a cell and a heading, numbered `4 * cell + heading`."""

import math
from heapq import heappop, heappush

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import Floats, Ints

# How a pose was come to. CLOSED is added once no cheaper way can turn up.
UNSEEN, FORWARD, BACKWARD, LEFT, RIGHT, BEGIN, CLOSED = 0, 1, 2, 3, 4, 5, 8


@kernel(step_seconds=2.5e-6)
def drive(
    budget: int,
    came: Ints,
    best: Floats,
    fill: Ints,
    cost: Floats,
    stride: int,
    start: int,
    stop: int,
    so_far: Floats,
    prices: tuple[float, float, float],
    slack: float,
) -> tuple[int, None]:
    """Close the cheapest pose on `stop`, and each other one that is less than `slack` dearer.

    `so_far` is the cost already paid for each heading on `start`. `fill` is a flood from `stop`
    as far as `start`: a heuristic that knows about walls.
    """
    forward, backward, turn = prices
    least, farthest = min(forward, backward), fill[start]
    steps = (4 * stride, 4, -4 * stride, -4)
    frontier = [(0.0, 0.0, 0)][:0]
    for heading in range(4):
        if so_far[heading] < math.inf:
            pose, g = 4 * start + heading, so_far[heading]
            came[pose], best[pose] = BEGIN, g
            heappush(frontier, (g + least * (farthest - 1), -g, pose))

    explored, enough = 0, math.inf
    while frontier and frontier[0][0] < enough and explored <= budget:
        pose = heappop(frontier)[2]
        if came[pose] >= CLOSED:
            continue
        came[pose] += CLOSED
        explored += 1
        if pose >> 2 == stop:
            enough = min(enough, best[pose] + slack)
            continue
        heading = pose & 3
        for action, near, price in (
            (FORWARD, pose + steps[heading], forward),
            (BACKWARD, pose - steps[heading], backward),
            (LEFT, pose - heading + (heading + 1 & 3), turn),
            (RIGHT, pose - heading + (heading + 3 & 3), turn),
        ):
            value = fill[near >> 2]
            if value < 0 or came[near] >= CLOSED:
                continue
            g = best[pose] + (price * cost[near >> 2] if len(cost) and action < LEFT else price)
            if came[near] == UNSEEN or g < best[near]:
                came[near], best[near] = action, g
                h = least * ((value if value else farthest) - 1)
                heappush(frontier, (g + h, -g, near))
    return explored, None
