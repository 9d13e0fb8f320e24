"""The A* check, proved on planners that are right and planners that are broken."""

import ast
import itertools
import re
from collections import Counter

import pytest
from exercise_kit import edited, first_failure, mark, report
from exercises import zoo
from exercises.zoo import CHEAPER, ESTIMATE, FIRST_LINE, NEIGHBOURS, PUSH, RESULT

from labrider.exercises.causes import TITLES
from labrider.exercises.kinds.planner.grids import problems
from labrider.exercises.kinds.planner.runs import NAMES
from labrider.exercises.results import NOT_REACHED, all_passed
from labrider.runner.guard import in_process
from labrider.runner.process import in_child

RIGHT = zoo.RIGHT["astar"]
# One for each cause. The rest are tried with --slow.
SAMPLE = {mutant.cause: name for name, mutant in reversed(zoo.WRONG.items())}.values()


def changed(*edits):
    return edited(RIGHT, *edits)


def check(source, host=in_process, **options):
    return report("astar", source, host, **options).checks


def failure_of(source, numbers=False):
    return first_failure("astar", source, grid="numbers" if numbers else "text")


def diagnosis(name):
    """Whether the hint names the mistake, is missing, or names another."""
    cause, source, numbers = zoo.WRONG[name]
    failure = failure_of(source, numbers)
    if not (hints := failure.message.count("Hint:")):
        return "silent"
    return "right" if (failure.cause, hints) == (cause, 1) and cause in TITLES else "wrong"


@pytest.mark.parametrize("name", SAMPLE)
def test_a_wrong_planner_is_told_its_mistake_or_nothing(name):
    assert diagnosis(name) == ("right" if zoo.WRONG[name].cause else "silent")


@pytest.mark.slow
def test_the_whole_zoo_fails_and_nearly_all_of_it_gets_the_right_hint():
    assert len(zoo.WRONG) >= 150 and len(zoo.RIGHT) >= 15
    found = Counter(map(diagnosis, zoo.WRONG))
    assert found["right"] >= 0.88 * found.total() and found["wrong"] < 0.02 * found.total(), found


@pytest.mark.slow
def test_the_grids_that_never_change_are_enough_to_fail_a_subtle_mistake(monkeypatch):
    """So no seed can let one through."""
    monkeypatch.setattr("labrider.exercises.kinds.planner.grids.RANDOM_GRIDS", 0)
    for name, (cause, source, _) in zoo.WRONG.items():
        if cause in ("no-update", "overestimate") and "1.1" not in name:
            assert failure_of(source).name == "shortest", name


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_right_planner_gets_full_marks_on_other_seeds(seed):
    assert {mark("astar", source, seed) for source in zoo.RIGHT.values()} == {100}


@pytest.mark.parametrize(
    ("cause", "edits"),
    [
        ("NameError", ("len(grid[0])", "width")),
        ("syntax", ("while frontier:", "while frontier")),
        ("used-our-planner", ("import heapq", "from labrider import find_path", FIRST_LINE,
                              "    return find_path(grid, start, goal).path\n")),
        ("not-written-yet", (FIRST_LINE, "    return None\n")),
    ],
)  # fmt: skip
def test_a_planner_that_cannot_search_is_told_why(cause, edits):
    assert failure_of(changed(*edits)).cause == cause


def test_the_continue_that_skips_nothing_is_pointed_at():
    source = zoo.WRONG["node_objects: continue skips nothing"].source
    failure = failure_of(source)
    assert source.split("\n")[failure.line - 2].strip() == "if old == (y, x):"
    assert "queued again and again" in failure.message


STALE = PUSH, f"neighbour in [entry[-1] for entry in frontier] or {PUSH}"


@pytest.mark.parametrize("mistake", [(CHEAPER, ""), STALE])
@pytest.mark.parametrize("tie", ["-len(cost)", "estimate(neighbour, goal)"])
@pytest.mark.parametrize("order", ["0213", "3021"])
def test_a_missing_update_shows_however_ties_are_broken(mistake, tie, order):
    cells = re.findall(r"\(.*?\)", NEIGHBOURS)
    source = changed(
        *(*mistake, NEIGHBOURS, f"[{', '.join(cells[int(n)] for n in order)}]"),
        *(
            "(priority, ",
            f"(priority, {tie}, ",
            "estimate(start, goal), ",
            "0, 0, ",
            "_, cell",
            "*_, cell",
        ),
    )
    assert failure_of(source).cause == "no-update"


STYLES = {
    **zoo.RIGHT,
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
    assert all_passed(check(for_numbers, grid="numbers"))
    assert failure_of(for_numbers).cause == "wants-numbers"
    assert failure_of(RIGHT, numbers=True).cause == "wants-text"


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


@pytest.mark.parametrize("name", ["estimate times 1.5", "greedy", "no update"])
def test_the_grid_shown_is_small_and_really_fails(name):
    source = zoo.WRONG[f"astar: {name}"].source
    message = failure_of(source).message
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
        ("return [cell for cell in iter(int, 1) if cell]", "no-call"),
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
