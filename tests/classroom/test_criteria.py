"""Better work gets the higher mark, and the same work the same one."""

import hashlib
import math
import random
from itertools import pairwise

import pytest
from classroom.kit import BY_ROTE
from exercise_kit import exercise_named, mark_record, task_for
from mistakes import FILLING, LAST_TURN, LESSON, MISTAKES, SMALLEST_FREE, STEP, edited, run_source
from msgspec.structs import replace

from labrider import load_mission
from labrider.classroom.reports.detour import first_detour
from labrider.exercises.tasks import hidden_missions
from labrider.generator import exam_mission
from labrider.model import STEPS
from labrider.planning import flood_fill
from labrider.policies.controllers import BUILT_IN
from labrider.runner.run_function import run_function


def score(mission, controller, **rubric):
    exercise, task = task_for("lesson", mission, **rubric)
    if isinstance(controller, str):
        record = run_source(controller, task.mission)
    else:
        record = run_function(task.mission, task.itinerary, controller)
    return mark_record(exercise, task, record).earned


def corridor(row, **rest):
    return load_mission({"world": {"grid": row}, "start": "A", "deliveries": ["B"], **rest})


def random_walk(seed):
    chance = random.Random(seed)

    def walk(robot, map):
        while robot.is_ok():
            x, y = robot.posX + round(math.cos(robot.dir)), robot.posY + round(math.sin(robot.dir))
            if not map.blocked(x, y) and chance.random() < 0.85:
                robot.move_forward()
            else:
                chance.choice([robot.turn_left, robot.turn_right])()

    return walk


@pytest.mark.parametrize("mark_by", ["moves", "time"])
@pytest.mark.parametrize("name", ["clinic", "doors", "visitors", "deadlines", "battery"])
def test_a_random_walk_scores_little_and_the_ideal_all(name, mark_by):
    mission = load_mission(name)
    assert score(mission, random_walk(0), mark_by=mark_by) < 30
    ideal = BUILT_IN["flood" if mark_by == "moves" else "fastest"]
    assert score(mission, ideal, mark_by=mark_by) == 100


def test_a_long_wait_does_not_hide_a_random_walk():
    mission = corridor("A......B\n........\n........", closures=[{"at": "B", "until": 60}])
    assert score(mission, random_walk(1), mark_by="time") < 30


def test_one_percent_slower_costs_under_two_points():
    mission, weights = corridor("A" + "." * 19 + "B"), {"route": 1.0}
    marks = [
        score(
            mission,
            f"robot.wait({wait})" + BY_ROTE.format("F" * 20),
            mark_by="time",
            weights=weights,
        )
        for wait in (1e-6, 0.2, 0.402, 0.606)
    ]
    assert all(0 < better - worse < 2 for better, worse in pairwise([100, *marks]))


def test_a_detour_on_a_short_first_leg_counts_as_part_of_the_whole():
    mission = corridor(".AB" + "." * 198 + "C", deliveries=["B", "C"])
    assert 98 < score(mission, BY_ROTE.format("BF" + "F" * 200)) < 100


def test_more_moves_always_score_less():
    mission = corridor("A........B")
    marks = [score(mission, BY_ROTE.format("FB" * extra + "F" * 9)) for extra in range(8)]
    assert marks[0] == 100 and all(better > worse for better, worse in pairwise(marks))


def test_right_numbers_keep_an_early_delivery_whatever_follows():
    lost = "fill()\nwhile not robot.is_arrived(): step()\n" + BY_ROTE.format("FB" * 9 + "FF")
    source = LESSON[: LESSON.index("while robot.is_ok")] + lost
    first_only, route = 30 + 20, 30 * 0.25 ** (22 / 4 - 1)
    expected = first_only + 20 * 0.25 ** (22 / 8 - 1) + route
    assert score(corridor("A.B.C", deliveries=["B", "C"]), source) == pytest.approx(expected)


def test_the_first_wrong_move_and_the_way_on_from_there():
    mission = corridor("A.B..C\n......", deliveries=["B", "C"])
    detour = first_detour(run_source(BY_ROTE.format("FF" + "FRFLFFLF"), mission))
    assert detour == (4, [(3, 1), (4, 1), (5, 1)])
    assert first_detour(run_source(BY_ROTE.format("FFFFF"), mission)) is None
    assert first_detour(run_source(BY_ROTE.format("RFLFFLF"), corridor("A9B\n..."))) is None


def test_every_hidden_mission_sets_the_traps():
    missions = [exam_mission(seed) for seed in range(30)]
    assert len({mission.world.rows for mission in missions}) == len(missions)
    for mission in missions:
        a, b = mission.start, mission.requests[0].to.tile
        numbers = flood_fill(mission.grid, b)
        assert numbers[a] == 17 and abs(a[0] - b[0]) + abs(a[1] - b[1]) <= 12
        for x, y in a, b:
            assert sum(numbers[x + dx, y + dy] > 0 for dx, dy in STEPS) == 1


def test_a_seed_gives_the_same_hidden_missions_everywhere():
    rows = [each.mission.world.rows for each in hidden_missions(exercise_named("lesson"), 77, 3)]
    assert hashlib.sha256(str(rows).encode()).hexdigest()[:12] == "5dea28635689"


