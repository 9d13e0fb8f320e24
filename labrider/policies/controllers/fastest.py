"""Least time: a search over tiles and headings, so turns, reversing and slow tiles all count."""

from labrider.interfaces import Map, Robot
from labrider.model import Tile
from labrider.policies.controllers.routes import ExploringPlanner, RoundPlanner, Steps
from labrider.policies.controllers.steering import go_round_or_wait, position, step_to


def fastest(robot: Robot, map: Map) -> None:
    """Follow the quickest route, and replan when the map changes."""
    planner = RoundPlanner(robot, map) if map.known else ExploringPlanner(robot, map)
    while robot.is_ok():
        route = planner.route()
        if not route:
            robot.wait()
            continue
        follow(robot, map, route)
        if route and not is_beside(position(robot), route[0][0]):
            planner.forget()  # a detour was cut short


def follow(robot: Robot, map: Map, route: Steps) -> None:
    """Take the route's next step, or get past whoever stands on it."""
    if step_to(robot, map, *route[0]):
        route.popleft()
        return
    ahead = {tile for tile, _ in route}
    go_round_or_wait(robot, map, ahead.__contains__)
    if position(robot) in ahead:
        while route.popleft()[0] != position(robot):
            pass


def is_beside(one: Tile, other: Tile) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
