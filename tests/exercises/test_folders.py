"""A teacher's own exercise, from `labrider new course` to a lab site and a graded class."""

import io
import json
import re
import shlex
import zipfile

import pytest
from classroom.kit import make_class, make_zip, need_confinement
from exercise_kit import edited, exercise_named, report, results
from support import ROOT, labrider_command

from labrider.cli import main
from labrider.errors import FileError
from labrider.exercises.course import bundled_exercises, load_course, load_exercise
from labrider.exercises.lesson_page import read_lesson
from labrider.exercises.proof import prove
from labrider.exercises.results import total
from labrider.exercises.tasks import hidden_missions, practice_missions
from labrider.lab.site import build_site
from labrider.runner.guard import in_process

GUIDE = (ROOT / "docs" / "course.md").read_text(encoding="utf-8")
TEMPLATE = ROOT / "labrider" / "starters" / "course" / "night-round"
SOLUTION = (TEMPLATE / "solution.py").read_text(encoding="utf-8")
# B is 4 moves and 4 s from A. The one request is due at 3 s.
CORRIDOR = 'world: {grid: "A...B"}\nstart: A\ndeliveries: [{to: B, deadline: 3}]'
DRIVE = "for _ in range(4):\n    robot.move_forward()\n"
HEAD = "from labrider.exercises import check, fail, hint, mark\n"


@pytest.fixture
def folder(tmp_path):
    """Makes an exercise in a corridor, from more lines of its settings and its checks."""

    def make(settings="", checks="", **files):
        usual = {
            "exercise.yaml": f"title: Mine\nmissions: corridor.yaml\n{settings}",
            "corridor.yaml": CORRIDOR,
            "lesson.md": "# Mine",
            "starter.py": "",
            "solution.py": DRIVE,
            "checks.py": HEAD + checks,
        }
        named = {name.replace("_", "."): text for name, text in files.items()}
        exercise_named.cache_clear()
        return make_class(tmp_path / f"mine{len(list(tmp_path.iterdir()))}", usual | named)

    return make


def score(folder, source):
    return total(results(folder, source))


@pytest.mark.parametrize(
    ("part", "source", "expected"),
    [
        ("time: 1", DRIVE, 100),
        ("time: 1", "robot.wait(2)\n" + DRIVE, 50),
        ("time: 1", "robot.wait(0.04)\n" + DRIVE, 98.6),
        ("time: {points: 1, slack: 50%, half: 1}", "robot.wait(4)\n" + DRIVE, 25),
        ("time: {points: 1, reference: 2}", DRIVE, 25),
        ("time: {points: 1, reference: best}", "robot.wait(2)\n" + DRIVE, 50),
        ("time: 1", "robot.move_forward()", 0),
        ("turnaround: {points: 1, reference: fastest}", "robot.wait(4)\n" + DRIVE, 25),
        ("lateness: {points: 1, reference: 0, half: 1}", DRIVE, 50),
        ("lateness: 1", "robot.wait(60)\n" + DRIVE, 50),
        ("turns: {points: 1, half: 2}", "robot.turn_left()\nrobot.turn_right()\n" + DRIVE, 50),
        ("time: 1, moves: {points: 1, times: time}", "robot.wait(2)\n" + DRIVE, 50),
        # 12 moves are 4 more than twice the solution's.
        ("deliveries: 1, completes: 1",
         "robot.move_forward()\nrobot.move_backward()\n" * 4 + DRIVE, 50),
    ],
)  # fmt: skip
def test_marks_fall_smoothly_from_the_reference(folder, part, source, expected):
    assert score(folder(f"marks: {{{part}}}"), source) == expected


def test_safety_stops_are_marked(folder):
    shut = CORRIDOR + "\nclosures: [{at: [1, 0], until: 50}]"
    waits = "robot.wait(60)\n" + DRIVE
    mine = folder("marks: {safety_stops: 1}", corridor_yaml=shut, solution_py=waits)
    assert score(mine, waits) == 100
    assert score(mine, "robot.move_forward()\n" * 3 + waits) == 50


CHECKS = '''
@check
def never_waits(run):
    """The robot does not wait."""
    assert run.time == run.moves, "It stood still."

@check(after=never_waits, challenge=True)
def is_short(run):
    """The script is one line."""
    if run.source.count("\\n") > 1:
        fail("Too long.", line=2)

@mark
def style(run):
    if "range" not in run.source:
        fail("it has no loop.", earned=0.25)

@hint
def reverses(run):
    """The robot sets off backward."""
    return "backward" in run.source and "Drive forward."
'''


