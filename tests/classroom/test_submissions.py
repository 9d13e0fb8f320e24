import io
import json
import stat
import sys
import tracemalloc
import zipfile

import pytest
from classroom.kit import make_class, make_zip, notebook
from support import ROOT

from labrider.classroom import download
from labrider.classroom.scripts import NotGradable, ScriptRule
from labrider.classroom.submissions import find_submissions
from labrider.errors import FileError
from labrider.record.script_file import read_script

DRIVE = "robot.move_forward()\n"
STARTER = "# Your robot\nprint(robot.posX)\n"


def zipped(files):
    return make_zip(io.BytesIO(), files).getvalue()


CLASS = {
    "Zoë O'Neil.py": DRIVE,
    "E\u0301mile.PY": DRIVE,
    "Émile.pdf": "",
    "student 10/week 3/mine.py": DRIVE,
    "student 2/main.py": "import helper\nhelper.go(robot)",
    "student 2/helper.py": "def go(robot): pass",
    "student 2/scribbles.py": "print(1)",
    "student 2/.venv/lib/other.py": DRIVE,
    "torn/one.py": DRIVE,
    "torn/two.py": DRIVE,
    "twice.py": DRIVE,
    "twice/again.py": DRIVE,
    "essay/essay.docx": "",
    "notebook.ipynb": "{}",
    "packed.zip": zipped({"work/packed.py": DRIVE, "__MACOSX/work/._packed.py": "x"}),
    "torn zip/work.zip": "PK",
    "latin.py": "# é".encode("latin-1"),
    "__MACOSX/._Zoë O'Neil.py": b"\0\5",
    ".DS_Store": b"\0",
    "Thumbs.db": b"\0",
    "index.html": "",
}
EXPECTED = {
    "Émile": "E\u0301mile.PY",
    "essay": "missing",
    "latin": "unreadable",
    "notebook": "unreadable",
    "packed": "packed.py",
    "student 2": "main.py",
    "student 10": "mine.py",
    "torn": "ambiguous",
    "torn zip": "unreadable",
    "twice": "ambiguous",
    "Zoë O'Neil": "Zoë O'Neil.py",
}


def scripts_in(path, script=None):
    rule = ScriptRule(starters=(STARTER,), name=script)

    def script_of(submission):
        try:
            return submission.open(rule).script.name
        except NotGradable as problem:
            return problem.status

    return {str(each.student): script_of(each) for each in find_submissions(path, rule).submissions}


@pytest.mark.parametrize("above", ["", "Week 3/", "download/Week 3/"])
@pytest.mark.parametrize("make", [make_class, make_zip])
def test_a_class_as_a_course_site_hands_it_out(tmp_path, make, above):
    path = make(tmp_path / "class", {above + name: data for name, data in CLASS.items()})
    assert list(scripts_in(path).items()) == list(EXPECTED.items())
    assert find_submissions(path, ScriptRule()).ignored == ["index.html"]


def test_the_rubric_can_name_the_script(tmp_path):
    found = scripts_in(make_class(tmp_path, CLASS), "TWO.py")
    assert found == EXPECTED | {"torn": "two.py"}


def test_a_lone_students_folder_is_not_a_class(tmp_path):
    files = {"Ann/main.py": "from helper import go", "Ann/helper.py": DRIVE}
    assert scripts_in(make_class(tmp_path, files)) == {"Ann": "main.py"}


def test_an_empty_folder_gets_a_row(tmp_path):
    (make_class(tmp_path, {"Ann.py": DRIVE}) / "Bob").mkdir()
    assert scripts_in(tmp_path) == {"Ann": "Ann.py", "Bob": "missing"}


def test_zip_names_from_windows_and_macos(tmp_path):
    path = make_zip(tmp_path / "class.zip", {"Ann\\robot.py": DRIVE, "Zo??.py": DRIVE})
    path.write_bytes(path.read_bytes().replace(b"Zo??", "Zoë".encode()))
    assert scripts_in(path) == {"Ann": "robot.py", "Zoë": "Zoë.py"}


def test_no_name_in_a_zip_leads_outside_its_folder(tmp_path):
    names = ["Ann/main.py", "Ann/../../up.py", "Ann/C:/drive.py", "Ann/..\\..\\back.py"]
    files = dict.fromkeys(names, "") | {names[0]: DRIVE, f"{tmp_path}/absolute.py": DRIVE}
    ann = find_submissions(make_zip(tmp_path / "class.zip", files), ScriptRule()).submissions[0]
    modules = {name.replace("\\", "/") for name in ann.open(ScriptRule()).modules}
    assert modules == {"main.py", "up.py", "C_/drive.py", "back.py"}
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_zip_does_not_expand_without_bound(tmp_path, method):
    path = make_zip(tmp_path / "class.zip", {"big.py": bytes(30_000_000)}, method)
    tracemalloc.start()
    assert scripts_in(path) == {"big": "unreadable"}
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6_000_000


