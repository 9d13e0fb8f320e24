"""Least time: a search over tiles and headings, so turns, reversing and slow tiles all count."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from labrider.interfaces import Map, Robot
from labrider.model import Tile, microseconds
from labrider.planning import Grid
from labrider.planning.distance import nearer_than
from labrider.planning.driving import ActionCosts, quickest_drive
from labrider.policies.controllers.steering import go_round_or_wait, heading, position, step_to

Route = deque[tuple[Tile, bool]]  # each tile to enter, and whether to enter it facing forward

CLEARANCE_BANDS = 4


def fastest(robot: Robot, map: Map) -> None:
    """Follow the quickest route through all the stops, and replan when the map changes."""
    planned_on, legs = None, deque[Route]()
    while robot.is_ok():
        grid = map.fixed_grid(doors_open=True)  # most doors turn out to be open
        if grid is not planned_on or not legs:
            planned_on, legs = grid, plan(robot, map, grid)
        if not legs:
            robot.wait()
            continue
        follow(robot, map, legs[0])
        if not legs[0]:
            legs.popleft()
        elif not is_beside(position(robot), legs[0][0][0]):
            legs.clear()  # a detour was cut short


def follow(robot: Robot, map: Map, route: Route) -> None:
    """Take the route's next step, or get past whoever stands on it."""
    if step_to(robot, map, *route[0]):
        route.popleft()
        return
    ahead = {tile for tile, _ in route}
    go_round_or_wait(robot, map, ahead.__contains__)
    if position(robot) in ahead:
        while route.popleft()[0] != position(robot):
            pass


def plan(robot: Robot, map: Map, grid: Grid) -> deque[Route]:
    """A route for each leg; for the first alone if a later stop is shut off; or none at all."""
    costs = ActionCosts(*(microseconds(seconds) for seconds in robot.seconds))
    grid = away_from_walls(grid, map.clearance)
    stops, weights = map.stops, leg_weights(map.charge_rates)
    start = position(robot), heading(robot)
    legs = quickest_drive(grid, *start, stops, costs, weights)
    legs = legs or quickest_drive(grid, *start, stops[:1], costs) or []
    return deque(
        deque(zip(leg.cells, (move == "F" for move in leg.actions if move in "FB"), strict=True))
        for leg in legs
        if leg.actions
    )


def leg_weights(charge_rates: Sequence[float]) -> list[float]:
    """A second of driving before a charging stop also costs the time to charge it back."""
    weights, weight = [], 1.0
    for rate in reversed(charge_rates):
        weight = 1 + 1 / rate if rate else weight
        weights.append(weight)
    return weights[::-1]


def away_from_walls(grid: Grid, clearance: float) -> Grid:
    """Make tiles dearer the nearer they are to a wall. None is shut, so doorways still pass."""
    if not clearance:
        return grid
    penalty = np.ones(grid.shape)
    for band in range(1, CLEARANCE_BANDS + 1):
        penalty += nearer_than(grid.walls, clearance * band / CLEARANCE_BANDS)
    return Grid(grid.walls, penalty if grid.cost is None else penalty * grid.cost)


def is_beside(one: Tile, other: Tile) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