def test_checks_marks_and_hints(folder):
    mine = folder("marks: {never_waits: 60, style: 40}", CHECKS)

    def seen(source):
        return [(check.name, check.cause, check.line) for check in report(mine, source).checks]

    assert seen(DRIVE) == [
        ("completes", "", None),
        ("never-waits", "", None),
        ("is-short", "is-short", 2),
    ]
    assert report(mine, DRIVE).passed and score(mine, DRIVE) == 100
    assert score(mine, "robot.move_forward()\n" * 4) == 70
    (waited,) = results(mine, "robot.wait(1)\n" + DRIVE)
    assert (waited.earned, waited.message) == (40, "It stood still.")
    assert waited.mistake == "Not yet true: The robot does not wait."
    # A robot that does nothing never waits, and still earns nothing for it.
    assert seen("range")[1][1] == "not-reached" and score(mine, "range") == 40
    (crashed,) = results(mine, "robot.move_backward()")
    assert crashed.message.endswith("\nHint: Drive forward.") and crashed.message.count("Hint") == 1
    assert crashed.mistake == "The robot sets off backward"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("run.movs", 'line 5: AttributeError: .*Did you mean "moves"'),
        ("return run.moves < 9", "it returned True"),
        ("exit()", "SystemExit"),
        ("fail('x', earned=50)", "from 0 to 1"),
    ],
)
def test_a_fault_in_a_check_is_the_teachers(folder, body, said, capsys):
    mine = folder("", f"@check\ndef mine(run):\n    'Title.'\n    {body}")
    (result,) = results(mine, DRIVE)
    assert result.earned == 100 and re.search(f"checks.py.*{said}", result.broken)
    assert result.broken in prove(load_exercise(mine), in_process)[2].message


def test_a_fault_leaves_a_student_ungraded_and_the_rest_graded(folder, tmp_path):
    need_confinement()
    mine = folder("", "@check\ndef mine(run):\n    1 / (run.time - 5)")
    students = make_class(tmp_path / "class", {"ann.py": DRIVE, "bo.py": "robot.wait(1)\n" + DRIVE})
    done = labrider_command("grade", students, "--exercise", mine, "--json", "--seed", 1)
    ann, bo = json.loads(done.stdout)["submissions"]
    assert (ann["score"], bo["score"], bo["status"]) == (100, None, "not graded")
    assert done.returncode == 2 and "checks.py, line 4: ZeroDivisionError" in done.stderr
    checked = labrider_command("check", mine, students / "bo.py")
    assert checked.returncode == 2 and "BROKEN" in checked.stdout


@pytest.mark.parametrize(
    ("failing", "said", "changes"),
    [
        ("missions", "nobody could finish", {"corridor_yaml": CORRIDOR.replace("A.", "A#")}),
        ("missions", "solution.py: it is the reference", {"solution_py": "pass"}),
        ("missions", "not valid", {"settings": "hidden: {size: 3x3}"}),
        ("solution", "scores 25", {"settings": "marks: {time: {points: 1, reference: 2}}"}),
        ("solution", 'fails "no"', {"checks": "@check\ndef no(run): fail('No.')"}),
        ("starter", "scores 100", {"starter_py": DRIVE}),
        ("lesson", "line 2: there is no picture", {"lesson_md": "# A\n![](a.png)"}),
        ("lesson", 'Did you mean "completes"', {"lesson_md": "# A\n<!-- check: complete -->"}),
    ],
)
def test_checking_an_exercise_finds_its_faults(folder, failing, said, changes):
    checks = prove(load_exercise(folder(**changes)), in_process)
    first = next(check for check in checks if not check.passed)
    assert first.name == failing and said in first.message, first.message


@pytest.mark.slow
@pytest.mark.parametrize("name", [*bundled_exercises(), ROOT / "examples/cleaning/scrubber"])
def test_the_projects_exercises_pass_their_own_check(name):
    assert [c.message for c in prove(load_exercise(name), in_process) if not c.passed] == []


