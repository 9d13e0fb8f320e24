"""Doors, closures, people, deadlines, the battery and clearance."""

import numpy as np
import pytest
from PIL import Image
from support import ROOT

import labrider
from labrider.formats.bundled import bundled
from labrider.policies.controllers import BUILT_IN
from labrider.record.run_file import record_to_json

FLEETS = ("fleet", "day", "rushes")
every_built_in = pytest.mark.parametrize("controller", BUILT_IN)


def drive_east(question):
    """A controller that notes the answer to a question on each tile, until its way is blocked."""
    answers = []

    def controller(robot, map):
        answers.append(question(robot, map))
        while robot.is_ok() and not map.blocked(robot.posX + 1, robot.posY):
            robot.move_forward()
            answers.append(question(robot, map))

    return controller, answers


@every_built_in
@pytest.mark.parametrize("name", [name for name in bundled("missions") if name not in FLEETS])
def test_every_bundled_round_is_completed(name, controller):
    run = labrider.run(name, controller)
    assert (run.outcome, run.safety_stops) == ("completed", 0)
    assert run.time >= run.best_time
    assert run.moves >= run.best_moves


@pytest.mark.parametrize("name", FLEETS)
def test_every_bundled_fleet_delivers_nearly_all_on_time(name):
    run = labrider.run(name)
    assert (run.outcome, run.safety_stops) == ("completed", 0)
    assert run.late <= round(0.02 * run.deliveries)


def test_a_door_counts_as_blocked_until_it_is_seen(mission_from):
    controller, seen = drive_east(lambda robot, map: (map.blocked(5, 1), map.startX))
    labrider.run(mission_from("A....+B ......."), controller)
    assert seen[:4] == [(True, 0), (True, 0), (False, 2), (False, 2)]


def test_a_door_is_hoped_open_when_there_is_no_other_way(mission_from):
    controller, seen = drive_east(lambda robot, map: map.blocked(5, 0))
    labrider.run(
        mission_from("A....+B", "deliveries: [B]\nclosures: [{at: [5, 0], until: 99}]"), controller
    )
    assert seen == [False, False, True, True, True]


def test_sight_stops_at_walls_but_always_takes_in_the_tiles_beside(mission_from):
    rest = "deliveries: [B]\nclosures: [{at: [2, 0], until: 9}, {at: [2, 2], until: 9}]"
    controller, seen = drive_east(lambda robot, map: (map.blocked(2, 2), map.blocked(2, 0)))
    labrider.run(mission_from("A... .##. ...B", rest), controller)
    assert seen[0] == (True, False)
    controller, seen = drive_east(lambda robot, map: map.blocked(2, 2))
    labrider.run(mission_from("A... .##. ...B", rest + "\nrobot: {sensor_range: 0}"), controller)
    assert seen == [False, True]


def test_the_grid_is_one_object_until_beliefs_change(mission_from):
    controller, seen = drive_east(lambda robot, map: map.grid)
    labrider.run(mission_from("A....+B ......."), controller)
    assert [grid is seen[0] for grid in seen[:3]] == [True, True, False]
    assert seen[2] is seen[3]


@every_built_in
def test_a_long_wait_at_a_closure_is_not_stuck(mission_from, controller):
    mission = mission_from("A..B", "deliveries: [B]\nclosures: [{at: [1, 0], until: 600}]")
    run = labrider.run(mission, controller)
    assert (run.outcome, run.time) == ("completed", 603)


def test_driving_into_a_closure_is_a_safety_stop(mission_from):
    def controller(robot, map):
        while robot.is_ok():
            robot.move_forward()

    run = labrider.run(
        mission_from("A.B", "deliveries: [B]\nclosures: [{at: [1, 0], until: 3}]"), controller
    )
    assert (run.outcome, run.safety_stops, run.time) == ("completed", 3, 5)


def test_nothing_shuts_on_the_robot(mission_from):
    def controller(robot, map):
        robot.wait(5)
        seen.append(map.blocked(0, 0))
        robot.move_forward()
        seen.append(map.blocked(0, 0))

    seen = []
    labrider.run(mission_from("A.B", "deliveries: [B]\nclosures: [{at: A, from: 1}]"), controller)
    assert seen == [False, True]


@every_built_in
def test_a_closure_for_good_ends_the_run_when_it_cuts_a_stop_off(mission_from, controller):
    rest = "deliveries: [B, C]\nclosures: [{at: [8, 0], from: 2}]"
    run = labrider.run(mission_from("A...B....C", rest), controller)
    assert (run.outcome, run.time) == ("unreachable", 2)
    assert "(8, 0)" in run.message


