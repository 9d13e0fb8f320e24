"""`robot` and `map`, as a controller sees them."""

import math

import numpy as np
import pytest

import labrider
from labrider.model import limits
from labrider.record.events import Action
from labrider.record.run_file import record_to_json

EXAMPLE = """
############ #A..#...#.B# #...#...#..# ##.###.###.# #..........#
#.###.####.# #.#D..#..#.# #.#####..#.# #.......C..# ############
"""


def observe(mission, controller):
    """What a controller returns. An assert inside one would only become the run's outcome."""
    seen = []
    run = labrider.run(mission, lambda robot, map: seen.append(controller(robot, map)))
    assert seen, run.message
    return seen[0]


def test_the_worked_example(mission_from):
    run = labrider.run(mission_from(EXAMPLE, "deliveries: [B, C, D]"), "fastest")
    assert (run.best_moves, run.best_time, run.time) == (39, 45.0, 45.0)
    free = labrider.run(mission_from(EXAMPLE, "deliveries: [B, C, D]\norder: any"), "fastest")
    assert free.time == 38.0
    flood = labrider.run(mission_from(EXAMPLE, "deliveries: [B, C, D]"))
    assert [leg.moves for leg in flood.record.legs] == [15, 9, 15]


def test_sensors_and_heading_turn_with_the_robot(mission_from):
    def controller(robot, map):
        for tile, value in {(2, 1): 1, (1, 2): 2, (0, 1): 3, (1, 0): 4.5, (1, 1): 9}.items():
            map.value[tile] = value
        seen = []
        for _ in range(4):
            ahead = int(math.cos(robot.dir)), int(math.sin(robot.dir))
            seen.append((robot.dir, ahead, robot.front, robot.left, robot.right, robot.center))
            robot.turn_left()
        return seen

    assert observe(mission_from("..B .A. ..."), controller) == [
        (0, (1, 0), 1, 2, 4.5, 9),
        (math.pi / 2, (0, 1), 2, 3, 1, 9),
        (math.pi, (-1, 0), 3, 4.5, 2, 9),
        (3 * math.pi / 2, (0, -1), 4.5, 1, 3, 9),
    ]


@pytest.mark.parametrize("tile", [(-1, 0), (0, -1), (3, 0), (0, 2), (-3, -2), (10**30, 0)])
def test_outside_the_map_is_wall_and_never_wraps(mission_from, tile):
    def controller(robot, map):
        map.fill(np.full((3, 2), 7))
        with pytest.raises(IndexError, match="outside the map"):
            map.value[tile] = 1
        return map.value[tile], map.blocked(*tile), map.kind(*tile)

    assert observe(mission_from("..B A.."), controller) == (-1, True, "wall")


def test_the_map_describes_the_floor_plan(mission_from):
    def controller(robot, map):
        tiles = [(map.kind(x, 0), map.cost(x, 0)) for x in range(4)]
        return (
            (map.width, map.height),
            tiles,
            map.stops,
            map.clearance,
            robot.seconds,
            robot.battery,
        )

    mission = mission_from("B..C A3+#", "deliveries: [B, C]\nclearance: 1\nrobot: {radius: 0}", 0.5)
    tiles = [("floor", 1), ("floor", 3), ("door", 1), ("wall", 1)]
    assert observe(mission, controller) == (
        (4, 2),
        tiles,
        [(0, 1), (3, 1)],
        2,
        (0.5, 0.75, 0.5),
        None,
    )


def test_each_action_takes_its_time(mission_from):
    def controller(robot, map):
        times = []
        for action in (robot.move_forward, robot.move_backward, robot.turn_right, robot.wait):
            action()
            times.append(robot.time)
        for _ in range(10):
            robot.wait(0.1)
        return [*times, robot.time]

    assert observe(mission_from("A3.B"), controller) == [3, 4.5, 5, 6, 7]


@pytest.mark.parametrize("rows", ["A#B ...", "B.A"])
def test_a_crash_ends_the_run_even_if_it_is_caught(mission_from, rows):
    def controller(robot, map):
        try:
            robot.move_forward()
        except BaseException:
            robot.move_backward()

    run = labrider.run(mission_from(rows), controller)
    assert (run.outcome, run.moves) == ("crashed", 0)


def test_passing_a_later_stop_does_not_serve_it(mission_from):
    run = labrider.run(mission_from("ACB", "deliveries: [B, C]"))
    assert run.path == [(0, 0), (1, 0), (2, 0), (1, 0)]


def test_stops_on_one_tile_are_one_arrival(mission_from):
    run = labrider.run(mission_from("A.B", "deliveries: [A, B, {to: B, handover: 2}]"))
    assert (run.delivered, run.time, [leg.moves for leg in run.record.legs]) == (3, 4, [0, 2])


