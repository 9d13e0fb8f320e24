import pytest

from labrider import LabRiderError, load_world

ROWS = ("#S.#.", "#.#..", "...#G")
NUMBERS = [["1", "S", "0", "1", "0"], ["1", "0", "1", "0", "0"], ["0", "0", "0", "1", "G"]]


def table(separator, cell="{}"):
    return "\n".join(separator.join(map(cell.format, row)) for row in NUMBERS)


def load(tmp_path, text):
    (tmp_path / "maze.txt").write_bytes(text.encode())
    return load_world(tmp_path / "maze.txt")


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROWS),
        "\ufeff" + "\r\n".join(ROWS) + "\r\n\r\n",
        "\n\n  " + " \n\n  ".join(ROWS),
        "\n".join(" ".join(row) for row in ROWS),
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
        ("####\n#S #\n####", "line 2: .*a space is not floor"),
        ("0,1\n2,0", "line 2: '2' is not a tile"),
        ("0,1,0\n0,,0", "line 2: cell 2 of this row is empty"),
        ("0,1,0\n0,10", 'line 2: "10" is not one tile'),
        ("#.\n01", "line 2: '0' is not a tile"),
        ("S.\n.S", 'line 2: .*a second "S"'),
        ("#\x1b", r"line 1: '\\x1b' is not a tile"),
        ("." * 40_000, "line 1: .*32,768 on a side"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_maze_is_explained(tmp_path, text, message):
    with pytest.raises(LabRiderError, match=f"maze.txt, {message}"):
        load(tmp_path, text)
