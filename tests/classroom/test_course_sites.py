"""One row for each student, whatever a course site does to their files."""

import pytest
from classroom.kit import RIGHT, make_class, make_zip, notebook
from support import labrider_command

from labrider.classroom.scripts import NotGradable, ScriptRule
from labrider.classroom.submissions import find_submissions
from labrider.errors import FileError

MAIN, HELPER = "import helper\nwhile robot.is_ok(): helper.go(robot)\n", "def go(robot): pass\n"
OLD, STARTER = "robot.wait()\n", "# Your robot\nprint(robot.posX)\n"
RULE = ScriptRule(starters=(STARTER,))
BOTH = {"my_robot.py": MAIN, "helper.py": HELPER}
TEXT = "Only text was handed in, and no .py file."


def found_in(path):
    """Each student's script and its modules, or why there is none."""

    def files_of(submission):
        try:
            work = submission.open(RULE)
        except NotGradable as problem:
            return str(problem)
        modules = {name: data.decode() for name, data in work.modules.items()}
        return {work.script.name: work.script.source} | modules

    return {each.student: files_of(each) for each in find_submissions(path, RULE).submissions}


def script_of(tmp_path, files):
    folder = make_class(tmp_path, {f"Ann/{name}": text for name, text in files.items()})
    return next(iter(found_in(make_class(folder, {"Bob.py": OLD}))["Ann", None]))


BLACKBOARD, BRIGHTSPACE = "Lab_1_{}_attempt_2026-10-{}-12-00-00{}", "{}-442356 - {} - {} - {}"
DOWNLOADS = {
    "canvas": (
        {
            "leeann_LATE_101_9001_my_robot-1.py": MAIN,
            "leeann_LATE_101_9002_helper-2.py": HELPER,
            "leeann_LATE_101_900_helper.py": OLD,
            "leeann_LATE_101_9003_report.pdf": "",
            "leeann_102_9004_1_2.py": OLD,
            "roybob_103_text.html": "",
        },
        {("leeann", "101"): BOTH, ("leeann", "102"): {"1_2.py": OLD}, ("roybob", "103"): TEXT},
    ),
    "moodle": (
        {
            "Ann Lee_101_assignsubmission_file_/my_robot.py": MAIN,
            "Ann Lee_101_assignsubmission_file_/helper.py": HELPER,
            "Ann Lee_101_assignsubmission_onlinetext_/onlinetext.html": "",
            "Cy_102_assignsubmission_file_my_robot.py": MAIN,
            "Cy_102_assignsubmission_file_helper (1).py": HELPER,
            "Bob Roy_103_assignsubmission_onlinetext/onlinetext.html": "",
        },
        {("Ann Lee", "101"): BOTH, ("Cy", "102"): BOTH, ("Bob Roy", "103"): TEXT},
    ),
    "blackboard": (
        {
            BLACKBOARD.format("a_lee", "01", "_first.py"): OLD,
            BLACKBOARD.format("a_lee", "02", "_my_robot.py"): MAIN,
            BLACKBOARD.format("a_lee", "02", "_helper.py"): HELPER,
            BLACKBOARD.format("a_lee", "02", ".txt"): "Name: Ann Lee (a_lee)\r\nAssignment: Lab_1",
            BLACKBOARD.format("a_lee", "03", "_report.pdf"): "",
            BLACKBOARD.format("broy", "01", ".txt"): "",
        },
        {("Ann Lee", "a_lee"): BOTH, ("broy", "broy"): TEXT},
    ),
    "brightspace": (
        {
            BRIGHTSPACE.format(101, "Ann Lee-Wu", "Nov 30, 2026 1159 PM", "first.py"): OLD,
            BRIGHTSPACE.format(101, "Ann Lee-Wu", "Dec 5, 2026 1205 AM", "second.py"): OLD,
            BRIGHTSPACE.format(101, "Ann Lee-Wu", "Dec 5, 2026 1149 AM", "third.py"): OLD,
            BRIGHTSPACE.format(101, "Ann Lee-Wu", "Dec 5, 2026 105 PM", "my_robot.py"): MAIN,
            BRIGHTSPACE.format(101, "Ann Lee-Wu", "Dec 5, 2026 105 PM", "helper.py"): HELPER,
            "103-442356 - Bob Roy - 9 December 2026 2301/a - b.py": OLD,
            "103-442356 - Bob Roy - 10 December 2026 801/last.py": OLD,
            "index.html": "",
        },
        {("Ann Lee-Wu", "101"): BOTH, ("Bob Roy", "103"): {"last.py": OLD}},
    ),
}


