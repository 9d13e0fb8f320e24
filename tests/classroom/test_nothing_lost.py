"""Whatever goes wrong, the marks are somewhere and no whole result is replaced by part of one."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from classroom.kit import RIGHT, make_class, need_confinement
from support import labrider_command, need

from labrider.classroom import grader
from labrider.cli import main

GRADE = ["grade", ".", "--hidden=0", "--jobs=1"]


@pytest.fixture(autouse=True)
def in_a_class(tmp_path, monkeypatch):
    need_confinement()
    files = {"submissions/Ann.py": RIGHT, "submissions/Bob/a.py": "robot.wait()"}
    monkeypatch.chdir(make_class(tmp_path, files | {"submissions/Bob/data.json": "[1]"}))


def text_of(name):
    return Path(name).read_text(encoding="utf-8")


def fail_on_bob(monkeypatch, error):
    mark = grader.mark_submission

    def failing(submission, *rest, **options):
        if submission.student.name == "Bob":
            raise error
        return mark(submission, *rest, **options)

    monkeypatch.setattr(grader, "mark_submission", failing)


def test_a_regrade_replaces_its_own_reports_and_no_students_file(capsys):
    outputs = [f"--out=marks.{kind}" for kind in ("csv", "xml", "html", "json")]
    assert main([*GRADE, *outputs]) == 0
    first = text_of("marks.csv")
    assert main([*GRADE, *outputs]) == 0 and text_of("marks.csv") == first and "Bob" in first
    assert main([*GRADE, "--out=submissions/Bob/data.json"]) == 2
    assert text_of("submissions/Bob/data.json") == "[1]"
    assert "among the submissions" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("error", "code"), [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "full"), 2)]
)
def test_part_of_a_grading_goes_beside_the_whole_one(monkeypatch, capsys, error, code):
    Path("export.csv").write_text("Username\nann\nbob\n")
    words = [*GRADE, "--out=marks.csv", "--gradebook=export.csv"]
    main(words)
    whole = text_of("marks.csv"), text_of("export.csv")
    fail_on_bob(monkeypatch, error)
    assert main(words) == code
    assert (text_of("marks.csv"), text_of("export.csv")) == whole
    assert "Ann,100,graded" in text_of("marks.partial.csv")
    assert "marks.partial.csv" in capsys.readouterr().err


def test_a_report_that_is_open_elsewhere_takes_no_other_with_it(monkeypatch, capsys):
    replace = Path.replace

    def locked(draft, target):
        if target.name == "marks.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked)
    Path("marks.new.csv").write_text("mine")
    assert main([*GRADE, "--out=marks.csv", "--out=marks.xml", "--seed=5"]) == 2
    assert "Ann,100" in text_of("marks.new-2.csv") and "Ann" in text_of("marks.xml")
    shown = capsys.readouterr()
    assert "--seed 5" in shown.out and "saved as marks.new-2.csv" in shown.err
    assert text_of("marks.new.csv") == "mine"


def test_marks_that_cannot_be_shown_are_saved():
    need(Path("/dev/full").exists(), "this needs /dev/full")
    with Path("/dev/full").open("w") as full:
        done = labrider_command(*GRADE, capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert "labrider.marks.csv" in done.stderr and "Ann,100" in text_of("labrider.marks.csv")


def test_a_run_is_saved_though_nobody_reads_its_output():
    Path("talks.py").write_text(f"print('hello')\n{RIGHT}")
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"capture_output": False, "stdout": writer, "stderr": subprocess.PIPE}
    done = labrider_command("run", "-c", "talks.py", "--out=run.json", **streams)
    os.close(writer)
    assert done.stderr == "" and '"completed"' in text_of("run.json")


def test_a_closed_pipe_on_windows_is_no_error(monkeypatch, capsys):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    assert main(["list"]) == 1 and capsys.readouterr().err == ""


def test_a_run_that_is_cut_short_leaves_an_earlier_one_alone():
    make_class(
        Path(), {"run.json": "whole", "waits.py": "print('on')\nimport time; time.sleep(60)"}
    )
    words = ["run", "-c", "waits.py", "--max-sleep-seconds=60", "--out=run.json"]
    with subprocess.Popen(
        [sys.executable, "-m", "labrider", *words], stdout=subprocess.PIPE
    ) as run:
        run.stdout.readline()
        run.terminate()
        run.communicate(timeout=30)
    assert text_of("run.json") == "whole" and "labrider-run" in text_of("run.partial.json")
