import numpy as np
import pytest
from mazes import as_rows, random_maze
from PIL import Image, ImageDraw, ImageOps

from labrider import LabRiderError, load_world
from labrider.cli import main


def picture(walls, wall=1, cell=1, margin=0):
    for axis in 0, 1:
        walls = walls.repeat([(wall, cell)[i % 2] for i in range(walls.shape[axis])], axis)
    return Image.fromarray(~np.pad(walls, margin)).convert("RGB")


def load(tmp_path, image, name="maze.png", walls=None):
    image.save(tmp_path / name)
    return load_world(tmp_path / name, walls)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "sizes",
    [(1, 1, 0), (1, 1, 1), (7, 7, 0), (2, 14, 1), (1, 9, 20), (3, 3, 5), (1, 2, 0)],
    ids=str,
)
def test_any_size_of_wall_and_cell_gives_the_same_maze(tmp_path, seed, sizes):
    walls = random_maze(seed, 9, 7, gaps=True)
    world = load(tmp_path, picture(walls, *sizes))
    assert (world.rows, world.stations) == (as_rows(walls), {"S": (1, 14), "G": (17, 0)})
    assert world.thin_walls == (sizes[0] < sizes[1])


@pytest.mark.parametrize("scale", [0.83, 1.37, 2.1])
@pytest.mark.parametrize("sizes", [(3, 17, 9), (10, 10, 0)], ids=str)
def test_a_resized_jpeg_gives_the_same_maze(tmp_path, scale, sizes):
    walls = random_maze(4, 12, 12, gaps=True)
    image = ImageOps.scale(picture(walls, *sizes), scale)
    assert load(tmp_path, image, "maze.jpg").rows == as_rows(walls)


def test_colours_and_a_clear_background_are_not_walls(tmp_path):
    walls = random_maze(5, gaps=True)
    image = picture(walls, 2, 14, 10)
    clear = Image.new("RGBA", image.size, "navy")
    clear.putalpha(ImageOps.invert(image.convert("L")))
    ImageDraw.Draw(image).line([(19, 0), (19, 22)], "red", 8)
    assert load(tmp_path, image).rows == load(tmp_path, clear).rows == as_rows(walls)


def test_white_walls_must_be_named(tmp_path):
    walls = random_maze(6, gaps=True)
    image = ImageOps.invert(picture(walls, 4, 4))
    with pytest.raises(LabRiderError, match="--walls white"):
        load(tmp_path, image)
    assert load(tmp_path, image, walls="white").rows == as_rows(walls)


@pytest.mark.parametrize("scale", [1, 6])
def test_scattered_blocks_keep_their_places(tmp_path, scale):
    for seed in range(20):
        walls = np.random.default_rng(seed).random((8, 11)) < 0.3
        assert load(tmp_path, picture(walls, scale, scale)).rows == as_rows(walls)


def test_a_picture_is_imported_with_no_resolution(tmp_path):
    walls, out = random_maze(7, gaps=True), str(tmp_path / "world.yaml")
    picture(walls, 1, 4).save(tmp_path / "maze.png")
    assert main(["import", str(tmp_path / "maze.png"), "--resolution", "0.01", "--out", out]) == 2
    assert main(["import", str(tmp_path / "maze.png"), "--out", out]) == 0
    assert (load_world(out).rows, load_world(out).thin_walls) == (as_rows(walls), True)
    assert main(["plan", out]) == 0


@pytest.mark.parametrize("width", [1, 2, 3, 5])
def test_lines_that_stop_short_of_the_corners_give_the_same_maze(tmp_path, width):
    walls, image = random_maze(8, 8, 8, gaps=True), Image.new("RGB", (200, 200), "white")
    pen = ImageDraw.Draw(image)
    pen.text((20, 2), "Start", "black")
    for row, column in np.argwhere(walls).tolist():
        if (row + column) % 2:
            ends = column // 2, row // 2, (column + 1) // 2, (row + 1) // 2
            pen.line([20 + 20 * end for end in ends], "black", width)
    assert load(tmp_path, image).rows == as_rows(walls)