@pytest.mark.parametrize(
    ("settings", "checks", "where", "said"),
    [
        ("writes: robot", "", 3, "must be one of"),
        ("writes: planner", "", 2, "not on missions"),
        ("hiden: 3", "", 3, 'Did you mean "hidden"'),
        ("hidden:\n  count: 2\n  door: true", "", 5, 'Did you mean "doors"'),
        ("hidden: {generator: floors}", "", 3, "no function called"),
        ("marks:\n  time: 1\n  tiem: 2", "", 5, 'Did you mean "time"'),
        ("marks:\n  time: many", "", 4, "must be a number"),
        ("marks:\n  time:\n    point: 1", "", 5, 'Did you mean "points"'),
        ("marks:\n  time: {points: 1, reference: fast}", "", 4, 'Did you mean "fastest"'),
        ("marks:\n  time: {points: 1, half: 0}", "", 4, "more than 0"),
        ("marks:\n  time: {points: 1, slack: lots}", "", 4, "such as 50%"),
        ("marks:\n  completes: {points: 1, half: 2}", "", 4, "no measure"),
        ("marks: {time: 0}", "", 3, "more than 0"),
        ("standard_checks: false", "", 3, "needs its own"),
        ("", "def f(:", 2, "SyntaxError"),
        ("", "import solution", 2, "with a dot"),
        ("", "@check(after='complete')\ndef a(run): pass", None, 'Did you mean "completes"'),
    ],
)
def test_a_bad_exercise_names_its_line(folder, settings, checks, where, said):
    with pytest.raises(FileError, match=said) as raised:
        load_exercise(folder(settings, checks))
    assert raised.value.line == where


def test_settings_as_people_type_them(folder):
    text = "\ufeffTitle: Mine\r\nWrites: Controller \r\nMissions: [Clinic]\r\n\r\nHidden: 2\r\n"
    text += "Marks:\r\n  Safety Stops: 25%\r\n  Time: {Points: 75, Reference: Fastest}\r\n"
    exercise = load_exercise(folder(exercise_yaml=text) / "exercise.yaml")
    assert {part: exercise.share(part) for part in exercise.marks} == {
        "safety-stops": 25,
        "time": 75,
    }


def test_hidden_missions_follow_their_recipes_and_give_no_seed_away(folder):
    recipes = """hidden:
  - {count: 2, size: 20x14, doors: true, people: 3, closures: 1, known: false}
  - count: 1
    size: 24x16
    robots: 3
    mission: {duration: 600, demand: [{from: Pharmacy, to: Lab, per_hour: 60}]}
"""
    exercise = load_exercise(folder(recipes))
    missions = [chosen.mission for chosen in hidden_missions(exercise, 987654321, 6)]
    assert [len(mission.starts) for mission in missions] == [1, 3, 1] * 2
    first, fleet = missions[:2]
    assert (first.world.width, first.world.height, first.known) == (20, 14, False)
    assert (len(first.people), len(first.closures), first.world.doors.any()) == (3, 1, True)
    assert fleet.streamed and fleet.requests != missions[4].requests
    assert {mission.world.name for mission in missions} == {"Hospital"}
    maps = [chosen.mission.world.rows for chosen in practice_missions(exercise)]
    assert len({*maps, *(mission.world.rows for mission in missions)}) == 9


def test_a_dispatcher_is_marked_against_a_built_in(folder):
    settings = """title: Porters
writes: dispatcher
hidden: {count: 1, size: 20x14, robots: 2,
         mission: {duration: 300, demand: [{from: Pharmacy, to: [Lab, Ward 1], per_hour: 200}]}}
marks: {turnaround: {points: 1, reference: first-come}}
"""
    mine = folder(exercise_yaml=settings)
    source = """def dispatch(hospital):
    for robot in hospital.robots[:{}]:
        if not robot.stops and hospital.waiting:
            robot.take(hospital.waiting[0])
"""
    none, one, both = (score(mine, source.format(robots)) for robots in range(3))
    assert 0 == none < one < both and both > 90


def test_a_students_copy_needs_no_solution(folder, capsys):
    mine = folder("marks: {time: 1}")
    script = (mine / "solution.py").rename(mine.parent / "my.py")
    assert main(["check", str(mine), str(script)]) == 0
    assert "scores" not in capsys.readouterr().out


def test_a_lesson_is_cut_into_steps_without_what_needs_a_terminal(folder):
    page = (
        "# Robots\nSee [mistakes](mistakes.md) and [one](#step-1-walls).\n"
        "<!-- terminal -->\n## Install\npip\n<!-- /terminal -->\n<!-- lab: Press **Run**. -->\n"
        "## Step 1: `walls`\n<!-- check: completes -->\n```\n## no heading\n```\n![](<my map.png>)"
    )
    mine = folder(lesson_md=page, **{"my map_png": "picture"})
    (first, second), pictures = read_lesson(load_exercise(mine))
    assert "pip" not in first.html and "Press <strong>Run</strong>." in first.html
    assert f'See mistakes and <a href="#{second.anchor}">' in first.html
    assert (first.check, second.title, second.check) == (None, "Step 1: walls", "completes")
    ((address, file),) = pictures.items()
    assert "## no heading" in second.html and f'src="{address}"' in second.html
    assert file == mine / "my map.png"


