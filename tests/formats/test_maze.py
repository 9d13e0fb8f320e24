import csv
import json

import numpy as np
import pytest
from mazes import as_drawing, as_num, as_rows, random_maze

from labrider import Grid, LabRiderError, find_path, load_world

ROWS = ("#S.#.", "#.#..", "...#G")
NUMBERS = [["1", "S", "0", "1", "0"], ["1", "0", "1", "0", "0"], ["0", "0", "0", "1", "G"]]


def table(separator, cell="{}"):
    return "\n".join(separator.join(map(cell.format, row)) for row in NUMBERS)


def load(tmp_path, text, walls=None, name="maze.txt"):
    (tmp_path / name).write_bytes(text.encode())
    return load_world(tmp_path / name, walls)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROWS),
        "\ufeff" + "\r\n".join(ROWS) + "\r\n\r\n",
        "\n\n  " + " \n\n  ".join(ROWS),
        "\n".join(" ".join(row) for row in ROWS),
        "\t" + "\t\n\t".join(ROWS) + "\nDrawn in class",
        "Maze\n" + "\n".join(ROWS),
        "# MAZE 1, by Zoë\n\n" + "\n".join(ROWS),
        *map(table, [",", ";", "\t", " ", ", ", "   ", ""]),
        table(",", '"{}"'),
        "Level two,,,,\n,,,,\n" + table(",").replace("\n", ",,\n"),
        table(",").replace("1", "1E+00"),
        "```text\n" + "\n".join(ROWS) + "\n```",
        "sep=;\n" + table(";"),
        table(" ").replace("0", "0.000e+00").replace("1", "1.0"),
        str(NUMBERS).replace("], ", "],\n"),
        f"maze = {NUMBERS}",
        f"maze = {list(ROWS)}",
        json.dumps(NUMBERS),
        json.dumps(ROWS, indent=2),
        json.dumps({"path": [[0, 1], [1, 1]], "maze": NUMBERS}),
        *(f"{size}\n" + "\n".join(ROWS) for size in ["3 5", "5,3", "5x3", "3\n5", "3", "3 5\n"]),
        "3 5\n" + table(" "),
        *(f"{header}\n" + table(",") for header in ["a,b,c,d,e", "0,1,2,3,4", "c1,c2,c3,c4,c5"]),
        ",0,1,2,3,4\n" + "".join(f"{i},{','.join(row)}\n" for i, row in enumerate(NUMBERS)),
        "  0 1 2 3 4\n" + "".join(f"{i} {' '.join(row)}\n" for i, row in enumerate(NUMBERS)),
        "".join(f"{i};{';'.join(row)}\n" for i, row in enumerate(NUMBERS, 1)),
        "X,S,,X,\nX,,X,,\n,,,X,G\n",
        table(",").replace("1", "TRUE").replace("0", "FALSE"),
    ],
)
def test_every_way_of_saving_a_maze_gives_the_same_world(tmp_path, text):
    world = load(tmp_path, text)
    assert world.rows == ROWS
    assert world.letters == {"S": (1, 2), "G": (4, 0)}


