import io
import xml.etree.ElementTree as ET

import matplotlib
import numpy as np
import pytest
from drawn import colour_at, pixel_of, pixels, texts
from matplotlib import pyplot
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from PIL import Image

import labrider
from labrider.generator import hospital_mission
from labrider.model import Closure, Delivery, Mission, World
from labrider.planning.comparison import compare
from labrider.views import theme
from labrider.views.fold import fold
from labrider.views.frames import run_frames
from labrider.views.plots import pictures, shapes
from labrider.views.plots.artists import Numbers
from labrider.views.plots.run_figures import RunFigure, comparison_figure, legs_figure
from labrider.views.plots.search_figure import SearchFigure
from labrider.views.plots.sheet import new_figure, styled
from labrider.views.search_scene import fold_search

pytestmark = pytest.mark.filterwarnings("error")

CORRIDOR = World(("#######", "#A...B#", "#######"), "Corridor")


@pytest.fixture(scope="module")
def clinic():
    return labrider.run("clinic")


def drawn(record, at=None):
    scene = fold(record)
    with styled():
        picture = RunFigure(
            new_figure(), scene, scene.last if at is None else scene.after_actions(at)
        )
        picture.sheet.figure.canvas.draw()
    return picture.sheet.maps[0]


def numbers_on(ax):
    """Each tile's numbers, as they were last drawn."""
    found = {}
    for numbers in ax.findobj(Numbers):
        for (x, y), path in zip(numbers.get_offsets(), numbers.get_paths(), strict=False):
            value = numbers.values[int(x), int(y)]
            assert len(path) == len(shapes.glyphs(theme.number(value), 1))
            found.setdefault((int(x), int(y)), []).append(value)
    return found


def count_near(ax, world, tile, colour):
    """How many pixels of a tile have about this colour."""
    (left, bottom), (right, top) = (pixel_of(ax, world, *np.add(tile, d)) for d in (-0.5, 0.5))
    patch = pixels(ax.figure)[::-1][int(bottom) : int(top), int(left) : int(right)]
    return (np.abs(patch - np.array(to_rgb(colour)) * 255).max(axis=2) < 45).sum()


def test_a_plot_has_what_a_lab_report_needs(clinic):
    ax, world = drawn(clinic.record), clinic.record.mission.world
    assert ax.get_title() == "Clinic round, driven by flood"
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("x (m)", "y (m)")
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 12), (0, 10))
    assert set(world.stations) <= set(texts(ax.figure))
    assert ax.get_legend().get_texts()[1].get_text().startswith("Ward → Lab, ")
    flood = labrider.flood_fill(world.grid, world.find("D"))
    assert numbers_on(ax) == {tile: [value] for tile, value in np.ndenumerate(flood) if value}
    for number, leg in enumerate(clinic.record.legs):
        assert all(count_near(ax, world, t, theme.leg_colour(number)) > 20 for t in leg.path[1:-1])


def test_a_moment_shows_nothing_of_what_came_later(clinic):
    ax, world = drawn(clinic.record, at=5), clinic.record.mission.world
    action, ahead = clinic.record.actions[4], clinic.record.legs[0].path[-3]
    assert count_near(ax, world, (action.x, action.y), theme.ROBOT) > 200
    assert count_near(ax, world, ahead, theme.leg_colour(0)) == 0
    assert numbers_on(ax)[world.find("B")] == [1]


@pytest.mark.parametrize("origin", [(0, 0, 0), (-13.5, 40, 0), (5, -2, 0.6), (0, 0, -2.5)])
def test_walls_are_where_the_sites_own_metres_put_them(origin):
    world = World(("#..#..", "......", "A#...B", "..##.."), tile=2.5, origin=origin)
    ax = drawn(labrider.run(Mission(world, (0, 1), (Delivery((5, 1)),)), "fastest").record)
    for (x, y), is_wall in np.ndenumerate(world.walls):
        assert colour_at(ax, world, x - 0.38, y - 0.38) == (theme.WALL if is_wall else theme.FLOOR)


def test_numbers_drop_out_on_a_large_map_and_come_back_on_zooming_in():
    ax = drawn(labrider.run(hospital_mission(0, (90, 90))).record)
    assert not numbers_on(ax)
    ax.set(xlim=(20, 30), ylim=(20, 30))
    ax.figure.canvas.draw()
    assert 100 <= len(numbers_on(ax)) <= 144


