"""`explore` and `dispatch` give the same marks wherever they are graded."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from classroom.kit import make_class, marks, need_confinement
from exercise_kit import mark
from exercises import dispatchers, explorers
from support import labrider_command


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "source"),
    [("explore", explorers.WAITS), ("dispatch", dispatchers.FIRST_COME)],
    ids=["explore", "dispatch"],
)
def test_grade_and_gradescope_agree(tmp_path, exercise, source):
    need_confinement()
    expected, words = mark(exercise, source, seed=0), ("--exercise", exercise, "--seed", "0")
    folder = make_class(tmp_path / "submission", {"Ann.py": source})
    assert 50 < marks(folder, *words)["Ann"]["score"] == expected < 100

    assert labrider_command("new", "gradescope", "it.zip", *words, cwd=tmp_path).returncode == 0
    with zipfile.ZipFile(tmp_path / "it.zip") as archive:
        archive.extractall(tmp_path / "source")
    (tmp_path / "results").mkdir()
    path = f"{Path(sys.executable).parent}:{os.defpath}"
    env = os.environ | {"AUTOGRADER_ROOT": str(tmp_path), "PATH": path}
    subprocess.run(["bash", tmp_path / "source" / "run_autograder"], env=env, check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_bytes())
    assert results["score"] == pytest.approx(expected, abs=0.1)


def test_a_graded_dispatcher_cannot_import_a_built_in_one(tmp_path):
    source = "from labrider.policies.dispatchers.planner import planner as dispatch"
    folder = make_class(tmp_path, {"Ann.py": source})
    entry = marks(folder, "--exercise", "dispatch", "--hidden", "0", "--seed", "0")["Ann"]
    assert entry["score"] == 0 and "is not available" in entry["runs"][0]["message"]
