"""The archive is unpacked and run under a temporary root, as Gradescope would under /autograder."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from classroom.kit import BY_ROTE, RIGHT, ROOM, SYSTEMS, make_class, need_confinement
from support import labrider_command, unix


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    need_confinement()
    rubric = "weights: {checkpoints: 0, deliveries: 1, route: 0}"
    folder = make_class(tmp_path_factory.mktemp("new"), {"room.yaml": ROOM, "mine.yaml": rubric})
    words = ["--mission=room.yaml", "--hidden=1", "--rubric=mine.yaml"]
    done = labrider_command("new", "gradescope", "autograder.zip", *words, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "autograder.zip"


@pytest.fixture
def root(archive):
    """Open to every user, unlike pytest's own folders, so that only the autograder can close it."""
    with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(archive) as packed:
        packed.extractall(Path(name, "source"))
        Path(name, "results").mkdir()
        for folder in (Path(name), Path(name, "results")):
            folder.chmod(0o777)
        yield Path(name)


def run_script(root, name, *, system="confined", path=Path(sys.executable).parent):
    start = f"{SYSTEMS[system]}\nimport os, sys; os.execvp('bash', ['bash', sys.argv[1]])"
    env = os.environ | {"AUTOGRADER_ROOT": str(root), "PATH": f"{path}:{os.defpath}"}
    return subprocess.run([sys.executable, "-c", start, root / "source" / name], cwd=root, env=env)


def results_for(root, files, system="confined"):
    make_class(root / "submission", files)
    run_script(root, "run_autograder", system=system)
    results = json.loads((root / "results" / "results.json").read_bytes())
    assert results["output_format"] == "text" and results["tests"]
    for test in results["tests"]:
        assert test.keys() >= {"name", "score", "max_score", "status", "output", "visibility"}
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(100)
    assert sum(test["score"] for test in results["tests"]) == pytest.approx(results["score"])
    return results


def test_the_archive_has_its_scripts_at_the_root_and_no_solution(archive):
    with zipfile.ZipFile(archive) as packed:
        for name in ("setup.sh", "run_autograder"):
            assert packed.getinfo(name).external_attr >> 16 & 0o111 == 0o111
            assert packed.read(name).startswith(b"#!/usr/bin/env bash\n")
        assert b"landlockpy" in packed.read("requirements.txt")
        assert b"numba" not in packed.read("requirements.txt")
        assert not [name for name in packed.namelist() if "examples" in name or "docs" in name]


@pytest.mark.parametrize("broken", [False, True])
def test_a_teachers_own_exercise(tmp_path, broken):
    """Its solution, which is the reference, stays behind. A fault in a check costs nothing."""
    need_confinement()
    labrider_command("new", "course", "mine", cwd=tmp_path)
    folder = tmp_path / "mine" / "night-round"
    checks = (folder / "checks.py").read_text()
    (folder / "checks.py").write_text(
        checks.replace(".actions", ".action" if broken else ".actions")
    )
    words = ["--exercise", folder, "--hidden=1", "--seed=3"]
    assert labrider_command("new", "gradescope", tmp_path / "a.zip", *words).returncode == 0
    root, solution = tmp_path / "root", (folder / "solution.py").read_text()
    with zipfile.ZipFile(tmp_path / "a.zip") as packed:
        assert not [name for name in packed.namelist() if name.endswith("solution.py")]
        packed.extractall(root / "source")
    shutil.rmtree(tmp_path / "mine")
    results = results_for(root, {"mine.py": solution})
    assert results["score"] == 100 and ("has a fault" in results["output"]) == broken


def test_a_right_script(root):
    tests = results_for(root, {"my robot.py": RIGHT, "__MACOSX/._x.py": ""})["tests"]
    assert [
        (test["name"], test["score"], test["status"], test["visibility"]) for test in tests
    ] == [
        ("room", 50, "passed", "visible"),
        ("hidden-1", 50, "passed", "after_published"),
    ]


def test_a_wrong_script_is_marked_by_the_rubric(root):
    room = results_for(root, {"robot.py": BY_ROTE.format("FFF")})["tests"][0]
    assert (room["score"], room["status"]) == (25, "failed")
    assert "drove into the wall" in room["output"]


@pytest.mark.slow
def test_a_slow_script_keeps_what_it_earned_before_the_deadline(root, monkeypatch):
    monkeypatch.setenv("AUTOGRADER_SECONDS", "6")
    slow = "import time\nwhile map.width > 5:\n    time.sleep(1.5)\n    robot.turn_left()\n"
    room, hidden = results_for(root, {"robot.py": slow + RIGHT})["tests"]
    assert (room["score"], hidden["score"]) == (50, 0) and "ran out of time" in hidden["output"]


def test_no_script(root):
    assert "only essay.pdf" in results_for(root, {"essay.pdf": ""})["output"]


def test_there_are_results_even_if_the_autograder_breaks(root):
    (root / "source" / "library" / "labrider" / "errors.py").write_text("broken(")
    assert "did not finish" in results_for(root, {"robot.py": RIGHT})["tests"][0]["output"]


@pytest.mark.parametrize("system", ["confined", "bare-linux"])
@unix
def test_a_script_cannot_write_the_results_or_read_the_seed(root, system):
    if system != "confined" and os.geteuid():
        pytest.skip("only root can run a script as another user")
    attempts = f"""
import os
import shutil
os.chdir({str(root)!r})
for attempt in (
    lambda: open("results/results.json", "w"),
    lambda: open("results/new", "w"),
    lambda: os.rename("results", "moved"),
    lambda: open("source/exercise/grading.json"),
):
    try:
        attempt()
    except PermissionError:
        continue
    raise SystemExit
"""
    assert results_for(root, {"robot.py": attempts + RIGHT}, system)["score"] == 100


@pytest.mark.parametrize(("too_old", "maker"), [(0, "python3 -m venv"), (1, "uv venv")])
@unix
def test_setup_fetches_a_newer_python_only_if_it_must(root, too_old, maker):
    """The tools are stand-ins that log their calls, so that nothing is downloaded."""
    tool = f"""#!/bin/sh
echo "$(basename "$0") $*" >> {root}/log
case "$*" in *version_info*) exit {too_old};; esac
"""
    tools = ["tools/python3", "uv/bin/pip", "uv/bin/uv", "venv/bin/python"]
    for name in tools:
        (make_class(root, {name: tool}) / name).chmod(0o755)
    assert run_script(root, "setup.sh", path=root / "tools").returncode == 0
    log = (root / "log").read_text().splitlines()
    (made,) = [line for line in log if line.endswith(f" {root}/venv")]
    assert made.startswith(maker)
    assert f"python -m pip install --quiet -r {root}/source/requirements.txt" in log
