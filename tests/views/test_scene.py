import random
import subprocess
import sys

import numpy as np
import pytest

import labrider
from labrider.model import World
from labrider.planning import ALGORITHMS
from labrider.record.events import Action, Belief, People, Shut
from labrider.views import frames
from labrider.views.fold import MOST_RINGS, fold
from labrider.views.search_scene import EXPLORED, FROM_GOAL, FRONTIER, fold_search


def scribbler(seed, seen):
    """Writes, fills and turns at random, and notes its own values before each action."""

    def scribble(robot, map):
        rng = random.Random(seed)
        for _ in range(25):
            if rng.random() < 0.2:
                map.fill(np.arange(120).reshape(12, 10) % rng.randint(1, 70) / rng.choice([1, 4]))
            for _ in range(rng.randrange(6)):
                tile = rng.randrange(3), rng.randrange(2)
                map.value[tile] = rng.choice([0, -1, 2.5, 7, float("inf"), float("nan")])
            seen.append(np.array(map.value))
            robot.turn_left() if len(seen) % 2 else robot.wait(0.1)

    return scribble


@pytest.mark.parametrize("seed", range(5))
def test_values_at_any_action_are_those_that_the_controller_had(seed):
    seen = []
    scene = fold(labrider.run("clinic", scribbler(seed, seen)).record)
    assert len(seen) > 5
    for count in random.Random(seed).sample(range(len(seen)), len(seen)):
        np.testing.assert_array_equal(scene.values(scene.after_actions(count)), seen[count])


def test_a_fill_spreads_ring_by_ring():
    run = labrider.run("clinic")
    scene, world = fold(run.record), run.record.mission.world
    distances = labrider.flood_fill(world.grid, world.find("B"))
    for ring in range(1, distances.max() + 1):
        assert scene.steps[ring].kind == "fill"
        assert (scene.values(ring) == np.where(distances <= ring, distances, 0)).all()
    assert scene.steps[ring + 1].kind != "fill"


def test_a_fine_map_has_few_rings():
    scene = fold(labrider.run("floor-plan").record)
    assert len(scene.rings.items) == MOST_RINGS * len(scene.record.legs)


@pytest.mark.parametrize("mission", ["night-shift", "doors", "visitors"])
def test_each_moment_agrees_with_the_events_before_it(mission):
    record = labrider.run(mission).record
    scene, count = fold(record), 0
    people, shut, believed, seen, doors = {}, [], [], [], []
    for event in record.events:
        if type(event) is Action:
            moment = scene.moment(scene.after_actions(count))
            assert moment.people == [people[number] for number in sorted(people)]
            assert (moment.shut, moment.believed_shut) == (shut, believed)
            assert (moment.people_seen, moment.doors_cleared) == (seen, doors)
            pose = scene.moment(scene.action_steps[count]).pose
            assert (pose.x, pose.y, pose.heading) == (event.x, event.y, event.heading)
            assert (pose.time, pose.battery) == (event.time, event.battery)
            assert scene.path[pose.moves] == (event.x, event.y)
            count += 1
        elif type(event) is People:
            people |= {number: tuple(place) for number, *place in event.moved}
        elif type(event) is Shut:
            shut = event.closures
        elif type(event) is Belief:
            believed, seen, doors = event.closures, event.people, doors + event.doors_cleared
    for number, leg in enumerate(record.legs):
        pose = scene.moment(scene.end_of_leg(number)).pose
        assert ((pose.x, pose.y), pose.time, pose.leg) == (leg.finish, leg.ended, number)


def test_every_step_is_narrated():
    def talk(robot, map):
        map.value[2, 3] = 7
        print("{x}", "$y$")
        robot.turn_left()
        robot.move_forward()

    scene, line = fold(labrider.run("clinic", talk).record), talk.__code__.co_firstlineno
    assert [scene.narrate(step) for step in range(scene.last)] == [
        "The robot starts on (1, 8), facing east.",
        f"Line {line + 1} writes 7 on (2, 3).",
        f"Line {line + 2} prints: {{x}} $y$",
        "The robot turns left to face north.",
        "The robot crashes from (1, 8), facing north.",
    ]
    assert scene.narrate(scene.last).startswith("crashed: ")
    assert scene.steps[-1].line == line + 4


def test_a_short_run_has_a_frame_for_every_action_and_a_long_one_is_thinned():
    scene = fold(labrider.run("clinic").record)
    assert {frame.step for frame in frames.run_frames(scene, scene.last)} == set(
        range(scene.last + 1)
    )

    def dawdle(robot, map):
        for count in range(3000):
            map.value[count % 11, count % 7] = count
        for _ in range(3000):
            robot.wait(0.01)

    scene = fold(labrider.run("clinic", dawdle).record)
    steps = [frame.step for frame in frames.run_frames(scene, scene.last)]
    assert len(scene.action_steps) == 3000
    assert len(steps) == frames.MOST_ACTIONS + frames.MOST_SPREADING + 2
    assert steps == sorted(set(steps))
    assert (steps[0], steps[-1]) == (0, scene.last)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_search_explores_one_more_cell_at_each_step(algorithm):
    world = labrider.load_world("atrium")
    start, goal = world.find("A"), world.find("B")
    route = labrider.find_path(world.grid, start, goal, algorithm, diagonal=True, trace=True)
    search = fold_search(world, algorithm, route)
    assert search.last == route.explored
    assert search.moment(0).states[start] == FRONTIER
    for step in range(1, search.last + 1):
        moment = search.moment(step)
        assert np.isin(moment.states, (EXPLORED, EXPLORED + FROM_GOAL)).sum() == step
        assert not moment.states[world.walls].any()
        assert moment.finished == (step == search.last)
    assert (moment.states > EXPLORED).any() == (algorithm == "bidirectional")


def test_a_search_has_the_numbers_of_the_textbook():
    world = World(("....", "...."))
    search = fold_search(world, "", labrider.find_path(world.grid, (0, 0), (3, 0), trace=True))
    event = search.moment(1).events[0, 1]
    assert (search.f[event], search.g[event], search.h[event]) == (5, 1, 4)


def test_scenes_need_no_matplotlib():
    code = (
        "import sys, labrider, labrider.views.fold as f, labrider.views.search_scene;"
        "f.fold(labrider.run().record); sys.exit('matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
