"""Whole runs of fleets, each held to the independent checker."""

import math
import os
import random

import numpy as np
import pytest
from random_fleets import random_mission
from track_checker import check_run

import labrider
from labrider.formats.floor_plan import coarsen
from labrider.planning.flood import regions
from labrider.policies.traffic import manager

DISPATCHERS = ["planner", "nearest", "first-come"]
HOSPITALS = int(os.environ.get("LABRIDER_HOSPITALS", 500))


def checked(mission, dispatcher="first-come"):
    run = labrider.run(mission, dispatcher=dispatcher)
    assert run.outcome == "completed", run.message
    assert run.safety_stops == 0
    done = [(r["robot"], r["picked_up"], r["delivered"]) for r in run.requests]
    check_run(mission, [robot["track"] for robot in run.robots], done)
    return run


def mission_on(grid, robots, trips, **keys):
    """Each trip is from, to and any other keys. First come gives them out in the robots' order."""
    deliveries = [{"from": a, "to": b} | (more[0] if more else {}) for a, b, *more in trips]
    world = grid if isinstance(grid, dict) else {"grid": grid.replace(" ", "\n")}
    return {"world": world, "robots": robots, "deliveries": deliveries} | keys


def delivered(run):
    return [request["delivered"] for request in run.requests]


def on(floor, x, y=0):
    return {"floor": floor, "at": [x, y]}


def tower(grids, landing, **lift):
    floors = {name: {"grid": grid.replace(" ", "\n")} for name, grid in grids.items()}
    at = [on(name, *landing) for name in grids]
    return {"floors": floors, "lifts": [{"at": at, "doors": 10, "per_floor": 4} | lift]}


@pytest.mark.parametrize(
    "seeds",
    [range(30), pytest.param(range(30, HOSPITALS), marks=pytest.mark.slow)],
    ids=["few", "many"],
)
def test_random_hospitals(seeds):
    for seed in seeds:
        print("seed", seed)
        checked(random_mission(seed), DISPATCHERS[seed % 3])


def test_the_last_resort_alone_delivers_everything(monkeypatch):
    monkeypatch.setattr(manager, "PLANS_PER_ROBOT", 0)
    for seed in range(12):
        mission = random_mission(seed)
        mission.pop("battery", None)
        checked(mission)


def test_a_dispatcher_that_keeps_changing_its_mind_causes_no_collision():
    dice = random.Random(1)

    def fickle(hospital):
        for robot in hospital.robots:
            fetching = {stop.request for stop in robot.stops if stop.kind == "pickup"}
            robot.plan([stop for stop in robot.stops if stop.request not in fetching])
        for request in list(hospital.waiting):
            dice.choice(hospital.robots).take(request)

    for seed in range(100, 110):
        mission = random_mission(seed)
        mission.pop("battery", None)
        checked(mission, fickle)


def test_a_robot_with_a_clear_way_takes_the_least_time():
    # Two ahead, a turn, one onto slow floor and one more: 2 + 0.5 + 3 + 1. Then 1.5 in reverse.
    trips = [([0, 0], [2, 2]), ([4, 2], [3, 2])]
    assert delivered(checked(mission_on("##... ##3## ...##", [[0, 0], [4, 2]], trips))) == [
        6.5,
        1.5,
    ]


@pytest.mark.parametrize(("radius", "lag"), [(0.25, 0), (0.4, 0.6), (0.5, 1)])
def test_one_follows_another_as_closely_as_its_radius_allows(radius, lag):
    trips = [([1, 0], [9, 0]), ([0, 0], [8, 0])]
    run = checked(mission_on("." * 10, [[1, 0], [0, 0]], trips, robot={"radius": radius}))
    assert delivered(run) == pytest.approx([8, 8 + lag], abs=0.01)


def test_robots_that_meet_in_a_corridor_use_its_one_bay():
    trips = [([0, 0], [8, 0]), ([8, 0], [0, 0])]
    assert max(delivered(checked(mission_on("######.## .........", [[0, 0], [8, 0]], trips)))) < 25


def test_idle_robots_come_out_of_a_dead_end_that_another_must_enter():
    grid = "...###### ......... ...######"
    run = checked(mission_on(grid, [[5, 1], [6, 1], [7, 1], [8, 1]], [([5, 1], [8, 1])]))
    assert all(robot["moves"] for robot in run.robots)


def test_an_idle_robot_that_is_in_no_way_stays_where_it_is():
    run = checked(mission_on("..... .....", [[0, 0], [2, 1]], [([0, 0], [4, 0])]))
    assert run.robots[1]["moves"] == 0


def test_an_impossible_start_names_the_robot_in_the_way():
    world = {"grid": "A.B.C", "stations": {"Ward": "C"}}
    run = labrider.run(mission_on(world, ["A", "B"], [("A", "C")]), dispatcher="first-come")
    assert run.outcome == "stuck"
    assert run.message.startswith("Robot 1 cannot get to Ward (C): Robot 2 at B blocks the way")


def test_many_robots_take_turns_at_one_station():
    starts = [[x, 0] for x in range(8)]
    trips = [(start, [4, 6], {"handover": 30}) for start in starts]
    grid = "####.#### ####.####" + " ........." * 5
    times = sorted(delivered(checked(mission_on(grid, starts, trips))))
    assert all(30 < gap < 45 for gap in np.diff(times))


