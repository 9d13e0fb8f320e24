"""A* over poses. A pose is a cell and a heading, numbered `4 * cell + heading`."""

import math

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import CLOSED, OUT_OF_ROOM, Floats, Ints
from labrider.planning.kernels.frontier import Frontier, clear, is_empty, is_full, pop, push

# How the search came to a pose. CLOSED is added once no cheaper way can turn up.
UNSEEN, FORWARD, BACKWARD, LEFT, RIGHT, BEGIN = range(6)


@kernel
def pose_search(
    fill: Ints,
    came: Ints,
    best: Floats,
    frontier: Frontier,
    cost: Floats,
    most_cost: float,
    stride: int,
    start: int,
    so_far: Floats,
    prices: tuple[float, float, float],
    slack: float,
    wanted: int,
) -> int:
    """Return the cheapest pose on the stop, and close each other that is under `slack` dearer.

    `so_far` is the cost already paid for each heading on `start`. `fill` is a flood from the stop
    at least as far as `start`, which makes a heuristic that knows about walls. The search
    ends early once it has entered the stop in the heading `wanted`.
    """
    forward, backward, turn = prices
    least, farthest = min(forward, backward), fill[start]
    steps = (4 * stride, 4, -4 * stride, -4)
    clear(frontier, max(forward * most_cost, backward * most_cost, turn) + least)
    for heading in range(4):
        if so_far[heading] < math.inf:
            pose = 4 * start + heading
            came[pose], best[pose] = BEGIN, so_far[heading]
            push(frontier, so_far[heading] + least * (farthest - 1), pose)

    cheapest, enough = 0, math.inf
    while not is_empty(frontier):
        pose = pop(frontier)
        if came[pose] >= CLOSED:
            continue
        paid, cell, heading = best[pose], pose >> 2, pose & 3
        if paid + least * ((fill[cell] or farthest) - 1) >= enough:
            break
        came[pose] += CLOSED
        if fill[cell] == 1:
            cheapest, enough = cheapest or int(pose), min(enough, paid + slack)
            if heading == wanted:
                break
            continue
        if is_full(frontier):
            return OUT_OF_ROOM

        # The last of equal choices is tried first, so a tie goes to driving forward.
        for action, change, price in (
            (RIGHT, ((heading + 3) & 3) - heading, turn),
            (LEFT, ((heading + 1) & 3) - heading, turn),
            (BACKWARD, -steps[heading], backward),
            (FORWARD, steps[heading], forward),
        ):
            near = pose + change
            number = fill[near >> 2]
            if number < 0 or came[near] >= CLOSED:
                continue
            g = paid + (price * cost[near >> 2] if len(cost) and action < LEFT else price)
            if came[near] == UNSEEN or g < best[near]:
                came[near], best[near] = action, g
                push(frontier, g + least * ((number or farthest) - 1), near)
    return cheapest
