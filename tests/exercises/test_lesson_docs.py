"""The lesson and the page of mistakes say what really happens."""

import ast
import doctest
import re
import runpy
import shlex

import pytest
from mistakes import run_source
from PIL import Image
from support import ROOT, in_process

from labrider.cli import main
from labrider.exercises.astar import grids
from labrider.exercises.astar.runs import NAMES as ASTAR_CHECKS
from labrider.exercises.astar.runs import check_astar
from labrider.exercises.causes import TITLES
from labrider.exercises.check import all_passed
from labrider.exercises.lesson.judge import NAMES as LESSON_CHECKS
from labrider.exercises.lesson.runs import check_lesson
from labrider.interfaces import Limits
from labrider.record.script import Script

LESSON, MISTAKES = (
    (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("lesson.md", "mistakes.md")
)
PICTURES = ROOT / "docs" / "images" / "lesson"
DRAW = runpy.run_path(str(PICTURES / "draw.py"))
SCRIPTS = DRAW["scripts"]()


def script_after(heading):
    return next(source for title, source in SCRIPTS.items() if title.startswith(heading))


def passed(heading):
    checks = check_lesson(Script("my_robot.py", script_after(heading)), in_process)
    return [check.passed for check in checks]


def test_the_first_script_prints_and_then_crashes_as_promised():
    first, printed = script_after("Before"), []
    assert run_source(first, on_print=printed.append).ending.outcome == "incomplete"
    assert printed == ["1 8\n", "2 7\n"]
    more = "robot.turn_right()\n" + "robot.move_forward()\n" * 2
    assert run_source(first + more).ending.outcome == "crashed"


@pytest.mark.parametrize("number", range(1, 7))
def test_each_solution_passes_its_checkpoint_and_no_more(number):
    assert passed(f"Checkpoint {number}") == [True] * number + [False] * (7 - number)


@pytest.mark.parametrize("heading", ["Challenge: no sensors", "Challenge: drive by A*"])
def test_the_challenges_pass_everything(heading):
    assert all(passed(heading))


def test_the_astar_solution_passes_and_gives_the_answers_shown():
    source = script_after("The A*")
    assert all_passed(check_astar(Script("my_astar.py", source), in_process))
    exec(source, names := {})
    (session,) = re.findall(r"```pycon\n(.*?)```", LESSON, re.DOTALL)
    test = doctest.DocTestParser().get_doctest(session, names, "lesson", None, 0)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 2)


@pytest.mark.parametrize(
    ("example", "heading"),
    [
        ("lesson", "Checkpoint 6"),
        ("sensor_free", "Challenge: no sensors"),
        ("astar", "The A*"),
        ("drive_by_astar", "Challenge: drive by A*"),
    ],
)
def test_the_examples_are_the_lessons_solutions(example, heading):
    def parts(source):
        body = ast.parse(source).body
        return {ast.dump(node) for node in body if isinstance(node, ast.FunctionDef | ast.While)}

    source = (ROOT / "examples" / f"{example}.py").read_text(encoding="utf-8")
    assert parts(source) <= parts(script_after(heading))


def test_the_table_of_directions_agrees_with_the_sensors():
    table = re.findall(r"\| (\w+) \| `(-?\w+)` \| `(-?\w+)` \|", LESSON)[1:]
    assert [name for name, _, _ in table] == ["front", "right", "back", "left"]
    source = "import math\nfor n in range(120):\n    map.value[n % 12, n // 12] = n\n"
    for _ in range(4):
        source += "cos, sin = round(math.cos(robot.dir)), round(math.sin(robot.dir))\n"
        for name, dx, dy in table:
            sensed = "2 * robot.center - robot.front" if name == "back" else f"robot.{name}"
            source += f"assert map.value[robot.posX + {dx}, robot.posY + {dy}] == {sensed}\n"
        source += "robot.turn_left()\n"
    assert run_source(source).ending.outcome == "incomplete"


def test_the_lessons_commands_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    solutions = {"my_robot.py": script_after("Checkpoint 6"), "my_astar.py": script_after("The A*")}
    commands = re.findall(r"^labrider (.*)", LESSON, re.MULTILINE)
    assert commands
    for words in map(shlex.split, commands):
        assert main(words) == 0, words
        if words[0] == "new":
            (tmp_path / words[-1]).write_text(solutions[words[-1]])


def test_every_step_has_a_picture_that_the_command_draws(tmp_path):
    DRAW["draw"](tmp_path)
    assert all("](images/lesson/" in section for section in LESSON.split("\n## "))
    shown = set(re.findall(r"images/lesson/([\w-]+\.png)", LESSON))
    assert shown == {file.name for file in tmp_path.iterdir()}
    assert all(Image.open(tmp_path / n).size == Image.open(PICTURES / n).size for n in shown)


def test_the_message_shown_is_the_real_one():
    source, message = re.findall(r"```\w+\n(.*?)\n```", MISTAKES, re.DOTALL)
    assert run_source(source).ending.full_message == message


ERRORS = MISTAKES[MISTAKES.index("## Python's errors") : MISTAKES.index("## Limits")]


@pytest.mark.parametrize(("code", "cause"), re.findall(r"^\| `(.*?)` \| `(.*?)`", ERRORS, re.M))
def test_each_error_in_the_table_gets_its_cause(code, cause):
    assert run_source(code).ending.topic == cause


def test_the_names_and_limits_are_the_real_ones():
    names = set(re.findall(r"`([a-z]+(?:-[a-z\d]+)+)`", MISTAKES))
    assert names - {"practice-1", "practice-5"} <= {*TITLES, *ASTAR_CHECKS, *LESSON_CHECKS}
    assert f"on {grids.RANDOM_GRIDS} random grids" in MISTAKES
    rows = re.findall(r"`--max-([\w-]+)` \| ([\d,]+)", MISTAKES)
    assert Limits(**{k.replace("-", "_"): int(v.replace(",", "")) for k, v in rows}) == Limits()
    assert len(rows) == len(Limits.__struct_fields__)
