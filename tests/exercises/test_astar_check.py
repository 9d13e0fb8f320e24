"""The A* check, proved on planners that are right and planners that are broken."""

import ast
import itertools
import re

import pytest
from support import ROOT, in_process

from labrider.exercises.astar.grids import problems
from labrider.exercises.astar.runs import NAMES, check_astar
from labrider.exercises.causes import TITLES
from labrider.exercises.check import NOT_REACHED, all_passed
from labrider.record.script import Script
from labrider.runner.process import in_child

RIGHT = (ROOT / "examples" / "astar.py").read_text(encoding="utf-8")
ESTIMATE = "abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])"
INSIDE = "0 <= r < len(grid) and 0 <= c < len(grid[0])"
CHEAPER = " or new_cost < cost[neighbour]"
PRIORITY = "new_cost + estimate(neighbour, goal)"
NEIGHBOURS = "[(-1, 0), (1, 0), (0, -1), (0, 1)]"
RESULT = "return path_to(goal, came_from)"
FIRST_LINE = "    cost = {start: 0}\n"


def changed(*edits):
    source = RIGHT
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def check(source, host=in_process, **options):
    return check_astar(Script("my_astar.py", source), host, **options)


def first_failure(source, **options):
    return next(result for result in check(source, **options) if not result.passed)


BROKEN = {
    "1.5 times too large": ("shortest", "overestimate", ESTIMATE, f"1.5 * ({ESTIMATE})"),
    "1.1 times too large": ("shortest", "overestimate", ESTIMATE, f"1.1 * ({ESTIMATE})"),
    "squared distance": (
        *("shortest", "overestimate", ESTIMATE),
        "(cell[0] - goal[0]) ** 2 + (cell[1] - goal[1]) ** 2",
    ),
    "greedy": ("shortest", "overestimate", PRIORITY, "estimate(neighbour, goal)"),
    "no update": ("shortest", "no-update", CHEAPER, ""),
    "swapped axes": (
        *("finds-a-path", "swapped-axes", "grid[r][c]", "grid[c][r]"),
        *(INSIDE, "0 <= c < len(grid) and 0 <= r < len(grid[0])"),
    ),
    "swapped result": ("both-ends", "swapped-axes", "append(cell)", "append(cell[::-1])"),
    "square grids only": ("finds-a-path", "off-the-grid", "len(grid[0])", "len(grid)"),
    "negative index": (
        *("no-walls", "wrap-around", INSIDE),
        "-len(grid) <= r < len(grid) and -len(grid[0]) <= c < len(grid[0])",
    ),
    "modulo": (
        *("single-steps", "wrap-around", "inside = "),
        "r, c = r % len(grid), c % len(grid[0]); inside = ",
    ),
    "no bounds": ("finds-a-path", "off-the-grid", "inside and ", ""),
    "row 0 left out": ("finds-a-path", "gave-up", "0 <= r", "0 < r"),
    "reversed": ("both-ends", "reversed-path", "path[::-1]", "path"),
    "no start": ("both-ends", "start-missing", "path[::-1]", "path[::-1][1:]"),
    "no goal": ("both-ends", "goal-missing", "path[::-1]", "path[::-1][:-1]"),
    "goal twice": ("single-steps", "repeated-cell", "path = []", "path = [cell]"),
    "diagonals": (
        *("single-steps", "diagonal-step", NEIGHBOURS),
        "[(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)]",
    ),
    "only the ends": ("single-steps", "jump", RESULT, "return [start, goal]"),
    "ignores walls": ("no-walls", "through-wall", ' and grid[r][c] != "#"', ""),
    "expects numbers": ("no-walls", "wants-numbers", '!= "#"', "!= 1"),
    "returns the cost": ("finds-a-path", "not-a-path", RESULT, "return cost[goal]"),
    "path and cost": ("finds-a-path", "not-a-path", RESULT, f"{RESULT}, cost[goal]"),
    "empty list": ("no-path", "not-none", "    return None", "    return []"),
    "False": ("no-path", "not-none", "    return None", "    return False"),
    "empty frontier": ("no-path", "not-none", "while frontier", "while True"),
    "revisits": ("finds-a-path", "endless-search", f"neighbour not in cost{CHEAPER}", "True",
                 "came_from[neighbour] = cell", "came_from.setdefault(neighbour, cell)"),
    "link loop": ("finds-a-path", "endless-search", "{start: None}", "{start: start}"),
    "no one-cell path": (
        *("shortest", "start-is-goal", FIRST_LINE),
        f"    if start == goal:\n        return []\n{FIRST_LINE}",
    ),
    "shared default": (
        *("finds-a-path", "left-over-search", "astar(grid, start, goal):"),
        *("astar(grid, start, goal, cost={}):", FIRST_LINE, "    cost[start] = 0\n"),
    ),
    "a name like the map's": ("finds-a-path", "NameError", "len(grid[0])", "width"),
    "objects in the heap": (
        *("finds-a-path", "unordered-nodes", "(priority, ", "(priority, object(), "),
        *("_, cell", "*_, cell"),
    ),
    "two arguments": ("finds-a-path", "signature", "def astar(grid, start,", "def astar(start,"),
    "other name": ("finds-a-path", "no-astar", "def astar", "def a_star"),
    "syntax": ("finds-a-path", "syntax", "while frontier:", "while frontier"),
    "our planner": (
        *("finds-a-path", "used-our-planner", "import heapq", "from labrider import find_path"),
        *(FIRST_LINE, "    return find_path(grid, start, goal).path\n"),
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_planner_is_told_its_mistake(name):
    failing, cause, *edits = BROKEN[name]
    failure = first_failure(changed(*edits))
    assert (failure.name, failure.cause) == (failing, cause), failure.message
    assert cause.endswith("Error") or (cause in TITLES and failure.message.count("Hint:") == 1)


@pytest.mark.parametrize("tie", ["len(cost)", "-len(cost)", "estimate(neighbour, goal)"])
@pytest.mark.parametrize("order", ["0123", "0213", "2130", "3021"])
def test_a_missing_update_shows_however_ties_are_broken(tie, order):
    cells = re.findall(r"\(.*?\)", NEIGHBOURS)
    source = changed(
        *(CHEAPER, "", NEIGHBOURS, f"[{', '.join(cells[int(n)] for n in order)}]"),
        *(
            "(priority, ",
            f"(priority, {tie}, ",
            "estimate(start, goal), ",
            "0, 0, ",
            "_, cell",
            "*_, cell",
        ),
    )
    assert first_failure(source).cause == "no-update"


STYLES = {
    "the example": RIGHT,
    "dijkstra": changed(ESTIMATE, "0"),
    "straight-line estimate": changed(ESTIMATE, "__import__('math').dist(cell, goal)"),
    "ties nudged": changed(ESTIMATE, f"1.001 * ({ESTIMATE})"),
    "lists for cells": changed("append(cell)", "append(list(cell))"),
    "an iterator": changed("path[::-1]", "reversed(path)"),
    "an array": changed("path[::-1]", "__import__('numpy').array(path[::-1])"),
    "prints a lot": changed("        if cell ==", "        print(cost)\n        if cell =="),
    "changes its grid": changed(RESULT, f"grid.clear(); {RESULT}"),
    "a scanned list": changed(
        "_, cell = heapq.heappop(frontier)",
        "best = frontier[0]\n        for entry in frontier:\n            best = min(best, entry)\n"
        "        frontier.remove(best)\n        cell = best[1]",
    ),
    "late annotations": "from __future__ import annotations\ndef f(x: Later): pass\n"
    + changed("def estimate(cell,", "def estimate(cell: Later,"),
    "a demo": RIGHT + "print(astar(['..'], (0, 0), (0, 1)))\n",
    "a demo that asks": "size = int(input('Size? '))\n" + RIGHT + "print(size)\nexit()\n",
    "a demo that never ends": "while True:\n    pass\n" + RIGHT,
    "a robot below": "from labrider.student import robot\n" + RIGHT + "robot.move_forward()\n",
}


@pytest.mark.parametrize("name", STYLES)
def test_a_right_planner_passes(name):
    checks = check(STYLES[name])
    assert all_passed(checks), [result.message for result in checks]
    assert [result.name for result in checks] == NAMES


def test_numbers_are_an_option():
    for_numbers = changed('!= "#"', "== 0")
    assert all_passed(check(for_numbers, numbers=True))
    assert first_failure(for_numbers).cause == "wants-numbers"
    assert first_failure(RIGHT, numbers=True).cause == "wants-text"


def moves_apart(rows, start, goal):
    """Worked out here, with none of LabRider's planners."""
    free = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."}
    ring = {start}
    for moves in itertools.count():
        if goal in ring or not ring:
            return moves if ring else None
        free -= ring
        ring = free & {
            (r + a, c + b) for r, c in ring for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))
        }
    raise AssertionError


