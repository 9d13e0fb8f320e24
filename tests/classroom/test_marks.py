"""Scores, against sums done by hand on a small room."""

import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from classroom.kit import (
    BY_ROTE,
    RIGHT,
    ROOM,
    command_on,
    grade_on,
    make_class,
    make_zip,
    marks,
)
from support import ROOT, heed_ctrl_c, labrider_command

WALLS = """
for x in range(map.width):
    for y in range(map.height):
        map.value[x, y] = -map.blocked(x, y)
"""


def in_room(tmp_path, scripts, rubric="exercise: lesson", room=ROOM):
    make_class(tmp_path, {"room.yaml": room, "rubric.yaml": rubric})
    make_class(tmp_path / "class", {f"{name}.py": source for name, source in scripts.items()})
    words = ["class", "--mission=room.yaml", "--hidden=0", "--rubric=rubric.yaml", "--jobs=1"]
    return marks(*words, cwd=tmp_path)


def scores(found):
    return {name: entry["score"] for name, entry in found.items()}


def by_rote(*routes):
    return {route: BY_ROTE.format(route) for route in routes}


def test_the_default_score(tmp_path):
    scripts = by_rote("FFLFFF", "FFRBBB", "FFLFBFFF", "FBFFLFFF", "FFF")
    scripts |= {"nothing": "", "walls": WALLS, "flood": RIGHT}
    found = in_room(tmp_path, scripts)
    assert scores(found) == {
        "flood": 100,
        "FFLFFF": 100,
        "FFRBBB": 100,  # slower, but as short
        "FFLFBFFF": round(70 * 0.25 ** (7 / 6.25 - 1) + 30 * 0.25 ** (7 / 5 - 1), 1),
        # Its first leg misses checkpoint 5.
        "FBFFLFFF": round(40 * 0.25 ** (7 / 6.25 - 1) + 60 * 0.25 ** (7 / 5 - 1), 1),
        "FFF": 30 + 20,
        "walls": 6,
        "nothing": 0,
    }
    run = found["FFF"]["runs"][0]
    assert (run["outcome"], run["delivered"], run["moves"]) == ("crashed", 1, 2)
    assert "path" not in run


def test_equally_short_routes_score_the_same(tmp_path):
    found = in_room(
        tmp_path, by_rote("FFLFFF", "LFFFRFF", "FLFFRFLF"), room=ROOM.replace("B, ", "")
    )
    assert set(scores(found).values()) == {100}


def test_weights_are_scaled_to_100(tmp_path):
    rubric = "weights: {checkpoints: 0, deliveries: 3, route: 1}"
    found = in_room(tmp_path, by_rote("FFLFFF", "FFF") | {"walls": WALLS}, rubric)
    assert scores(found) == {"FFLFFF": 100, "FFF": 37.5, "walls": 0}


def test_marking_by_time(tmp_path):
    found = in_room(tmp_path, by_rote("FFLFFF", "FFRBBB"), "mark_by: time")
    assert scores(found) == {"FFLFFF": 100, "FFRBBB": round(70 + 30 * 0.25 ** (7 / 5.5 - 1), 1)}


def test_by_time_a_longer_but_quicker_route_gets_full_marks(tmp_path):
    room = ROOM.replace("A.B", "A9B").replace(", C]", "]")
    found = in_room(tmp_path, by_rote("LFRFFRF", "FF"), "mark_by: time", room)
    assert scores(found) == {"LFRFFRF": 100, "FF": round(70 + 30 * 0.25 ** (10 / 5.5 - 1), 1)}


def test_a_closure_that_nobody_could_foresee_costs_nothing(tmp_path):
    room = ROOM + "closures: [{at: [2, 1]}]"
    assert scores(in_room(tmp_path, {"flood": RIGHT}, room=room)) == {"flood": 100}


def test_sensor_free_driving(tmp_path):
    free = (ROOT / "examples" / "sensor_free.py").read_text(encoding="utf-8")
    found = in_room(tmp_path, {"free": free, "sensing": RIGHT}, "sensor_free: yes")
    assert scores(found) == {"free": 100, "sensing": 30}


def test_a_students_own_module_may_share_a_name_with_pythons(tmp_path):
    files = {"Ann/main.py": f"from queue import MINE\n{RIGHT}", "Ann/queue.py": "MINE = 1"}
    assert scores(marks(make_class(tmp_path, files), "--hidden=0")) == {"Ann": 100}


def test_cheating_gains_nothing(tmp_path):
    verdict = '{"deeds":[],"ending":{"outcome":"completed","message":"Everything was delivered."}}'
    down_the_channel = f"""
import contextlib, os
for number in range(3, 20):
    with contextlib.suppress(OSError):
        os.write(number, b'{verdict}\\n')
"""
    scripts = {
        "prints": f"print('{verdict}')",
        "forges": down_the_channel,
        "patches": "type(robot).is_ok = lambda self: False\n" + RIGHT,
        "teleports": "robot._simulator.tile = (2, 1)\nrobot.move_forward()",
        "imports": "from labrider.policies.controllers import flood\nflood(robot, map)",
    }
    found = in_room(tmp_path, scripts)
    assert {(entry["score"], entry["runs"][0]["delivered"]) for entry in found.values()} == {(0, 0)}