def test_a_first_row_of_letters_is_no_title(tmp_path):
    assert load(tmp_path, "SABG.\n..#..").height == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: there is no maze"),
        ("Only words", "line 1: there is no maze"),
        ("Title\n\n###\n#.\n", "line 4: this row has 2 tiles, but the first has 3"),
        ("####\n#S. .#\n####", "line 2: this row has 6 tiles"),
        ("4 4\n#..\n...", "line 1: this gives the size 4 by 4, but the maze is 3 by 2"),
        ("#..\n.@.", "line 2: '@' could be a wall like '#', .*--walls \"@\""),
        ("#XX\n...", "line 1: 'X' could be a wall"),
        ("...\n.OO", "line 2: either '.' or 'O' could be the wall"),
        ("...\n.*.", "line 2: '[*]' is not a tile.*--walls"),
        ("+--+--+\n|  |  |\n|     |\n+--+--+", "line 4: this row does not fit"),
        ("+--+--+\n|   | |\n+--+--+", "line 2: this row does not fit"),
        ("+--+--+\n|     |", "line 2: the drawing has no wall below"),
        ("0 0 1 0 1 1\n1 0 1 1 1 1\n2 0 1 1 1 1", r"line 1: \(0, 0\) and \(1, 0\) disagree"),
        ("0 0 1 1 1 1\n2 0 1 1 1 1", r"line 2: the cell \(1, 0\) is not listed"),
        ("#REF!,1,1\n0,0,0", 'line 1: "#REF!" is not one tile'),
        ("[0, 1, 0]", "line 1: a maze is a list of rows"),
        ("[" * 100_000, "line 1: .*nested too deep"),
        ("0,1\n2,0", "line 2: '2' is not a tile"),
        ("0,1,0\n0,,0", "line 2: cell 2 of this row is empty"),
        ("0,1,0\n0,10", 'line 2: "10" is not one tile'),
        ("#.\n01", "line 2: '1' could be a wall"),
        ("S.\n.S", 'line 2: .*a second "S"'),
        ("#\x1b", r"line 1: '\\x1b' is not a tile"),
        ("." * 40_000, "line 1: .*32,768 on a side"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_maze_is_explained(tmp_path, text, message):
    with pytest.raises(LabRiderError, match=f"maze.txt, {message}"):
        load(tmp_path, text)


@pytest.mark.parametrize("wall", "#X%@█1")
@pytest.mark.parametrize("floor", ". 0O-_")
def test_any_wall_goes_with_any_floor_in_a_file_and_in_python(tmp_path, wall, floor):
    walls = random_maze(ord(wall) + ord(floor))
    walls[3, 0] = walls[7, -1] = False
    rows = as_rows(walls, wall, floor)
    for text in "\n".join(map(str.rstrip, rows)), "\n".join(map(" ".join, rows)):
        world = load(tmp_path, text)
        assert (world.rows, world.stations) == (as_rows(walls), {"S": (0, 7), "G": (12, 3)})
    commas = list(map(",".join, rows))
    for grid in rows, [f"{row}\n" for row in rows], csv.reader(commas), commas, "\n".join(rows):
        assert (Grid(grid).walls == walls).all()


@pytest.mark.parametrize(
    "grid",
    [
        ["010", "000"],
        [".X.", "..."],
        [" % ", "   "],
        ["0 1 0", "0 0 0"],
        [["S", 1, "G"], [0, 0, 0]],
        [[0, 1, 0], [0, "S", 0]],
        np.array([["0", "1", "0"], ["0", "0", "0"]]),
        ["A#B", ".+2"],
    ],
    ids=str,
)
def test_no_route_goes_through_a_wall_of_text(grid):
    assert find_path(grid, (0, 0), (0, 2)).cost == 4


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        (["...", ".*."], "row 1 of the grid: '[*]' is not a tile"),
        ([".W.", ".W."], 'a second "W"'),
        ([["A", "B", "C"], ["0", "1", "0"]], "row 0 of the grid: this is a header"),
    ],
)
def test_a_grid_in_doubt_is_refused(grid, message):
    with pytest.raises(LabRiderError, match=message):
        Grid(grid)


def test_a_lone_x_or_o_beside_other_symbols_is_a_place(tmp_path):
    assert load(tmp_path, "#X.\n.O.").letters == {"O": (1, 0), "X": (1, 1)}


def test_blocks_printed_twice_are_one_tile(tmp_path):
    walls = random_maze(1, gaps=True)
    assert load(tmp_path, "\n".join(as_rows(walls, "██", "  "))).rows == as_rows(walls)


def test_pacman_heads_for_the_only_dot(tmp_path):
    assert load(tmp_path, "%%%%%%\n%.GG %\n%o% P%\n%%%%%%").rows[1:3] == ("#G...#", "#.#.P#")
    assert load(tmp_path, "%%%%%%\n%..G %\n%o% P%\n%%%%%%").letters == {"P": (4, 1)}


