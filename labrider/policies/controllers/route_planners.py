"""How `fastest` plans: a whole round on a known map, and the next stretch on an unknown one."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from labrider.interfaces import Map, Robot
from labrider.model import Tile, microseconds
from labrider.planning import DistanceField, Grid, flood_fill
from labrider.planning.distance import nearer_than
from labrider.planning.driving import (
    ActionCosts,
    DriveLeg,
    drive_legs,
    follow_actions,
    quickest_descent,
    quickest_drive,
)
from labrider.policies.controllers.steering import heading, position

Steps = deque[tuple[Tile, bool]]  # each tile to enter, and whether to enter it facing forward

CLEARANCE_BANDS = 4
HORIZON = 32  # moves; on an unknown map, turns and slow tiles count only this far ahead


class RoundPlanner:
    """Plans through all the stops, but searches a later leg only when it can affect the next."""

    def __init__(self, robot: Robot, map: Map) -> None:
        self._robot, self._map, self._costs = robot, map, action_costs(robot)
        self._planned_for: tuple[Grid, Tile] | None = None  # the grid, and this leg's finish
        self._legs: Iterator[Steps] = iter(())
        self._route, self._shut_off = Steps(), False

    def route(self) -> Steps:
        """What is left of this leg; nothing if its stop is shut off."""
        grid = self._map.fixed_grid(doors_open=True)  # most doors turn out to be open
        finish = self._map.finishX, self._map.finishY
        if self._planned_for != (grid, finish) or not (self._route or self._shut_off):
            goes_on = self._planned_for and self._planned_for[0] is grid and not self._route
            route = next(self._legs, None) if goes_on else None
            if not route or route[-1][0] != finish:
                self._legs = self._plan(grid)
                route = next(self._legs, Steps())
            self._planned_for, self._route, self._shut_off = (grid, finish), route, not route
        return self._route

    def forget(self) -> None:
        self._planned_for = None

    def _plan(self, grid: Grid) -> Iterator[Steps]:
        here, stops = position(self._robot), self._map.stops
        if grid.walls[here]:
            return iter(())
        if len(stops) > 1:
            reached = flood_fill(grid, here)
            if not all(reached[stop] > 0 for stop in stops):
                stops = stops[:1]
        grid = away_from_walls(grid, self._map.clearance)
        legs = drive_legs(grid, here, heading(self._robot), stops, self._costs)
        return (steps_of(leg) for leg in legs if leg.actions)


class AdvisedPlanner:
    """Plans one leg at a time, to arrive as a plan for the battery or for the lifts counts on."""

    def __init__(self, robot: Robot, map: Map) -> None:
        self._robot, self._map, self._costs = robot, map, action_costs(robot)
        self._planned_for: object = None
        self._route = Steps()

    def route(self) -> Steps:
        """What is left of this leg; nothing if its stop is shut off."""
        map = self._map
        grid, finish = map.fixed_grid(doors_open=True), (map.finishX, map.finishY)
        leg = grid, finish, map.advice
        if self._planned_for != leg or not self._route:
            self._planned_for, self._route = leg, self._plan(grid, finish)
        return self._route

    def forget(self) -> None:
        self._planned_for = None

    def _plan(self, grid: Grid, finish: Tile) -> Steps:
        robot, (arriving, reserve) = self._robot, self._map.advice
        start, battery = (position(robot), heading(robot)), robot.battery
        # It keeps clear of the walls only if it has the charge for that.
        for costly in dict.fromkeys([away_from_walls(grid, self._map.clearance), grid]):
            legs = quickest_drive(costly, *start, [finish], self._costs, arriving)
            if not legs or battery is None or costly is grid:
                break
            drain = follow_actions(grid, *start, legs[0].actions, self._costs).cost
            if drain <= microseconds(battery - reserve):
                break
        return steps_of(legs[0]) if legs else Steps()


class ExploringPlanner:
    """Repairs a flood from the stop, and takes the quickest drive `HORIZON` moves down it."""

    def __init__(self, robot: Robot, map: Map) -> None:
        self._robot, self._map, self._costs = robot, map, action_costs(robot)
        self._field: DistanceField | None = None
        self._route = Steps()

    def route(self) -> Steps:
        """What is left of this stretch, which is kept until a discovery makes it worse."""
        map, field, route = self._map, self._field, self._route
        here, finish, changes = position(self._robot), (map.finishX, map.finishY), map.changes()
        if changes is None or field is None or field.finish != finish:
            grid = map.fixed_grid()
            self._field = field = DistanceField(grid, finish)
            self._cost = np.ones(grid.shape, np.uint8) if grid.cost is None else grid.cost.copy()
            route.clear()
        elif changes.blocked or changes.freed or not field.is_exact_at(here):
            for tile in changes.blocked + changes.freed:
                self._cost[tile] = map.cost(*tile)
            numbers = [field.values.item(tile) for tile, _ in route]
            field.update(changes.blocked, changes.freed, focus=here)
            if changes.freed or numbers != [field.values.item(tile) for tile, _ in route]:
                route.clear()
        if not route and field.values[here] > 0:
            route.extend(self._plan(field))
        return route

    def forget(self) -> None:
        self._route.clear()

    def _plan(self, field: DistanceField) -> Steps:
        """Search only the window round the robot that the horizon reaches."""
        (x, y), reach = position(self._robot), HORIZON + int(self._map.clearance) + 1
        left, bottom = max(x - reach, 0), max(y - reach, 0)
        window = slice(left, x + reach + 1), slice(bottom, y + reach + 1)
        values, cost = field.values[window], self._cost[window]
        grid = Grid(values < 0, cost if cost.max() > 1 else None)
        grid = away_from_walls(grid, self._map.clearance)
        start = (x - left, y - bottom), heading(self._robot)
        leg = quickest_descent(grid, values, *start, self._costs, HORIZON)
        return steps_of(leg._replace(cells=[(i + left, j + bottom) for i, j in leg.cells]))


def choose_planner(robot: Robot, map: Map) -> RoundPlanner | AdvisedPlanner | ExploringPlanner:
    if not map.known:
        return ExploringPlanner(robot, map)
    is_advised = robot.battery is not None or map.advice[0] is not None
    return AdvisedPlanner(robot, map) if is_advised else RoundPlanner(robot, map)


def action_costs(robot: Robot) -> ActionCosts:
    return ActionCosts(*(microseconds(seconds) for seconds in robot.seconds))


def steps_of(leg: DriveLeg) -> Steps:
    return Steps(zip(leg.cells, (move == "F" for move in leg.actions if move in "FB"), strict=True))


def away_from_walls(grid: Grid, clearance: float) -> Grid:
    """Make tiles dearer the nearer they are to a wall. None is shut, so doorways still pass."""
    if not clearance:
        return grid
    penalty = np.ones(grid.shape)
    for band in range(1, CLEARANCE_BANDS + 1):
        penalty += nearer_than(grid.walls, clearance * band / CLEARANCE_BANDS)
    return Grid(grid.walls, penalty if grid.cost is None else penalty * grid.cost)
