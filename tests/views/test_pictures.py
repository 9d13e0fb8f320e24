import io
import xml.etree.ElementTree as ET

import matplotlib
import numpy as np
import pytest
from drawn import colour_at, count_near, figure_of, numbers_on, pixels, texts, words
from matplotlib import pyplot
from msgspec.structs import replace
from PIL import Image

import labrider
from labrider.generator import hospital_mission
from labrider.model import Closure, Mission, Place, Request, Site, World
from labrider.planning.comparison import compare
from labrider.record.endings import Hint
from labrider.record.events import People
from labrider.views import theme
from labrider.views.plots.figure import SceneFigure
from labrider.views.plots.legend import Legend
from labrider.views.plots.pictures import picture
from labrider.views.plots.sheet import new_figure, styled
from labrider.views.scene.marks import Line
from labrider.views.scene.run import RunSceneBuilder, comparison_scene, legs_scene
from labrider.views.scene.search import search_scene

pytestmark = pytest.mark.filterwarnings("error")

CORRIDOR = World(("#######", "#A...B#", "#######"), "Corridor")


@pytest.fixture(scope="module")
def clinic():
    return labrider.run("clinic")


def scene_of(record):
    return RunSceneBuilder(record).scene()


def drawn(record, at=None):
    builder = RunSceneBuilder(record)
    return figure_of(builder.scene(), at if at is None else builder.steps.after_actions(at)).axes[0]


def along(world, name="", **request):
    """A mission from one end of the corridor to the other."""
    requests = (Request(Place(0, (5, 1)), **request),)
    return Mission(Site((world,)), (Place(0, (1, 1)),), requests, name=name)


def test_a_plot_has_what_a_lab_report_needs(clinic):
    ax, world = drawn(clinic.record), clinic.record.mission.world
    assert ax.get_title() == "Clinic round, driven by flood"
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("x (m)", "y (m)")
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 12), (0, 10))
    assert set(world.stations) <= set(words(ax.figure))
    assert any(text.startswith("Ward → Lab, ") for text in words(ax.figure))
    flood = labrider.flood_fill(world.grid, world.find("D"))
    assert numbers_on(ax, world) == {
        tile: [value] for tile, value in np.ndenumerate(flood) if value
    }
    for number, leg in enumerate(clinic.record.legs):
        assert all(
            count_near(ax, world, t, theme.series_colour(number)) > 20 for t in leg.path[1:-1]
        )


def test_a_moment_shows_nothing_of_what_came_later(clinic):
    ax, world = drawn(clinic.record, at=5), clinic.record.mission.world
    action, ahead = clinic.record.actions[4], clinic.record.legs[0].path[-3]
    assert count_near(ax, world, (action.x, action.y), theme.ROBOT) > 200
    assert count_near(ax, world, ahead, theme.series_colour(0)) == 0
    assert numbers_on(ax, world)[world.find("B")] == [1]


@pytest.mark.parametrize("origin", [(0, 0, 0), (-13.5, 40, 0), (5, -2, 0.6), (0, 0, -2.5)])
def test_walls_are_where_the_sites_own_metres_put_them(origin):
    world = World(("#..#..", "......", "A#...B", "..##.."), tile=2.5, origin=origin)
    ax = drawn(labrider.run(Mission.in_world(world, (0, 1), [(5, 1)]), "fastest").record)
    for (x, y), is_wall in np.ndenumerate(world.walls):
        assert colour_at(ax, world, x - 0.38, y - 0.38) == (theme.WALL if is_wall else theme.PAPER)


@pytest.mark.slow
def test_numbers_drop_out_on_a_large_map_and_come_back_on_zooming_in():
    mission = hospital_mission(0, (90, 90))
    ax = drawn(labrider.run(mission).record)
    assert not numbers_on(ax, mission.world)
    ax.set(xlim=(20, 30), ylim=(20, 30))
    assert 90 <= len(numbers_on(ax, mission.world)) <= 100