def test_what_is_true_is_drawn_apart_from_what_the_robot_believes():
    world = World(("#" * 16, "#A............B#", "#######+########", "#######.########"))
    mission = Mission(world, (1, 2), (Delivery((14, 2)),), closures=(Closure((10, 2), until=20),))
    record = labrider.run(mission, "fastest").record
    sees_it = next(n for n, action in enumerate(record.actions, 1) if action.x == 7)
    before, after = drawn(record, at=0), drawn(record, at=sees_it)

    def has(ax, tile, colour):
        return count_near(ax, world, tile, colour) > 30

    assert has(before, (10, 2), theme.SHUT) and not has(before, (10, 2), theme.BELIEF)
    assert has(after, (10, 2), theme.SHUT) and has(after, (10, 2), theme.BELIEF)
    assert has(before, (7, 1), theme.BELIEF) and not has(after, (7, 1), theme.BELIEF)


def test_people_deadlines_and_the_battery_show():
    record = labrider.run("night-shift").record
    ax, scene = drawn(record, at=10), fold(record)
    for x, y, _ in scene.moment(scene.after_actions(10)).people:
        assert count_near(ax, record.mission.world, (x, y), theme.PERSON) > 60
    assert {"Battery", "Charger", "Door", "Insulin"} <= set(texts(ax.figure))
    late = Mission(CORRIDOR, (1, 1), (Delivery((5, 1), deadline=1.5),))
    assert "due at 1.5 s, 2.5 s late" in texts(drawn(labrider.run(late).record).figure)


def test_a_failure_is_marked_and_explained():
    def reckless(robot, map):
        robot.move_backward()

    run = labrider.run("clinic", reckless)
    ax = drawn(run.record)
    assert count_near(ax, run.record.mission.world, (0, 8), theme.BAD) > 50
    assert any("into the wall at (0, 8)" in text for text in texts(ax.figure))


@pytest.mark.parametrize("odd", [1e308, -1e308, 1e-300, 2**62, float("inf"), float("nan"), 9999])
def test_an_odd_value_leaves_the_others_their_shades(odd):
    def write(robot, map):
        map.value[2, 1], map.value[3, 1], map.value[4, 1] = 2, 5, odd

    ax = drawn(labrider.run(Mission(CORRIDOR, (1, 1), (Delivery((5, 1)),)), write).record)
    assert colour_at(ax, CORRIDOR, 3, 0.6) == theme.VALUES[-1] != colour_at(ax, CORRIDOR, 2, 0.6)


def test_each_leg_has_a_panel_with_its_own_flood(clinic):
    with styled():
        figure = legs_figure(fold(clinic.record))
        figure.canvas.draw()
    grid = clinic.record.mission.world.grid
    for ax, leg in zip(figure.axes, clinic.record.legs, strict=True):
        assert numbers_on(ax)[leg.start] == [labrider.flood_fill(grid, leg.finish)[leg.start]]
        assert numbers_on(ax)[leg.finish] == [1]


def test_compared_runs_have_their_own_figures():
    runs = {name: labrider.run("turns", name) for name in ("flood", "fastest")}
    with styled():
        figure = comparison_figure({name: fold(run.record) for name, run in runs.items()})
    for ax, (name, run) in zip(figure.axes, runs.items(), strict=True):
        assert ax.get_title() == name
        assert any(f"{run.time:.1f} s, {run.moves} moves" in text for text in texts(ax))


