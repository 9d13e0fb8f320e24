"""Hints name the true cause, or say nothing."""

from collections import Counter

import pytest
from exercise_kit import TITLES, report
from mistakes import DRIVING, EVERY_STEP, FORWARD, MAIN, STEP, edited, run_source
from msgspec.structs import replace
from mutants import MUTANTS, SOLUTIONS

import labrider
from labrider.exercises.advice import progress
from labrider.interfaces import Limits
from labrider.runner.experiments.findings import TEXTS
from labrider.runner.guard import in_process

COUNTED = Limits(calls=30_000, cpu_seconds=1)
# One for each thing that the trials change or watch.
BY_EXPERIMENT = {m.kind: m for m in MUTANTS if m.solution in ("path", "compass", "trigonometry")}


def first_hint(source):
    """The topic of the hint that `labrider check lesson` gives first, if it gives one."""
    failure = next(c for c in report("lesson", source, limits=COUNTED).checks if not c.passed)
    assert not failure.challenge, "the edit made no mistake"
    return failure.cause if "\nHint: " in failure.message else None


@pytest.mark.parametrize("kind", sorted(BY_EXPERIMENT.keys() & TEXTS.keys()))
def test_a_mistake_that_the_trials_find(kind):
    mutant = BY_EXPERIMENT[kind]
    assert mutant.verdict(first_hint(mutant.source)) == "right"


@pytest.mark.parametrize(
    ("solution", "old", "new", "topic"),
    [
        ("dictionary", "1000) < here", "-1) > here", "uphill"),
        ("dictionary", "(x, y - 1)]", "(x, y - 1), (x + 1, y + 1), (x - 1, y - 1)]", None),
        ("dictionary", "        else:\n            robot.turn_right()\n", "", "never-turns"),
        ("lists", "[y] - 1", "[y] + 1", "uphill"),
        ("lists", "map.width * map.height", "9", "fill-stops-short"),
        ("lists", "(0, 1), (0, -1):", "(0, 1):", "missed-neighbour"),
        ("lists", f"        {FORWARD}", "", "never-moves"),
        ("letters", "            seen.add((nx, ny))\n", "", "queued-again"),
        ("letters", "routes.pop(0)", "routes.pop()", None),
    ],
)
def test_a_script_that_plans_in_its_own_data(solution, old, new, topic):
    assert first_hint(edited(old, new, source=SOLUTIONS[solution])) == topic


def test_one_wrong_turn_is_named_by_its_line():
    source = edited("robot.turn_left()", "robot.turn_right()", source=SOLUTIONS["beginner"])
    assert "the turn at my_robot.py, line 30 goes" in run_source(source).ending.hint.text


def test_a_script_written_as_far_as_checkpoint_5_gets_its_hint():
    source = edited(MAIN, f"fill()\n{DRIVING}\n    step()\n", "center - 1", "center - 2")
    assert first_hint(source) == "wrong-target"


def test_with_no_cause_found_the_first_wrong_step_is_told():
    source = edited(STEP, f"    if robot.center:\n        {FORWARD}\n")
    fact = "On (2, 8), facing east, the robot had the next tile, 12, on its right. It drove ("
    failure = next(c for c in report("lesson", source).checks if not c.passed)
    assert fact in failure.message and "Hint" not in failure.message
    assert fact in progress(run_source(source))


def test_the_lessons_first_step_gets_no_hint():
    assert run_source(f"{FORWARD}\nrobot.turn_right()\n{FORWARD}\n").ending.hint is None


def test_every_finding_has_a_title():
    assert TEXTS.keys() <= TITLES.keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", SOLUTIONS)
def test_the_scripts_are_right_before_they_are_edited(name):
    assert all(c.passed or c.challenge for c in report("lesson", SOLUTIONS[name]).checks)


@pytest.mark.slow
def test_wrong_hints_are_rare():
    verdicts = Counter(mutant.verdict(first_hint(mutant.source)) for mutant in MUTANTS)
    print(dict(verdicts))
    assert verdicts["right"] >= 0.85 * len(MUTANTS) and verdicts["wrong"] < 0.05 * len(MUTANTS)


def test_an_assumed_heading_is_blamed_only_where_it_is_wrong():
    source = edited("round(robot.dir / (math.pi / 2))", "0", source=SOLUTIONS["compass"])
    hint = run_source(source, replace(labrider.load_mission("clinic"), heading=1)).ending.hint
    assert "start facing east. Here it starts facing north" in hint.text
    assert run_source(source, "unknown").ending.topic != "own-heading"


def test_the_trials_run_once_for_all_missions_and_print_nothing():
    jobs, printed = [], []

    def host(job, receive):
        jobs.append(job)
        return in_process(job, receive)

    source = edited("robot.right ==", "robot.left ==", MAIN, f"print('go')\n{MAIN}")
    for mission in ("clinic", "maze", "practice-1"):
        ending = run_source(source, mission, host, on_print=printed.append).ending
        assert ending.topic == "turns-swapped"
    assert (len(jobs), printed) == (4, ["go\n"] * 3)


def test_the_trials_leave_a_scripts_files_alone(tmp_path):
    log = tmp_path / "log.txt"
    script = tmp_path / "my_robot.py"
    script.write_text(f"open({str(log)!r}, 'w').write(str(robot.posX))\nrobot.move_backward()\n")
    assert labrider.run("clinic", script).outcome == "crashed"
    assert log.read_text() == "1"


@pytest.mark.parametrize("mission", ["doors", "visitors", "unknown"])
def test_where_walls_come_and_go_the_last_fill_is_judged(mission):
    source = edited("map.value[x, y] = 0", "pass", MAIN, EVERY_STEP)
    assert run_source(source, mission, limits=COUNTED).ending.topic == "left-over-values"
