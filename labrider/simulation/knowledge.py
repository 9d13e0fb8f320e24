"""What a robot believes about one floor: the one meaning of `map.blocked`.

It changes only through sightings, so a script's process can keep a copy that holds no more.
"""

import numpy as np
from numpy.typing import NDArray

from labrider.model import Tile, World
from labrider.model.world import DOOR, WALL, rows_of_symbols
from labrider.planning import Grid
from labrider.simulation.messages import FloorPlan, Sighting
from labrider.simulation.patches import closure_patch, person_patch, with_patches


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
        self.fixed = self.blocked = self._fixed_walls(doors_open=False)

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
            nobody = self.blocked is self.fixed
            self._grid = self.fixed_grid() if nobody else self._grid_with(self.blocked)
        return self._grid

    def fixed_grid(self, doors_open: bool = False) -> Grid:
        """What is in the way apart from people, and apart from unseen doors if asked."""
        if doors_open not in self._fixed_grids:
            walls = self._fixed_walls(doors_open) if doors_open else self.fixed
            plain = self._plain if walls is self.walls else None
            self._fixed_grids[doors_open] = plain or self._grid_with(walls)
        return self._fixed_grids[doors_open]

    def apply(self, sighting: Sighting) -> None:
        before = self.fixed, self.blocked
        if sighting.tiles:
            self._discover(sighting.tiles)
        if sighting.closures is not None:
            self.closures = sighting.closures
            self._fixed_grids.pop(True, None)
        for door in sighting.doors_cleared:
            self.unseen_doors[door] = False
            self.unseen_door_count -= 1
        if sighting.tiles or sighting.doors_cleared or sighting.closures is not None:
            fixed = self._fixed_walls(doors_open=False)
            if not np.array_equal(fixed, self.fixed):
                self.fixed = fixed
                self._fixed_grids.clear() if sighting.tiles else self._fixed_grids.pop(False, None)
                self.fixed_changes += 1
        if sighting.people is not None:
            self.people = sighting.people
        if self.fixed is not before[0] or sighting.people is not None:
            space = person_patch(self._radius, self._tile_size)
            blocked = with_patches(self.fixed, map(space.moved_by, self.people.values()))
            if not np.array_equal(blocked, self.blocked):
                self.blocked, self._grid = blocked, None
                self.changes += 1

    def _discover(self, tiles: list[tuple[int, int, str]]) -> None:
        assert self.seen is not None
        if any(symbol == WALL for _, _, symbol in tiles):
            self.walls = self.walls.copy()  # `fixed` may be this very array
        for x, y, symbol in tiles:
            self.seen[x, y] = True
            self.walls[x, y], self.doors[x, y] = symbol == WALL, symbol == DOOR
            if symbol.isdigit():
                self.cost[x, y], self._grid = int(symbol), None
                self._fixed_grids.clear()

    def _fixed_walls(self, doors_open: bool) -> NDArray[np.bool_]:
        walls = self.walls
        if self.unseen_door_count and not doors_open:
            walls = walls | self.unseen_doors
        sizes = self._radius, self._tile_size
        return with_patches(walls, (closure_patch(*at, *sizes) for at in self.closures.values()))

    def _grid_with(self, walls: NDArray[np.bool_]) -> Grid:
        return Grid(walls, self.cost if self.cost.max() > 1 else None)