def test_too_many_or_too_large_modules(tmp_path):
    files = {f"many/m{n}.py": "" for n in range(201)}
    files |= {f"large/m{n}.py": " " * 999_999 for n in range(11)}
    path = make_zip(tmp_path / "class.zip", files)
    assert scripts_in(path) == {"large": "unreadable", "many": "unreadable"}


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege")
def test_links_are_not_followed(tmp_path):
    make_class(tmp_path, {"class/Ann.py": DRIVE, "teacher/solution.py": DRIVE})
    (tmp_path / "class/Bob.py").symlink_to(tmp_path / "teacher/solution.py")
    (tmp_path / "class/Cy").symlink_to(tmp_path / "teacher")
    assert scripts_in(tmp_path / "class") == {"Ann": "Ann.py", "Bob": "unreadable", "Cy": "missing"}
    link = zipfile.ZipInfo("Di.py")
    link.external_attr = stat.S_IFLNK << 16
    assert scripts_in(make_zip(tmp_path / "class.zip", {link: "Ann.py"})) == {"Di": "unreadable"}


@pytest.mark.parametrize(
    ("name", "said"), [("none", "no such folder"), ("cut.zip", "cut off"), ("a", "no submissions")]
)
def test_what_is_no_class_is_refused(tmp_path, name, said):
    make_class(tmp_path, {"cut.zip": zipped({"Ann.py": DRIVE})[:-30], "a/notes.txt": ""})
    with pytest.raises(FileError, match=said):
        scripts_in(tmp_path / name)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": DRIVE, "env/pyvenv.cfg": "", "env/b.py": DRIVE}, "a.py"),
        ({"a.py": DRIVE, "__pycache__/b.py": DRIVE}, "a.py"),
        ({"robot.py": DRIVE, "b.py": "from labrider.student import robot"}, "ambiguous"),
        ({"a.py": DRIVE, "kit/__init__.py": DRIVE}, "a.py"),
        ({"a.zip": zipped({"a.py": DRIVE}), "b.zip": zipped({"b.py": DRIVE})}, "ambiguous"),
        ({"a.py": DRIVE, "a.ipynb": notebook("while robot.is_ok(): pass")}, "a.py"),
        ({"d/" * 10 + "a.py": DRIVE}, "a.py"),
        ({"d/" * 11 + "a.py": DRIVE}, "missing"),
        ({"a.py": DRIVE} | {f"m{n}.py": "" for n in range(199)}, "a.py"),
    ],
)
def test_one_students_files(tmp_path, files, expected):
    folder = make_class(tmp_path, {f"Ann/{name}": data for name, data in files.items()})
    assert scripts_in(make_class(folder, {"Bob.py": DRIVE}))["Ann"] == expected


def test_two_files_of_one_name_in_a_zip(tmp_path):
    path = make_zip(tmp_path / "class.zip", {"Ann/a.py": DRIVE, "Ann\\a.py": ""})
    assert scripts_in(path) == {"Ann": "ambiguous"}


def test_a_zip_with_a_password_says_so(tmp_path):
    data = bytearray(zipped({"Ann.py": DRIVE}))
    data[data.index(b"PK\1\2") + 8] |= 1  # the flag in the zip's directory
    path = make_class(tmp_path, {"class.zip": data}) / "class.zip"
    with pytest.raises(NotGradable, match="password"):
        find_submissions(path, ScriptRule()).submissions[0].open(ScriptRule())


def test_the_limits_on_a_download_are_the_stated_ones(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert f"a zip of {download.INNER_ZIP_BYTES // 10**6} MB" in page
    assert f"{download.MOST_ENTRIES:,} files, {download.DEEPEST} folders deep" in page
    make_class(tmp_path, {"Ann.zip": zipped({"a.py": DRIVE}), "Bob.py": DRIVE})
    monkeypatch.setattr(download, "INNER_ZIP_BYTES", 50)
    assert scripts_in(tmp_path)["Ann"] == "unreadable"
    monkeypatch.setattr(download, "MOST_ENTRIES", 1)
    with pytest.raises(FileError, match="more than 1 files"):
        scripts_in(tmp_path)


def test_a_notebook_may_have_nan_in_its_output(tmp_path):
    cell = {"cell_type": "code", "source": "x = 1  # \ud800", "outputs": [float("nan")]}
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": [cell]}))
    assert read_script(tmp_path / "a.ipynb").source == "# Cell 1\nx = 1  # ?\n"
