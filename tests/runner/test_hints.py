"""Hints name the true cause, or say nothing."""

from collections import Counter

import pytest
from exercise_kit import TITLES, report
from mistakes import EVERY_STEP, MAIN, edited, run_source
from msgspec.structs import replace
from mutants import MUTANTS, SOLUTIONS

import labrider
from labrider.interfaces import Limits
from labrider.runner.experiments.findings import TEXTS
from labrider.runner.guard import in_process

COUNTED = Limits(calls=60_000, cpu_seconds=1)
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


def test_every_finding_has_a_title():
    assert TEXTS.keys() <= TITLES.keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", SOLUTIONS)
def test_the_scripts_are_right_before_they_are_edited(name):
    assert all(c.passed or c.challenge for c in report("lesson", SOLUTIONS[name]).checks)


@pytest.mark.slow
def test_nine_hints_in_ten_are_right():
    verdicts = Counter(mutant.verdict(first_hint(mutant.source)) for mutant in MUTANTS)
    print(dict(verdicts))
    assert verdicts["right"] >= 0.9 * len(MUTANTS) and verdicts["wrong"] < 0.05 * len(MUTANTS)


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
