"""What a robot can see from where it stands."""

import math

import numpy as np
from numpy.typing import NDArray

from labrider.model import STEPS, Tile, World
from labrider.simulation.patches import Patch

RAYS_TO_A_PATCH = 24  # enough to catch a bed round a corner, without a ray to each fine tile
FEW_RAYS = 200  # past this, numpy is quicker than a loop


class Sight:
    """Within the sensor range and not through walls, and always the four tiles beside it."""

    def __init__(self, world: World, sensor_range: float) -> None:
        self._walls = world.walls.data
        self._flat_walls = world.walls.ravel()
        self._height = world.height
        self.range = max(sensor_range / world.tile + 1e-9, 1)

    def tile(self, eye: Tile, tile: Tile) -> bool:
        (x, y), dx, dy = eye, tile[0] - eye[0], tile[1] - eye[1]
        if dx * dx + dy * dy > self.range**2:
            return False
        # Walk the line, crossing whichever tile edge comes first.
        step_x, step_y, crossed_x, crossed_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1), 0, 0
        walls = self._walls
        while (x, y) != tile:
            lead = (2 * crossed_x + 1) * abs(dy) - (2 * crossed_y + 1) * abs(dx)
            if lead == 0 and walls[x + step_x, y] and walls[x, y + step_y]:
                return False  # two walls that meet at a corner leave no gap
            if lead <= 0:
                x, crossed_x = x + step_x, crossed_x + 1
            if lead >= 0:
                y, crossed_y = y + step_y, crossed_y + 1
            if walls[x, y] and (x, y) != tile:
                return False
        return True

    def beside(self, eye: Tile, patch: Patch) -> bool:
        return any(patch.covers((eye[0] + dx, eye[1] + dy)) for dx, dy in STEPS)

    def rectangle(self, eye: Tile, corner: Tile, size: Tile) -> bool:
        """Whether any part of a rectangle of tiles is in view."""
        across, up = self._window(eye, corner, size)
        if not across or not up:
            return False
        nearest = min(max(eye[0], across[0]), across[-1]), min(max(eye[1], up[0]), up[-1])
        if self._floor_tile(eye, nearest):
            return True
        rim = [(x, y) for x in across for y in (up[0], up[-1])]
        rim += [(x, y) for y in up for x in (across[0], across[-1])]
        rim = list(dict.fromkeys(rim))
        rays = rim[:: 1 + len(rim) // RAYS_TO_A_PATCH]
        return any(self._floor_tile(eye, tile) for tile in rays)

    def _floor_tile(self, eye: Tile, tile: Tile) -> bool:
        return not self._walls[tile] and self.tile(eye, tile)

    def among(self, eye: Tile, marked: NDArray[np.bool_], mark: bool = True) -> list[Tile]:
        """The tiles with this mark that are in view."""
        across, up = self._window(eye, (0, 0), (marked.shape[0], marked.shape[1]))
        xs, ys = (marked[across.start : across.stop, up.start : up.stop] == mark).nonzero()
        if len(xs) > FEW_RAYS:
            xs, ys = xs + across.start, ys + up.start
            in_view = self._many_tiles(eye, xs, ys)
            return list(zip(xs[in_view].tolist(), ys[in_view].tolist(), strict=True))
        near = ((across[i], up[j]) for i, j in zip(xs.tolist(), ys.tolist(), strict=True))
        return [
            tile for tile in near if math.dist(eye, tile) <= self.range and self.tile(eye, tile)
        ]

    def _many_tiles(
        self, eye: Tile, xs: NDArray[np.intp], ys: NDArray[np.intp]
    ) -> NDArray[np.bool_]:
        """`tile` for arrays: all the lines are walked together, one tile at a time."""
        walls, height = self._flat_walls, self._height
        dx, dy = xs - eye[0], ys - eye[1]
        in_view: NDArray[np.bool_] = (dx == 0) & (dy == 0)
        lines = np.stack(
            [
                np.arange(len(xs)),
                np.full(len(xs), eye[0] * height + eye[1]),
                abs(dy) - abs(dx),
                *(xs * height + ys, np.sign(dx) * height, np.sign(dy), 2 * abs(dx), 2 * abs(dy)),
            ]
        )[:, (dx * dx + dy * dy <= self.range**2) & ~in_view]
        while lines.size:
            number, at, lead, end, step_x, step_y, across, up = lines
            in_x, in_y = lead <= 0, lead >= 0
            corner = lead == 0
            gap = ~(corner & walls[at + corner * step_x] & walls[at + corner * step_y])
            at += in_x * step_x + in_y * step_y
            lead += in_x * up - in_y * across
            in_view[number[gap & (at == end)]] = True
            lines = lines.compress(gap & (at != end) & ~walls[at], axis=1)
        return in_view

    def _window(self, eye: Tile, corner: Tile, size: Tile) -> list[range]:
        reach = int(self.range)
        return [
            range(max(low, middle - reach), min(low + length, middle + reach + 1))
            for middle, low, length in zip(eye, corner, size, strict=True)
        ]
