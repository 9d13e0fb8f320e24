import random

import pytest
from mazes import as_rows, random_maze

from labrider import LabRiderError, load_world
from labrider.interfaces.mms import Mouse, mouse_mission
from labrider.model import World
from labrider.record.events import Annotation
from labrider.runner.mouse.attempt import MouseLimits, attempt

# The centre is (1, 5). The way there is five cells north, and one east.
CORRIDOR = (
    "+-+-+-+\n" + "| | | |\n+ + + +\n" * 5 + "|   | |\n" + "+ + + +\n| | | |\n" * 5 + "+-+-+-+"
)
RUN = ["moveForward 5", "turnRight", "moveForward"]


@pytest.fixture
def mouse(tmp_path):
    (tmp_path / "maze.txt").write_text(CORRIDOR)
    return Mouse(mouse_mission(load_world(tmp_path / "maze.txt")))


def replies(mouse, *lines):
    return " ".join(str(mouse.answer(line)) for line in lines)


def stats(mouse, *names):
    return replies(mouse, *(f"getStat {name}" for name in names))


def test_the_mouse_starts_in_the_corner_facing_north(mouse):
    assert replies(mouse, "mazeWidth", "mazeHeight", "wasReset") == "3 11 false"
    assert (
        replies(mouse, "wallFront", "wallLeft", "wallRight", "wallBack") == "false true true true"
    )
    assert replies(mouse, "wallFront 20", "wallFront 21", "wallFrontLeft") == "false true true"


@pytest.mark.parametrize(
    "line",
    ["", "hello", "MoveForward", "turnLeft 2", "moveForward 1 2", "getStat", "getStat speed"],
)
def test_what_is_no_command_is_ignored(mouse, line):
    assert (mouse.answer(line), mouse.actions) == (None, 0)


def test_a_crash_is_a_reply_and_the_mouse_goes_as_far_as_it_can(mouse):
    assert replies(mouse, "moveForward 0", "moveForward -1", "moveForward x") == "crash crash crash"
    assert replies(mouse, "moveForward 99", "moveForward", "turnLeft90") == "crash crash ack"
    assert (mouse.robot.tile, mouse.half_steps, mouse.crashes) == ((1, 21), 20, 5)


def test_between_two_cells_the_posts_are_walls_and_the_diagonals_can_be_seen(mouse):
    assert replies(mouse, "moveForwardHalf 9", "wallLeft", "wallRight") == "ack true true"
    diagonals = "wallFrontRight", "wallFrontLeft", "wallBackRight"
    assert replies(mouse, *diagonals, "moveForwardHalf") == "false true true ack"


def test_the_score_is_as_worked_by_hand(mouse):
    assert stats(mouse, "score", "best-run-turns", "best-run-effective-distance") == "2000 -1 -1"
    replies(mouse, "turnLeft", "turnRight", *RUN)  # turns before the first move are in no run
    assert stats(mouse, "best-run-distance", "best-run-turns", "total-turns") == "6 1 3"
    assert stats(mouse, "best-run-effective-distance", "score") == "4.5 6.25"  # 5.5 + 0.1 * 7.5

    # A second run after a reset costs 15 more, so it is not the best.
    assert replies(mouse, "ackReset", *RUN) == "ack ack ack ack"
    assert stats(mouse, "current-run-effective-distance", "total-distance") == "19.5 12"
    assert stats(mouse, "score") == "8.3"  # 5.5 + 0.1 * (7.5 + 20.5)


def test_a_better_run_replaces_the_best(mouse):
    replies(mouse, *["moveForward"] * 5, *RUN[1:])
    assert stats(mouse, "best-run-effective-distance") == "6"
    replies(mouse, "turnLeft", "turnLeft", "moveForward", "turnLeft", "moveForward 5")
    replies(mouse, "turnLeft", "turnLeft", *RUN)
    assert stats(mouse, "best-run-effective-distance", "score") == "4.5 7.7"  # 5.5 + 0.1 * 22


def test_only_changes_to_the_drawing_are_recorded(mouse):
    first = ["setWall 0 0 e", "setWall 1 0 w", "setColor 1 2 G", "setText 2 0 a b\x1bcdefghijk"]
    ignored = ["setColor 3 0 r", "setColor 0 0 z", "setWall 0 0 up", "setText -1 0 a"]
    replies(mouse, *first, *ignored, "turnLeft", "clearAllText", *first, "turnLeft")
    replies(mouse, "clearAllColor", "clearWall 1 0 w", "turnLeft")
    drawn = [(e.layer, e.tile, e.text) for e in mouse.simulation.events if type(e) is Annotation]
    assert drawn == [
        ("wall", (2, 1), "#"),
        ("color", (3, 5), "G"),
        ("text", (5, 1), "a b?cdefgh"),
        ("color", (3, 5), ""),
        ("wall", (2, 1), ""),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_the_built_in_mouse_ends_on_a_shortest_route(seed):
    dice = random.Random(seed)
    across, up = dice.randint(3, 9), dice.randint(3, 9)
    walls = random_maze(seed, across, up)
    for _ in range(8):  # loops
        walls[dice.randrange(2, 2 * up, 2), dice.randrange(1, 2 * across, 2)] = False

    reached, steps = {(2 * up - 1, 1)}, 0
    while not any(abs(r - up) <= 1 and abs(c - across) <= 1 and r * c % 2 for r, c in reached):
        near = {(r + a, c + b) for r, c in reached for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        reached, steps = {tile for tile in near if not walls[tile]}, steps + 1

    result, record, _ = attempt(mouse_mission(World(as_rows(walls))), None, MouseLimits(), True)
    assert (result.best_run, result.best_moves, result.crashes) == (steps / 2, steps / 2, 0)
    summary = record.summary()
    assert (summary["moves"], summary["turns"]) == (2 * result.moves, result.turns)
    assert (summary["outcome"], summary["delivered"]) == ("completed", 1)


def test_a_map_without_cells_is_refused():
    with pytest.raises(LabRiderError, match="walls between its cells"):
        mouse_mission(load_world("clinic"))