def test_searches_show_their_cells_numbers_and_counts():
    world = World(("." * 9,) * 7)
    routes = compare(world.grid, (1, 3), (7, 3), ["astar", "bidirectional"], trace=True).routes
    with styled():
        searches = [fold_search(world, *labelled) for labelled in routes.items()]
        figure = SearchFigure(world, searches, ((1, 3), (7, 3)), moving=False).sheet.figure
        figure.canvas.draw()
    astar, waves = figure.axes
    assert "cost 6, 6 moves, 7 explored" in texts(astar)
    assert numbers_on(astar)[3, 4] == [8, 3, 5]
    assert count_near(astar, world, (3, 4), theme.FRONTIER) > 50
    assert count_near(astar, world, (3, 3), theme.ROUTE) > 50
    assert colour_at(waves, world, 1, 4) == theme.EXPLORED
    assert colour_at(waves, world, 7, 4) == theme.EXPLORED_FROM_GOAL
    assert colour_at(waves, world, 4, 6) == theme.FLOOR


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf", ".gif"])
def test_the_same_run_gives_the_same_bytes_whatever_the_users_settings(suffix, monkeypatch):
    record = labrider.run(Mission(CORRIDOR, (1, 1), (Delivery((5, 1), deadline=9),))).record
    first = pictures.run_picture(record, suffix)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000")
    with matplotlib.rc_context({"font.size": 20, "axes.grid": True, "savefig.bbox": "tight"}):
        assert pictures.run_picture(record, suffix) == first


def test_names_stay_text():
    names = r"$\frac$", "</svg>&\x01\ufffe病"
    world = World(CORRIDOR.rows, "$x$", dict(zip(names, ((1, 1), (5, 1)), strict=True)))
    mission = Mission(world, (1, 1), (Delivery((5, 1), "$^$", deadline=9),), name="<script>$x$")
    routes = compare(world.grid, (1, 1), (5, 1), ["astar"], trace=True).routes
    for svg in (
        pictures.run_picture(labrider.run(mission).record, ".svg"),
        pictures.search_picture(world, routes, ((1, 1), (5, 1)), ".svg"),
    ):
        written = "".join(ET.fromstring(svg).itertext())
        assert all(text in written for text in (r"$\frac$", "</svg>&", "病", "$x$"))


def test_a_gif_shows_what_a_full_redraw_would():
    closures = (Closure((4, 1), until=5),)
    world = World(CORRIDOR.rows, stations={"Ward": (5, 1)})
    record = labrider.run(Mission(world, (1, 1), (Delivery((5, 1)),), closures=closures)).record
    scene, gif = fold(record), Image.open(io.BytesIO(pictures.run_picture(record, ".gif")))
    frames = run_frames(scene, scene.last)
    assert gif.n_frames == len(frames)
    with styled():
        picture = RunFigure(new_figure(), scene, None)
        for index, frame in enumerate(frames):
            gif.seek(index)
            picture.show(frame.step)
            picture.sheet.figure.canvas.draw()
            difference = np.asarray(gif.convert("RGB"), int) - pixels(picture.sheet.figure)
            assert (np.abs(difference).max(axis=2) > 40).sum() < 150
            assert gif.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
            assert gif.info["duration"] == frame.milliseconds


def test_plot_returns_the_axes_that_it_drew_on(clinic):
    figure, given = pyplot.subplots()
    assert clinic.plot(given) is given
    figure.canvas.draw()
    assert given.get_legend().get_window_extent().x1 <= figure.bbox.x1
    own = clinic.plot()
    assert own.figure is pyplot.gcf() is not figure
    pyplot.close("all")


@pytest.mark.parametrize("rows", [("A",), ("A.#.B",), ("A" + "." * 400 + "B",), tuple("A.....B")])
def test_odd_worlds_can_be_drawn(rows):
    world = World(rows)
    goal = world.letters.get("B", world.find("A"))
    ax = drawn(labrider.run(Mission(world, world.find("A"), (Delivery(goal),))).record)
    assert min(ax.bbox.size) > 40
    assert ax.figure.bbox.contains(*ax.get_legend().get_window_extent().max)


def test_a_round_on_a_real_floor_plan_is_drawn_clear_of_its_walls(public_maps):
    world = labrider.load_world(public_maps / "ros" / "aws_hospital" / "hospital.yaml")
    tiles = (186, 503), (233, 788), (252, 941), (169, 148), (121, 663)
    ax = drawn(labrider.run(Mission(world, tiles[0], tuple(map(Delivery, tiles[1:])))).record)
    assert ax.get_xlim() == pytest.approx((-13.4, 13.15))
    assert ax.get_ylim() == pytest.approx((-35.7, 22.5))
    points = [line for lines in ax.findobj(LineCollection) for line in lines.get_segments()]
    assert len(points) >= 4
    assert not world.walls[*np.vstack(points).round().astype(int).T].any()
