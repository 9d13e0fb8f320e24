"""How near each cell is to a wall."""

import math

import numpy as np
from numpy.typing import NDArray


def nearer_than(walls: NDArray[np.bool_], reach: float, edge: bool = True) -> NDArray[np.bool_]:
    """The walls, and each cell whose centre is nearer than `reach` cells to one.

    With `edge`, everything outside the array is wall too.
    """
    reach -= 1e-9  # a centre exactly `reach` away stays free, however the division rounded
    if reach <= 0.5:
        return walls
    rows, columns = walls.shape
    if edge and reach > min(rows, columns) / 2:
        return np.ones_like(walls)

    # Each wall covers a disc, which is a stack of runs that grow towards its middle row.
    near = np.zeros_like(walls)
    runs, half = walls.copy(), 0
    for shift in range(min(math.floor(reach + 0.5), rows - 1), -1, -1):
        while half < min(math.sqrt(reach**2 - max(shift - 0.5, 0) ** 2) - 0.5, columns):
            half += 1
            runs[:, half:] |= walls[:, :-half]
            runs[:, :-half] |= walls[:, half:]
        near[shift:] |= runs[: rows - shift]
        near[: rows - shift] |= runs[shift:]
    if edge:
        rim = math.floor(reach + 0.5)
        near[:rim] = near[-rim:] = near[:, :rim] = near[:, -rim:] = True
    return near
