import os

import pytest

from labrider import LabRiderError, find_path, load_world
from labrider.formats.movingai import read_scenario

MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOT.W\n"


def load(tmp_path, text=MAP):
    (tmp_path / "a.map").write_bytes(text.encode())
    return load_world(tmp_path / "a.map")


def scenario(tmp_path, text):
    (tmp_path / "a.scen").write_bytes(text.encode())
    return read_scenario(tmp_path / "a.scen", load(tmp_path))


@pytest.mark.parametrize("text", [MAP, MAP.rstrip(), "\ufeff" + MAP.replace("\n", " \r\n") + "\n"])
def test_a_map_keeps_its_top_row_at_the_top(tmp_path, text):
    world = load(tmp_path, text)
    assert (world.rows, world.letters) == (("...#", "##.#"), {})


def test_a_scenario_counts_y_from_the_top(tmp_path):
    [problem] = scenario(tmp_path, "version 1.0\r\n\r\n0\tmy maps/a.map 4 2\t0 0 2 1 3.00\r\n\r\n")
    assert problem == ((0, 1), (2, 0), 3, 3)
    assert problem.matches(3.005)
    assert not problem.matches(3.01)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("type octile\n", "", "line 1: a Moving AI map starts"),
        ("width 4", "height 4", "line 1: a Moving AI map starts"),
        ("height 2", "height 3", "line 6: the map has 2 rows"),
        ("height 2", "height 99999999", "line 2: .*The most is"),
        ("OT.W", "OT.", "line 6: this row has 3 cells"),
        (".GS@", ".GS?", "line 5: '[?]' is not terrain"),
    ],
)
def test_a_bad_map_is_explained(tmp_path, old, new, message):
    with pytest.raises(LabRiderError, match=message):
        load(tmp_path, MAP.replace(old, new))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 a.map 4 2 0 0 2 1 3", 'line 1: .*"version 1"'),
        ("version 1\n", "line 1: there are no problems"),
        ("version 1\n0 a.map 4 2 0 0 2 1", "line 2: expected bucket"),
        ("version 1\n0 a.map 4 2 0 0 2 1 nan", "line 2: nan is not a length"),
        ("version 1\n0 a.map 5 2 0 0 2 1 3", "line 2: this problem is for a map of 5 by 2"),
        ("version 1\n0 a.map 4 2 -2 0 2 1 3", r"line 2: \(-2, 0\) is outside"),
    ],
)
def test_a_bad_scenario_is_explained(tmp_path, text, message):
    with pytest.raises(LabRiderError, match=message):
        scenario(tmp_path, text)


def test_routes_have_the_published_lengths(public_maps):
    """A sample of each file, or every problem if LABRIDER_ALL_PROBLEMS is set."""
    maps = sorted((public_maps / "movingai").glob("*.map"))
    assert maps
    for path in maps:
        world = load_world(path)
        [file] = path.parent.glob(f"{path.stem}*.scen")
        problems = read_scenario(file, world)
        every = 1 if os.environ.get("LABRIDER_ALL_PROBLEMS") else len(problems) // 8
        for problem in problems[::every]:
            route = find_path(world.grid, problem.start, problem.goal, diagonal=True)
            assert problem.matches(route.cost), f"{file}, line {problem.line}"
