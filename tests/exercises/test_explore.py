"""The exercise on unknown walls, doors and people."""

import ast
import math
import re
import runpy

import pytest
from exercise_kit import (
    assert_in_order,
    edited,
    exercise_named,
    first_failure,
    mark,
    report,
    results,
    solution,
)
from exercises import explorers

import labrider
from labrider.interfaces import Limits

FOLDER = exercise_named("explore").folder
STEPS = runpy.run_path(str(FOLDER.parent / "draw.py"))["explorers"]()
QUICK = Limits(calls=50_000)  # stops an endless loop sooner
SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(2)]


@pytest.mark.parametrize("number", range(5))
def test_each_solution_passes_its_checkpoint_and_no_more(number):
    checks = report("explore", STEPS[number], upto=min(number + 1, 4), limits=QUICK).checks
    assert [check.passed for check in checks] == ([True] * number + [False])[:4]


def test_the_starter_and_the_solution_are_the_lessons():
    def parts(source):
        body = ast.parse(source).body
        return {ast.dump(node) for node in body if isinstance(node, ast.FunctionDef | ast.While)}

    assert parts(STEPS[0]) == parts(solution("lesson"))
    assert parts(solution("explore")) <= parts(STEPS[-1])


def test_the_table_of_headings_is_right():
    page = (FOLDER / "lesson.md").read_text(encoding="utf-8")
    angles = [quarter * math.pi / 2 for quarter in range(4)]
    steps = [(str(round(math.cos(angle))), str(round(math.sin(angle)))) for angle in angles]
    assert re.findall(r"\| (?:east|north|west|south) \| (\S+) \| (\S+) \|", page) == steps


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (explorers.FIRST_WEEK, "stale-fill"),
        (explorers.REFILLS, "never-waits"),
        (edited(explorers.BEST, "not walls[tile]", "map.seen(*tile)"), "walls-from-unseen"),
        (edited(explorers.BEST, "is_inside(tile) and ", ""), "off-the-map"),
        (explorers.WAITS, "flees-people"),
        (explorers.BUMPS, "drives-blind"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_classic_mistakes_are_named(source, cause):
    failure = first_failure("explore", source, upto=4, limits=QUICK)
    assert failure.cause == cause and "\nHint: " in failure.message


@pytest.mark.parametrize("seed", range(3))
def test_only_a_locked_wing_ever_leaves_no_route(seed):
    def is_ever_cut_off(robot, map):
        while robot.is_ok():
            finish = map.finishX, map.finishY
            map.fill(labrider.flood_fill(map.grid, finish))
            if robot.center <= 0:
                cut_off.append(robot.time)
                robot.wait()
            elif robot.front == robot.center - 1:
                robot.move_forward()
            else:
                robot.turn_left()

    code = exercise_named("explore").code
    for wing in code.empty_wing, code.busy_wing, code.locked_wing:
        cut_off = []
        assert labrider.run(wing(seed), is_ever_cut_off).outcome == "completed"
        assert bool(cut_off) == (wing is code.locked_wing)


@pytest.mark.parametrize("seed", SEEDS)
def test_marks_come_out_in_order(seed):
    marks = assert_in_order("explore", explorers.LADDER, seed)
    assert marks["refills at every step"] >= max(70, marks["the first week's"] + 15)
    assert mark("explore", explorers.RANDOM_WALK, seed) < 30


@pytest.mark.slow
def test_a_safety_stop_never_pays():
    """However much time it saves, it earns less than the slowest careful run."""
    dawdles = edited(
        explorers.BEST, "while robot.is_ok():", "robot.wait(900)\nwhile robot.is_ok():"
    )
    slow, bumped = results("explore", dawdles), results("explore", explorers.BUMPS)
    bumped = [result for result in bumped if result.run["safety_stops"]]
    assert bumped and max(r.earned for r in bumped) < min(r.earned for r in slow)
