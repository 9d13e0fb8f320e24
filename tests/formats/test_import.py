import json
import math
import re

import numpy as np
import pytest
from PIL import Image
from support import labrider_command

from labrider import load_world, run
from labrider.cli import main
from labrider.formats.floor_plan import Rooms, coarsen, read_drawing
from labrider.model import World
from labrider.model.world import rows_of
from labrider.planning.distance import nearer_than
from labrider.planning.flood import regions


def two_rooms(doorway):
    """Two rooms of 4 m in pixels of 5 cm, with so many pixels of doorway between them."""
    walls = np.pad(np.zeros((158, 78), bool), 1, constant_values=True)
    walls[83] = True
    walls[83, 23 : 23 + doorway] = False
    return walls


def can_drive_between(world, *points, radius=0.25):
    walls = nearer_than(world.walls, radius / world.tile)
    first, *others = (world.tile_at(*point) for point in points)
    return all(regions(walls)[first] == regions(walls)[other] > 0 for other in others)


@pytest.fixture
def drawing(tmp_path):
    Image.fromarray(~two_rooms(18).T[::-1]).save(tmp_path / "plan.png")
    return tmp_path / "plan.png"


@pytest.mark.parametrize("scale", [0.4, 1, 2, 2.5, 3, 7, 100])
def test_a_tile_is_wall_just_when_it_overlaps_a_wall_or_the_outside(scale):
    walls = np.random.default_rng(0).random((31, 20)) < 0.04
    fine = World(rows_of(walls), tile=0.1, origin=(3, -2, 0.5))
    coarse = coarsen(fine, 0.1 * scale)
    assert coarse.origin == fine.origin
    assert coarse.walls.shape == (math.ceil(31 / scale), math.ceil(20 / scale))
    padded = np.pad(walls, (0, 100), constant_values=True)
    for tile in np.ndindex(coarse.walls.shape):
        pixels = (slice(int(i * scale + 1e-9), math.ceil((i + 1) * scale - 1e-9)) for i in tile)
        assert coarse.walls[tile] == padded[tuple(pixels)].any()


@pytest.mark.parametrize(
    ("doorway", "radius"), [(12, 0.25), (15, 0.25), (24, 0.25), (16, 0.35), (21, 0.35), (30, 0.6)]
)
def test_the_default_tile_is_the_coarsest_that_keeps_the_doorway(doorway, radius):
    fine = World(rows_of(two_rooms(doorway)), tile=0.05)
    tiles = [round(0.05 * pixels, 2) for pixels in range(1, 21)]
    usable = [
        t for t in tiles if can_drive_between(coarsen(fine, t), (2, 2), (6, 2), radius=radius)
    ]
    assert Rooms(fine, radius).coarsest_tile() == max(usable)


def test_a_gap_that_the_robot_never_fitted_through_does_not_keep_tiles_small():
    assert Rooms(World(rows_of(two_rooms(4)), tile=0.05), 0.25).coarsest_tile() >= 0.5


def test_a_large_outside_does_not_hide_the_rooms_inside():
    fine = World(rows_of(np.pad(two_rooms(15), 100)), tile=0.05)
    assert can_drive_between(coarsen(fine, Rooms(fine, 0.25).coarsest_tile()), (7, 7), (11, 7))


def test_faint_lines_are_walls_and_a_clear_background_is_floor(tmp_path):
    pixels = np.array([[[0, 0], [0, 255], [0, 80], [200, 255], [240, 255]]], np.uint8)
    Image.fromarray(pixels).save(tmp_path / "plan.png")
    assert read_drawing(tmp_path / "plan.png", 1).rows == (".###.",)


def test_a_drawing_becomes_a_world(drawing, tmp_path):
    out = tmp_path / "world.yaml"
    done = labrider_command("import", drawing, "--resolution", 0.05, "--out", out, "--json")
    world = load_world(out)
    assert (done.returncode, json.loads(done.stdout)["tile"]) == (0, world.tile)
    assert world.tile > 0.05
    assert can_drive_between(world, (2, 2), (6, 2))


