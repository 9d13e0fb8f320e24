"""What `labrider plan` prints."""

import math
from collections.abc import Sequence

from labrider.formats.movingai import ScenarioProblem
from labrider.model import Tile, World
from labrider.planning.comparison import Comparison
from labrider.views import theme
from labrider.views.terminal import one_line, say, table
from labrider.views.text_map import text_map

MOST_MISMATCHES_SHOWN = 10


def print_routes(world: World, start: Tile, goal: Tile, comparison: Comparison) -> None:
    """The map with the cheapest of the routes, and then that route's figures or a table of all."""
    name, route = min(comparison.routes.items(), key=lambda item: round(item[1].cost, 6))
    letters = world.letter_on
    marks = dict.fromkeys((route.path or [])[1:-1], "*")
    say(text_map(world, marks | {start: letters.get(start, "S"), goal: letters.get(goal, "G")}))
    say()

    ends = one_line(f"from {world.label(start)} to {world.label(goal)}")
    explored = f"{route.explored:,} cells explored"
    alone = len(comparison.routes) == 1 and not comparison.skipped
    if not route.path and comparison.least_cost < math.inf:
        say(f"{name} returned no route {ends}, though there is one ({explored}).", "bold red")
    elif not route.path:
        say(f"There is no route {ends}" + (f" ({name}, {explored})." if alone else "."), "bold red")
    elif alone:
        say(f"Route {ends} by {name}", "bold")
        say(f"Cost {theme.cost(route.cost)}, {len(route.path) - 1:,} moves, {explored}.")
        if not comparison.is_shortest(route):
            say(f"The shortest route costs {theme.cost(comparison.least_cost)}.")
    else:
        say(f"Routes {ends}. The map shows that of {name}.", "bold")
    if not alone:
        say(f"\n{_table(comparison)}")
    for skipped, why in comparison.skipped.items():
        say(f"\n{skipped} does not apply: it {why}.")


def _table(comparison: Comparison) -> str:
    rows = []
    for name, route in comparison.routes.items():
        cost, moves = (
            (theme.cost(route.cost), f"{len(route.path) - 1:,}") if route.path else ("-", "-")
        )
        shortest = "yes" if comparison.is_shortest(route) else "no" if route.path else "-"
        rows.append((name, cost, moves, f"{route.explored:,}", shortest))
    return table(("Algorithm", "Cost", "Moves", "Explored", "Shortest"), rows)


def print_scenario(
    problems: int, mismatches: Sequence[tuple[ScenarioProblem, float]], blocked: int
) -> None:
    for problem, cost in mismatches[:MOST_MISMATCHES_SHOWN]:
        found = theme.cost(cost) if cost < float("inf") else "no route"
        say(f"Line {problem.line}: found {found}; the published length is {problem.length:g}.")
    if len(mismatches) > MOST_MISMATCHES_SHOWN:
        say(f"... and {len(mismatches) - MOST_MISMATCHES_SHOWN:,} more.")
    summary = (
        f"{problems - len(mismatches):,} of {problems:,} problems match their published lengths."
    )
    say(summary, "bold red" if mismatches else "bold green")
    if blocked:
        say(f"Left out: {blocked:,} more with an end on a wall or on water.")