def test_a_lift_takes_robots_in_the_order_that_they_come():
    world = tower({"G": "......... .........", "1": "......... ........."}, (0, 0))
    starts = [on("G", 8), on("G", 2, 1), on("G", 5, 1)]
    trips = [(start, on("1", 8 - n)) for n, start in enumerate(starts)]
    times = delivered(checked(mission_on(world, starts, trips, heading="west")))
    # 3.5 s to the lift, 24 s in it, and a turn and 7 tiles. Each later ride adds the trip down.
    assert times[1] == 35
    assert 26 < times[2] - times[1] < 32 and 28 < times[0] - times[2] < 34


def test_robots_swap_floors_by_one_lift_at_the_end_of_two_corridors():
    world = tower({"G": "###.# .....", "1": "###.# ....."}, (0, 0))
    starts = [on("G", 0), on("1", 0)]
    checked(mission_on(world, starts, [(starts[0], on("1", 4)), (starts[1], on("G", 4))]))


def test_an_idle_robot_takes_the_lift_to_make_way():
    world = tower({"G": ".... ....", "1": "...."}, (0, 0))
    run = checked(mission_on(world, [on("G", 3), on("1", 3)], [(on("G", 3), on("1", 3))]))
    assert run.robots[1]["track"][-1][1] == 0


def test_a_closure_that_one_robot_saw_is_avoided_by_all():
    grid = "#............. #.###########. .............."
    trips = [([1, 0], [13, 2]), ([0, 0], [13, 0], {"ready": 50})]
    closures = [{"at": [9, 0], "until": 500}]
    run = checked(mission_on(grid, [[1, 0], [0, 0]], trips, closures=closures))
    assert max(delivered(run)) < 100
    assert not any(y == 0 and 1 < x < 13 for _, _, x, y in run.robots[1]["track"])


def test_robots_wait_for_the_only_door_to_open():
    trips = [([0, 0], [6, 0]), ([0, 1], [6, 1])]
    closures = [{"at": [3, 0], "until": 7200}]
    run = checked(mission_on("...#... ...+...", [[0, 0], [0, 1]], trips, closures=closures))
    assert all(7200 < time < 7220 for time in delivered(run))


def test_a_robot_that_only_ever_makes_way_goes_to_charge_in_time():
    def first_robot_only(hospital):
        for request in list(hospital.waiting):
            hospital.robots[0].take(request)

    # It can only ever stand in one of the three wards' ways, and each is needed in turn.
    wards = [[0, 1], [6, 1], [3, 0], [3, 2]]
    trips = [(wards[n % 4], wards[(n + 1) % 4]) for n in range(120)]
    battery = {"capacity": 60, "chargers": [[2, 1]]}
    mission = mission_on("###.### ....... ###.###", [[3, 1], [1, 1]], trips, battery=battery)
    assert checked(mission, first_robot_only).robots[1]["moves"] > 60


@pytest.mark.slow
def test_six_wide_robots_on_a_real_floor_plan(public_maps):
    world = coarsen(labrider.load_world(public_maps / "ros/aws_hospital/hospital.yaml"), 0.2)
    zones = regions(world.walls_for(0.3))
    tiles = np.argwhere(zones == np.bincount(zones[zones > 0]).argmax()).tolist()
    for seed, dispatcher in enumerate(DISPATCHERS):
        dice, starts = random.Random(seed), []
        stations = dice.sample(tiles, 8)
        while len(starts) < 6:
            tile = dice.choice(tiles)
            starts += [tile] if all(math.dist(tile, other) >= 3 for other in starts) else []
        trips = [
            (*dice.sample(stations, 2), {"ready": dice.randrange(600), "handover": 20})
            for _ in range(40)
        ]
        floor = {"grid": "\n".join(world.rows), "tile": 0.2}
        checked(mission_on(floor, starts, trips, robot={"radius": 0.3}), dispatcher)


def test_a_dispatcher_file_can_park_an_idle_robot(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def dispatch(hospital):\n"
        "    first, second = hospital.robots\n"
        "    for request in list(hospital.waiting):\n"
        "        first.take(request)\n"
        "    if not second.parking:\n"
        "        second.park('P')\n"
    )
    trips = [([0, 0], [4, 0], {"ready": 30})]
    run = checked(mission_on("....P .....", [[0, 0], [0, 1]], trips), tmp_path / "mine.py")
    assert run.robots[1]["track"][1] == (4, 0, 4, 1)


def test_the_planner_has_idle_robots_wait_where_requests_are_made():
    trips = [([0, 0], [29, 0], {"ready": 200 * n}) for n in range(25)]
    mission = mission_on(" ".join(["." * 30] * 3), [[29, 1], [29, 2]], trips)
    requests = checked(mission, "planner").requests
    waits = [request["picked_up"] - request["ready"] for request in requests]
    assert min(waits[:20]) > 25 and max(waits[21:]) < 5


@pytest.mark.parametrize("dispatcher", DISPATCHERS)
def test_a_robot_that_is_shut_in_for_good_passes_its_requests_on(dispatcher):
    trips = [([2, 0], [5, 0], {"ready": 10}), ([3, 0], [2, 0], {"ready": 100})]
    mission = mission_on(".+........", [[0, 0], [9, 0]], trips, closures=[{"at": [1, 0]}])
    assert [request["robot"] for request in checked(mission, dispatcher).requests] == [1, 1]


def test_no_robot_rides_into_a_closure():
    world = tower({"G": ".... ....", "1": ".... ...."}, (0, 0))
    mission = mission_on(world, [on("G", 1), on("G", 3, 1)], [(on("G", 1), on("1", 3))])
    shut_before = checked(mission | {"closures": [{"at": on("1", 0), "until": 300}]})
    assert 324 < delivered(shut_before)[0] < 340
    due_during = checked(mission | {"closures": [{"at": on("1", 0), "from": 9, "until": 300}]})
    assert delivered(due_during)[0] < 40
