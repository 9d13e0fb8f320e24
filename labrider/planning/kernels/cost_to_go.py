"""The least cost from every pose to one cell. A pose is numbered `4 * cell + heading`."""

from labrider.planning.engine import kernel
from labrider.planning.kernels.common import Floats, Ints


@kernel
def cost_to_go(
    walls: Ints,
    best: Floats,
    queue: Ints,
    queued: Ints,
    cost: Floats,
    stride: int,
    goal: int,
    prices: tuple[float, float, float],
) -> None:
    """A flood from `goal` that visits a cell again whenever a cheaper way from it turns up.

    `best` starts infinite and `queued` zero. `queue` is a ring with room for every cell.
    """
    forward, backward, turn = prices
    steps = (stride, 1, -stride, -1)
    for heading in range(4):
        best[4 * goal + heading] = 0.0
    queue[0], head, tail = goal, 0, 1
    while head != tail:
        cell, head = queue[head], (head + 1) % len(queue)
        queued[cell] = 0
        pose, slowness = 4 * cell, cost[cell] if len(cost) else 1.0
        turned = (
            min(best[pose + 1], best[pose + 3]) + turn,
            min(best[pose], best[pose + 2]) + turn,
        )
        for heading in range(4):
            best[pose + heading] = min(
                best[pose + heading], turned[heading & 1], turned[~heading & 1] + turn
            )
        for heading in range(4):
            near = cell - steps[heading]
            if walls[near]:
                continue
            for facing, price in ((heading, forward), (heading ^ 2, backward)):
                total = best[pose + facing] + price * slowness
                if total < best[4 * near + facing]:
                    best[4 * near + facing] = total
                    if not queued[near]:
                        queued[near], queue[tail], tail = 1, near, (tail + 1) % len(queue)