def test_what_is_true_is_drawn_apart_from_what_the_robot_believes():
    world = World(("#" * 16, "#A............B#", "#######+########", "#######.########"))
    mission = Mission.in_world(world, (1, 2), [(14, 2)], closures=(Closure((10, 2), until=20),))
    record = labrider.run(mission, "fastest").record
    sees_it = next(n for n, action in enumerate(record.actions, 1) if action.x == 7)
    before, after = drawn(record, at=0), drawn(record, at=sees_it)

    def has(ax, tile, colour):
        return count_near(ax, world, tile, colour) > 30

    assert has(before, (10, 2), theme.SHUT) and not has(before, (10, 2), theme.INK)
    assert has(after, (10, 2), theme.SHUT) and has(after, (10, 2), theme.INK)
    assert has(before, (7, 1), theme.INK) and not has(after, (7, 1), theme.INK)


def test_people_deadlines_and_the_battery_show():
    record = labrider.run("night-shift").record
    ax, until = drawn(record, at=10), record.actions[9].ended
    moves = [m for e in record.events if type(e) is People and e.time <= until for m in e.moved]
    for tile in {number: (x, y) for number, x, y, _ in moves}.values():
        assert count_near(ax, record.mission.world, tile, theme.PERSON) > 60
    assert {"Battery", "Charger", "Door", "Insulin"} <= set(words(ax.figure))
    late = labrider.run(along(CORRIDOR, deadline=1.5))
    assert "due at 1.5 s, 2.5 s late" in words(drawn(late.record).figure)


def test_a_failure_is_marked_and_explained():
    def reckless(robot, map):
        robot.move_backward()

    run = labrider.run("clinic", reckless)
    ax = drawn(run.record)
    assert count_near(ax, run.record.mission.world, (0, 8), theme.BAD) > 50
    assert any("into the wall at (0, 8)" in text for text in texts(ax.figure))


def test_a_long_message_keeps_its_hint_and_leaves_the_map_its_size(clinic):
    hint = Hint("topic", "Look before " + "each and " * 40 + "every move.")
    message = "\n".join(f"Line {n} of a long message. " * 30 for n in range(50))
    ending = replace(clinic.record.ending, outcome="error", message=message, hint=hint)
    ax = drawn(replace(clinic.record, ending=ending))
    assert words(ax.figure)[-1].endswith("every move.")
    assert ax.bbox.size == pytest.approx(drawn(clinic.record).bbox.size)
    inked = np.argwhere(pixels(ax.figure).min(axis=2) < 200).max(axis=0)
    assert (inked < np.subtract(pixels(ax.figure).shape[:2], 5)).all()


@pytest.mark.parametrize("odd", [1e308, -1e308, 1e-300, 2**62, float("inf"), float("nan"), 9999])
def test_an_odd_value_leaves_the_others_their_shades(odd):
    def write(robot, map):
        map.value[2, 1], map.value[3, 1], map.value[4, 1] = 2, 5, odd

    ax = drawn(labrider.run(along(CORRIDOR), write).record)
    assert colour_at(ax, CORRIDOR, 3, 0.6) == theme.VALUES[-1] != colour_at(ax, CORRIDOR, 2, 0.6)


def test_each_leg_has_a_panel_with_its_own_flood(clinic):
    figure, world = figure_of(legs_scene(clinic.record)), clinic.record.mission.world
    for ax, leg in zip(figure.axes, clinic.record.legs, strict=True):
        numbers = numbers_on(ax, world)
        assert numbers[leg.start] == [labrider.flood_fill(world.grid, leg.finish)[leg.start]]
        assert numbers[leg.finish] == [1]


def test_compared_runs_have_their_own_figures():
    runs = {name: labrider.run("turns", name) for name in ("flood", "fastest")}
    records = {name: run.record for name, run in runs.items()}
    figure = figure_of(comparison_scene(records, list(map(scene_of, records.values()))))
    for ax, (name, run) in zip(figure.axes, runs.items(), strict=True):
        assert ax.get_title() == name
        assert any(f"{run.time:.1f} s, {run.moves} moves" in text for text in texts(ax))


