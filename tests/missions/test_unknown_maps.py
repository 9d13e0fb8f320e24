"""Missions with `known: false`, against a search of the true map that is written here."""

import random

import numpy as np
import pytest
from support import ROOT, in_process

import labrider
from labrider.cli import main
from labrider.planning import distance_field
from labrider.policies.controllers import BUILT_IN
from labrider.policies.controllers.flood import number_tiles, step_downhill
from labrider.policies.itinerary import plan_itinerary
from labrider.record.events import Seen
from labrider.record.script import Script
from labrider.runner.run_script import run_script
from labrider.simulation.sight import Sight

LESSON = (ROOT / "examples/lesson.py").read_text("utf-8")
FILL_AT_EVERY_STEP = LESSON[: LESSON.index("while robot.is_ok()")] + (
    "while robot.is_ok():\n    fill()\n    step()\n"
)


def reachable(start, is_free):
    found, frontier = {start}, [start]
    while frontier:
        x, y = frontier.pop()
        for tile in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if tile not in found and is_free(tile):
                found.add(tile)
                frontier.append(tile)
    return found


def random_keys(seed, largest=12, surprises=False):
    """A mission's keys, and its free tiles."""
    pick = random.Random(seed)
    width, height = pick.randint(3, largest), pick.randint(3, largest)
    symbols = pick.choice(["....#", "......###+", ".......###+29"])
    rows = ["".join(pick.choices(symbols, k=width)) for _ in range(height)]
    rows[0] = ".." + rows[0][2:]
    free = [(x, y) for y in range(height) for x in range(width) if rows[-1 - y][x] != "#"]
    start = pick.choice(free)
    keys = {
        "world": {"grid": rows},
        "known": False,
        "start": start,
        "heading": pick.choice(["east", "north", "west", "south"]),
        "robot": {"sensor_range": pick.choice([0.5, 2, 3, 20]), "turn": pick.choice([0, 0.5, 3])},
        "deliveries": pick.choices(free, k=pick.randint(1, 3)),
    }
    if surprises:
        near = sorted(reachable(start, set(free).__contains__))
        times = [pick.choice([0, 2, 9]) for _ in range(3)]
        keys["closures"] = [{"at": pick.choice(free), "from": t, "until": t + 20} for t in times]
        keys["people"] = [{"route": pick.choices(near, k=2)}] * pick.randint(0, 1)
    return keys, set(free)


def check_exploring(keys, free, controller):
    mission, start = labrider.load_mission(keys), keys["start"]
    run = labrider.run(mission, controller)
    within_reach = reachable(start, free.__contains__)
    lost = next((stop for stop in keys["deliveries"] if stop not in within_reach), None)
    assert run.outcome == ("unreachable" if lost else "completed"), (keys, run.message)
    before = keys["deliveries"][: keys["deliveries"].index(lost) if lost else None]
    assert [r.delivered is not None for r in run.record.requests].count(True) == len(before)
    if lost:
        sightings = [event.tiles for event in run.record.events if type(event) is Seen]

        def hopes_after(sightings):
            walls = {tile for tiles in sightings for tile in tiles} - free
            inside = mission.world.contains
            return lost in reachable(start, lambda tile: inside(tile) and tile not in walls)

        assert not hopes_after(sightings)
        assert before or hopes_after(sightings[:-1])  # and it stopped as soon as it knew


@pytest.mark.parametrize("controller", BUILT_IN)
@pytest.mark.parametrize("count", [30, pytest.param(300, marks=pytest.mark.slow)])
def test_a_built_in_reaches_every_stop_that_can_be_reached(controller, count):
    for seed in range(count):
        largest = 12 if seed % 10 else 70  # past the horizon of `fastest`
        check_exploring(*random_keys(seed, largest, surprises=seed % 3 == 0), controller)


@pytest.mark.parametrize("count", [3, pytest.param(40, marks=pytest.mark.slow)])
def test_the_lesson_explores_if_it_fills_at_every_step(count, tmp_path):
    (script := tmp_path / "explore.py").write_text(FILL_AT_EVERY_STEP)
    for seed in range(count):
        check_exploring(*random_keys(seed, largest=9), script)


@pytest.mark.parametrize("known", [True, False])
def test_repaired_numbers_equal_a_fresh_fill_at_every_step(known):
    def checking(robot, map):
        while robot.is_ok():
            number_tiles(map, (robot.posX, robot.posY))
            grid, finish = map.fixed_grid(), (map.finishX, map.finishY)
            fresh = -1 * grid.walls if grid.walls[finish] else labrider.flood_fill(grid, finish)
            wrong.append((np.asarray(map.value) != fresh).sum())
            step_downhill(robot, map)

    wrong = []
    for seed in range(15):
        labrider.run(random_keys(seed, 30, surprises=True)[0] | {"known": known}, checking)
    assert len(wrong) > 300
    assert not any(wrong)


