"""The fewest moves that a run could have taken. They depend on its stops and on how long it was."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from labrider.model import Mission, Place, Stop, microseconds
from labrider.planning import Grid, find_path
from labrider.record.record import Record
from labrider.simulation.patches import closure_patch, with_patches


def best_moves_of(record: Record, planned: Sequence[Stop], planned_moves: int | None) -> int | None:
    """`planned_moves` is the answer for the planned stops and a run that takes the best time."""
    mission, best_time = record.mission, record.best_time
    shut = as_planned = shut_throughout(mission, best_time)
    if shut and best_time is not None:
        shut = shut_throughout(mission, max(best_time, record.time))
    if shut == as_planned and record.stops == [stop.plain for stop in planned]:
        return planned_moves
    return fewest_moves(mission, record.stops, shut)


def shut_throughout(mission: Mission, duration: int | None) -> list[int]:
    """The closures that are shut from the start of a run to its end, `duration` microseconds on."""
    end = math.inf if duration is None else duration
    sizes, start = (mission.robot.radius, mission.site.tile), mission.starts[0]
    return [
        number
        for number, closure in enumerate(mission.closures)
        if closure.start == 0 and (closure.until is None or microseconds(closure.until) >= end)
        if closure.floor != start.floor
        or not closure_patch(closure.corner, closure.size, *sizes).covers(start.tile)
    ]


def with_closures(mission: Mission, floor: int, grid: Grid, numbers: Iterable[int]) -> Grid:
    """A floor's grid with some of the mission's closures as walls."""
    closures = [mission.closures[n] for n in numbers if mission.closures[n].floor == floor]
    sizes = mission.robot.radius, mission.site.tile
    patches = (closure_patch(closure.corner, closure.size, *sizes) for closure in closures)
    return Grid(with_patches(grid.walls, patches), grid.cost) if closures else grid


def fewest_moves(mission: Mission, stops: Sequence[Stop], shut: Sequence[int]) -> int | None:
    """Through the stops, with some closures as walls; None if they leave no way."""
    grid_on = cache(lambda floor: with_closures(mission, floor, mission.grid_on(floor), shut))

    @cache
    def moves(start: Place, stop: Place) -> int | None:
        grid = grid_on(start.floor)
        if start.floor != stop.floor or grid.walls[start.tile] or grid.walls[stop.tile]:
            return None
        algorithm = "astar" if grid.is_uniform else "bidirectional"
        path = find_path(grid, start.tile, stop.tile, algorithm).path
        return len(path) - 1 if path else None

    total, here = 0, mission.starts[0]
    for stop in stops:
        if (leg := moves(here, stop.place)) is None:
            return None
        total, here = total + leg, stop.to or stop.place
    return total
