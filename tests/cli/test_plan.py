import json
import math

import pytest

from labrider.cli import main

# Greedy search and weighted A* are lured back between the two walls.
LURE = "...........\n..#.....#..\nS.#.....#.G\n..#.....#..\n...........\n"


@pytest.fixture
def plan(tmp_path, capsys, monkeypatch):
    """Runs the command on a map, and gives its exit status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def plan(text, *words, name="maze.txt"):
        (tmp_path / name).write_text(text)
        status = main(["plan", name, *words])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return plan


def test_the_route_is_drawn_with_north_at_the_top(plan):
    status, text = plan("S#G\n.#.\n...\n")
    assert status == 0
    assert text.replace(" ", "").startswith("S#G\n*#*\n***\n")
    assert "Cost 6, 6 moves, 7 cells explored" in text


def test_places_count_from_the_bottom_left(plan):
    _, text = plan("S..\n##.\n", "--to", "2,0", "--json")
    assert json.loads(text)["routes"][0]["path"] == [[0, 1], [1, 1], [2, 1], [2, 0]]


def test_a_comparison_marks_the_shortest_and_says_what_does_not_apply(plan):
    status, text = plan(LURE, "--algorithm", "all", "--weight", "3")
    rows = [line.rsplit(maxsplit=4) for line in text.splitlines() if line.endswith(("yes", " no"))]
    assert {row[0]: (row[1], row[4]) for row in rows} == {
        "bfs": ("14", "yes"),
        "bidirectional": ("14", "yes"),
        "dijkstra": ("14", "yes"),
        "astar, weight 3": ("18", "no"),
        "greedy": ("18", "no"),
    }
    assert (status, text.count("*")) == (0, 13)
    assert "jps does not apply: it needs diagonal moves" in text


def test_shortest_means_the_best_there_is_and_not_the_best_in_the_table(plan):
    _, text = plan(LURE, "--algorithm", "greedy", "--algorithm", "astar", "--weight", "3", "--json")
    assert [route["shortest"] for route in json.loads(text)["routes"]] == [False, False]
    assert "The shortest route costs 14" in plan(LURE, "--weight", "3")[1]


def test_a_world_has_slow_tiles_and_its_first_letters_are_the_ends(plan):
    world = "grid: |\n  A9B\n  ...\nstations: {Ward: A}\n"
    _, text = plan(world, "--algorithm", "all", "--diagonal", "--json", name="world.yaml")
    result = json.loads(text)
    costs = {route["algorithm"]: route["cost"] for route in result["routes"]}
    assert costs["dijkstra"] == costs["astar"] == pytest.approx(2 * math.sqrt(2))
    assert (result["start"], result["goal"], list(result["skipped"])) == ([0, 1], [2, 1], ["jps"])
    assert "from B to Ward (A)" in plan(world, "--to", "ward", name="world.yaml")[1]


def test_no_route_is_a_failure_with_valid_json(plan, tmp_path):
    status, text = plan("S#G", "--json", "--out", "routes.json")
    [route] = json.loads(text)["routes"]
    assert (status, route["path"], route["cost"]) == (1, None, None)
    assert json.loads((tmp_path / "routes.json").read_text()) == json.loads(text)
    assert "no route from S to G" in plan("S#G", "--algorithm", "all")[1]


def test_a_station_name_cannot_steer_the_terminal(plan):
    _, text = plan('grid: "A.B"\nstations: {"\\e[2J[red]": A}\n', name="world.yaml")
    assert "\\x1b[2J[red] (A)" in text


def test_a_scenario_counts_the_lengths_that_match(plan, tmp_path):
    open_map = "type octile\nheight 2\nwidth 3\nmap\n...\n..@\n"
    scenario = "version 1\n0 a.map 3 2 0 0 1 1 1.41\n0 a.map 3 2 1 1 2 0 2\n"
    (tmp_path / "a.scen").write_text(scenario)
    assert plan(open_map, "--scen", "a.scen", name="a.map")[0] == 0
    (tmp_path / "a.scen").write_text(scenario + "0 a.map 3 2 0 0 2 0 3\n")
    status, text = plan(open_map, "--scen", "a.scen", "--json", name="a.map")
    counts = {"problems": 3, "matched": 2, "mismatched_lines": [4], "blocked_lines": []}
    assert (status, json.loads(text)) == (1, counts)
    assert "Line 4: found 2;" in plan(open_map, "--scen", "a.scen", name="a.map")[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--from 2,2", "--from: the tile (2, 2) is a wall"),
        ("--to 11,0", "--to: the tile (11, 0) is outside"),
        ("--to Q", 'no station is called "Q"'),
        ("--algorithm jps", "needs diagonal"),
        ("--algorithm a-star", 'Did you mean "astar"'),
        ("--algorithm bfs --weight 2", 'needs the algorithm "astar"'),
        ("--heuristic best", "no heuristic is called"),
        ("--out route.doc", "end the name with"),
        ("--scen a.scen --algorithm all", "one algorithm"),
    ],
)
def test_bad_usage_is_explained(plan, words, message):
    status, text = plan(LURE, *words.split())
    assert status == 2
    assert message in text


def test_a_map_without_letters_needs_both_ends(plan):
    status, text = plan("...")
    assert (status, text.split(":")[0]) == (2, "give --from and --to")
    assert plan("S..")[1].startswith("give --to:")


@pytest.mark.parametrize("ends", ["SG", "SE", "SF", "SB", "AB", "AG", "AE", "AF", "se", "SD"])
def test_the_route_runs_from_the_start_to_the_goal(plan, ends):
    result = json.loads(plan(f"{ends[1]}..{ends[0]}", "--json")[1])
    assert (result["start"], result["goal"]) == ([3, 0], [0, 0])


def test_other_letters_do_not_displace_the_ends(plan):
    result = json.loads(plan("ACFS.", "--json")[1])
    assert (result["start"], result["goal"]) == ([3, 0], [2, 0])
    assert json.loads(plan("ACFS.", "--from", "C", "--json")[1])["goal"] == [2, 0]
    assert json.loads(plan("ACFS.", "--to", "C", "--json")[1])["start"] == [3, 0]


def test_a_map_can_be_drawn_with_no_route(plan, tmp_path):
    world = "tile: 10\norigin: [700, 0, 0]\ngrid: |\n  ....\n  A#.B\n"
    assert plan(world, "--bare", "--out", "map.svg", name="w.yaml") == (0, "Wrote map.svg\n")
    assert "720" in (tmp_path / "map.svg").read_text()
    assert plan("..#", "--out", "map.html") == (0, "Wrote map.html\n")
    assert plan("..#", "--bare")[0] == 2


def test_walls_can_be_named(plan):
    assert plan("S*G\n.*.")[0] == 2
    assert "no route" in plan("S*G\n.*.", "--walls", "*")[1]


@pytest.mark.parametrize(
    "place", ["-1,-2m", "-1.0,-2", "-1m, -2m", "(-1, -2) m", "{metres: [-1, -2]}", "-.9 -1.9"]
)
def test_a_place_can_be_in_metres(plan, place):
    world = "tile: 0.5\norigin: [-2, -2.5, 0]\ngrid: |\n  ....\n  A..#\n"
    assert json.loads(plan(world, "--to", place, "--json", name="w.yaml")[1])["goal"] == [2, 1]
    assert "add m" in plan(world, "--to", "-1,-2", name="w.yaml")[1]
    assert "(-0.2, -2.2) is in a wall" in plan(world, "--to", "-0.2,-2.2", name="w.yaml")[1]


def test_problems_with_an_end_on_a_wall_or_on_water_are_counted_apart(plan, tmp_path):
    lake = "type octile\nheight 1\nwidth 4\nmap\n..WT\n"
    blocked = "version 1\n0 a.map 4 1 2 0 0 0 2\n0 a.map 4 1 0 0 3 0 3\n"
    (tmp_path / "a.scen").write_text(blocked + "0 a.map 4 1 0 0 1 0 1\n")
    status, text = plan(lake, "--scen", "a.scen", "--json", name="a.map")
    assert (status, json.loads(text)["matched"], json.loads(text)["blocked_lines"]) == (
        0,
        1,
        [2, 3],
    )
    assert "2 more with an end on a wall" in plan(lake, "--scen", "a.scen", name="a.map")[1]
    (tmp_path / "a.scen").write_text(blocked)
    assert plan(lake, "--scen", "a.scen", name="a.map")[0] == 2
