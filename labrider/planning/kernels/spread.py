"""Flooding. `values` starts with -1 on walls and 0 on free cells."""

from labrider.planning.engine import helper, kernel
from labrider.planning.kernels.common import Ints


@helper
def _spread(values: Ints, queue: Ints, stride: int, source: int, until: int, rise: int) -> None:
    """Give each cell that the flood reaches the value of the cell before it, plus `rise`."""
    queue[0] = source
    head, tail = 0, 1
    while head < tail:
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


@kernel
def number_steps(values: Ints, queue: Ints, stride: int, finish: int, until: int) -> None:
    values[finish] = 1
    _spread(values, queue, stride, finish, until, 1)


@kernel
def number_regions(values: Ints, queue: Ints, stride: int) -> None:
    count = 0
    for cell in range(len(values)):
        if values[cell] == 0:
            count += 1
            values[cell] = count
            _spread(values, queue, stride, cell, 0, 0)
