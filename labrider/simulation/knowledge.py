"""What a robot believes about one floor: the one meaning of `map.blocked`.

It changes only through sightings, so a script's process can keep a copy that holds no more.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labrider.model import Tile, World
from labrider.model.world import DOOR, WALL, rows_of_symbols
from labrider.planning import Grid
from labrider.simulation.messages import FloorPlan, Sighting
from labrider.simulation.patches import Patch, closure_patch, person_patch, with_patches

Window = tuple[slice, slice]


class Changes(NamedTuple):
    """Tiles whose state or cost has changed, by how they stand now. People do not count."""

    blocked: list[Tile]
    freed: list[Tile]


class Knowledge:
    def __init__(self, world: World, radius: float, known: bool = True) -> None:
        """Of an unknown world, this takes only the size."""
        self._world, self._radius = world if known else None, radius
        self._tile_size, shape = world.tile, (world.width, world.height)
        self.seen = None if known else np.zeros(shape, bool)
        self.walls = world.walls_for(radius) if known else np.zeros(shape, bool)
        self.doors = world.doors if known else np.zeros(shape, bool)
        self.cost = world.cost if known else np.ones(shape, np.uint8)
        self._plain = world.grid_for(radius) if known else None
        self.unseen_doors = self.doors & ~self.walls
        self.unseen_door_count = int(self.unseen_doors.sum())
        self.closures: dict[int, tuple[Tile, Tile]] = {}
        self.people: dict[int, Tile] = {}
        self.changes = 0  # goes up whenever `blocked` changes for any tile
        self.fixed_changes = 0  # likewise, but not for people
        self._fixed_grids: dict[bool, Grid] = {}
        self._grid: Grid | None = None
        self.fixed = self.walls | self.unseen_doors  # `blocked` without the people
        self.blocked = self.fixed.copy()
        # Each tile whose `walls`, `fixed` or `cost` changed, oldest first.
        self.log: list[Tile] = []
        self._closure_patches: list[Patch] = []
        self._people_patches: list[Patch] = []

    @classmethod
    def from_plan(cls, plan: FloorPlan) -> "Knowledge":
        world = World(plan.rows or ("." * plan.width,) * plan.height, tile=plan.tile)
        knowledge = cls(world, 0, known=plan.rows is not None)  # its walls are grown already
        knowledge._radius = plan.radius
        return knowledge

    def plan(self) -> FloorPlan:
        """What this began as."""
        rows = None
        if world := self._world:
            symbols = np.where(world.symbols >= ord("A"), np.uint8(ord(".")), world.symbols)
            rows = rows_of_symbols(np.where(self.walls, np.uint8(ord(WALL)), symbols))
        width, height = self.walls.shape
        return FloorPlan(width, height, rows, self._tile_size, self._radius)

    def grid(self) -> Grid:
        if self._grid is None:
            self._grid = self._grid_with(self.blocked) if self.people else self.fixed_grid()
        return self._grid

    def fixed_grid(self, doors_open: bool = False) -> Grid:
        """What is in the way apart from people, and apart from unseen doors if asked."""
        if doors_open not in self._fixed_grids:
            if self._plain and not self.closures and (doors_open or not self.unseen_door_count):
                grid = self._plain
            elif doors_open:
                grid = self._grid_with(with_patches(self.walls, self._closure_patches))
            else:
                grid = self._grid_with(self.fixed)
            self._fixed_grids[doors_open] = grid
        return self._fixed_grids[doors_open]

    def changes_since(self, position: int) -> Changes:
        """What has changed since `log` had this length."""
        changes = Changes([], [])
        for tile in dict.fromkeys(self.log[position:]):
            (changes.blocked if self.fixed[tile] else changes.freed).append(tile)
        return changes

    def apply(self, sighting: Sighting) -> None:
        """Takes time in proportion to the sighting, not to the map."""
        sizes = self._radius, self._tile_size
        if sighting.tiles:
            self._discover(sighting.tiles)
        for door in sighting.doors_cleared:
            self.unseen_doors[door] = False
            self.unseen_door_count -= 1
        windows = [_window_round(sighting.doors_cleared)] if sighting.doors_cleared else []
        if sighting.closures is not None:
            moved = self.closures.items() ^ sighting.closures.items()
            windows += [_window_of(closure_patch(*at, *sizes)) for _, at in sorted(moved)]
            self.closures = sighting.closures
            self._closure_patches = [closure_patch(*at, *sizes) for at in self.closures.values()]
            self._fixed_grids.pop(True, None)
        if sum(map(self._update_fixed, windows)):
            self._fixed_grids.pop(False, None)
            self.fixed_changes += 1
        if sighting.people is not None:
            windows += map(_window_of, self._people_patches)
            self.people = sighting.people
            self._people_patches = [*map(person_patch(*sizes).moved_by, self.people.values())]
            windows += map(_window_of, self._people_patches)
        if sum(map(self._update_blocked, windows)):
            self._grid = None
            self.changes += 1

    def _discover(self, tiles: list[tuple[int, int, str]]) -> None:
        """Take in tiles of an unknown map."""
        assert self.seen is not None
        more_fixed = more_blocked = False
        for x, y, symbol in tiles:
            self.seen[tile := (x, y)] = True
            if symbol == DOOR:
                self.doors[tile] = True
            elif symbol == WALL or symbol.isdigit():
                self.log.append(tile)
                self._grid = None
                self._fixed_grids.clear()
                if symbol == WALL:
                    more_fixed = more_fixed or not self.fixed[tile]
                    more_blocked = more_blocked or not self.blocked[tile]
                    self.walls[tile] = self.fixed[tile] = self.blocked[tile] = True
                else:
                    self.cost[tile] = int(symbol)
        self.fixed_changes += more_fixed
        self.changes += more_blocked

    def _update_fixed(self, window: Window) -> bool:
        """Work `fixed` out again in a window. True if that changes it."""
        across, up = window
        fixed = self.walls[window] | self.unseen_doors[window]
        _stamp(fixed, window, self._closure_patches)
        xs, ys = (fixed != self.fixed[window]).nonzero()
        self.fixed[window] = fixed
        self.log += zip((xs + across.start).tolist(), (ys + up.start).tolist(), strict=True)
        return len(xs) > 0

    def _update_blocked(self, window: Window) -> bool:
        blocked = self.fixed[window].copy()
        _stamp(blocked, window, self._people_patches)
        changed = blocked.tobytes() != self.blocked[window].tobytes()
        self.blocked[window] = blocked
        return changed

    def _grid_with(self, walls: NDArray[np.bool_]) -> Grid:
        return Grid(walls, self.cost if self.cost.max() > 1 else None)


def _window_round(tiles: list[Tile]) -> Window:
    xs, ys = zip(*tiles, strict=True)
    return slice(min(xs), max(xs) + 1), slice(min(ys), max(ys) + 1)


def _window_of(patch: Patch) -> Window:
    right, top = patch.left + patch.mask.shape[0], patch.bottom + patch.mask.shape[1]
    return slice(max(patch.left, 0), right), slice(max(patch.bottom, 0), top)


def _stamp(part: NDArray[np.bool_], window: Window, patches: Iterable[Patch]) -> None:
    """Stamp patches on the part of the map that a window shows."""
    across, up = window
    for patch in patches:
        if patch.left < across.stop and patch.bottom < up.stop:
            patch.moved_by((-across.start, -up.start)).stamp(part)
