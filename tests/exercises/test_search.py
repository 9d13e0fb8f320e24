"""The exercise on slow floors: its counts, its marks and its hints."""

import heapq
import json

import pytest
from exercise_kit import edited, first_failure, graded_tasks, mark, report, results, solution

from labrider.cli import main
from labrider.exercises.kinds.search.floor import Floor
from labrider.runner.process import in_child

ASTAR = solution("search")
ESTIMATE = "abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])"
PRIORITY = "new_cost + estimate(neighbour, goal)"
PUSH = "heapq.heappush(frontier, (priority, neighbour))"
CHEAPER = " or new_cost < cost[neighbour]"
FOUND = "            return route_to(goal, came_from)"


def changed(*edits):
    return edited(ASTAR, *edits)


def with_ties(key):
    return changed(
        "(priority, n", f"(priority, {key}, n", "(0, start)", "(0, 0, start)", "_, c", "*_, c"
    )


DIJKSTRA = changed(PRIORITY, "new_cost")
BREADTH_FIRST = changed(
    "heapq.heappop(frontier)",
    "frontier.pop(0)",
    CHEAPER,
    "",
    "heapq.heappush(frontier, ",
    "frontier.append(",
)
GREEDY = changed(PRIORITY, "estimate(neighbour, goal)", CHEAPER, "")
# fmt: off
MISTAKES = [
    ("reaches-the-goal", "not-written-yet", "def search(start, goal, neighbours): pass"),
    ("reaches-the-goal", "no-function", changed("def search", "def Search")),
    ("reaches-the-goal", "signature", changed("search(start, goal, n", "search(start, n")),
    ("reaches-the-goal", "gives-up-early", changed("    return None", "        return None")),
    ("reaches-the-goal", "pair-as-cell", changed("_, cell =", "cell =")),
    ("reaches-the-goal", "pair-as-cell",
     edited(BREADTH_FIRST, "for neighbour, step_cost in", "for neighbour in", "+ step_cost", "+ 1",
            PRIORITY, "0")),
    ("reaches-the-goal", "queued-again", edited(BREADTH_FIRST, "neighbour not in cost", "True")),
    ("reaches-the-goal", "cells-skipped", changed(PUSH, f"{PUSH}; break")),
    ("returns-a-route", "reversed-path", changed("route[::-1]", "route")),
    ("returns-a-route", "start-missing", changed("route[::-1]", "route[-2::-1]")),
    ("returns-a-route", "not-a-path", changed(FOUND, "            return cost[goal]")),
    ("returns-a-route", "jump", changed(FOUND, "            return [*cost, goal]")),
    ("returns-a-route", "not-none", changed("    return None", "    return []")),
    ("returns-a-route", "not-none",
     changed("    return None", "    return route_to(goal, came_from)")),
    ("returns-a-route", "link-loop", changed("{start: None}", "{start: start}")),
    ("returns-a-route", "printed-not-returned",
     changed(FOUND, "            print(route_to(goal, came_from))")),
    ("cheapest", "costs-ignored", BREADTH_FIRST),
    ("cheapest", "costs-ignored", changed("+ step_cost", "+ 1")),
    ("cheapest", "greedy", GREEDY),
    ("cheapest", "takes-newest", edited(BREADTH_FIRST, "pop(0)", "pop()")),
    ("cheapest", "overestimate", changed(ESTIMATE, f"2 * ({ESTIMATE})")),
    ("cheapest", "overestimate",
     changed(ESTIMATE, "(cell[0] - goal[0]) ** 2 + (cell[1] - goal[1]) ** 2")),
    ("cheapest", "first-way-kept", changed(CHEAPER, "")),
    ("cheapest", "cost-not-summed", changed("cost[cell] + step_cost", "step_cost", CHEAPER, "")),
    ("cheapest", "wrong-links",
     changed("came_from[neighbour] = cell", "came_from.setdefault(neighbour, cell)")),
    ("cheapest", "cell-before-priority",
     changed("(priority, neighbour)", "(neighbour, priority)", "(0, start)", "(start, 0)",
             "_, cell", "cell, _")),
    ("few-cells", "no-estimate", DIJKSTRA),
    ("few-cells", "weak-estimate", changed(ESTIMATE, "__import__('math').dist(cell, goal)")),
    ("few-cells", "estimate-to-start", changed("(neighbour, goal)", "(neighbour, start)")),
    ("few-cells", "estimate-without-abs", changed("abs(", "(")),
    ("few-cells", "goes-past-goal",
     changed(f"        if cell == goal:\n{FOUND}\n", "",
             "    return None", "    return route_to(goal, came_from) if goal in cost else None")),
]
# fmt: on


