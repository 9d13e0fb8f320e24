"""Repairs a flood after walls have changed, in time that grows with the numbers that change.

As in LPA* and D* Lite, numbers that depended on a new wall are withdrawn, and lower numbers then
spread from the cells around. Every move costs 1, so rings take the place of a priority queue.
"""

import numpy as np
from numpy.typing import NDArray

from labrider.planning.engine import helper, kernel
from labrider.planning.kernels.common import Ints


@kernel
def repair(
    values: Ints, before: Ints, stride: int, finish: int, blocked: Ints, freed: Ints, limit: int
) -> NDArray[np.int32]:
    """Returns the rows and columns that changed.

    `before` is a copy of `values`, and is kept as one. Only numbers up to `limit` are
    repaired: a cell that should have a higher one, or none, is left with 0 or any higher one.
    """
    touched, suspects = [], []
    for cell in blocked:
        values[cell] = -1
        touched.append(cell)
        for near in (cell - stride, cell - 1, cell + 1, cell + stride):
            suspects.append(near)
    for cell in freed:
        if values[cell] < 0:
            values[cell] = 0
            touched.append(cell)

    # A number stands only while a neighbour holds one less.
    while suspects:
        cell = suspects.pop()
        value = values[cell]
        if 1 < value <= limit and _lowest_beside(values, stride, cell) != value - 1:
            values[cell] = 0
            touched.append(cell)
            for near in (cell - stride, cell - 1, cell + 1, cell + stride):
                if values[near] == value + 1:
                    suspects.append(near)

    # Each cell without a number joins the flood when that comes to its lowest neighbour.
    seeds = []
    for cell in touched:
        if values[cell] == 0:
            lowest = 0 if cell == finish else _lowest_beside(values, stride, cell)
            if 0 < lowest < limit or cell == finish:
                seeds.append((lowest + 1, cell))
    seeds.sort(reverse=True)
    head = len(touched)  # from here on, `touched` is the queue of a breadth-first search
    while seeds or head < len(touched):
        value = values[touched[head]] if head < len(touched) else seeds[-1][0]
        while seeds and seeds[-1][0] == value:
            cell = seeds.pop()[1]
            if values[cell] == 0 or values[cell] > value:
                values[cell] = value
                touched.append(cell)
        ring, head = touched[head:], len(touched)
        if value == limit:
            break
        for cell in ring:
            for near in (cell - stride, cell - 1, cell + 1, cell + stride):
                if values[near] == 0 or values[near] > value + 1:
                    values[near] = value + 1
                    touched.append(near)

    changed, count = np.empty((len(touched), 2), np.int32), 0
    for cell in touched:
        if values[cell] != before[cell]:
            before[cell] = values[cell]
            changed[count, 0], changed[count, 1] = cell // stride - 1, cell % stride - 1
            count += 1
    return changed[:count]


@helper
def _lowest_beside(values: Ints, stride: int, cell: int) -> int:
    """The lowest number on a cell's four sides, or 0 if there is none."""
    lowest = 0
    for near in (cell - stride, cell - 1, cell + 1, cell + stride):
        if values[near] > 0 and (lowest == 0 or values[near] < lowest):
            lowest = values[near]
    return lowest
