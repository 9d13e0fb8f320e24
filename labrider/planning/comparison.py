"""Several algorithms on one request."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from labrider.planning.grid import Cell, Grid
from labrider.planning.route import Route
from labrider.planning.search import find_path, obstacle_to


class Comparison(NamedTuple):
    routes: dict[str, Route]  # by a label, such as "astar, weight 3"
    skipped: dict[str, str]  # why each of the other algorithms does not apply
    least_cost: float

    def is_shortest(self, route: Route) -> bool:
        return route.path is not None and math.isclose(route.cost, self.least_cost, rel_tol=1e-9)


def compare(
    grid: Grid,
    start: Cell,
    goal: Cell,
    algorithms: Sequence[str],
    diagonal: bool = False,
    heuristic: str | None = None,
    weight: float = 1.0,
    trace: bool = False,
) -> Comparison:
    """The weight goes to `astar` alone. It is an error if no algorithm can do as it is asked."""
    skipped = {name: why for name in algorithms if (why := obstacle_to(name, grid, diagonal))}
    routes = {}
    for name in [name for name in algorithms if name not in skipped] or algorithms:
        own_weight = 1.0 if "astar" in algorithms and name != "astar" else weight
        route = find_path(grid, start, goal, name, diagonal, heuristic, own_weight, trace)
        label = (
            f"auto ({route.algorithm})"
            if name == "auto" and len(algorithms) > 1
            else route.algorithm
        )
        routes[label if own_weight == 1 else f"{label}, weight {weight:g}"] = route
    exact = next((route for route in routes.values() if route.exact or not route.path), None)
    best = exact or find_path(grid, start, goal, diagonal=diagonal)
    return Comparison(routes, skipped, best.cost)
