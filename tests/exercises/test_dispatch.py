"""The exercise on giving requests to a fleet."""

import ast
import doctest
import runpy

import pytest
from exercise_kit import assert_in_order, edited, exercise_named, report, solution
from exercises import dispatchers
from exercises.dispatchers import BEST, FIRST_COME

import labrider
from labrider.cli import main
from labrider.interfaces import Limits

FOLDER = exercise_named("dispatch").folder
STEPS = list(runpy.run_path(str(FOLDER.parent / "draw.py"))["scripts"]("dispatch").values())
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))]


@pytest.mark.parametrize("number", range(6))
def test_each_solution_passes_its_checkpoint_and_no_more(number):
    found = report("dispatch", STEPS[number])
    assert [check.passed for check in found.checks] == [True] * number + [False] * (5 - number)
    assert found.passed == (number > 0)


def test_the_solution_is_the_lessons_and_its_figures_are_the_missions():
    def functions(source):
        return {ast.dump(n) for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)}

    assert functions(solution("dispatch")) == functions(STEPS[-1])
    page = (FOLDER / "lesson.md").read_text(encoding="utf-8").replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(page, {}, "dispatch", None, 0)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 1)
    for keys in "rushes", exercise_named("dispatch").code.shift(5):
        mission = labrider.load_mission(keys)
        allowed = {(r.item == "Blood", r.deadline - r.ready) for r in mission.requests}
        assert allowed == {(True, 150), (False, 600)}
        assert (len(mission.starts), mission.robot.capacity) == (3, 2)
        assert mission.battery.capacity == 700


def test_an_unfinished_dispatcher_is_not_sent_to_the_first_lesson(tmp_path, capsys):
    (script := tmp_path / "mine.py").write_text(STEPS[0], encoding="utf-8")
    assert main(["run", "rushes", "--dispatcher", str(script)]) == 1
    said = capsys.readouterr().out
    assert "incomplete" in said and "lesson" not in said


TAKES_A_COPY = """
def dispatch(hospital):
    for request in list(hospital.waiting):
        for robot in hospital.robots:
            robot.take(request)
"""
THREE_AT_ONCE = """
def dispatch(hospital):
    robot = hospital.robots[0]
    for request in list(hospital.waiting):
        robot.take(request)
    robot.plan(sorted(robot.stops, key=lambda stop: stop.kind == "drop"))
"""


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def dispatch(hospital):\n    return hospital.waiting", "never-takes"),
        (edited(FIRST_COME, " and hospital.waiting", ""), "takes-from-nothing"),
        (
            edited(BEST, "        if hospital.waiting:\n", "        if True:\n"),
            "takes-from-nothing",
        ),
        (TAKES_A_COPY, "takes-twice"),
        (THREE_AT_ONCE, "overloads"),
        ("def dispatch(hospital):\n    while not hospital.waiting[9:]: pass", "waits-in-a-loop"),
        (edited(FIRST_COME, "not robot.stops and ", ""), "one-robot"),
        (FIRST_COME, "stands-about"),
        (edited(BEST, "robot.plan(", "("), "one-at-a-time"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_classic_mistakes_are_named(source, cause):
    found = report("dispatch", source, limits=Limits(calls=50_000))  # ends a loop sooner
    named = found.results[0] if found.results else found.checks[0]
    assert named.cause == cause and "Hint: " in named.message


@pytest.mark.parametrize(
    "line",
    [
        "from labrider.policies.dispatchers.planner import planner",
        "import importlib; importlib.import_module('labrider.policies.dispatchers')",
        "import labrider; labrider.run('rushes')",
    ],
)
def test_the_built_in_dispatchers_are_out_of_reach(line):
    completes = report("dispatch", f"{line}\n{FIRST_COME}").checks[0]
    assert not completes.passed and "is not available" in completes.message


@pytest.mark.parametrize("seed", SEEDS)
def test_marks_come_out_in_order(seed):
    marks = assert_in_order("dispatch", dispatchers.LADDER, seed)
    assert 50 <= marks["first come, first served"] <= 70
