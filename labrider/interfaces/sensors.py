"""What the robot's sensors would read on some tile values, for messages and replays."""

import numpy as np
from numpy.typing import NDArray

from labrider.interfaces.values import OUTSIDE
from labrider.model import STEPS, Tile

# For each heading, where each sensor looks from the robot's tile.
SENSORS = [
    {"front": STEPS[heading], "left": STEPS[heading - 3], "right": STEPS[heading - 1]}
    for heading in range(4)
]


def readings(values: NDArray[np.float64], tile: Tile, heading: int) -> dict[str, float]:
    steps = SENSORS[heading] | {"center": (0, 0)}
    return {name: value_beside(values, tile, step) for name, step in steps.items()}


def value_beside(values: NDArray[np.float64], tile: Tile, step: Tile) -> float:
    x, y = tile[0] + step[0], tile[1] + step[1]
    inside = 0 <= x < values.shape[0] and 0 <= y < values.shape[1]
    return float(values[x, y]) if inside else OUTSIDE