def test_a_stop_behind_walls_is_unreachable_at_once(mission_from):
    run = labrider.run(mission_from("AB#C", "deliveries: [B, C]"))
    assert (run.outcome, run.moves, run.best_time, run.best_moves) == ("unreachable", 0, None, None)


def test_on_a_large_map_a_fill_that_barely_changes_is_barely_recorded(mission_from):
    def controller(robot, map):
        values = np.random.default_rng(0).integers(1000, size=(100, 100))
        for x in range(100):
            values[x, 7] = x
            map.fill(values)
        expected.append(values)

    expected = []
    record = labrider.run(
        mission_from(" ".join(["A" + "." * 98 + "B", *["." * 100] * 99])), controller
    ).record
    assert (record.values_at() == expected[0]).all()
    assert len(record_to_json(record)) < 60_000


def fill(map):
    """A beginner's sweeps, with no bounds checks."""
    for x in range(map.width):
        for y in range(map.height):
            map.value[x, y] = -1 if map.blocked(x, y) else 0
    map.value[map.finishX, map.finishY] = number = 1
    while map.value[map.startX, map.startY] == 0:
        for x in range(map.width):
            for y in range(map.height):
                around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
                if map.value[x, y] == 0 and number in [map.value[tile] for tile in around]:
                    map.value[x, y] = number + 1
        number += 1


def test_a_long_run_keeps_the_values_that_stood_at_each_action(monkeypatch):
    def controller(robot, map):
        while robot.is_ok():
            fill(map)
            step(robot)
        map.value[1, 1] = 99

    def values_at_each_action(record):
        acted = [n for n, event in enumerate(record.events) if type(event) is Action]
        return [record.values_at(n).tolist() for n in [*acted, None]]

    full = labrider.run("clinic", controller).record
    monkeypatch.setattr(limits, "EVENTS_IN_FULL", 100)
    thinned = labrider.run("clinic", controller).record
    assert values_at_each_action(thinned) == values_at_each_action(full)
    assert len(thinned.events) < len(full.events) / 5


def step(robot):
    if robot.front == robot.center - 1:
        robot.move_forward()
    else:
        robot.turn_left()


LOOP_SHAPES = [
    "while ok():\n fill()\n while not arrived(): step()",
    "while ok():\n fill()\n step()",
    "while ok():\n while not arrived():\n  fill()\n  step()",
    "while ok():\n fill()\n while ok() and not arrived(): step()",
    "while ok():\n fill()\n while (robot.posX, robot.posY) != (map.finishX, map.finishY): step()",
    "for leg in range(3):\n fill()\n while not arrived(): step()",
    "fill()\nwhile ok():\n step()\n if arrived(): fill()",
]


@pytest.mark.parametrize("shape", LOOP_SHAPES)
@pytest.mark.parametrize("name", ["clinic", "practice-1", "unwalled", "adjacent stops"])
def test_every_usual_loop_delivers_in_the_fewest_moves(mission_from, shape, name):
    def controller(robot, map):
        names = {"fill": lambda: fill(map), "step": lambda: step(robot), "robot": robot, "map": map}
        exec(shape, names | {"ok": robot.is_ok, "arrived": robot.is_arrived})

    rows = {"unwalled": "A.#.B .#... C...D", "adjacent stops": "ABCD"}.get(name)
    run = labrider.run(mission_from(rows, "deliveries: [B, C, D]") if rows else name, controller)
    assert (run.outcome, run.moves) == ("completed", run.best_moves)


def test_the_leg_changes_only_when_the_controller_moves_on(mission_from):
    def controller(robot, map):
        robot.move_forward()
        waiting = map.startX, map.finishX
        robot.is_ok()
        begun = map.startX, map.finishX, robot.is_arrived()  # the arrival was not yet seen
        robot.is_ok()
        driving = robot.is_arrived()
        robot.move_forward()
        return waiting, begun, driving, (robot.is_ok(), robot.is_arrived(), robot.is_arrived())

    seen = observe(mission_from("ABC", "deliveries: [B, C]"), controller)
    assert seen == ((0, 1), (1, 2, True), False, (False, True, True))


def test_the_default_mission_first_has_the_next_tile_behind_at_c():
    def never_looks_behind(robot, map):
        while robot.is_ok():
            fill(map)
            moves = {robot.left: robot.turn_left, robot.right: robot.turn_right}
            (moves | {robot.front: robot.move_forward})[robot.center - 1]()

    run = labrider.run("clinic", never_looks_behind)
    assert (run.delivered, run.path[-1]) == (2, run.record.mission.world.letters["C"])
