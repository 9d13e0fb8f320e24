"""Fog and plans on unknown maps, and mazes with thin walls and a program's annotations."""

import numpy as np
import pytest
from drawn import colour_at, count_near, figure_of, words
from msgspec.structs import replace

import labrider
from labrider.model import Mission, RobotSpec, World
from labrider.record.events import Action, Annotation, Seen
from labrider.views import theme
from labrider.views.scene import symbols
from labrider.views.scene.ground import map_scene
from labrider.views.scene.marks import Line, Tiles
from labrider.views.scene.run import RunSceneBuilder

pytestmark = pytest.mark.filterwarnings("error")

BARRED = World((".........", ".....#...", "A....#..B", ".....#...", ".....#..."))
MAZE = World(("#####", "#A#B#", "#.#.#", "#...#", "#####"), thin_walls=True)


def exploring(controller):
    keys = {"known": False, "robot": RobotSpec(sensor_range=2)}
    return RunSceneBuilder(
        labrider.run(Mission.in_world(BARRED, (0, 2), [(8, 2)], **keys), controller).record
    )


def lines(scene, time, shape):
    marks = (mark for mark in scene.marks([time]) if isinstance(mark, Line) and mark.shape == shape)
    return [list(zip(mark.x.tolist(), mark.y.tolist(), strict=True)) for mark in marks]


@pytest.mark.parametrize("controller", ["flood", "fastest"])
def test_fog_lifts_and_the_plan_keeps_off_the_walls_that_were_seen(controller):
    built, seen, actions = exploring(controller), np.zeros((9, 5), bool), 0
    scene, here, plans = built.scene(), (0, 2), []
    fog = next(m for m in scene.marks() if isinstance(m, Tiles) and symbols.FOG in m.palette)
    for event in built.record.events:
        if type(event) is Seen:
            seen[*np.array(event.tiles).T] = True
        elif type(event) is Action:
            time, actions = built.steps.after_actions(actions), actions + 1
            assert ((fog.at(time, (9, 5)) == 0) == seen).all()
            (plan,) = lines(scene, time, symbols.PLAN)
            assert here in plan and plan[-1] == (8, 2)
            assert not (seen & BARRED.walls)[*np.array(plan).T].any()
            here, plans = (event.x, event.y), [*plans, plan]
    assert plans[0] == [(x, 2) for x in range(9)]
    assert plans[0] in lines(scene, scene.end, symbols.OLD_PLAN)


def test_an_unseen_wall_is_faint():
    built = exploring("fastest")
    start, end = (figure_of(built.scene(), time).axes[0] for time in (0, None))
    assert colour_at(start, BARRED, 5, 0) == theme.WALL_IN_FOG
    assert colour_at(start, BARRED, 1, 1) == theme.PAPER != colour_at(start, BARRED, 7, 0)
    assert colour_at(end, BARRED, 5, 3) == theme.WALL


def test_a_mazes_walls_are_thin():
    ax = figure_of(map_scene(MAZE)).axes[0]
    assert colour_at(ax, MAZE, 2, 2) == theme.WALL
    assert colour_at(ax, MAZE, 1.8, 2.3) == colour_at(ax, MAZE, 2.2, 2.3) == theme.PAPER


def test_a_programs_colours_text_and_walls_come_and_go():
    record = labrider.run(Mission.in_world(MAZE, (1, 3), [(3, 3)]), "fastest").record
    first = [
        Annotation(0, "color", (1, 1), "#000000"),
        Annotation(0, "color", (3, 1), "no colour"),
        Annotation(0, "text", (3, 1), "WW"),
        Annotation(0, "wall", (2, 3), "1"),
    ]
    last = [
        Annotation(0, "color", None),
        Annotation(0, "text", (3, 1)),
        Annotation(0, "wall", (2, 3)),
    ]
    scene = RunSceneBuilder(replace(record, events=first + record.events + last)).scene()
    before, after = (figure_of(scene, time).axes[0] for time in (0, None))
    assert colour_at(before, MAZE, 0.5, 0.5) == "#a6a6a6"
    assert colour_at(before, MAZE, 3.5, 0.5) == colour_at(after, MAZE, 0.5, 0.5) == theme.PAPER
    assert colour_at(before, MAZE, 2.08, 3.5) == theme.BELIEVED_WALL
    assert colour_at(after, MAZE, 2.08, 3.5) == theme.WALL
    assert count_near(before, MAZE, (2.7, 1.6), theme.INK) > 50
    assert count_near(after, MAZE, (2.7, 1.6), theme.INK) == 0


def test_a_bare_map_has_its_stations_and_metres():
    world = World(("A..", ".#B"), "Annexe", {"Dock": (0, 1)}, tile=0.5, origin=(10, -4, 0))
    figure = figure_of(map_scene(world))
    assert {"Annexe", "Dock", "3 by 2 tiles of 0.5 m"} <= set(words(figure))
    assert (figure.axes[0].get_xlim(), figure.axes[0].get_ylim()) == ((10, 11.5), (-4, -3))
