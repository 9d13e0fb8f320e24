"""The examples of docs/teaching.md."""

import re
import shlex

import pytest
from classroom.kit import RIGHT, ROOM, make_class, make_zip, need_confinement
from support import ROOT, labrider_command

from labrider.classroom.rubric import read_rubric
from labrider.exercises.course import default_exercise

LESSON = default_exercise()
PAGE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
RUBRICS = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


def test_the_rubrics(tmp_path):
    make_class(tmp_path, {f"{number}.yaml": text for number, text in enumerate(RUBRICS)})
    usual, astar = (read_rubric(tmp_path / f"{number}.yaml") for number in range(len(RUBRICS)))
    assert (usual.exercise.options, usual.exercise.marks) == (LESSON.options, LESSON.marks)
    assert astar.exercise.name == "astar"


@pytest.mark.slow
def test_the_commands(tmp_path):
    need_confinement()
    make_class(
        tmp_path, {"rubric.yaml": RUBRICS[0], "ward.yaml": ROOM, "export.csv": "Username\nann"}
    )
    make_zip(tmp_path / "submissions.zip", {"Ann.py": RIGHT})
    commands = re.findall(r"^labrider ((?:grade|new) .*)", PAGE, re.MULTILINE)
    for command in commands:
        words = [word for word in shlex.split(command, comments=True) if word != "--open"]
        done = labrider_command(*words, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    assert "Ann,100,graded" in (tmp_path / "marks.csv").read_text(encoding="utf-8")
    assert "ann,100" in (tmp_path / "export.csv").read_text(encoding="utf-8")
    assert (tmp_path / "autograder.zip").exists()