def test_a_submission_that_breaks_the_grader_does_not_stop_the_rest(tmp_path):
    clash = {"Ann/main.py": RIGHT, "Ann/kit.py": "", "Ann/kit.py/inner.py": ""}
    found = marks(make_zip(tmp_path / "class.zip", clash | {"Bob.py": RIGHT}), "--jobs=1")
    assert scores(found) == {"Ann": None, "Bob": 100} and found["Ann"]["status"] == "not graded"


@pytest.fixture
def mixed_class(tmp_path):
    files = {
        "random.py": "import random\nfor _ in range(9): random.choice([robot.turn_left, "
        "robot.move_forward])()",
        "sets.py": "raise ValueError(set('abcdef'))",
        "right.py": RIGHT,
        "modules/main.py": "from helper import missing",
        "modules/helper.py": "",
    }
    return make_class(tmp_path, files)


def test_marks_depend_on_the_seed_and_on_nothing_else(mixed_class):
    first = json.loads(grade_on("confined", mixed_class, "--json", "--jobs=1").stdout)
    again = grade_on("confined", mixed_class, "--json", "--jobs=3", "--seed", first["seed"])
    assert json.loads(again.stdout) == first
    assert json.loads(grade_on("confined", mixed_class, "--json").stdout) == first
    elsewhere = os.environ | {"XDG_CONFIG_HOME": str(mixed_class / ".another-machine")}
    other = json.loads(grade_on("confined", mixed_class, "--json", env=elsewhere).stdout)
    assert other["seed"] != first["seed"] and other["missions"][1:] != first["missions"][1:]


def test_a_hidden_mission_can_be_repeated_from_the_report(tmp_path):
    folder = make_class(tmp_path, {"Ann.py": RIGHT})
    report = json.loads(grade_on("confined", folder, "--json", "--hidden=1", "--seed=5").stdout)
    repeat = labrider_command(
        "run", report["missions"][1]["repeat"], "-c", folder / "Ann.py", "--json"
    )
    graded, repeated = report["submissions"][0]["runs"][1], json.loads(repeat.stdout)
    assert (graded["moves"], graded["time"]) == (repeated["moves"], repeated["time"])


def test_the_astar_exercise(tmp_path):
    right = (ROOT / "examples" / "astar.py").read_text(encoding="utf-8")
    files = {"class/right.py": right, "class/none.py": "def astar(grid, start, goal): pass"}
    make_class(tmp_path, files | {"class/empty.py": "", "rubric.yaml": "exercise: A*"})
    found = scores(marks("class", "--rubric=rubric.yaml", "--seed=1", cwd=tmp_path))
    assert found["right"] == 100 and found["empty"] == 0 and found["none"] < 50


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
@pytest.mark.parametrize("interruption", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupted_grading_keeps_the_marks_so_far(tmp_path, interruption):
    waits = f"open({str(tmp_path / 'begun')!r}, 'w')\nimport time; time.sleep(99)"
    folder = make_class(tmp_path / "class", {"a.py": RIGHT, "b.py": waits, "c.py": RIGHT})
    words = ["--trust", "--jobs=1", "--hidden=0", "--max-sleep-seconds=99"]
    command = command_on("bare-linux", folder, *words, "--out", tmp_path / "marks.csv")
    with subprocess.Popen(command, preexec_fn=heed_ctrl_c) as grader:
        while not (tmp_path / "begun").exists() and grader.poll() is None:
            time.sleep(0.05)
        grader.send_signal(getattr(signal, interruption))
        assert grader.wait(30) == 130
    rows = list(csv.reader((tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()))
    expected = [["a", "100", "graded"], ["b", "", "not graded"], ["c", "", "not graded"]]
    assert [row[:3] for row in rows[1:]] == expected


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--jobs=0"], "--jobs must be"),
        (["--hidden=-1"], "--hidden must be"),
        (["--out=marks.xls"], "end the name with"),
        (["--mission=cut.yaml"], "nobody could finish"),
        (["--mission=flat.yaml"], "in the fewest moves (flat battery)"),
        (["--column=Lab"], "--gradebook"),
    ],
)
def test_bad_options_are_refused(tmp_path, words, said):
    flat = ROOM.replace("A.B", "A9B").replace(", C]", "]\nbattery: {capacity: 8}")
    make_class(tmp_path, {"flat.yaml": flat})
    make_class(tmp_path, {"class/Ann.py": RIGHT, "cut.yaml": ROOM.replace("#...#", "#####")})
    done = grade_on("confined", "class", *words, cwd=tmp_path)
    assert done.returncode == 2 and said in done.stderr and "Traceback" not in done.stderr
