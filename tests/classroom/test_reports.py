import csv
import io
import json
from xml.etree import ElementTree

import pytest
from browser import PHONE, browser, page, watched_page  # noqa: F401
from classroom.kit import BY_ROTE, RIGHT, ROOM, grade_on, make_class, make_zip

from labrider.classroom.course_sites import Student
from labrider.classroom.marks import StudentMark
from labrider.exercises.course import default_exercise
from labrider.exercises.results import Loss, Result

MARKUP = "<img src=x onerror=alert(1)>"
FORMULAS = ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", "x;=1+1"]
CLASS = {
    "Zoë, the first.py": RIGHT,
    "Ann.py": BY_ROTE.format("FFF"),
    "Bob.py": BY_ROTE.format("FFF"),
    f"{MARKUP}\x1b[2J.py": f"raise ValueError('{MARKUP}</pre>]]>\\0\\x1b[2J\\uffff')",
    "own error.py": "raise type('=2+2', (Exception,), {})()",
    **{f"{name}/notes.txt": "" for name in FORMULAS},
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = make_class(tmp_path_factory.mktemp("reports"), {"room.yaml": ROOM})
    make_zip(folder / "class.zip", CLASS)
    outputs = [f"--out=marks.{kind}" for kind in ("csv", "xml", "html", "json")]
    words = ["class.zip", "--mission=room.yaml", "--hidden=0", "--seed=77", *outputs]
    done = grade_on("confined", *words, cwd=folder)
    assert done.returncode == 0, done.stderr
    (folder / "terminal.txt").write_text(done.stdout, encoding="utf-8")
    return folder


def test_the_terminal_shows_names_as_text(graded):
    shown = (graded / "terminal.txt").read_text(encoding="utf-8")
    assert "\x1b" not in shown and "--seed 77" in shown and "Zoë, the first" in shown


def test_the_gradebook(graded):
    data = (graded / "marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfname,score,status,room,comment,seed\r\n")
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
    assert len(rows) == len(CLASS)
    assert [rows["Zoë, the first"][key] for key in ("score", "room", "seed")] == [
        "100",
        "100",
        "77",
    ]
    assert (rows["Ann"]["score"], rows["'=1+1"]["status"]) == ("50", "missing")


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula(graded, separator):
    lines = (graded / "marks.csv").read_text(encoding="utf-8-sig").splitlines()
    cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_junit(graded):
    suites = {
        suite.get("name"): suite for suite in ElementTree.parse(graded / "marks.xml").getroot()
    }
    for suite in suites.values():
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            assert int(suite.get(count)) == len(suite.findall(f".//{tag}"))
    assert len(suites) == len(CLASS) and suites["Zoë, the first"].find(".//failure") is None
    assert "Lost 20 for deliveries: 1 of 2 made." in suites["Ann"].find(".//failure").text
    assert f"{MARKUP}</pre>]]>[2J" in suites[f"{MARKUP}[2J"].find(".//failure").text


def test_every_lost_point_has_a_reason(graded):
    for entry in json.loads((graded / "marks.json").read_bytes())["submissions"]:
        lines = [line for mark in entry["marks"] for line in mark["explanation"].split("\n")]
        lost = sum(float(line.split()[1]) for line in lines if line.startswith("Lost "))
        assert entry["score"] == (100 - lost if entry["status"] == "graded" else 0)


def test_rounding_never_gives_full_marks():
    assert (
        StudentMark(Student("Ann"), results=[Result("room", 100, [Loss("route", 0.01, "")])]).score
        == 99.9
    )


def test_a_students_main_mistake_is_the_costliest_that_is_no_mere_symptom():
    lost = [
        ("crashed", 20),
        ("fill-stops-short", 20),
        ("diagonal", 5),
        ("erased", 4),
        ("erased", 4),
    ]
    results = [Result(str(n), 20, [Loss("", p, "")], cause=c) for n, (c, p) in enumerate(lost)]
    side_effects = default_exercise().side_effects
    assert (
        StudentMark(Student("Ann"), results=results, side_effects=side_effects).main_failure.name
        == "3"
    )


def test_the_overview(graded, page):  # noqa: F811
    page.goto((graded / "marks.html").as_uri())
    commonest = page.locator(".mistakes li").first
    assert commonest.locator("b").inner_text() == "2"
    commonest.get_by_text("Bob").click()
    opened = page.locator("#students > [open]")
    assert "–20 deliveries: 1 of 2 made." in " ".join(opened.inner_text().split())
    opened.locator("labrider-player").scroll_into_view_if_needed()
    opened.locator("labrider-player").get_by_text("drove into the wall").first.wait_for()

    page.select_option("#order", "score")
    assert page.locator("#students .name").last.inner_text() == "Zoë, the first"
    page.fill("#find", "zoe")
    assert page.locator("#students .name:visible").all_inner_texts() == ["Zoë, the first"]
    for shown in (commonest.locator("div").inner_text().split("\n")[0], "1 of  2 MADE"):
        page.fill("#find", shown)
        assert page.locator("#students .name:visible").all_inner_texts() == ["Ann", "Bob"]
    assert not page.locator("img").count() and not page.problems
    assert len(page.requests_made) == 1


def test_the_overview_fits_a_phone(graded, browser):  # noqa: F811
    with watched_page(browser, PHONE) as phone:
        phone.goto((graded / "marks.html").as_uri())
        phone.click("summary:has-text('Ann')")
        assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