@pytest.mark.parametrize("known", [True, False])
def test_leaving_far_numbers_for_later_does_not_change_the_path(known, monkeypatch):
    missions = [random_keys(seed, 30, surprises=True)[0] | {"known": known} for seed in range(20)]
    whole = [labrider.run(keys) for keys in missions]
    monkeypatch.setattr(distance_field, "SMALL_CELLS", 0)
    monkeypatch.setattr(distance_field, "MARGIN", 1)
    for keys, expected in zip(missions, whole, strict=True):
        run = labrider.run(keys)
        assert (run.outcome, run.path) == (expected.outcome, expected.path)
        assert known or labrider.run(keys, "fastest").outcome == expected.outcome


def test_a_generated_unknown_hospital_is_the_known_one_explored(tmp_path):
    runs = []
    for options in [], ["--unknown"]:
        path = tmp_path / f"{len(options)}.yaml"
        assert main(["new", "mission", str(path), "--size", "40x30", *options]) == 0
        runs.append(labrider.run(path))
    known, unknown = runs
    assert (unknown.outcome, unknown.best_moves) == ("completed", known.best_moves)
    assert unknown.moves > known.moves


def test_the_first_news_for_a_script_does_not_depend_on_unseen_walls():
    """Not even through the order of its stops, or its plan for the battery."""

    def first_news(rows, keys):
        def host(job, receive):
            sent.append(bytes(job.payload))

        sent, mission = [], labrider.load_mission({"world": {"grid": rows}, **keys})
        run_script(mission, plan_itinerary(mission), Script("explore.py", ""), host)
        return sent[0]

    pick = random.Random(0)
    for _ in range(10):
        keys = {"start": [0, 0], "known": False, "order": "any", "robot": {"sensor_range": 1}}
        keys["deliveries"] = [[pick.randrange(8), y] for y in (2, 4, 6)]
        keys |= pick.choice([{}, {"battery": {"capacity": 40, "chargers": [[0, 0], [4, 4]]}}])
        winding = [
            "........",
            "#######.",
            "........",
            ".#######",
            "........",
            "..#####.",
            "........",
        ]
        assert first_news(["........"] * 8, keys) == first_news(["........", *winding], keys)


def test_an_unseen_tile_is_free_and_costs_one():
    def looking(robot, map):
        found.extend(
            (map.seen(x, 0), map.kind(x, 0), map.blocked(x, 0), map.cost(x, 0)) for x in xs
        )

    found, xs = [], range(1, 6)
    keys = {"world": {"grid": [".3#5#+"]}, "start": [0, 0], "deliveries": [[1, 0]], "known": False}
    labrider.run(keys | {"robot": {"sensor_range": 9}}, looking)
    unseen = False, "unknown", False, 1
    assert found == [(True, "floor", False, 3), (True, "wall", True, 1), unseen, unseen, unseen]


def test_fastest_goes_round_a_slow_tile_once_it_sees_it():
    keys = {"start": [0, 0], "deliveries": [[9, 0]], "known": False}
    run = labrider.run({"world": {"grid": ["..........", ".......9.."]}, **keys}, "fastest")
    assert run.outcome == "completed"
    assert (7, 0) not in run.path


def test_nothing_unseen_reaches_a_script():
    """Two maps that differ only where the robot never looks give its process the same bytes."""

    def sent_to_script(rows):
        def host(job, receive):
            def relay(message):
                sent.append(answer := receive(message))
                return answer

            sent.append(repr((job.limits, bytes(job.payload))))
            return in_process(job, relay)

        keys = {"start": [0, 0], "deliveries": [[6, 0], [0, 0]], "known": False}
        sent, mission = [], labrider.load_mission({"world": {"grid": rows}, **keys})
        script = Script("explore.py", FILL_AT_EVERY_STEP)
        record = run_script(mission, plan_itinerary(mission), script, host)
        assert record.ending.outcome == "completed"
        return sent

    corridor = ["#######", ".......", "...#..."]
    plain = sent_to_script([".......", ".......", *corridor])
    assert plain == sent_to_script(["#A+#9##", "##.2.#B", *corridor])
    assert plain != sent_to_script([".......", ".......", "###.###", *corridor[1:]])


def test_many_rays_at_once_see_what_single_rays_do():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        rows = rng.choice([".", "#"], (25, 30), p=(0.9, 0.1) if seed % 2 else (0.7, 0.3))
        rows[0, 0] = "."
        world = labrider.load_world({"grid": ["".join(row) for row in rows]})
        sight = Sight(world, rng.choice([14, 40]))
        eye = tuple(rng.choice(np.argwhere(~world.walls)).tolist())
        expected = [tile for tile in np.ndindex(30, 25) if sight.tile(eye, tile)]
        assert sight.among(eye, np.ones((30, 25), bool)) == expected