@pytest.mark.parametrize("above", ["", "download/"])
@pytest.mark.parametrize("make", [make_class, make_zip])
@pytest.mark.parametrize("site", DOWNLOADS)
def test_a_sites_download(tmp_path, site, make, above):
    files, expected = DOWNLOADS[site]
    assert found_in(make(tmp_path / "class", {above + n: t for n, t in files.items()})) == expected


def test_attempts_that_cannot_be_put_in_order_are_not_guessed_at(tmp_path):
    names = (BRIGHTSPACE.format(1, "Ann", f"{day} août 2026 1149", "a.py") for day in (5, 6))
    assert "more than one" in found_in(make_class(tmp_path, dict.fromkeys(names, OLD)))["Ann", "1"]


def test_names_that_only_look_like_a_sites(tmp_path):
    files = dict.fromkeys(["lab_1_2_ann.py", "lab_1_2_bob.py"], OLD)
    assert len(found_in(make_class(tmp_path, files))) == 2


@pytest.mark.parametrize("beside", ["marks.csv", "class.html", "task.pdf", "reports/marks.csv"])
def test_a_file_beside_the_class_does_not_make_it_one_student(tmp_path, beside):
    files = {"submissions/Ann.py": OLD, "submissions/Bob/a.py": OLD, "submissions/Cy.py": STARTER}
    found = found_in(make_class(tmp_path, files | {beside: ""}))
    assert [student.name for student in found] == ["Ann", "Bob", "Cy"]


def test_a_class_in_the_only_zip(tmp_path):
    make_zip(tmp_path / "submissions.zip", {"Ann.py": OLD, "Bob.py": STARTER})
    assert len(found_in(make_class(tmp_path, {"marks.csv": ""}))) == 2


@pytest.mark.parametrize("beside", ["solution.py", "section B/Di.py"])
def test_a_class_beside_other_code_is_refused(tmp_path, beside):
    files = {f"section A/{name}.py": OLD for name in ("Ann", "Bob", "Cy")}
    with pytest.raises(FileError, match='"section A" seems to hold a class'):
        found_in(make_class(tmp_path, files | {beside: OLD}))


@pytest.mark.parametrize(
    ("other", "text"),
    [
        ("test_mine.py", "import mine\ndef test_robot(): pass"),
        ("tests/helper_test.py", "from helper import go  # robot"),
        ("my_robot.py", "\ufeff" + STARTER.replace("\n", " \r\n")),
        ("mine.ipynb", notebook(MAIN)),
        ("try it.ipynb", notebook("labrider.run('clinic', 'mine.py')  # my robot")),
        ("cut.ipynb", "{"),
    ],
)
def test_what_is_not_the_script(tmp_path, other, text):
    assert script_of(tmp_path, {"mine.py": MAIN, "helper.py": HELPER, other: text}) == "mine.py"


@pytest.mark.parametrize(("name", "text"), [("test.py", MAIN), ("work.ipynb", notebook(MAIN))])
def test_what_is_the_script(tmp_path, name, text):
    assert script_of(tmp_path, {name: text, "helper.py": HELPER, "starter.py": STARTER}) == name


def test_a_notebook_is_a_script_in_run_and_check(tmp_path):
    first, _, second = RIGHT.partition("def step")
    cells = ["!pip install labrider\n%matplotlib inline", "%%bash\nls -l", first]
    make_class(tmp_path, {"work.ipynb": notebook(*cells, f"%%time\ndef step{second}")})
    assert labrider_command("run", "-c", "work.ipynb", cwd=tmp_path).returncode == 0
    checked = labrider_command("check", "lesson", "work.ipynb", "--checkpoint=5", cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout
