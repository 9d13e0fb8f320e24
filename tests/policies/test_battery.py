"""Charging and waiting, as they are decided during a run."""

import random

import pytest
from brute_force import moves_from
from msgspec.structs import replace
from random_rounds import Rounds, samples
from support import ROOT

import labrider
from labrider.generator import hospital_mission
from labrider.model import Battery, Mission, Place, Request
from labrider.policies.controllers import BUILT_IN
from labrider.policies.controllers.flood import number_tiles, step_downhill
from labrider.policies.itinerary import plan_itinerary, search

every_built_in = pytest.mark.parametrize("controller", BUILT_IN)
RING = "########### #....A....# #+#######+# #....B....# ###########"


def charges(run):
    return [stop.tile for stop in run.record.stops if stop.kind == "charge"]


def test_the_worked_solution_finishes_the_bundled_mission_in_the_fewest_moves():
    run = labrider.run("battery", ROOT / "examples" / "lesson.py")
    assert (run.outcome, run.moves) == ("completed", run.best_moves)
    assert charges(run)


def ring(mission_from, west, east, capacity=100):
    closures = f"[{{at: [1, 2], until: {west}}}, {{at: [9, 2], until: {east}}}]"
    rest = f"deliveries: [B]\nclosures: {closures}\nbattery: {{capacity: {capacity}}}"
    return mission_from(RING, rest)


@every_built_in
@pytest.mark.parametrize("capacity", [12, 100])
def test_between_two_shut_doors_the_robot_waits(mission_from, controller, capacity):
    run = labrider.run(ring(mission_from, 300, 300, capacity), controller)
    assert run.outcome == "completed"
    assert run.time < 310
    assert run.moves <= (10 if capacity == 12 else 22)


@every_built_in
@pytest.mark.parametrize("times", [(50, "null"), ("null", 50)])
def test_it_does_not_wait_for_ever_at_the_wrong_door(mission_from, controller, times):
    run = labrider.run(ring(mission_from, *times), controller)
    assert (run.outcome, run.time < 150) == ("completed", True)


@every_built_in
def test_it_goes_round_a_closure_only_if_it_has_the_charge(mission_from, controller):
    def run(capacity, until):
        rest = f"closures: [{{at: [2, 2], until: {until}}}]\nbattery: {{capacity: {capacity}}}"
        return labrider.run(
            mission_from("A...B .###. .....", f"deliveries: [B]\n{rest}"), controller
        )

    round_it, waits, never = run(20, 60), run(6, 60), run(6, "null")
    assert (round_it.outcome, round_it.moves, round_it.time < 12) == ("completed", 8, True)
    assert (waits.outcome, waits.moves, waits.time) == ("completed", 4, 64)
    assert (never.outcome, never.time) == ("flat_battery", 0)
    assert "(2, 2) is for good" in never.message


def test_a_script_that_never_waits_is_held_at_a_closure(mission_from, tmp_path):
    (tmp_path / "ahead.py").write_text("while robot.is_ok():\n    robot.move_forward()\n")
    rest = "deliveries: [B]\nclosures: [{at: [2, 0], until: 9}]\nbattery: {capacity: 5}"
    run = labrider.run(mission_from("A...B", rest), tmp_path / "ahead.py")
    assert (run.outcome, run.safety_stops, run.time) == ("completed", 0, 13)


@every_built_in
def test_a_charger_that_is_shut_for_good_is_passed_over(mission_from, controller):
    rest = """
        deliveries: [B]
        closures: [{at: C}]
        battery: {capacity: 12, chargers: [C, D]}
    """
    run = labrider.run(
        mission_from("######C####### A............B #######.###### #######D######", rest),
        controller,
    )
    assert (run.outcome, set(charges(run))) == ("completed", {(7, 0)})


@every_built_in
def test_it_charges_where_that_keeps_an_item_on_time(mission_from, controller):
    rest = "deliveries: [{to: B, deadline: 6}, E]\nbattery: {capacity: 14, chargers: [C, D]}"
    run = labrider.run(mission_from("A.C...B.D......E", rest), controller)
    assert (run.outcome, run.late, charges(run)) == ("completed", 0, [(8, 0)])


def test_fastest_turns_on_a_charger_and_fills_up_again(mission_from):
    rest = "deliveries: [B]\nbattery: {capacity: 3, chargers: [C], charge_rate: 1}"
    run = labrider.run(mission_from("###B ###. ###. A..C", rest), "fastest")
    assert (run.outcome, charges(run), run.time, run.best_time) == (
        "completed",
        [(3, 0)] * 2,
        10,
        10,
    )


def test_fastest_keeps_off_walls_only_with_charge_to_spare(mission_from):
    def moves(capacity):
        rest = f"deliveries: [B]\nclearance: 2\nbattery: {{capacity: {capacity}}}"
        run = labrider.run(mission_from("......... " * 4 + "A.......B", rest), "fastest")
        assert run.outcome == "completed"
        return run.moves

    assert moves(9) == 8 < moves(30)


def long_round(seed, stops, chargers=3, capacity=150):
    hospital, dice = hospital_mission(seed, (20, 16), doors=True), random.Random(seed)
    tiles = sorted(moves_from(hospital.world, hospital.start))
    battery = Battery(capacity, tuple(Place(0, tile) for tile in dice.sample(tiles, chargers)))
    return Mission.in_world(
        hospital.world, hospital.start, dice.choices(tiles, k=stops), battery=battery
    )


def dawdling(robot, map):
    """Drains about half as much again as the lesson's robot."""
    steps = 0
    while robot.is_ok():
        number_tiles(map)
        if (steps := steps + 1) % 2:
            robot.turn_left()
            robot.turn_right()
        step_downhill(robot, map)


@samples(3, 10)
def test_a_wasteful_controller_is_sent_to_charge_sooner(seeds):
    for seed in seeds:
        mission = long_round(seed, 30, chargers=4, capacity=100)
        thrifty, wasteful = labrider.run(mission), labrider.run(mission, dawdling)
        assert (thrifty.outcome, wasteful.outcome) == ("completed", "completed"), seed
        assert len(charges(wasteful)) > len(charges(thrifty)), seed


@samples(1, 4)
def test_a_long_round_loses_little_by_the_short_cuts_of_its_search(seeds, monkeypatch):
    for seed in seeds:
        mission = long_round(seed, 60, chargers=10, capacity=60)
        run = labrider.run(mission, "fastest")
        assert (run.outcome, run.time) == ("completed", run.best_time), seed
        with monkeypatch.context() as patch:
            patch.setattr(search, "EVERY_CHARGER_UP_TO", 10**9)
            patch.setattr("labrider.policies.itinerary.drives.MANY_PLACES", 10**9)
            exact = plan_itinerary(mission).best_time / 1e6
        assert exact <= run.best_time <= exact * 1.002, seed


@samples(15, 150)
def test_on_an_unknown_map_the_battery_seldom_fails_where_a_known_one_would_not(seeds):
    outcomes = []
    for seed in seeds:
        rounds = Rounds(seed, largest=14)
        mission = (rounds if seed % 5 else rounds.floors()).battery(20, 60).mission
        for controller in ("flood", "fastest"):
            if labrider.run(mission, controller).outcome == "completed":
                outcomes.append(labrider.run(replace(mission, known=False), controller).outcome)
    assert set(outcomes) <= {"completed", "flat_battery"}
    assert outcomes.count("flat_battery") <= len(outcomes) / 15


@every_built_in
def test_on_an_unknown_map_a_walled_off_charger_is_given_up(mission_from, controller):
    rest = "deliveries: [B]\nknown: false\nbattery: {capacity: 24, chargers: [C, D]}"
    rows = "#########C############### ######################### A.............D.........B"
    mission = mission_from(rows, rest)
    run = labrider.run(
        replace(mission, requests=(*mission.requests, Request(Place(0, (20, 0))))), controller
    )
    assert (run.outcome, set(charges(run))) == ("completed", {(14, 0)})


@pytest.mark.slow
def test_a_robot_that_cannot_keep_to_a_plan_does_not_circle_the_chargers_for_ever():
    rounds = Rounds(115, largest=14).floors().battery(20, 60).change(known=False)
    run = labrider.run(rounds.mission, "fastest")
    assert run.outcome in ("completed", "flat_battery")
