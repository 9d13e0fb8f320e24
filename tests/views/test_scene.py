import random
import subprocess
import sys
from itertools import groupby, pairwise

import numpy as np
import pytest

import labrider
from labrider.model import Mission, World
from labrider.planning import ALGORITHMS
from labrider.record.events import Action, Belief, People, Shut
from labrider.views.scene import pacing, symbols
from labrider.views.scene.leg_lines import MOST_LEGS, RECENT_LEGS
from labrider.views.scene.marks import Line, Marker, Tiles
from labrider.views.scene.run import RunSceneBuilder
from labrider.views.scene.search import STATES, search_scene, student_route
from labrider.views.scene.steps import MOST_RINGS, Ring

CLINIC = 12, 10


def places(scene, time, *kinds):
    """Where some kinds of symbol are at a time."""
    markers = (m for m in scene.marks([time]) if isinstance(m, Marker) and m.symbol in kinds)
    return sorted((x, y) for marker in markers for x, y, _ in marker.poses(time).tolist())


def layers(panel):
    """A search's layers by name, with its states as "states"."""
    named = {mark.name: mark for mark in panel.marks if isinstance(mark, Tiles) and mark.name}
    return named | {"states": next(m for m in panel.marks if getattr(m, "palette", 0) == STATES)}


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
    built = RunSceneBuilder(labrider.run("clinic", scribbler(seed, seen)).record)
    assert len(seen) > 5
    for count, values in enumerate(seen):
        np.testing.assert_array_equal(
            built.values[0].at(built.steps.after_actions(count), CLINIC), values
        )


def test_a_fill_spreads_ring_by_ring():
    run = labrider.run("clinic")
    built, world = RunSceneBuilder(run.record), run.record.mission.world
    distances = labrider.flood_fill(world.grid, world.find("B"))
    for ring in range(1, distances.max() + 1):
        assert (built.values[0].at(ring, CLINIC) == np.where(distances <= ring, distances, 0)).all()
    assert built.steps.of_action[0] == ring + 1


def test_a_fine_map_has_few_rings():
    built = RunSceneBuilder(labrider.run("floor-plan").record)
    rings = sum(type(item) is Ring for item in built.steps.items)
    assert rings == MOST_RINGS * len(built.record.legs)


@pytest.mark.parametrize("name", ["night-shift", "doors", "visitors"])
def test_each_moment_agrees_with_the_events_before_it(name):
    record = labrider.run(name).record
    built, mission, count = RunSceneBuilder(record), record.mission, 0
    scene, here = built.scene(), mission.start
    people, shut, believed, seen = {}, [], [], []
    doors = {(x, y) for x, y in np.argwhere(mission.world.doors).tolist()}
    for event in record.events:
        if type(event) is Action:
            time, count = built.steps.after_actions(count), count + 1
            assert places(scene, time, symbols.ROBOT) == [here]
            assert places(scene, time, symbols.PERSON, symbols.ASIDE) == sorted(people.values())
            assert places(scene, time, symbols.SHUT) == sorted(shut)
            blocked = [*believed, *(people[number] for number in seen), *doors]
            assert places(scene, time, symbols.BELIEF, symbols.UNSEEN_DOOR) == sorted(blocked)
            halfway, here = np.add(here, (event.x, event.y)) / 2, (event.x, event.y)
            assert places(scene, time + 0.5, symbols.ROBOT) == [tuple(halfway)]
        elif type(event) is People:
            people |= {number: (x, y) for number, x, y, _ in event.moved}
        elif type(event) is Shut:
            shut = [mission.closures[number].corner for number in event.closures]
        elif type(event) is Belief:
            believed, seen = [mission.closures[n].corner for n in event.closures], event.people
            doors -= {door.tile for door in event.doors_cleared}
    lines = [mark for mark in scene.marks() if isinstance(mark, Line) and mark.arrows]
    for leg, line in zip(record.legs, lines, strict=True):
        points = (line.points(scene.end)[0] - line.shift).round(6).tolist()
        assert [tuple(point) for point, _ in groupby(points)] == leg.path


