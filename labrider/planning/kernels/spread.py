"""Flooding. `values` starts with -1 on walls and 0 on free cells."""

from labrider.planning.engine import helper, kernel
from labrider.planning.kernels.common import Ints


@helper
def _spread(
    budget: int, values: Ints, queue: Ints, stride: int, source: int, until: int, rise: int
) -> int:
    """Give each cell that the flood reaches the value of the cell before it, plus `rise`."""
    queue[0] = source
    head, tail = 0, 1
    while head < tail and head <= budget:
        cell = queue[head]
        if cell == until:
            break
        head += 1
        value = values[cell] + rise
        for near in (cell - stride, cell - 1, cell + 1, cell + stride):
            if values[near] == 0:
                values[near] = value
                queue[tail] = near
                tail += 1
    return head


@kernel(step_seconds=0.35e-6)
def number_steps(
    budget: int, values: Ints, queue: Ints, stride: int, finish: int, until: int
) -> tuple[int, None]:
    values[finish] = 1
    return _spread(budget, values, queue, stride, finish, until, 1), None


@kernel(step_seconds=0.35e-6)
def number_regions(budget: int, values: Ints, queue: Ints, stride: int) -> tuple[int, None]:
    steps = count = 0
    for cell in range(len(values)):
        if values[cell] == 0 and steps <= budget:
            count += 1
            values[cell] = count
            steps += _spread(budget - steps, values, queue, stride, cell, 0, 0)
    return steps, None
