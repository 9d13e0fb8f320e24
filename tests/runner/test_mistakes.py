"""Every way that a script goes wrong gets its line, its outcome and its cause."""

import re

import pytest
from exercise_kit import TITLES
from mistakes import EVERY_STEP, LESSON, MAIN, MISTAKES, edited, run_source
from msgspec.structs import replace
from support import in_process

import labrider
from labrider.interfaces import Limits
from labrider.model import Closure
from labrider.record.run_file import record_to_json
from labrider.runner.process import in_child

# These need a process that can be watched and ended. Shorter limits keep them quick.
APART = {
    "no robot call": Limits(cpu_seconds=0.3),
    "loop inside try": Limits(cpu_seconds=0.3),
    "one long call": Limits(cpu_seconds=0.5),
    "sleeps": Limits(sleep_seconds=0.5),
    "empty queue": Limits(sleep_seconds=0.5),
    "runaway memory": Limits(),
    "killed": Limits(),
    "crashed interpreter": Limits(),
}
SLOW = ("one long call", "runaway memory")
SYMPTOMS = ("spin", "shuttle", "no-move", "no-call")
# Verdicts that come from counting must not turn on the clock, however slow the machine.
COUNTED = Limits(calls=30_000, cpu_seconds=600, output_kb=20)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in MISTAKES]
)
def test_a_mistake_is_placed_and_named(name):
    outcome, cause, blamed, source, mission = MISTAKES[name]
    host = in_child if name in APART else in_process
    ending = run_source(source, mission, host, limits=APART.get(name, COUNTED)).ending
    assert (ending.outcome, ending.topic) == (outcome, cause), ending.full_message

    if blamed:
        line = source.split("\n")[ending.line - 1]
        assert blamed in line + "\n"
        assert ending.full_message.startswith(f"my_robot.py, line {ending.line}: ")
        assert f"\n    {line.strip()}" in ending.full_message
    else:
        assert ending.line is None
    state = r"stood on \(\d+, \d+\) facing \w+\. Sensors: front \S+, left \S+, right \S+, center"
    assert bool(re.search(state, ending.full_message)) == (cause not in ("syntax", "indentation"))
    assert bool(ending.hint) == (cause in TITLES and cause not in SYMPTOMS)
    assert cause in TITLES or cause.endswith("Error")
    assert "labrider" not in ending.message
    if outcome == "error" and cause != "killed":
        assert re.search(r": \w+Error: ", ending.full_message)


def test_a_crash_reads_in_full():
    source = "robot.turn_left()\nmap.value[2, 8] = 7\nrobot.move_forward()\n"
    assert run_source(source).ending.full_message == (
        "my_robot.py, line 3: the robot drove into the wall at (1, 9).\n"
        "    robot.move_forward()\n"
        "The robot stood on (1, 8) facing north. Sensors: front 0, left 0, right 7, center 0.\n"
        "Hint: The script never asks where the walls are. map.blocked(x, y) is true for a wall."
    )


@pytest.mark.parametrize("name", ["never raised", "spins", "tile behind, refilling"])
def test_a_stuck_run_repeats_exactly(name):
    first, second = (run_source(MISTAKES[name].source, limits=COUNTED) for _ in range(2))
    assert record_to_json(first) == record_to_json(second)


@pytest.mark.slow
def test_a_loop_that_seldom_calls_is_stopped_by_the_clock():
    limits = Limits(calls=150_000, cpu_seconds=0.3)
    source = "while map.startX:\n    for n in range(2000):\n        n += 1\n"
    ending = run_source(source, limits=limits).ending
    assert (ending.outcome, ending.topic, ending.line) == ("stuck", "no-move", 1)


def test_a_slip_in_a_comment_or_a_string_is_no_slip():
    source = '"""\nrobot.move_forward\n"""\n# while robot.is_ok:\n' + MISTAKES["spins"].source
    assert run_source(source).ending.topic == "spin"


def test_an_error_after_the_last_delivery_is_told_but_not_held_against_the_run():
    ending = run_source(LESSON + "print(totl)\n").ending
    assert ending.outcome == "completed"
    assert "NameError" in ending.full_message


@pytest.mark.parametrize("main", [MAIN, EVERY_STEP])
def test_a_slip_in_a_finished_solution_still_gets_its_hint(main):
    source = edited(MAIN, main.replace("is_ok()", "is_ok"))
    ending = run_source(source, limits=COUNTED).ending
    assert (ending.outcome, ending.hint.topic) == ("completed", "missing-brackets")
    assert "robot.is_ok without brackets" in ending.full_message


def test_numbers_from_before_a_closure_was_seen_are_called_stale():
    shut = replace(labrider.load_mission("clinic"), closures=(Closure((5, 7)),))
    ending = run_source(LESSON, shut).ending
    assert (ending.outcome, ending.topic) == ("stuck", "stale-numbers"), ending.full_message


def test_a_function_gets_hints_too():
    def controller(robot, map):
        while robot.is_ok():
            robot.move_forward  # noqa: B018

    run = labrider.run("clinic", controller, calls=1000)
    line = controller.__code__.co_firstlineno + 2
    assert f"On line {line}, robot.move_forward does nothing" in run.message


def test_a_right_but_unfinished_script_gets_no_hint():
    source = LESSON[: LESSON.index("def step")] + "fill()\n"
    ending = run_source(source, "practice-3").ending
    assert (ending.topic, "Hint" in ending.full_message) == ("ended-early", False)


def test_a_loop_that_asks_and_sleeps_is_stopped():
    source = "import time\nwhile robot.is_ok():\n    time.sleep(0.2)\n"
    ending = run_source(source, host=in_child, limits=Limits(sleep_seconds=0.3)).ending
    assert (ending.outcome, ending.topic) == ("stuck", "sleep")
    assert ending.line in (2, 3)


@pytest.mark.parametrize("line", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_a_breakpoint_points_to_running_under_python(line):
    ending = run_source(f"{line}\nrobot.turn_left()\n", host=in_child).ending
    assert (ending.outcome, ending.topic) == ("error", "input")
    assert "run it with python" in ending.full_message