@pytest.mark.parametrize("shown", [False, True])
def test_a_lab_holds_no_solution_or_seed_unless_asked(folder, shown):
    settings = f"seed: 918273645\nshow_solution: {shown}"
    files = {"solution_py": f"# SECRET\n{DRIVE}", "other_py": "# SECRET", "helper_py": "HELP = 1"}
    site = build_site(str(folder(settings, "from .helper import HELP", **files)))
    with zipfile.ZipFile(io.BytesIO(site.pop("labrider.zip"))) as archive:
        site |= {name: archive.read(name) for name in archive.namelist()}
    assert [name for name, data in site.items() if b"# SECRET" in data] == ["lab.json"] * shown
    assert not any(b"918273645" in data or "solution.py" in name for name, data in site.items())
    assert any(name.endswith("/helper.py") for name in site)


def test_a_course_lists_folders_and_bundled_names(folder, tmp_path):
    mine = folder()
    (tmp_path / "course.yaml").write_text(f"title: T\nexercises:\n- A*\n- {mine.name}\n- serch")
    with pytest.raises(FileError, match=r'line 5.*Did you mean "search"'):
        load_course(tmp_path)
    (tmp_path / "course.yaml").write_text(f"title: T\nexercises:\n- A*\n- {mine.name}")
    assert [exercise.name for exercise in load_course(tmp_path).exercises] == ["astar", mine.name]


@pytest.mark.slow
def test_the_guides_steps_work(tmp_path):
    need_confinement()
    reverses = edited(
        SOLUTION,
        "while robot.is_ok():\n",
        "robot.move_forward()\nrobot.move_backward()\nwhile robot.is_ok():\n",
    )
    make_zip(tmp_path / "submissions.zip", {"ann.py": SOLUTION, "bo.py": reverses, "cy.py": ""})
    for command in re.findall(r"^ *labrider (.*)", GUIDE, re.MULTILINE):
        done = labrider_command(*shlex.split(command), cwd=tmp_path)
        assert done.returncode == 0, command + done.stdout + done.stderr
        if command.startswith("new course"):
            for name, language in ("exercise.yaml", "yaml"), ("checks.py", "python"):
                (block,) = re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)
                file = tmp_path / "my_course" / "night-round" / name
                file.write_text(re.sub(r"(?m)^   ", "", block))
    rows = (tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    ann, bo, cy = (float(row.split(",")[1]) for row in rows)
    assert (ann, cy) == (100, 0) and 0 < bo <= 80
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert "exercise/checks.py" in archive.namelist()
        assert not [name for name in archive.namelist() if "solution.py" in name]


@pytest.mark.parametrize(("decorator", "kept"), [("", 12.5), ("(despite_wandering=True)", 50)])
def test_wandering_shrinks_a_mark_of_the_exercise(folder, decorator, kept):
    checks = f"@mark{decorator}\ndef tidy(run):\n    fail('half', earned=0.5)"
    to_and_fro = "for _ in range(6):\n    robot.move_forward()\n    robot.move_backward()\n"
    assert total(results(folder("marks: {tidy: 1}", checks), to_and_fro + DRIVE)) == kept


@pytest.mark.parametrize(("before", "after", "kept"), [(6, 0, 35.4), (0, 6, 100)])
def test_wandering_counts_where_nothing_is_delivered(folder, before, after, kept):
    shuttle = "for _ in range({}):\n    robot.move_forward()\n    robot.move_backward()\n"
    script = shuttle.format(before) + "robot.move_forward()\n" * 2 + shuttle.format(after)
    checks = "@mark\ndef tidy(run):\n    pass"
    assert total(results(folder("marks: {tidy: 1}", checks), script)) == kept


def test_a_random_walk_scrubs_for_few_points():
    walk = """import math, random
random.seed(1)
while robot.is_ok():
    ahead = robot.posX + round(math.cos(robot.dir)), robot.posY + round(math.sin(robot.dir))
    if map.blocked(*ahead) or random.random() < 0.15:
        random.choice([robot.turn_left, robot.turn_right])()
    else:
        robot.move_forward()
"""
    assert all(r.earned < 0.3 * r.worth for r in results(ROOT / "examples/cleaning/scrubber", walk))