def test_a_long_round_has_only_its_latest_legs_in_colour_and_each_old_edge_once():
    world, rng = labrider.load_world("atrium"), random.Random(1)
    free = [(x, y) for x, y in np.argwhere(~world.walls).tolist()]
    run = labrider.run(Mission.in_world(world, free[0], rng.sample(free, 2 * MOST_LEGS)))
    scene = RunSceneBuilder(run.record).scene()
    old, *recent = (mark for mark in scene.marks([scene.end]) if isinstance(mark, Line))
    assert len(recent) == RECENT_LEGS
    points, gaps = old.points(scene.end)
    drawn = [
        pair for pair, gap in zip(pairwise(map(tuple, points)), gaps[1:], strict=True) if not gap
    ]
    edges = [frozenset(pair) for pair in drawn if pair[0] != pair[1]]
    assert len(edges) == len(set(edges))
    assert set(edges) == set(map(frozenset, pairwise(run.path)))


def test_every_step_is_narrated():
    def talk(robot, map):
        map.value[2, 3] = 7
        print("{x}", "$y$")
        robot.turn_left()
        robot.move_forward()

    steps, line = (
        RunSceneBuilder(labrider.run("clinic", talk).record).steps,
        talk.__code__.co_firstlineno,
    )
    assert [steps.narrate(step) for step in range(steps.last)] == [
        "The robot starts on (1, 8), facing east.",
        f"Line {line + 1} writes 7 on (2, 3).",
        f"Line {line + 2} prints: {{x}} $y$",
        "The robot turns left to face north.",
        "The robot crashes from (1, 8), facing north.",
    ]
    assert steps.narrate(steps.last).startswith("crashed: ")
    assert steps.location(steps.last) == (0, line + 4)


def test_a_short_run_has_a_frame_for_every_action_and_a_long_one_is_thinned():
    scene = RunSceneBuilder(labrider.run("clinic").record).scene()
    assert [frame.time for frame in scene.frames(scene.end)] == list(range(scene.end + 1))

    def dawdle(robot, map):
        for count in range(3000):
            map.value[count % 11, count % 7] = count
        for _ in range(3000):
            robot.wait(0.01)

    scene = RunSceneBuilder(labrider.run("clinic", dawdle).record).scene()
    steps = [frame.time for frame in scene.frames(scene.end)]
    assert len(scene.action_times) == 3000
    assert len(steps) == pacing.MOST_ACTIONS + pacing.MOST_SPREADING + 2
    assert steps == sorted(set(steps))
    assert (steps[0], steps[-1]) == (0, scene.end)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_search_explores_one_more_cell_at_each_step(algorithm):
    world = labrider.load_world("atrium")
    start, goal = world.find("A"), world.find("B")
    route = labrider.find_path(world.grid, start, goal, algorithm, diagonal=True, trace=True)
    scene = search_scene(world, {algorithm: route}, start, goal)
    layer = layers(scene.panels[0])["states"]
    assert scene.end == route.explored
    assert STATES[layer.at(0, CLINIC)[start]].symbol.key == "Frontier"
    for step in range(1, scene.end + 1):
        states = layer.at(step, CLINIC)
        assert sum(STATES[state].symbol.key.startswith("Explored") for state in states.flat) == step
        assert not states[world.walls].any()
        assert any(isinstance(mark, Line) for mark in scene.marks([step])) == (step == scene.end)
    assert (states > 2).any() == (algorithm == "bidirectional")


def test_a_search_has_the_numbers_of_the_textbook():
    world = World(("....", "...."))
    route = labrider.find_path(world.grid, (0, 0), (3, 0), trace=True)
    found = layers(search_scene(world, {"": route}, (0, 0), (3, 0)).panels[0])
    assert [found[name].at(1, (4, 2))[0, 1] for name in "fgh"] == [5, 1, 4]


def test_a_students_search_is_drawn_from_the_cells_that_it_expanded():
    world = World((".#..", ".3.."))
    route = student_route(world, [(0, 0), (1, 0), (9, 9), (2, 0)], [(0, 0), (1, 0), (2, 0), (3, 0)])
    scene = search_scene(world, {"mine.py": route}, (0, 0), (3, 0))
    found = layers(scene.panels[0])
    assert list(found) == ["states"]
    assert found["states"].at(2, (4, 2)).T.tolist() == [[2, 2, 1, 0], [1, 0, 0, 0]]
    assert scene.status(scene.end) == "cost 5, 3 moves, 4 explored"
    for expanded in [], [(9, 9)]:
        nothing = search_scene(world, {"": student_route(world, expanded, None)}, (0, 0), (3, 0))
        assert nothing.status(0).startswith("no route")


def test_pages_need_no_matplotlib():
    code = (
        "import sys, labrider, labrider.views.page as page;"
        "page.run_page(labrider.run().record); sys.exit('matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