def test_searches_show_their_cells_numbers_and_counts():
    world = World(("." * 9,) * 7)
    routes = compare(world.grid, (1, 3), (7, 3), ["astar", "bidirectional"], trace=True).routes
    astar, waves = figure_of(search_scene(world, routes, (1, 3), (7, 3))).axes
    assert "cost 6, 6 moves, 7 explored" in texts(astar)
    assert numbers_on(astar, world)[3, 4] == [8, 3, 5]
    assert count_near(astar, world, (3, 4), theme.FRONTIER) > 50
    assert count_near(astar, world, (3, 3), theme.ROUTE) > 50
    assert colour_at(waves, world, 2, 4) == theme.EXPLORED
    assert colour_at(waves, world, 6, 4) == theme.EXPLORED_FROM_GOAL
    assert colour_at(waves, world, 4, 6) == theme.PAPER
    assert {"g, the cost so far", "g, the moves so far, in a breadth-first search"} <= {
        *words(astar.figure)
    }


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf", ".gif"])
def test_the_same_run_gives_the_same_bytes_whatever_the_users_settings(suffix, monkeypatch):
    record = labrider.run(along(CORRIDOR, deadline=9)).record
    first = picture(scene_of(record), suffix)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000")
    with matplotlib.rc_context({"font.size": 20, "axes.grid": True, "savefig.bbox": "tight"}):
        assert picture(scene_of(record), suffix) == first


def test_names_stay_text():
    names = r"$\frac$", "</svg>&\x01\ufffe病"
    world = World(CORRIDOR.rows, "$x$", dict(zip(names, ((1, 1), (5, 1)), strict=True)))
    record = labrider.run(along(world, "<script>$x$", item="$^$", deadline=9)).record
    routes = compare(world.grid, (1, 1), (5, 1), ["astar"], trace=True).routes
    for scene in scene_of(record), search_scene(world, routes, (1, 1), (5, 1)):
        written = "".join(ET.fromstring(picture(scene, ".svg")).itertext())
        assert all(text in written for text in (r"$\frac$", "</svg>&", "病", "$x$"))


@pytest.mark.slow
def test_a_gif_shows_what_a_full_redraw_would():
    closures = (Closure((4, 1), until=5),)
    world = World(CORRIDOR.rows, stations={"Ward": (5, 1)})
    scene = scene_of(
        labrider.run(Mission.in_world(world, (1, 1), [(5, 1)], closures=closures)).record
    )
    gif, frames = Image.open(io.BytesIO(picture(scene, ".gif"))), scene.frames(scene.end)
    assert (gif.n_frames, gif.info["loop"]) == (len(frames), 0)
    with styled():
        whole = SceneFigure(figure := new_figure(), scene, frames)
        for index, frame in enumerate(frames):
            gif.seek(index)
            whole.show(frame.time)
            figure.canvas.draw()
            difference = np.asarray(gif.convert("RGB"), int) - pixels(figure)
            assert (np.abs(difference).max(axis=2) > 40).sum() < 150
            assert gif.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
            assert gif.info["duration"] == frame.milliseconds


def test_plot_returns_the_axes_that_it_drew_on(clinic):
    figure, given = pyplot.subplots()
    assert clinic.plot(given) is given
    figure.canvas.draw()
    assert given.findobj(Legend)[0].get_window_extent().x1 <= figure.bbox.x1
    own = clinic.plot()
    assert own.figure is pyplot.gcf() is not figure
    pyplot.close("all")


@pytest.mark.parametrize("rows", [("A",), ("A.#.B",), ("A" + "." * 400 + "B",), tuple("A.....B")])
def test_odd_worlds_can_be_drawn(rows):
    world = World(rows)
    goal = world.letters.get("B", world.find("A"))
    ax = drawn(labrider.run(Mission.in_world(world, world.find("A"), [goal])).record)
    assert min(ax.bbox.size) > 40
    assert ax.figure.bbox.contains(*ax.findobj(Legend)[0].get_window_extent().max)


@pytest.mark.slow
def test_a_round_on_a_real_floor_plan_is_drawn_clear_of_its_walls(public_maps):
    world = labrider.load_world(public_maps / "ros" / "aws_hospital" / "hospital.yaml")
    tiles = (186, 503), (233, 788), (252, 941), (169, 148), (121, 663)
    ax = drawn(record := labrider.run(Mission.in_world(world, tiles[0], tiles[1:])).record)
    assert ax.get_xlim() == pytest.approx((-13.4, 13.15))
    assert ax.get_ylim() == pytest.approx((-35.7, 22.5))
    lines = [mark for mark in scene_of(record).marks() if isinstance(mark, Line)]
    assert len(lines) == 4
    points = np.vstack([line.points(np.inf)[0] for line in lines])
    assert not world.walls[*points.round().astype(int).T].any()
