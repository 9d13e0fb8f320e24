"""Files as 0.2.0 reads and writes them: runs of format version 2, and every other kind."""

import json
from pathlib import Path
from typing import get_args

import pytest
from support import labrider_command

import labrider
from labrider.record.events import Event

V2 = Path(__file__).parent / "v2"
RUNS = ["fleet", "unknown", "mouse"]


@pytest.mark.parametrize("name", RUNS)
def test_a_run_opens_whole(name, tmp_path):
    run = labrider.load_run(V2 / f"{name}.json")
    then = json.loads((V2 / f"{name}-summary.json").read_bytes())
    assert then.items() <= json.loads(json.dumps(run.record.summary())).items()
    run.save(tmp_path / "again.json")
    run.save(tmp_path / "again.html")
    again, stored = (
        json.loads(file.read_bytes()) for file in (tmp_path / "again.json", V2 / f"{name}.json")
    )
    assert again == stored


def test_the_runs_have_every_kind_of_event():
    records = [labrider.load_run(V2 / f"{name}.json").record for name in RUNS]
    assert {type(event) for record in records for event in record.events} == set(get_args(Event))
    assert [file.name for file in records[1].script.files] == ["main.py", "fill.py"]


@pytest.mark.parametrize("name", ["fleet", "unknown"])
def test_a_mission_means_what_it_did(name):
    stored = labrider.load_run(V2 / f"{name}.json").record.mission
    assert labrider.load_mission(V2 / f"{name}.yaml") == stored


def test_a_maze_keeps_its_thin_walls():
    assert labrider.load_world(V2 / "maze.yaml").thin_walls


def test_a_course_still_proves_itself():
    done = labrider_command("check", V2 / "course" / "night-round")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_rubric_still_marks(tmp_path):
    (tmp_path / "still.py").write_text("robot.front")
    words = "grade", tmp_path / "still.py", "--rubric", V2 / "rubric.yaml", "--hidden", 0
    done = labrider_command(*words, "--seed", 1, "--trust", "--json")
    [submission] = json.loads(done.stdout)["submissions"]
    assert submission["score"] == 0
    assert json.loads(done.stdout)["rubric"]["weights"]["route"] == 50
