"""Several robots and floors, by the clock."""

import io
import json
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from drawn import colour_at, count_near, figure_of, words
from PIL import Image
from random_fleets import random_mission

import labrider
from labrider import cli
from labrider.views import theme
from labrider.views.focus import Focus
from labrider.views.plots.pictures import draw_traffic
from labrider.views.plots.sheet import new_figure
from labrider.views.scene.fleet import FleetSceneBuilder, traffic
from labrider.views.scene.marks import Line, Marker
from labrider.views.scene.run import RunSceneBuilder

pytestmark = pytest.mark.filterwarnings("error")


def robots_at(scene, time):
    """Each robot's floor and place, by the number on it."""
    return {
        int(mark.symbol.shapes[1].text) - 1: (floor, *mark.poses(time)[0, :2])
        for floor, panel in enumerate(scene.panels)
        for mark in panel.marks
        if isinstance(mark, Marker) and mark.symbol.key == "Robot" and mark.shows(time, ())
    }


@pytest.mark.parametrize("seed", range(4))
def test_robots_are_where_their_tracks_say(seed):
    run = labrider.run(random_mission(seed) | {"battery": None})
    scene = FleetSceneBuilder(run.record).scene()
    for time in np.random.default_rng(seed).uniform(0, run.time, 40):
        shown = robots_at(scene, time)
        for number, robot in enumerate(run.robots):
            before, after = next(p for p in pairwise(robot["track"]) if p[1][0] > time)
            share = (time - before[0]) / (after[0] - before[0]) * (before[1] == after[1])
            place = np.add(before[2:], np.subtract(after[2:], before[2:]) * share)
            assert shown[number] == pytest.approx((before[1], *place), abs=0.1)


def test_traffic_counts_each_tile_entered(day):
    counted = Counter()
    for robot in day.robots:
        for (_, floor, *here), (_, to_floor, *there) in pairwise(robot["track"]):
            length = int(np.abs(np.subtract(there, here)).sum()) * (floor == to_floor)
            steps = np.linspace(here, there, length + 1)[1:].round().astype(int).tolist()
            counted.update((floor, x, y) for x, y in steps)
    floors = enumerate(traffic(day.record))
    found = {(n, *tile): count for n, counts in floors for tile, count in np.ndenumerate(counts)}
    assert {place: count for place, count in found.items() if count} == counted


def test_a_days_end_is_a_heat_map_with_no_legs(day):
    scene, world = FleetSceneBuilder(day.record).scene(), day.record.mission.site.floors[1]
    assert not any(isinstance(mark, Line) for mark in scene.marks([scene.end]))
    _, ax = axes = new_figure().subplots(2)
    draw_traffic(axes, day.record, 1)
    assert "Times that a robot entered a tile" in words(ax.figure)
    for x, y in (4, 1), (4, 2), (4, 3):
        is_shaded = colour_at(ax, world, x - 0.3, y - 0.3) != theme.PAPER
        assert is_shaded == bool(traffic(day.record)[1][x, y])


def test_following_a_request_draws_its_way_on_both_floors(day):
    builder, floors = FleetSceneBuilder(day.record), day.record.mission.site.floors
    scene, time = builder.scene(requests=[0]), builder.time_of(Focus(request=0))
    assert time == day.requests[0]["delivered"]
    assert scene.frames(time)[0].time == 10
    figure, colour = figure_of(scene, time), theme.series_colour(day.requests[0]["robot"])
    assert {"Pickup", "Destination", "On board", "Followed"} <= set(words(figure))
    for ax, world in zip(figure.axes, floors, strict=True):
        assert sum(count_near(ax, world, (7, y), colour) for y in (1, 2, 3)) > 30


def test_one_robot_takes_its_values_and_legs_upstairs(two_floors):
    run = labrider.run(two_floors | {"start": "Store", "deliveries": ["Ward"]})
    built = RunSceneBuilder(run.record)
    (ground, first), world = figure_of(built.scene()).axes, run.record.mission.world
    assert count_near(first, world, (1, 2), theme.ROBOT) > 50
    assert not count_near(ground, world, (8, 2), theme.ROBOT)
    assert count_near(first, world, (3, 2), theme.series_colour(1)) > 20
    assert built.values[1].at(built.steps.last, (10, 5))[8, 2] == 8
    assert not built.values[0].at(built.steps.last, (10, 5)).any()


def test_a_long_round_by_lift_draws_each_old_edge_once(two_floors):
    run = labrider.run(two_floors | {"start": "Dock", "deliveries": ["Ward", "Store"] * 10})
    scene = RunSceneBuilder(run.record).scene()
    lines = [mark for mark in scene.marks([scene.end]) if isinstance(mark, Line)]
    assert sum(line.arrows for line in lines) == 5
    upstairs = next(mark for mark in scene.panels[1].marks if isinstance(mark, Line))
    points, gaps = upstairs.points(scene.end)
    assert np.abs(np.diff(points, axis=0))[~gaps[1:]].sum() == 7


def test_replay_shows_a_time_or_follows(day, tmp_path, capsys):
    day.save(saved := tmp_path / "day.json")
    assert cli.main(["replay", str(saved), "--time", "7:00:11"]) == 0
    printed = capsys.readouterr().out
    assert "at 07:00:11: 0 delivered, 1 open" in printed and "(6, 1) on Ground  idle" in printed
    options = ["--robot", "2", "--time", "14", "--json", "--out", str(tmp_path / "a.gif")]
    assert cli.main(["replay", str(saved), *options]) == 0
    assert json.loads(capsys.readouterr().out)["delivered"] == 2
    assert Image.open(io.BytesIO((tmp_path / "a.gif").read_bytes())).n_frames == 9
    for options, expected in [
        (["--robot", "3"], "--robot takes 1 to 2"),
        (["--request", "0"], "--request takes 1 to 2"),
        (["--time", "06:59"], "or 07:00:00 to 07:00:"),
        (["--time", "soon"], "--time takes 0 to"),
        (["--legs", "--out", str(tmp_path / "a.png")], "--legs is for one robot"),
    ]:
        assert cli.main(["replay", str(saved), *options]) == 2
        assert expected in capsys.readouterr().err


def test_a_fleets_routes_say_which_robot_and_floor(day, tmp_path):
    day.save(tmp_path / "day.csv")
    rows = np.genfromtxt(tmp_path / "day.csv", delimiter=",", names=True)
    for number, robot in enumerate(day.robots):
        own = rows[rows["robot"] == number][["time_seconds", "floor", "x_metres", "y_metres"]]
        track = {(time, floor, x + 0.5, y + 0.5) for time, floor, x, y in robot["track"]}
        assert len(own) > 2 and set(own.tolist()) <= track