def test_the_expected_answers_are_right_and_the_seed_changes_the_grids():
    for problem in problems(0):
        moves = problem.shortest and len(problem.shortest) - 1
        assert moves == moves_apart(problem.rows, problem.start, problem.goal)
    assert problems(0) == problems(0) != problems(1)


@pytest.mark.parametrize("name", ["1.5 times too large", "greedy", "no update"])
def test_the_grid_shown_is_small_and_really_fails(name):
    source = changed(*BROKEN[name][2:])
    message = first_failure(source).message
    rows, start, goal = ast.literal_eval(message.partition("\n")[0].removeprefix("astar"))
    exec(source, planner := {"__name__": "planner"})
    assert len(planner["astar"](rows, start, goal)) - 1 > moves_apart(rows, start, goal)
    assert len(rows) * len(rows[0]) <= 50
    assert re.search("Yours: +A shortest path:", message)


def test_checks_that_depend_on_a_failed_one_wait_and_no_path_stands_apart():
    checks = check(changed("path[::-1]", "path"))
    assert [result.cause for result in checks] == ["", "reversed-path", *[NOT_REACHED] * 3, ""]
    assert not any(result.passed for result in check("def astar(grid, start, goal): pass"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("import os; os._exit(0)", "killed"),
        ("return [cell for cell in iter(int, 1) if cell]", "endless-search"),
        ("exit()", "exit"),
    ],
)
def test_a_planner_that_takes_its_process_down_fails(body, cause):
    checks = check(f"def astar(grid, start, goal):\n    {body}\n", in_child)
    assert checks[0].cause == cause
    assert not any(result.passed for result in checks)


@pytest.mark.parametrize("answers", [0, 5])
@pytest.mark.parametrize("last", [b'{"type":"Done"}', b'{"passed":true}'])
def test_stopping_early_gains_nothing(answers, last):
    def host(job, receive):
        sent = []
        in_process(job, sent.append)
        for message in [*sent[: 1 + answers], last]:
            receive(message)

    assert not any(result.passed for result in check(RIGHT, host))
