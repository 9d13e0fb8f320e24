import json
import re
import shlex
from pathlib import Path

import pytest
from matplotlib import pyplot
from PIL import Image
from support import ROOT

import labrider
from labrider.cli import main


@pytest.fixture(autouse=True)
def saved_runs(tmp_path, monkeypatch):
    def reckless(robot, map):
        map.value[2, 8] = 41
        print("Here goes \x1b[2J")
        robot.move_backward()

    monkeypatch.chdir(tmp_path)
    labrider.run("clinic").save("flood.json")
    labrider.run("clinic", "fastest").save("fastest.json")
    labrider.run("clinic", reckless).save("crash.json")


@pytest.fixture
def command(capsys):
    def command(line):
        capsys.readouterr()
        status = main(line.split())
        return status, *capsys.readouterr()

    return command


@pytest.mark.parametrize("options", ["", "--json"])
def test_a_replay_prints_what_the_run_did(command, options):
    assert command(f"replay flood.json {options}") == command(f"run clinic {options}")


def test_a_replay_writes_the_files_that_the_run_did(command):
    command("run clinic --out a.png --out a.csv --out a.html")
    command("replay flood.json --out b.png --out b.csv --out b.html --out b.json")
    for suffix in "png", "csv", "html":
        assert Path(f"a.{suffix}").read_bytes() == Path(f"b.{suffix}").read_bytes()
    assert Path("b.json").read_bytes() == Path("flood.json").read_bytes()


def test_a_failed_run_exits_with_1_and_shows_what_was_printed(command):
    status, out, _ = command("replay crash.json")
    assert status == 1
    assert out.startswith("Here goes \\x1b[2J\n")
    status, out, _ = command("replay crash.json --json")
    assert (status, json.loads(out)["outcome"]) == (1, "crashed")


def test_a_moment_has_the_sensors_and_the_next_line(command):
    out = command("replay crash.json --at 0")[1]
    assert "stands on (1, 8) facing east. Sensors: front 41, left 0, right 0, center 0." in out
    assert out.endswith(": robot.move_backward()\n")
    assert "into the wall" in command("replay crash.json --at 1")[1]


def test_a_gif_plays_up_to_the_moment(command):
    command("replay fastest.json --at 4 --out part.gif")
    with Image.open("part.gif") as gif:
        assert gif.n_frames == 1 + 4


def test_runs_are_compared_in_a_table_a_figure_and_json(command):
    status, out, _ = command("replay flood.json fastest.json --out both.svg")
    assert status == 0
    assert re.search(r"fastest +completed +3 +0 +39 +\d+ +45.0", out)
    assert ">fastest<" in Path("both.svg").read_text("utf-8")
    status, out, _ = command("replay flood.json crash.json --json")
    assert status == 1
    assert [run["outcome"] for run in json.loads(out)["runs"]] == ["completed", "crashed"]


def test_runs_of_one_controller_go_by_their_files(command):
    labrider.run("clinic").save("again.json")
    assert "again.json  completed" in command("replay flood.json again.json")[1]


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("flood.json --at 999", "--at takes 0 to"),
        ("flood.json --at -1", "--at takes 0 to"),
        ("flood.json --out flood.json", "one of the inputs"),
        ("flood.json --out run.bmp", ".png"),
        ("flood.json --legs", "--out legs.png"),
        ("flood.json --legs --out legs.gif", ".png, .svg, .pdf"),
        ("flood.json fastest.json --at 3", "take one run"),
        ("flood.json maze.json --out both.png", "one mission"),
        ("missing.json", "no such file"),
        ("cut.json", "cut off"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(command, words, problem):
    labrider.run("maze").save("maze.json")
    Path("cut.json").write_bytes(Path("flood.json").read_bytes()[:900])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, error = command(f"replay {words}")
    assert (status, out) == (2, "")
    assert problem in error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("words", ["run", "replay flood.json"])
def test_watch_with_no_display_suggests_the_page(command, words):
    pyplot.switch_backend("agg")
    status, out, error = command(f"{words} --watch --json")
    assert (status, json.loads(out)["outcome"]) == (0, "completed")
    assert "no display" in error
    assert "--out run.html" in error


@pytest.mark.slow
def test_the_manuals_commands_run_and_make_its_pictures():
    page = (ROOT / "docs" / "pictures.md").read_text("utf-8")
    Path("docs/images").mkdir(parents=True)
    pyplot.switch_backend("agg")
    for line in re.findall("^labrider (?!edit)(.*)", page, re.MULTILINE):
        assert main(shlex.split(line)) == 0, line
    for code in re.findall("```python\n(.*?)```", page, re.DOTALL):
        exec(code, {})
    pyplot.close("all")
    for picture in {"images/run.gif", *re.findall(r"\]\((images/.*?)\)", page)}:
        with Image.open(Path("docs", picture)) as image:
            assert image.width > 500