def test_named_walls_settle_any_doubt(tmp_path):
    walls = random_maze(2, gaps=True)
    swapped = "\n".join(as_rows(walls, "0", "1"))
    with pytest.raises(LabRiderError, match='--walls "0"'):
        load(tmp_path, swapped)
    assert load(tmp_path, swapped, "0").rows == as_rows(walls)
    assert load(tmp_path, swapped, "1").rows == as_rows(~walls)
    assert load(tmp_path, "WSW\n$*$", "W*").rows == ("#S#", ".#.")
    assert load(tmp_path, "-1,12\n1,-1", "-1").rows == ("#.", ".#")


@pytest.mark.parametrize("kind", [bool, np.uint8, float, ">i4", "U1"])
def test_an_array_is_read_as_it_prints(tmp_path, kind):
    array = random_maze(3, 15).astype(int).astype(kind)
    np.save(tmp_path / "maze.npy", np.asfortranarray(array))
    np.savetxt(tmp_path / "maze.csv", array.astype(float))
    worlds = [load_world(tmp_path / name) for name in ("maze.npy", "maze.csv")]
    worlds += [load(tmp_path, text) for text in (str(array), json.dumps(array.tolist()))]
    assert {world.rows for world in worlds} == {as_rows(random_maze(3, 15))}


@pytest.mark.parametrize("array", [np.array([[{}]]), np.zeros(3), np.zeros((2, 2, 2))], ids=str)
def test_an_array_that_is_no_maze_is_refused(tmp_path, array):
    np.save(tmp_path / "maze.npy", array)
    with pytest.raises(LabRiderError, match=r"maze\.npy"):
        load_world(tmp_path / "maze.npy")


@pytest.mark.parametrize("seed", range(5))
def test_walls_between_cells_become_tiles(tmp_path, seed):
    walls = random_maze(seed, 5, 3)
    styles = [("+", 3), ("o", 3), ("+", 2), ("+", 1), (".", 2)]
    texts = [as_drawing(walls, *style) for style in styles] + [as_num(walls)]
    texts.append(texts[0].translate(str.maketrans("+-|", "┼─│")))
    for text in texts:
        world = load(tmp_path, f"My maze\n\n{text}\n", name="maze.map")
        assert (world.rows, world.thin_walls) == (as_rows(walls), True)
        assert world.stations == {"S": (1, 1), "G": (5, 3)}


def test_of_several_goal_cells_the_nearest_is_the_goal(tmp_path):
    world = load(tmp_path, "o---o---o\n| G   G |\no---o   o\n| S     |\no---o---o")
    assert world.rows == ("#####", "#..G#", "###.#", "#S..#", "#####")


def test_contest_mazes_open(public_maps):
    for path in (public_maps / "micromouse").iterdir():
        world = load_world(path)
        assert (world.width, world.find("S")) in ((33, (1, 1)), (65, (1, 1)))
        assert not world.walls[world.find("G")]


@pytest.mark.parametrize("name", ["maze.txt", "maze.num", "maze.npy"])
def test_a_damaged_maze_is_read_or_explained(tmp_path, name):
    walls, dice = random_maze(0, 3, 2), np.random.default_rng(0)
    np.save(tmp_path / "maze.npy", np.array(as_rows(walls)))
    texts = [as_drawing(walls), as_num(walls), table(","), json.dumps(NUMBERS), "3 5\n#S #", "\x1c"]
    whole = [(tmp_path / "maze.npy").read_bytes()] if "npy" in name else map(str.encode, texts)
    for data in whole:
        for _ in range(40):
            damaged = bytearray(data)
            damaged[-1 - dice.integers(len(data))] = dice.choice(list(b'\0\n\x1c ,#1G|+["\xff'))
            (tmp_path / name).write_bytes(damaged)
            try:
                world = load_world(tmp_path / name)
            except LabRiderError as error:
                assert name in str(error)
            else:
                assert not any(world.walls[tile] for tile in world.stations.values())
