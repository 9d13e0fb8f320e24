"""The lesson and the page of mistakes say what really happens."""

import ast
import doctest
import re
import runpy
import shlex

import pytest
from exercise_kit import TITLES, exercise_named, report, solution
from mistakes import run_source
from PIL import Image
from support import ROOT

from labrider.cli import main
from labrider.exercises.kinds.planner import grids
from labrider.interfaces import Limits

COURSE = ROOT / "courses" / "pathfinding"
PAGES = {
    name: (COURSE / name / "lesson.md").read_text(encoding="utf-8")
    for name in ("lesson", "astar", "search", "explore", "dispatch")
}
LESSON, MISTAKES = PAGES["lesson"], (ROOT / "docs" / "mistakes.md").read_text(encoding="utf-8")
DRAW = runpy.run_path(str(COURSE / "draw.py"))
SCRIPTS, SEARCHES = DRAW["scripts"]("astar", "lesson"), list(DRAW["scripts"]("search").values())


def script_after(heading):
    return next(source for title, source in SCRIPTS.items() if title.startswith(heading))


def passed(heading):
    return [check.passed for check in report("lesson", script_after(heading)).checks]


def test_the_first_script_prints_and_then_crashes_as_promised():
    first, printed = script_after("Before"), []
    assert run_source(first, on_print=printed.append).ending.outcome == "incomplete"
    assert printed == ["1 8\n", "2 7\n"]
    more = "robot.turn_right()\n" + "robot.move_forward()\n" * 2
    assert run_source(first + more).ending.outcome == "crashed"


@pytest.mark.parametrize("number", range(1, 7))
def test_each_solution_passes_its_checkpoint_and_no_more(number):
    assert passed(f"Checkpoint {number}") == [True] * number + [False] * (8 - number)


def test_each_challenge_passes_its_own_check():
    assert passed("Challenge: no sensors") == [True] * 7 + [False]
    assert passed("Challenge: drive by A*") == [True] * 8


@pytest.mark.parametrize("number", range(5))
def test_each_search_passes_its_checkpoint_and_no_more(number):
    checks = report("search", SEARCHES[number]).checks
    assert [check.passed for check in checks] == [True] * number + [False] * (4 - number)


def test_the_first_search_prints_what_is_promised():
    printed = report("search", SEARCHES[0]).runs[0].printed.splitlines()
    assert "It prints `{}`, `{}` and `{}`.".format(*printed) in PAGES["search"]


@pytest.mark.parametrize(("name", "examples"), [("astar", 2), ("search", 5)])
def test_the_solution_is_the_lessons_and_gives_the_answers_shown(name, examples):
    source = script_after("The A*") if name == "astar" else SEARCHES[-1]
    assert parts(solution(name)) <= parts(source)
    exec(source, names := {})
    (session,) = re.findall(r"```pycon\n(.*?)```", PAGES[name], re.DOTALL)
    test = doctest.DocTestParser().get_doctest(session, names, name, None, 0)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, examples)


def parts(source):
    body = ast.parse(source).body
    return {ast.dump(node) for node in body if isinstance(node, ast.FunctionDef | ast.While)}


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
    source = (ROOT / "examples" / f"{example}.py").read_text(encoding="utf-8")
    assert parts(source) <= parts(script_after(heading))
    assert example not in PAGES or source == solution(example)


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


@pytest.mark.slow
def test_the_lessons_commands_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    solutions = {"my_robot.py": script_after("Checkpoint 6"), "my_astar.py": script_after("The A*")}
    solutions["my_search.py"] = SEARCHES[-1]
    solutions |= {"my_explorer.py": solution("explore"), "my_dispatcher.py": solution("dispatch")}
    commands = re.findall(r"^labrider (.*)", "".join(PAGES.values()), re.MULTILINE)
    assert commands
    for words in map(shlex.split, commands):
        assert main(words) == 0, words
        if words[0] == "new":
            (tmp_path / words[-1]).write_text(solutions[words[-1]])


@pytest.mark.slow
def test_every_step_has_a_picture_that_the_command_draws(tmp_path):
    DRAW["draw"](tmp_path)
    for name, page in PAGES.items():
        assert all("](images/" in section for section in page.split("\n## "))
        shown = set(re.findall(r"images/([\w-]+\.png)", page))
        drawn, kept = tmp_path / name / "images", COURSE / name / "images"
        assert shown == {file.name for file in drawn.iterdir()}
        assert all(Image.open(drawn / n).size == Image.open(kept / n).size for n in shown)


def test_the_message_shown_is_the_real_one():
    source, message = re.findall(r"```\w+\n(.*?)\n```", MISTAKES, re.DOTALL)
    assert run_source(source).ending.full_message == message


ERRORS = MISTAKES[MISTAKES.index("## Python's errors") : MISTAKES.index("## Limits")]


@pytest.mark.parametrize(("code", "cause"), re.findall(r"^\| `(.*?)` \| `(.*?)`", ERRORS, re.M))
def test_each_error_in_the_table_gets_its_cause(code, cause):
    assert run_source(code).ending.topic == cause


def test_the_names_and_limits_are_the_real_ones():
    checks = [rule for name in PAGES for rule in exercise_named(name).rules]
    checks += exercise_named("search").code.CAUSES
    names = set(re.findall(r"`([a-z]+(?:-[a-z\d]+)+)`", MISTAKES))
    assert names - {"practice-1", "practice-5"} <= {*TITLES, *checks}
    assert f"on {grids.RANDOM_GRIDS} random grids" in MISTAKES
    rows = re.findall(r"`--max-([\w-]+)` \| ([\d,]+)", MISTAKES)
    assert Limits(**{k.replace("-", "_"): int(v.replace(",", "")) for k, v in rows}) == Limits()
    assert len(rows) == len(Limits.__struct_fields__)
