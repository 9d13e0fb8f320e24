"""The lesson's checkpoints: what passes, what fails, and what the student is told."""

import pytest
from exercise_kit import TITLES, judge_record, report
from mistakes import (
    DRIVING,
    EVERY_STEP,
    FILLING,
    FINISH,
    LESSON,
    MAIN,
    MISTAKES,
    RAISING,
    STEP,
    edited,
    run_source,
)
from support import in_process

import labrider
from courses.pathfinding.lesson.progress import reached
from labrider.exercises.advice import progress_note
from labrider.exercises.results import NOT_REACHED, all_passed
from labrider.interfaces import Limits

COUNTED = Limits(calls=100_000, cpu_seconds=600)
NAMES = [*(f"checkpoint-{number}" for number in range(1, 7)), "sensor-free", "by-astar"]
WALLS = "mark_walls()\n"
RING = "spread(map.finishX, map.finishY, 2)\n"
STAGES = ["", WALLS, f"{WALLS}{FINISH}\n", f"{WALLS}{FINISH}\n{RING}", "fill()\n"]
STAGES.append(f"fill()\n{DRIVING}\n    step()\n")


def then(main, *edits):
    """The lesson's functions, all counted as used, with other code below them."""
    return edited(MAIN, f"functions = fill, step\n{main}", *edits)


def check(source, host=in_process, checkpoint=None):
    return report("lesson", source, host, checkpoint, COUNTED).checks


def first_failure(source):
    return next(result for result in check(source) if not result.passed)


@pytest.mark.parametrize("done", range(6))
def test_each_stage_passes_just_its_checkpoints(done):
    source = then(STAGES[done])
    checks = check(source)
    assert [result.name for result in checks] == NAMES
    assert [result.passed for result in checks] == [True] * done + [False] * (8 - done)
    assert checks[done].cause == ("not-written-yet" if done < 5 else "leg-not-begun")
    assert {result.cause for result in checks[done + 1 :]} == {NOT_REACHED}
    assert not done or all_passed(check(source, checkpoint=done))

    note = progress_note(run_source(source))
    assert f"Next is checkpoint {done + 1}:" in note
    assert (f"Checkpoint {done} of the lesson is reached" in note) == (done > 0)


DEEP_FIRST = """
def visit(x, y, number):
    if map.value[x, y] == 0:
        map.value[x, y] = number
        for a, b in [(x, y - 1), (x, y + 1), (x + 1, y), (x - 1, y)]:
            visit(a, b, number + 1)
"""
MARKING = "if map.value[x, y] == 0:"
# fmt: off
WRONG_NUMBERS = {
    "all-walls": (1, then(WALLS, "map.blocked(x, y)", "True")),
    "walls-inverted": (1, then(WALLS, "if map.blocked", "if not map.blocked")),
    "walls-missed": (1, then(WALLS, "range(map.width)", "range(map.height)")),
    "wall-value": (1, then(WALLS, "= -1", "= 1")),
    "free-value": (1, then(WALLS, "y] = 0", "y] = 99")),
    "swapped-axes": (1, then(WALLS, "blocked(x, y)", "blocked(y, x)")),
    "finish-value": (2, then(f"{WALLS}{FINISH}0\n")),
    "one-elsewhere": (2, then(f"{WALLS}map.value[5, 5] = 1\n")),
    "numbered-from-start": (2, MISTAKES["from the start"].source),
    "erased": (2, then(f"{FINISH}\n{WALLS}")),
    "missed-neighbour": (3, MISTAKES["three neighbours"].source),
    "wall-overwritten": (3, then(f"{WALLS}{FINISH}\nmark(8, 9, 2)\n{RING}", MARKING, "if True:")),
    "wrong-count": (3, then("fill()\n", "number + 1)", "number + 2)")),
    "diagonal": (3, then("fill()\n", "mark(x + 1, y,", "mark(x + 1, y - 1,")),
    "not-ring-by-ring": (3, then(f"{DEEP_FIRST}{WALLS}visit(map.finishX, map.finishY, 1)\n")),
    "number-overwritten": (4, MISTAKES["overwrites"].source),
    "fill-never-raised": (4, edited(RAISING, "")),
    "fill-stops-short": (4, then("fill()\n", FILLING, "while number < 9:")),
}
# fmt: on


@pytest.mark.parametrize("cause", WRONG_NUMBERS)
def test_wrong_numbers_are_shown_with_one_hint(cause):
    checkpoint, source = WRONG_NUMBERS[cause]
    failure = first_failure(source)
    assert (failure.name, failure.cause) == (f"checkpoint-{checkpoint}", cause), failure.message
    assert cause in TITLES
    assert failure.message.split("\n")[0].split() == ["Expected:", "Yours:"]
    assert failure.message.count("The first wrong tile is") == failure.message.count("Hint:") == 1


