"""Least time: a search over tiles and headings, so turns, reversing and slow tiles all count."""

from labrider.interfaces import Map, Robot
from labrider.model import Tile
from labrider.policies.controllers.route_planners import Steps, choose_planner
from labrider.policies.controllers.steering import (
    go_round_or_wait,
    heading_to,
    position,
    step_to,
    turn_towards,
)


def fastest(robot: Robot, map: Map) -> None:
    """Follow the quickest route, and replan when the map changes."""
    planner = choose_planner(robot, map)
    while robot.is_ok():
        on_finish = position(robot) == (map.finishX, map.finishY)
        if on_finish and turn_towards(robot, map.advice[0] or 0):
            continue  # it fills up again on a charger, once it faces the way out
        route = planner.route()
        if not route:
            robot.wait()
            continue
        follow(robot, map, route)
        if route and not is_beside(position(robot), route[0][0]):
            planner.forget()  # a detour was cut short


def follow(robot: Robot, map: Map, route: Steps) -> None:
    """Take the route's next step, or get past whoever stands on it."""
    if robot.battery is not None and turn_towards(robot, heading_to(robot, *route[0])):
        return  # even a turn may bring news, and it cannot afford to act on an old plan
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