def test_a_tile_that_cuts_off_a_room_gets_a_warning(drawing, tmp_path):
    out = tmp_path / "world.yaml"
    done = labrider_command("import", drawing, "--resolution", 0.05, "--tile", 1, "--out", out)
    assert (done.returncode, load_world(out).walls.shape) == (0, (8, 4))
    assert "cut off" in done.stderr


def test_the_hospital_keeps_its_frame_and_its_rooms(public_maps, tmp_path):
    source, out = public_maps / "ros/aws_hospital/hospital.yaml", tmp_path / "world.yaml"
    assert labrider_command("import", source, "--out", out).returncode == 0
    fine, coarse = load_world(source), load_world(out)
    assert (coarse.origin, coarse.tile) == (fine.origin, 0.2)
    assert can_drive_between(coarse, (0, 10), (-4.5, -8), (5, -20))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "--resolution"),
        (["--resolution", "0.001"], "no floor would be left .* Check --resolution"),
        (["--resolution", "0.05", "--tile", "5"], "no floor would be left .* Use --tile 0"),
        (["--resolution", "nan"], "metres"),
        (["--resolution", "0.05", "--tile", "0"], "metres"),
        (["--resolution", "10", "--tile", "0.001"], "The most is"),
    ],
)
def test_a_bad_import_is_explained(drawing, tmp_path, words, message):
    done = labrider_command("import", drawing, "--out", tmp_path / "world.yaml", *words)
    assert (done.returncode, (tmp_path / "world.yaml").exists()) == (2, False)
    assert re.search(message, done.stderr)


def test_an_import_never_overwrites_its_own_map(drawing, tmp_path):
    ros = tmp_path / "map.yaml"
    ros.write_text("image: plan.png\nresolution: 0.05\n")
    assert labrider_command("import", ros, "--out", ros).returncode == 2
    assert ros.read_text().startswith("image")


def test_the_hospital_stays_open_to_a_wider_robot(public_maps, tmp_path):
    source, out = public_maps / "ros/aws_hospital/hospital.yaml", tmp_path / "world.yaml"
    assert main(["import", str(source), "--radius", "0.35", "--out", str(out)]) == 0
    assert can_drive_between(load_world(out), (0, 10), (-4.5, -8), (5, -20), radius=0.35)


def test_a_mission_says_when_rounding_may_have_closed_a_doorway(drawing, tmp_path):
    out, places = tmp_path / "world.yaml", [{"metres": [2, 2]}, {"metres": [6, 2]}]
    command = ["import", str(drawing), "--resolution", "0.05", "--out", str(out)]
    mission = {"world": str(out), "robot": {"radius": 0.4}, "start": places[0]}
    mission["deliveries"] = places[1:]
    assert main(command) == 0
    assert "import it again with --radius 0.4" in run(mission).message
    assert main([*command, "--radius", "0.4"]) == 0
    assert run(mission).outcome == "completed"


def test_an_import_replaces_an_earlier_import_but_not_an_edited_world(drawing, tmp_path, capsys):
    out = tmp_path / "world.yaml"
    command = ["import", str(drawing), "--resolution", "0.05", "--out", str(out)]
    assert main(command) == main([*command, "--tile", "0.1"]) == 0
    for edited in out.read_text().replace("...", ".A.", 1), "grid: A.B\n":
        out.write_text(edited)
        assert (main(command), out.read_text()) == (2, edited)
        assert "--force" in capsys.readouterr().err
    assert main([*command, "--force"]) == 0
    assert not load_world(out).letters


def test_a_maze_is_imported_with_its_tiles_and_ends(tmp_path):
    maze, out = tmp_path / "maze.txt", tmp_path / "world.yaml"
    maze.write_text("* ***\n*   *\n*** *\n")
    assert main(["import", str(maze), "--walls", "*", "--out", str(out)]) == 0
    world = load_world(out)
    assert (world.rows, world.stations) == (("#.###", "#...#", "###.#"), {"S": (1, 2), "G": (3, 0)})