@every_built_in
@pytest.mark.parametrize("route", ["[B, A]", "[B]", "[A, B]", "[[3, 0], [4, 0]]"])
def test_people_give_way_in_a_dead_end(mission_from, controller, route):
    rest = f"deliveries: [B, A]\npeople: [{{route: {route}}}, {{route: [B, [2, 0]], pace: 1}}]"
    run = labrider.run(mission_from("A.....B", rest), controller)
    assert (run.outcome, run.safety_stops) == ("completed", 0)


def test_a_day_long_handover_beside_a_very_fast_walker_ends(mission_from):
    rest = "deliveries: [{to: B, handover: 86400}]\npeople: [{route: [C, D], pace: 0.001}]"
    assert labrider.run(mission_from("AB#C.D", rest)).time == 86401


def test_a_person_is_half_a_metre_wide_on_fine_tiles(mission_from):
    rest = "deliveries: [B]\nrobot: {radius: 0}\npeople: [{route: [[10, 0]]}]"
    controller, seen = drive_east(lambda robot, map: [x for x in range(20) if map.blocked(x, 0)])
    labrider.run(mission_from("A" + "." * 18 + "B", rest, tile=0.1), controller)
    assert seen[0] == [8, 9, 10, 11, 12]


def test_priority_decides_which_delivery_is_late(mission_from):
    rest = """
        order: any
        deliveries: [{to: B, deadline: 3}, {to: C, deadline: 6, priority: 5}]
    """
    run = labrider.run(mission_from("C....A..B", rest), "fastest")
    assert (run.late, run.record.lateness(0), run.record.lateness(1)) == (1, 12, 0)


@every_built_in
def test_charging_is_a_leg_that_fills_the_battery(mission_from, controller):
    rest = "deliveries: [B]\nbattery: {capacity: 6, chargers: [C], charge_rate: 2}"
    run = labrider.run(mission_from("A...C...B", rest), controller)
    assert [stop.kind for stop in run.record.stops] == ["charge", "drop"]
    assert (run.time, run.best_time, run.record.actions[-1].battery) == (10, 10, 2_000_000)


def test_a_battery_too_small_stops_the_mission_before_it_starts(mission_from):
    run = labrider.run(mission_from("A.....B", "deliveries: [B]\nbattery: {capacity: 5}"))
    assert (run.outcome, run.moves) == ("flat_battery", 0)


def test_a_wasteful_controller_runs_flat(mission_from):
    def controller(robot, map):
        while robot.is_ok():
            robot.turn_left()

    run = labrider.run(mission_from("A.B", "deliveries: [B]\nbattery: {capacity: 5}"), controller)
    assert (run.outcome, run.time) == ("flat_battery", 5)


def test_clearance_keeps_off_walls_and_still_passes_a_doorway(mission_from):
    rows = " ".join(
        [
            "A............#.B",
            ".............#..",
            "................",
            ".............#..",
            ".............#..",
        ]
    )
    plain = labrider.run(mission_from(rows), "fastest")
    careful = labrider.run(mission_from(rows, "deliveries: [B]\nclearance: 2"), "fastest")
    assert careful.outcome == "completed"
    assert (6, 2) in careful.path
    assert careful.time >= plain.time == plain.best_time


@pytest.mark.parametrize("controller", ["flood", "fastest"])
def test_a_round_of_a_real_hospital_crosses_no_bed_or_wall(public_maps, tmp_path, controller):
    folder = public_maps / "ros" / "aws_hospital"
    mission = (ROOT / "tests" / "missions" / "hospital-round.yaml").read_text(encoding="utf-8")
    (tmp_path / "round.yaml").write_text(f"world: {folder / 'hospital.yaml'}\n{mission}", "utf-8")
    run = labrider.run(tmp_path / "round.yaml", controller)
    assert (run.outcome, run.delivered) == ("completed", 10)
    free = np.array(Image.open(folder / "hospital.pgm"))[::-1].T > 250
    xs, ys = np.transpose(run.path)
    # The robot's radius is 5 pixels.
    for dx, dy in [
        (dx, dy) for dx in range(-4, 5) for dy in range(-4, 5) if dx * dx + dy * dy < 25
    ]:
        assert free[xs + dx, ys + dy].all()
    assert len(record_to_json(run.record)) < 5_000_000