NEIGHBOURS = [
    f"    mark({at}, number)\n" for at in ("x + 1, y", "x - 1, y", "x, y + 1", "x, y - 1")
]
OWN_HEADING = """\
    global facing
    dx, dy = [(1, 0), (0, 1), (-1, 0), (0, -1)][facing % 4]
    if map.value[robot.posX + dx, robot.posY + dy] == robot.center - 1:
        robot.move_forward()
    else:
        robot.turn_left()
        facing += 1
"""
GREEDY = """\
import math
while robot.is_ok():
    dx, dy = round(math.cos(robot.dir)), round(math.sin(robot.dir))
    nearer = dx * (map.finishX - robot.posX) + dy * (map.finishY - robot.posY) > 0
    if nearer and not map.blocked(robot.posX + dx, robot.posY + dy):
        robot.move_forward()
    else:
        robot.turn_left()
"""
KNOWN = ["tile behind", "tile behind, turns once", "smallest is a 0", "left-over values"]
KNOWN += ["one leg only", "filled once", "smallest is a wall"]
CLASSIC = {name: MISTAKES[name].source for name in KNOWN} | {
    **{f"neighbour {n}": edited(line, "") for n, line in enumerate(NEIGHBOURS)},
    **{f"assumes {n}": f"facing = {n}\n" + edited(STEP, OWN_HEADING) for n in (0, 1)},
    **{f"{n} sweeps": edited(FILLING, f"while number < {n}:") for n in (10, 12, 15, 20)},
    "never left": edited(LAST_TURN, "    else:\n        pass"),
    "diagonal": edited(
        NEIGHBOURS[0],
        "    for dx in -1, 0, 1:\n        for dy in -1, 0, 1: mark(x + dx, y + dy, number)\n",
    ),
    "smallest, and looks behind": edited(
        STEP,
        "    if max(robot.front, robot.left, robot.right) < 0: robot.turn_left(); return\n"
        + SMALLEST_FREE,
    ),
    "greedy": GREEDY,
}


def spread(source, seeds):
    """The least and the most that a script scores on five hidden missions."""
    totals = []
    for seed in seeds:
        totals.append(0)
        for hidden in hidden_missions(exercise_named("lesson"), seed, 5):
            exercise, task = task_for("lesson", hidden.mission)
            limits = replace(task.limits, calls=20_000)  # so that an endless fill ends soon
            record = run_source(source, task.mission, limits=limits)
            totals[-1] += mark_record(exercise, task, record).earned / 5
    return min(totals), max(totals)


def test_never_looking_behind_costs_the_same_on_any_seed():
    assert spread(CLASSIC["tile behind"], range(2)) == pytest.approx((30 + 40 / 3,) * 2)


@pytest.mark.slow
@pytest.mark.parametrize("mistake", CLASSIC)
def test_a_classic_mistake_costs_the_same_on_any_seed(mistake):
    least, most = spread(CLASSIC[mistake], range(3))
    assert most - least <= 10


def test_a_turn_that_is_undone_counts_against_a_script_with_no_numbers():
    expected = 6 + 94 * 0.25 ** ((6 + 10) / (1.25 * 4) - 1)  # with no walls, checkpoint 1 is free
    assert score(corridor("A...B"), BY_ROTE.format("FFLRBFFF")) == pytest.approx(expected)


def two_floors(**rest):
    floors = {"Low": {"grid": "A.L"}, "High": {"grid": "M.......\n.###....\n.......B"}}
    world = {"floors": floors, "lifts": [{"at": ["L", "M"]}]}
    return load_mission({"world": world, "start": "A", "deliveries": ["B"], **rest})


def result_of(mission, source):
    exercise, task = task_for("lesson", mission)
    result = mark_record(exercise, task, run_source(source, task.mission))
    assert not result.broken
    return result


@pytest.mark.parametrize("start", ["A", "L"])
def test_each_leg_is_judged_on_its_own_floor(start):
    mission, to_lift = two_floors(start=start), "FF" * (start == "A")
    assert result_of(mission, LESSON).earned == 100
    detour = result_of(mission, BY_ROTE.format(to_lift + "FB" + "F" * 7 + "RFF"))
    assert 30 < detour.earned < 100
    if start == "A":
        assert "M on High to B on High, the robot took 11 moves, and 9 are" in detour.message
    crash = result_of(mission, edited(STEP, "    robot.move_forward()\n"))
    assert crash.run["outcome"] == "crashed" and crash.earned >= 24


def test_numbers_are_judged_where_requests_come_later():
    requests = [{"from": "A", "to": "B", "ready": 5}, {"to": "A", "ready": 500}]
    assert result_of(two_floors(deliveries=requests), "robot.is_ok()").earned < 30


def test_an_error_earns_nothing_on_a_floor_with_no_walls():
    assert result_of(corridor("A..B"), "1 / 0").earned == 0


def test_a_robot_that_arrives_with_no_numbers_is_said_to_lack_them():
    result = result_of(corridor("A..B\n.##."), BY_ROTE.format("FB" * 9 + "FFF"))
    assert result.mistake == "The robot takes a long way, with no numbers to follow"


@pytest.mark.parametrize("seed", [6, 128, 271, 419, 442, 464])
def test_a_lucky_random_walk_scores_little(seed):
    assert score(load_mission("visitors"), random_walk(seed)) < 30


def test_turning_back_after_each_move_is_no_wandering():
    assert score(corridor("A\n.\n.\n.\nB"), BY_ROTE.format("RFL" * 4)) == 100
