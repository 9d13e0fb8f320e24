import numpy as np
import pytest
from PIL import Image

from labrider import LabRiderError, load_world

GREYS = np.array([[0, 100, 192, 204, 205, 206, 254, 255]], np.uint8)


def load(tmp_path, pixels=GREYS, file="map.png", **keys):
    if pixels is not None:
        Image.fromarray(pixels).save(tmp_path / file)
    keys = {"image": file, "resolution": 0.05, "origin": [-1, 2.5, 0]} | keys
    (tmp_path / "map.yaml").write_text("".join(f"{key}: {value}\n" for key, value in keys.items()))
    return load_world(tmp_path / "map.yaml")


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        ({"free_thresh": 0.196}, "#####..."),
        ({"free_thresh": 0.2}, "###.#..."),
        ({"free_thresh": 0.25, "mode": "Trinary", "saved_by": "slam"}, "##..#..."),
        ({"free_thresh": 0.25, "mode": "scale"}, "##......"),
        ({"free_thresh": 0.85, "occupied_thresh": 0.9, "negate": 1}, "......##"),
        ({"negate": "true"}, ".#######"),
        ({"mode": "raw"}, ".#######"),
    ],
)
def test_thresholds_modes_and_unexplored_grey(tmp_path, keys, row):
    assert load(tmp_path, **keys).rows == (row,)


@pytest.mark.parametrize("file", ["map.png", "map.pgm"])
def test_sixteen_bit_images(tmp_path, file):
    kind = np.int32 if file.endswith(".pgm") else np.uint16  # as Pillow 10 needs to write 16 bits
    assert load(tmp_path, GREYS.astype(kind) * 257, file).rows == ("#####...",)


def test_colours_are_averaged_and_see_through_pixels_are_unknown(tmp_path):
    pixels = [[255, 255, 255, 255], [255, 255, 255, 254], [255, 255, 0, 255], [255, 150, 255, 255]]
    assert load(tmp_path, np.array([pixels], np.uint8)).rows == (".##.",)
    assert load(tmp_path, np.dstack([GREYS] * 3), free_thresh=0.25).rows == ("##..#...",)


def test_the_top_row_has_the_largest_y(tmp_path):
    world = load(tmp_path, np.array([[0, 255, 255], [255, 255, 255]], np.uint8))
    assert np.argwhere(world.walls).tolist() == [[0, 1]]
    assert (world.tile, world.origin) == (0.05, (-1, 2.5, 0))


def test_an_image_named_by_its_path_on_the_robot_is_found_beside_the_file(tmp_path):
    assert load(tmp_path, image="/home/robot/maps/map.png").width == 8


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"image": "other.pgm"}, 'line 1: there is no image "other.pgm"'),
        ({"resolution": 0}, 'line 2: "resolution" must be at least'),
        ({"origin": [1, 2]}, 'line 3: "origin" has 2 entries'),
        ({"free_thresh": 25}, 'line 4: "free_thresh" must be at most 1'),
        ({"mode": "binary"}, "line 4: .*one of"),
    ],
)
def test_a_bad_description_is_explained(tmp_path, keys, message):
    with pytest.raises(LabRiderError, match=message):
        load(tmp_path, **keys)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"not an image", "damaged"),
        (b"P5 10 10 255\n\x00\x00", "damaged"),
        (b"P5 10000 10000 255\n", "10,000 by 10,000"),  # so nothing was decoded
        (b"P5 30000 30000 255\n", "more than 67,108,864 pixels"),
    ],
)
def test_a_bad_image_is_explained(tmp_path, data, message):
    (tmp_path / "map.pgm").write_bytes(data)
    with pytest.raises(LabRiderError, match=f"map.pgm: .*{message}"):
        load(tmp_path, None, "map.pgm")


@pytest.mark.parametrize("suffix", ["png", "pgm", "bmp"])
def test_the_nav2_test_map_has_its_known_answer(public_maps, tmp_path, suffix):
    folder = public_maps / "ros" / "nav2_testmap"
    world = load(tmp_path, None, image=folder / f"testmap.{suffix}")
    bottom_first = ["." * 10, *["####..###."] * 2, *["#" + "." * 9] * 2, *["#.....##.."] * 4]
    assert world.rows[::-1] == (*bottom_first, "#" + "." * 9)
    assert load_world(folder / "testmap.yaml").rows == world.rows


def test_the_ros1_test_map_has_its_known_answer(public_maps):
    world = load_world(public_maps / "ros" / "ros1_testmap2" / "testmap2.yaml")
    wall, room, posts = "#" * 12, "#..........#", "#.#......#.#"
    assert world.rows[::-1] == (wall, room, "#.########.#", posts, *[room] * 5, posts, room, wall)
    assert world.origin == (-2, -3, -1)


def test_the_hospital_is_free_only_where_it_is_white(public_maps):
    folder = public_maps / "ros" / "aws_hospital"
    pixels = np.asarray(Image.open(folder / "hospital.pgm"))
    assert np.array_equal(load_world(folder / "hospital.yaml").walls.T[::-1], pixels < 254)


@pytest.mark.parametrize("yaw", ["-nan", "nan", ".NaN"])
def test_a_yaw_that_was_never_set_is_zero(tmp_path, yaw):
    Image.new("L", (2, 2), 255).save(tmp_path / "a.pgm")
    (tmp_path / "a.yaml").write_text(f"image: a.pgm\nresolution: 1\norigin: [-1.5, 2, {yaw}]\n")
    assert load_world(tmp_path / "a.yaml").origin == (-1.5, 2, 0)