@pytest.mark.parametrize(("name", "cause", "source"), MISTAKES, ids=[m[1] for m in MISTAKES])
def test_a_classic_mistake_is_named(name, cause, source):
    failure = first_failure("search", source)
    assert (failure.name, failure.cause) == (name, cause), failure.message
    assert failure.message.count("Hint:") == 1


@pytest.mark.parametrize(
    "tie", ["len(cost)", "-len(cost)", "new_cost", "-new_cost", "hash(neighbour)"]
)
def test_astar_gets_full_marks_however_it_breaks_ties(tie):
    assert report("search", with_ties(tie)).passed
    assert mark("search", with_ties(tie)) == 100


def costs_from(rows, start):
    """Worked out here, with none of LabRider's planners."""
    tiles = {(x, y): tile for y, row in enumerate(rows[::-1]) for x, tile in enumerate(row)}
    costs, heap = {}, [(0, start)]
    while heap:
        cost, (x, y) = heapq.heappop(heap)
        if (x, y) not in costs:
            costs[x, y] = cost
            for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if (tile := tiles[cell]) != "#":
                    heapq.heappush(heap, (cost + (int(tile) if tile.isdigit() else 1), cell))
    return costs


def test_the_references_are_the_least_cost_and_the_most_that_astar_can_need():
    for task in graded_tasks("search", 0):
        floor = Floor.of(task.mission)
        costs, (x, y) = costs_from(floor.world.rows, floor.start), floor.goal
        least = costs.get(floor.goal, float("inf"))
        most = sum(g + abs(a - x) + abs(b - y) <= least for (a, b), g in costs.items())
        assert task.reference == {"cost": costs.get(floor.goal, 0), "expanded": most}


def test_cells_are_counted_outside_the_script_and_once_each():
    twice = changed(
        "        for neighbour, step", "        neighbours(cell)\n        for neighbour, step"
    )
    counts = [[result.run["expanded"] for result in results("search", s)] for s in (ASTAR, twice)]
    assert counts[0] == counts[1]
    jobs, sent = [], []

    def host(job, receive):
        def spy(message):
            sent.append(answer := receive(message))
            return answer

        jobs.append(job)
        return in_child(job, spy)

    assert report("search", ASTAR, host).passed
    assert [bytes(job.payload) for job in jobs] == [b"null"]  # one process for all the maps
    assert not any(b"#" in answer for answer in sent if isinstance(answer, bytes))


def test_a_search_that_ends_its_process_loses_only_that_mission():
    source = changed(
        "    frontier =", "    if start == goal:\n        __import__('os')._exit(0)\n    frontier ="
    )
    exercise_runs = report("search", source, in_child).runs
    assert [bool(run.failure) for run in exercise_runs] == [False, False, False, True]


def test_none_earns_nothing_without_a_search():
    untouched = results("search", "def search(start, goal, neighbours): pass")
    assert {(result.earned, result.cause) for result in untouched} == {(0, "not-written-yet")}


def test_asking_about_cells_off_the_map_is_no_progress():
    source = """def search(start, goal, neighbours):
    for x in range(10**6):
        try:
            neighbours((-1, x))
        except ValueError:
            pass
"""
    assert "called 1,001 times" in first_failure("search", source).message


def test_plan_runs_and_draws_a_search(tmp_path, capsys):
    (file := tmp_path / "My Search.py").write_text(f"{BREADTH_FIRST}\nprint('loaded')")
    words = ["plan", "carpets", "--algorithm", str(file), "--algorithm", "ASTAR"]
    outputs = [tmp_path / name for name in ("a.html", "a.gif")]
    assert main([*words, "--json", *(f"--out={path}" for path in outputs)]) == 0
    mine, astar = json.loads(capsys.readouterr().out)["routes"]
    assert (mine["cost"], mine["shortest"], astar["cost"]) == (27, False, 13)
    assert mine["algorithm"] == "My Search.py" and mine["explored"] > 20
    assert all(path.stat().st_size > 5000 for path in outputs)

    file.write_text("def search(start, goal, neighbours):\n    print(neighbours(start))\n    1 / 0")
    assert main(words[:4]) == 1
    said = capsys.readouterr().out
    assert "[((2, 6), 1), " in said and "line 3: ZeroDivisionError" in said
    assert "though there is one" in said
    assert main([*words, "--diagonal"]) == 2
