"""The least driving time from every pose to one cell, kept for whoever asks next."""

import math
from collections.abc import Sequence

import numpy as np

from labrider.planning.driving import ActionCosts
from labrider.planning.grid import Grid
from labrider.planning.kernels.cost_to_go import cost_to_go

CACHED_POSES = 24_000_000  # in all, at 8 bytes each

_fields: dict[tuple[Grid, ActionCosts, int], Sequence[float]] = {}  # the latest used comes last
_poses = 0


def time_field(grid: Grid, costs: ActionCosts, goal: int) -> Sequence[float]:
    """By `4 * cell + heading`, with cells in the flat layout. Infinite where there is no way."""
    global _poses
    if (field := _fields.pop((grid, costs, goal), None)) is None:
        best = np.full(4 * grid.size, math.inf)
        if not grid.flat_walls[goal]:
            memory = best, np.empty(grid.size, np.uint32), np.zeros(grid.size, np.uint8)
            prices = float(costs.forward), float(costs.backward), float(costs.turn)
            cost_to_go(grid.flat_walls, *memory, grid.flat_cost, grid.stride, goal, prices)
        field, _poses = best.data, _poses + len(best)
        while _fields and _poses > CACHED_POSES:
            _poses -= len(_fields.pop(next(iter(_fields))))
    _fields[grid, costs, goal] = field
    return field
