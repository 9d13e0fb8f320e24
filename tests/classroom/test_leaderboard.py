"""The page that a teacher publishes, and the nicknames that they keep."""

import csv
import html
import json
import re

import pytest
from classroom.kit import BY_ROTE, RIGHT, ROOM, grade_on, make_class
from exercise_kit import solution
from exercises import dispatchers, explorers
from exercises.test_search import DIJKSTRA

import labrider
from labrider.classroom.course_sites import Student
from labrider.classroom.nicknames import nicknames

SEED = "48210937455"


@pytest.fixture(autouse=True)
def own_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))


def publish(tmp_path, scripts, *words):
    """The page, its rows with each nickname turned back into a name, and what was printed."""
    folder = make_class(tmp_path / "class", scripts)
    outputs = "--leaderboard", "board.html", "--nicknames", "who.csv"
    done = grade_on("confined", folder, "--seed", SEED, *outputs, *words, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    with (tmp_path / "who.csv").open(encoding="utf-8-sig") as file:
        names = {row["nickname"]: row["name"] for row in csv.DictReader(file)}
    page = (tmp_path / "board.html").read_text(encoding="utf-8")
    rows = [
        [html.unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<t[dh].*?</t[dh]>", row)]
        for row in re.findall("<tr class.*?</tr>", page, re.DOTALL)
    ]
    return page, [[place, names.get(name, name), *rest] for place, name, *rest in rows], done


def test_places_go_by_raw_results_with_the_built_ins_among_them(tmp_path):
    make_class(tmp_path, {"room.yaml": ROOM})
    scripts = {
        "Ann.py": BY_ROTE.format("FFLFFF"),
        "Bo.py": BY_ROTE.format("FFLFFF"),
        "Cy.py": BY_ROTE.format("WFFLFFF"),
        "Di.py": BY_ROTE.format("FF"),
        "Ed/notes.pdf": "",
    }
    _, rows, _ = publish(tmp_path, scripts, "--mission", "room.yaml", "--hidden", "0")
    assert sorted(rows[:2]) == [["1", name, "1/1", "5.5", "5.0", "1.0"] for name in ("Ann", "Bo")]
    assert [row[1] for row in rows[2:5]] == [
        f"{name} built in" for name in ("flood", "sensor-free", "fastest")
    ]
    assert rows[5:] == [["3", "Cy", "1/1", "6.5", "5.0", "1.0"], ["", "Di", "0/1", "–", "–", "–"]]


def test_a_run_with_a_safety_stop_or_one_that_wanders_does_not_count(tmp_path):
    scripts = {"Pushes.py": explorers.BUMPS, "Flees.py": explorers.WAITS}
    scripts["Roams.py"] = explorers.RANDOM_WALK
    words = "--exercise", "explore", "--mission", "visitors", "--hidden", "0"
    students = [row for row in publish(tmp_path, scripts, *words)[1] if "built in" not in row[1]]
    done = {name: (place, finished) for place, name, finished, *_ in students}
    assert done == {"Flees": ("1", "1/1"), "Pushes": ("", "0/1"), "Roams": ("", "0/1")}


def test_dispatchers_are_ranked_by_delay(tmp_path):
    scripts = {"Ann.py": dispatchers.FIRST_COME, "Bo.py": dispatchers.BEST}
    _, rows, _ = publish(tmp_path, scripts, "--exercise", "dispatch", "--hidden", "0")
    figures = {row[1]: [float(cell.replace(",", "")) for cell in row[3:]] for row in rows}
    assert list(figures)[:2] == ["planner built in", "Bo"]
    requests = labrider.run("rushes", dispatcher="nearest").requests
    waits = [r["delivered"] - r["ready"] for r in requests]
    late = [max(0, r["delivered"] - r["deadline"]) for r in requests]
    expected = (sum(waits) + 2 * sum(late)) / 48, sum(waits) / 48, sum(late)
    assert figures["nearest built in"] == pytest.approx(expected, abs=0.051)


def test_the_page_gives_nothing_away(tmp_path):
    scripts = {
        "Quentin Zabrowski_7301_assignsubmission_file/mine.py": solution("search"),
        "Yvonne Xiang_7302_assignsubmission_file/mine.py": DIJKSTRA,
        "Wilma Voss_7303_assignsubmission_file/mine.py": "raise ValueError('by Wilma')",
    }
    page, rows, done = publish(tmp_path, scripts, "--exercise", "search", "--json")
    assert [row[1][0] for row in rows if "built in" not in row[1]] == ["Q", "Y", "W"]
    for secret in ("Quentin", "Wilma", "7301", "mine.py", "heapq", "ValueError", "hidden", "score"):
        assert secret not in page
    assert SEED not in page and not done.stderr
    assert json.loads(done.stdout)["submissions"][0]["score"] == 100


def test_nicknames_are_distinct_and_lasting_and_rest_on_the_secret(tmp_path, monkeypatch):
    students = [Student("Ann Lee", str(number)) for number in range(5000)]
    given = nicknames(students)
    assert len(set(given.values())) == len(students)
    assert nicknames(students[::-1]) == given
    few = nicknames(students[:3])
    assert few.items() <= nicknames(students[:5]).items()
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "another machine"))
    assert not few.items() & nicknames(students[:3]).items()


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("--leaderboard class.html --out class.html", "a report of the marks has this name"),
        ("--nicknames marks.csv --out marks.csv", "a report of the marks has this name"),
        ("--leaderboard board.csv", "end the name with"),
        ("--leaderboard class/Ann.html", "among the submissions"),
        ("--leaderboard board.html --exercise astar", "nothing to rank"),
    ],
)
def test_bad_requests_are_refused_before_any_grading(tmp_path, words, problem):
    make_class(tmp_path / "class", {"Ann.py": RIGHT, "Ann.html": "<p>My report"})
    done = grade_on("confined", "class", "--hidden", "0", *words.split(), cwd=tmp_path)
    assert done.returncode == 2 and problem in " ".join(done.stderr.split())
    assert not done.stdout
