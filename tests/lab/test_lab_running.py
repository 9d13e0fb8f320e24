"""Scripts in the lab end as they do on the command line, and no run harms the next."""

import json
import re

import pytest
from browser import LAPTOP, browser, page  # noqa: F401
from lab_page import Lab
from support import ROOT, labrider_command

from labrider.formats import load_mission
from labrider.formats.bundled import bundled
from labrider.views.theme import duration

# ruff: noqa: F811

pytestmark = pytest.mark.slow

FOLDER = re.compile(r"\S+(?=astar\.py\))")  # an ImportError names it, and the two differ
# The lab has no Gymnasium.
EXAMPLES = [f for f in sorted(ROOT.glob("examples/*.py")) if "gymnasium" not in f.read_text()]
SOLUTION = (ROOT / "examples/lesson.py").read_text()


def squeezed(text):
    return "".join(text.split())


def on_command_line(folder, source, *words, name="my_robot.py"):
    (folder / name).write_text(source)
    return json.loads(labrider_command(*words, name, "--json", cwd=folder).stdout)


def test_a_student_types_runs_steps_checks_reloads_and_hands_in(page, address, tmp_path):
    lab = Lab(page, address)
    for part in ("#step", "#editor", ".map canvas", "#run", "#check"):
        box = page.locator(part).bounding_box()
        assert box["x"] + box["width"] <= LAPTOP["width"], part
        assert box["y"] + box["height"] <= LAPTOP["height"], part
    assert "Next is checkpoint 1" in lab.press("run")

    functions, loop = SOLUTION.split("while robot.is_ok")
    lab.paste(functions)
    lab.type(f"while robot.is_ok{loop}")
    assert lab.source == SOLUTION
    requests_before = len(page.requests_made)
    page.keyboard.press("Control+Enter")
    assert "Everything was delivered" in lab.result()

    page.get_by_label("To the start").click()
    page.get_by_label("Next value written").click()
    assert page.locator(".narration").inner_text().endswith("writes -1 on (0, 0).")
    assert "= -1" in SOLUTION.splitlines()[lab.marked_line("current") - 1]
    page.get_by_label("Next action").click()
    page.wait_for_timeout(200)  # the editor draws in its own time
    assert "robot." in SOLUTION.splitlines()[lab.marked_line("current") - 1]

    assert "6 of 6 passed" in lab.press("check")
    assert page.locator("#ticks button").all_inner_texts() == ["✓"] * 6
    assert len(page.requests_made) == requests_before  # no code went anywhere

    page.reload()
    lab.wait_until_loaded()
    assert lab.source == SOLUTION
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "my_robot.py"
    download.value.save_as(tmp_path / "class/ada.py")
    graded = labrider_command("grade", "class", "--hidden", 1, "--json", cwd=tmp_path)
    assert [row["score"] for row in json.loads(graded.stdout)["submissions"]] == [100]
    assert page.problems == []


@pytest.mark.parametrize(
    ("source", "outcome", "line"),
    [
        ("robot.turn_left()\nrobot.move_forward()\n", "crashed", 2),
        ("x = 1\n\nif x == 1\n    pass\n", "error", 3),
        ("x = 1\nrobot.move_forwards()\n", "error", 2),
        ("x = 0\nwhile x == 0:\n    y = 1\n", "stuck", 2),
        ("x = 0\nwhile robot.is_ok():\n    robot.turn_left()\n", "stuck", 2),
        ("while True:\n    try:\n        x = 1\n    except:\n        pass\n", "stuck", 1),
        ("nine = 9\nnine ** nine ** nine\n", "stuck", 2),
        ("import time\n\ntime.sleep(1000)\n", "stuck", 3),
        ("import queue\nwhile True:\n    queue.Queue().get()\n", "stuck", 3),
        ("big = []\nwhile True:\n    big.append(' ' * 50_000_000)\n", "limit", 3),
    ],
)
def test_a_mistake_marks_its_line_with_the_commands_own_words(lab, tmp_path, source, outcome, line):
    expected = on_command_line(tmp_path, source, "run", "-c")
    assert (expected["outcome"], expected["line"]) == (outcome, line)
    assert squeezed(lab.run(source)).startswith(squeezed(f"✗ {outcome}{expected['message']}"))
    assert lab.marked_line("failed") == line
    lab.page.click("#editor")
    lab.page.keyboard.type("#")
    lab.page.wait_for_selector("#editor .failed-number", state="detached")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_every_example_gets_the_command_lines_verdicts(lab, tmp_path, example):
    source, beside = example.read_text(), (ROOT / "examples/astar.py").read_text()
    (tmp_path / "astar.py").write_text(beside)
    set_astar(lab, beside)
    expected = on_command_line(tmp_path, source, "run", "-c")
    assert (expected["outcome"] == "completed") == ("robot" in source)
    assert squeezed(expected["message"]) in squeezed(lab.run(source))
    assert figures_of(expected) in verdict_of(lab)
    for exercise, name in (("lesson", "my_robot.py"), ("astar", "astar.py")):
        checks = on_command_line(tmp_path, source, "check", exercise, name=name)["checks"]
        lab.go_to(exercise, step=0)
        lab.paste(source)
        lab.press("check")
        assert lab.checks() == [check["passed"] for check in checks]
        shown = "\n".join(lab.page.locator("#checks .why p").all_text_contents())
        first = next((check["message"] for check in checks if not check["passed"]), "")
        last_part = FOLDER.sub("", first).rpartition("\n\n")[2]  # maps may come before it
        assert squeezed(last_part) in squeezed(FOLDER.sub("", shown))


