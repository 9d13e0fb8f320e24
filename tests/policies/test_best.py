"""`best_time` and `best_moves` where closures and lifts count."""

import pytest

import labrider
from labrider.policies.itinerary import drives

LOOP = "A...B .###. ....."


def test_the_best_time_waits_for_the_lab():
    run = labrider.run("doors", "fastest")
    assert 76 == run.best_time <= run.time  # the lab opens at 75 s, and takes 1 s to enter


@pytest.mark.parametrize(
    ("closure", "time", "moves"),
    [
        ("from: 1.5, until: 99", 4, 4),  # it can get in first
        ("until: 3", 6, 4),  # waiting beats the way round
        ("until: 99", 9.5, 8),  # shut for the whole run
        ("from: 0", 9.5, 8),
        ("from: 0.5", 9.5, 4),
    ],
)
def test_closures_count(mission_from, closure, time, moves):
    mission = mission_from(LOOP, f"deliveries: [B]\nclosures: [{{at: [2, 2], {closure}}}]")
    run = labrider.run(mission, "fastest")
    assert (run.outcome, run.best_time, run.best_moves) == ("completed", time, moves)


def test_a_run_that_outlasts_a_closure_is_measured_by_the_way_through_it(mission_from):
    def patient(robot, map):
        robot.wait(99)
        while robot.is_ok():
            robot.move_forward()

    mission = mission_from(LOOP, "deliveries: [B]\nclosures: [{at: [2, 2], until: 99}]")
    run = labrider.run(mission, patient)
    assert (run.moves, run.best_moves, run.best_time) == (4, 4, 9.5)


def test_a_round_that_a_closure_makes_impossible_has_no_best(mission_from):
    run = labrider.run(mission_from("A...B", "deliveries: [B]\nclosures: [{at: [2, 0]}]"))
    assert (run.outcome, run.best_time, run.best_moves) == ("unreachable", None, None)


def test_a_search_that_gives_up_errs_on_the_low_side(mission_from, monkeypatch):
    rest = """
        deliveries: [B]
        closures: [{at: [1, 0], until: 10}]
        battery: {capacity: 6, chargers: [C], charge_rate: 2}
    """
    mission = mission_from("A...C...B", rest)
    assert labrider.run(mission).best_time == 10 + 8 + 2
    monkeypatch.setattr(drives, "TIMED_CELLS", 0)
    assert labrider.run(mission).best_time == 10 + 8


def two_lifts(**rest):
    floors = {"Ground": {"grid": ["A.L.....M"]}, "First": {"grid": ["B.P.....Q"]}}
    lifts = [{"at": ["P", "L"], "doors": 1, "per_floor": 3}, {"at": ["M", "Q"], "doors": 1}]
    return {"world": {"floors": floors, "lifts": lifts}, "start": "A", "deliveries": ["B"]} | rest


def test_a_ride_counts_with_the_cars_trip_to_the_robot():
    run = labrider.run(two_lifts(), "fastest")
    assert (run.time, run.best_time, run.best_moves) == (2 + 3 + 1 + 3 + 1 + 3,) * 2 + (4,)


@pytest.mark.parametrize("controller", ["flood", "fastest"])
def test_another_lift_is_taken_when_the_way_to_one_is_shut(controller):
    floors = {"Ground": {"grid": ["L..A.....M"]}, "First": {"grid": ["PB.......Q"]}}
    world = {"floors": floors, "lifts": [{"at": ["L", "P"]}, {"at": ["M", "Q"]}]}
    closures = [{"at": {"floor": "Ground", "at": [1, 0]}}]
    run = labrider.run(two_lifts(world=world, closures=closures), controller)
    assert (run.outcome, run.moves, run.best_moves) == ("completed", 14, 14)


@pytest.mark.parametrize("rest", [{}, {"battery": {"capacity": 99}}, {"order": "any"}])
def test_a_floor_without_a_lift_is_refused_on_an_unknown_map_too(rest):
    keys = two_lifts(known=False, deliveries=["B", "T"], **rest)
    keys["world"]["floors"]["Top"] = {"grid": ["T.."]}
    run = labrider.run(keys)
    assert (run.outcome, run.moves, "lack of a lift" in run.message) == ("unreachable", 0, True)