def test_a_failure_names_the_tile_and_the_line_that_wrote_it():
    source = then(f"{WALLS}{FINISH}\nmap.value[9, 8] = 3\n")
    failure = first_failure(source)
    assert source.split("\n")[failure.line - 1] == "map.value[9, 8] = 3"
    assert "The first wrong tile is (9, 8): it holds 3, not 2." in failure.message
    expected, yours = "-1  0  0  0 -1  0  0  2  1  2  0 -1", "-1  0  0  0 -1  0  0  0  1  3  0 -1"
    assert f"8 | {expected}    8 | {yours}" in failure.message


def test_numbers_that_were_right_at_some_moment_count():
    assert reached(run_source(then(f"fill()\n{WALLS}map.value[1, 1] = 77\n1 / 0\n"))) == 4


def test_the_starts_number_alone_is_no_fill():
    assert reached(run_source(then(f"{STAGES[3]}map.value[1, 8] = 14\n"))) == 3


def test_an_error_is_kept_in_the_failure():
    failure = first_failure(MISTAKES["[x][y]"].source)
    assert (failure.name, failure.cause) == ("checkpoint-1", "value-brackets")
    assert "TypeError" in failure.message
    assert first_failure("def f(:\n").message.startswith("my_robot.py, line 1: SyntaxError")


def test_a_detour_fails_and_its_first_wrong_move_is_named():
    source = then(f"fill()\nrobot.move_forward()\nrobot.move_backward()\n{MAIN}")
    failure = first_failure(source)
    assert (failure.name, failure.cause) == ("checkpoint-5", "detour")
    assert "took 15 moves, and 13 are enough" in failure.message
    assert "from (2, 8) to (1, 8)" in failure.message
    assert source.split("\n")[failure.line - 1] == "robot.move_backward()"


def memorised():
    calls = {"forward": "move_forward", "left": "turn_left", "right": "turn_right"}
    return "".join(f"robot.{calls[action.kind]}()\n" for action in run_source(LESSON).actions)


def test_a_memorised_route_fails_on_a_mission_that_the_message_repeats():
    found = report("lesson", memorised())
    assert [result.passed for result in found.checks] == [True] * 5 + [False] * 3
    assert found.checks[5].mission == found.shown.task.repeat == "practice-1"
    assert run_source(memorised(), "practice-1").ending == found.shown.record.ending


def test_following_zeros_fails_though_the_default_mission_forgives_it():
    smallest = """\
    free = [value for value in (robot.front, robot.left, robot.right) if 0 <= value < robot.center]
    if free and robot.front == min(free):
        robot.move_forward()
    else:
        robot.turn_left()
"""
    failure = first_failure(edited(STEP, smallest))
    assert (failure.name, failure.cause) == ("checkpoint-6", "followed-smallest")


@pytest.mark.parametrize(
    ("source", "checkpoint", "runs"),
    [(LESSON, None, 6), (LESSON, 5, 1), (then(STAGES[5]), None, 1), (None, 6, 2)],
)
def test_a_script_runs_no_more_often_than_needed(source, checkpoint, runs):
    jobs = []

    def host(job, receive):
        jobs.append(job)
        return in_process(job, receive)

    checks = check(source or memorised(), host, checkpoint=checkpoint)
    runs_made = sum("mission_work" in job.work for job in jobs)
    assert (runs_made, len(checks)) == (runs, checkpoint or 8)
    assert all(job.student_only for job in jobs)


def test_the_challenge_does_not_affect_passing():
    checks = check(LESSON)
    assert all_passed(checks)
    assert (checks[-2].passed, checks[-2].cause) == (False, "reads-sensors")


@pytest.mark.parametrize("mission", ["doors", "visitors", "slow-tiles", "floor-plan"])
def test_one_record_of_any_mission_can_be_judged(mission):
    assert reached(run_source(then(STAGES[3]), mission)) == 3
    assert not judge_record("lesson", run_source(then(STAGES[3]), mission))[3].passed
    if mission != "floor-plan":
        assert all_passed(judge_record("lesson", run_source(edited(MAIN, EVERY_STEP), mission)))


def test_there_is_no_note_where_it_would_be_noise():
    assert progress_note(run_source(LESSON)) is None
    assert progress_note(run_source("def f(:")) is None
    assert progress_note(run_source(MISTAKES["crash"].source)) is None
    assert progress_note(labrider.run("clinic", lambda robot, map: None).record) is None