def set_astar(lab, source):
    lab.page.click("[data-exercise=astar]")
    lab.paste(source)
    lab.page.click("[data-exercise=lesson]")


def figures_of(run):
    return f"{duration(run['time'])}, {run['moves']} move"


def verdict_of(lab):
    return lab.page.locator("labrider-player .verdict").inner_text()


def test_every_bundled_mission_goes_as_on_the_command_line(lab, tmp_path):
    source = "from labrider.policies.controllers.flood import flood\nflood(robot, map)\n"
    for name in bundled("missions"):
        if (mission := load_mission(name)).is_fleet:
            continue
        lab.page.select_option("#missions", label=mission.name)
        lab.run(source)
        expected = on_command_line(tmp_path, source, "run", name, "-c")
        assert figures_of(expected) in verdict_of(lab)


def test_after_stop_the_next_run_works(lab):
    lab.paste("import time\nwhile True:\n    robot.posX\n    time.sleep(0.1)\n")
    lab.page.click("#run")
    lab.page.locator("#result", has_text="Running").wait_for()
    assert "You stopped it" in lab.press("stop")
    assert "Everything was delivered" in lab.run(SOLUTION)


def test_what_python_cannot_interrupt_is_ended_from_the_page(lab):
    assert lab.run("import itertools\nsum(itertools.count())").startswith("✗ stuck")
    assert "Python itself crashed" in lab.run("import os\nos._exit(1)")
    assert "Everything was delivered" in lab.run(SOLUTION)


def test_memory_comes_back_after_a_run_that_used_it_all(lab):
    hoard = "big = []\ndef grow():\n    big.append(' ' * 100_000)\nwhile True:\n    grow()\n"
    assert "ran out of memory" in lab.run(hoard)
    assert "Everything was delivered" in lab.run(f"big = ' ' * 200_000_000\n{SOLUTION}")


def test_one_run_leaves_nothing_for_the_next(lab):
    lab.run(
        "import math, fractions\nmath.pi = fractions.mine = mine = 3\nopen('kept', 'w').close()"
    )
    lab.run(
        "import math, fractions, os\n"
        "print(math.pi, hasattr(fractions, 'mine'), 'mine' in globals(), os.listdir())"
    )
    assert lab.page.inner_text("#printed") == "3.141592653589793 False False []\n"


def test_a_check_moves_the_lesson_on_and_offers_the_run_that_failed(lab):
    page = lab.page
    page.locator("#ticks button").first.click()
    assert "Checkpoint 1" in page.inner_text("#step h2")
    lab.paste(SOLUTION.replace("number + 1)", "number + 2)"))
    assert "2 of 6 passed" in lab.press("check")
    assert "Checkpoint 3" in page.inner_text("#step h2")
    page.get_by_role("button", name="Watch this run").click()
    assert "stuck" in page.locator(".verdict", has_text="stuck").inner_text()


def test_the_astar_exercise_has_its_own_file(lab):
    lab.paste("# the robot's")
    lab.page.click("[data-exercise=astar]")
    lab.run("print('<b>hello</b>')\nprint(1 // 0)")
    assert lab.page.inner_text("#printed") == "<b>hello</b>\n"
    assert lab.marked_line("failed") == 2
    lab.page.click("#restart")
    assert "def astar(grid, start, goal)" in lab.source
    lab.page.click("[data-exercise=lesson]")
    assert lab.source == "# the robot's"


def test_opening_a_file_can_be_undone_and_a_bad_one_loses_nothing(lab):
    def open_file(data):
        file = {"name": "old.py", "mimeType": "text/plain", "buffer": data}
        lab.page.set_input_files("#file", file)

    lab.paste("mine = 1")
    open_file("print('é')\n".encode("utf-16"))
    lab.page.locator("#result", has_text="old.py: this is not UTF-8").wait_for()
    assert lab.source == "mine = 1"
    open_file("print('é')\r\nx = 2\r\n".encode("utf-8-sig"))
    lab.page.locator("#editor", has_text="x = 2").wait_for()
    assert lab.source == "print('é')\nx = 2\n"
    lab.page.click("#editor")
    lab.page.keyboard.press("ControlOrMeta+z")
    assert lab.source == "mine = 1"


def test_a_second_tab_shares_the_work(lab, address):
    other = Lab(lab.page.context.new_page(), address)
    other.paste("from_the_other_tab = 1")
    other.page.close()
    lab.page.locator("#editor", has_text="from_the_other_tab").wait_for()
