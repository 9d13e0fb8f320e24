"""What the robot believes is in its way: the one meaning of `map.blocked`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from labrider.model import Mission, Tile
from labrider.planning import Grid, find_path
from labrider.simulation.closures import Patch


class Beliefs:
    def __init__(self, mission: Mission, closure_patches: list[Patch]) -> None:
        self._mission, self._closure_patches = mission, closure_patches
        self.unseen_doors = mission.world.doors & ~mission.walls
        self.closures: frozenset[int] = frozenset()
        self.people: list[Patch] = []
        self._fixed_grids: dict[bool, Grid] = {}
        self._grid: Grid | None = None
        self.changes = 0  # goes up whenever `blocked` changes for any tile
        self.fixed_changes = 0  # likewise, but not for people
        self._fixed = self._fixed_walls(doors_open=False)
        self.blocked = self._fixed

    def grid(self) -> Grid:
        if self._grid is None:
            nobody = self.blocked is self._fixed
            self._grid = (
                self.fixed_grid() if nobody else self._mission.world.grid_with(self.blocked)
            )
        return self._grid

    def fixed_grid(self, doors_open: bool = False) -> Grid:
        """What is in the way apart from people, and apart from unseen doors if asked."""
        if doors_open not in self._fixed_grids:
            walls = self._fixed_walls(doors_open) if doors_open else self._fixed
            plain = walls is self._mission.walls
            grid = self._mission.grid if plain else self._mission.world.grid_with(walls)
            self._fixed_grids[doors_open] = grid
        return self._fixed_grids[doors_open]

    def leave_a_route(self, start: Tile, finish: Tile) -> bool:
        """People do not count here, because they move on."""
        if self._fixed is self._mission.walls:
            return True  # a mission that walls cut off never starts
        free = not self._fixed[start] and not self._fixed[finish]
        return free and find_path(self.fixed_grid(), start, finish).path is not None

    def revise_fixed(self, closures: frozenset[int], doors_cleared: list[Tile]) -> None:
        if closures == self.closures and not doors_cleared:
            return
        if closures != self.closures:
            self._fixed_grids.pop(True, None)
        self.closures = closures
        for door in doors_cleared:
            self.unseen_doors[door] = False
        fixed = self._fixed_walls(doors_open=False)
        if not np.array_equal(fixed, self._fixed):
            self._fixed = fixed
            self._fixed_grids.pop(False, None)
            self.fixed_changes += 1
            self._combine()

    def revise_people(self, people: list[Patch]) -> None:
        if [patch[:2] for patch in people] != [patch[:2] for patch in self.people]:
            self.people = people
            self._combine()

    def _fixed_walls(self, doors_open: bool) -> NDArray[np.bool_]:
        walls = self._mission.walls
        if not doors_open and self.unseen_doors.any():
            walls = walls | self.unseen_doors
        return with_patches(walls, (self._closure_patches[number] for number in self.closures))

    def _combine(self) -> None:
        blocked = with_patches(self._fixed, self.people)
        if not np.array_equal(blocked, self.blocked):
            self.blocked, self._grid = blocked, None
            self.changes += 1


def with_patches(walls: NDArray[np.bool_], patches: Iterable[Patch]) -> NDArray[np.bool_]:
    """The walls and the patches together; the very same array if there are no patches."""
    combined = walls
    for patch in patches:
        combined = walls.copy() if combined is walls else combined
        patch.stamp(combined)
    return combined
