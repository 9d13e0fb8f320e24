"""The last two checkpoints. The first two are the standard checks of any search."""

from labrider.exercises import check, fail
from labrider.exercises.kinds.search.runs import SearchRun

from .floors import carpeted_floor  # noqa: F401 - exercise.yaml names it
from .orders import rule_of

PRIORITY = "A cell's priority is new_cost + estimate(neighbour, goal)"
TOO_DEAR = {
    "costs-ignored": "It counts moves, as if every tile cost 1. Add up the costs that neighbours "
    "gives, and take the cell with the least cost so far out of the frontier.",
    "greedy": "It takes whichever cell looks nearest to the goal, whatever it cost to get there. "
    f"{PRIORITY}.",
    "takes-newest": "It takes the newest cell out of the frontier. Take the cheapest, with "
    "heapq.heappush and heapq.heappop.",
    "cell-before-priority": "It takes cells in order of x and y. A heap sorts by what comes first, "
    "so push (priority, cell), not (cell, priority).",
    "cost-not-summed": "It orders cells by the cost of their last step. The cost so far is "
    "cost[cell] + step_cost.",
    "overestimate": "Its estimate can be more than the true cost. Use the columns apart plus the "
    "rows apart, not squared and not multiplied.",
    "first-way-kept": "It keeps the first way that it finds to a cell. When a later way is "
    "cheaper, change the cell's cost and its link, and push it again.",
    "astar": "It takes cells in the right order, so the links are wrong. Set came_from[neighbour] "
    "whenever you set its cost, and only then.",
}
TOO_DEAR["dijkstra"] = TOO_DEAR["astar"]
TOO_MANY = {
    "dijkstra": f"It takes cells by their cost alone, so it spreads every way. {PRIORITY}.",
    "estimate-of-last-cell": f"The estimate is that of the cell that it came from. {PRIORITY}.",
    "estimate-to-start": f"The estimate measures the way to the start. {PRIORITY}.",
    "estimate-without-abs": "The estimate can be below 0. Put abs() round each difference.",
    "weak-estimate": "The estimate is safe, but lower than it could be. With no diagonal steps, "
    "the columns apart plus the rows apart is never too high, and saves more cells.",
    "astar": "It takes cells in the right order, but goes on after the goal. Return as soon as "
    "the goal comes out of the frontier.",
}
CAUSES = {  # for the class report
    "costs-ignored": "Slow tiles are ignored",
    "greedy": "The cost so far is ignored",
    "cell-before-priority": "The heap is ordered by cell",
    "cost-not-summed": "Costs are not added up",
    "first-way-kept": "A cheaper way to a cell is ignored",
    "wrong-links": "The links do not follow the costs",
    "no-estimate": "There is no estimate yet",
    "estimate-of-last-cell": "The estimate is of the wrong cell",
    "estimate-to-start": "The estimate is of the way to the start",
    "estimate-without-abs": "The estimate can be negative",
    "weak-estimate": "The estimate is lower than it could be",
    "goes-past-goal": "The search goes on after the goal",
}


@check
def cheapest(run: SearchRun) -> None:
    """No route is cheaper."""
    if run.cost and run.cost > (least := run.floor.cheapest.cost):
        rule = rule_of(run) or ""
        drawing = run.drawing()
        said = f"{drawing}\n\nThe route costs {run.cost}, and the cheapest costs {least:g}."
        cause = "wrong-links" if rule in ("astar", "dijkstra") else rule
        hint = TOO_DEAR.get(rule, "")
        fail(said.strip("\n"), cause if hint else "", hint=hint, drawing=drawing)


@check(after=cheapest)
def few_cells(run: SearchRun) -> None:
    """It expands no more cells than A* needs."""
    if run.expanded > (enough := run.floor.most_for_astar()):
        rule = rule_of(run) or ""
        said = (
            f"It asked for the neighbours of {run.expanded} cells, and A* needs at most {enough}."
        )
        cause = {"astar": "goes-past-goal", "dijkstra": "no-estimate"}.get(rule, rule)
        fail(said, cause if rule in TOO_MANY else "", hint=TOO_MANY.get(rule, ""))
