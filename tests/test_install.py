"""LabRider as pip installs it, with none of the clone in reach."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT, need


def pip(*words):
    command = [sys.executable, "-m", "pip", *map(str, words), "--no-deps", "--no-build-isolation"]
    subprocess.run(command, check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_works_from_another_folder(tmp_path, source):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        [package] = tmp_path.glob("*.whl")
    else:
        need(shutil.which("git") and (ROOT / ".git").exists(), "this is not a git clone")
        package = f"git+{ROOT.as_uri()}"
    pip("install", package, "--target", tmp_path / "site")

    def python(*words):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *words], cwd=tmp_path, env=env, text=True)

    where = "from labrider.formats.bundled import shipped; print(shipped('worlds'))"
    assert python("-c", where).startswith(str(tmp_path))
    assert "3 of 3 delivered" in python("-m", "labrider", "--out", "run.html", "--out", "run.png")
    assert "3 of 3 delivered" in python("-m", "labrider", "floor-plan")
    for kind, name in (("controller", "robot.py"), ("mission", "m.yaml"), ("gradescope", "g.zip")):
        python("-m", "labrider", "new", kind, name)
    python("-m", "labrider", "lab", "--out", "lab")
    assert (tmp_path / "lab" / "index.html").exists()
