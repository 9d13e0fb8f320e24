"""A site's export comes back with the marks, and with nothing else changed."""

from types import SimpleNamespace

import pytest
from classroom.kit import RIGHT, grade_on, make_class

from labrider.classroom.course_sites import Student
from labrider.classroom.gradebook import Gradebook
from labrider.classroom.marks import MarkBook, StudentMark
from labrider.errors import FileError
from labrider.exercises.results import Loss, Result

CANVAS = """\
Student,ID,SIS User ID,Section,Lab 1 (55),Lab 10 (56)
    Points Possible,,,,20.00,10
"Lee, Ann",101,103,A,{},1
"Lee, Ann",102,007,A,3,=1
"""
RESAVED = "ID,Student,Lab\xa01 (55)\n,Points\xa0Possible,20\n101.0,Ann Lee,{}\n"
MOODLE = """\
\ufeffIdentifier;Full name;Grade;Maximum Grade;Last modified (grade)
Participant 101;Ann Lee;{};10,00;-
"""
BLACKBOARD = "Last Name,First Name,Username,Lab 1 [Total Pts: 40 Score] |7\nLee,Ann,ALee,{}\n"
BRIGHTSPACE = "OrgDefinedId,Last Name,First Name,{}End-of-Line Indicator\n#S9,Lee,Ann,{}#\n"


def opened(tmp_path, text, column=None):
    return Gradebook(make_class(tmp_path, {"export.csv": text}) / "export.csv", column)


@pytest.mark.parametrize(
    ("before", "column", "student", "after"),
    [
        (CANVAS.format(""), "lab 1", Student("leeann", "101"), CANVAS.format(15)),
        (CANVAS.format(""), "Lab 1", Student("leeann", "999"), CANVAS.format("")),
        (CANVAS.format(""), "Lab 1", Student("Ann Lee"), CANVAS.format("")),
        (RESAVED.format(""), "Lab 1", Student("leeann", "101"), RESAVED.format(15)),
        (MOODLE.format(""), None, Student("Ann Lee", "101"), MOODLE.format("7,5")),
        (BLACKBOARD.format(1), "Lab 1", Student("Ann Lee", "alee"), BLACKBOARD.format(30)),
        (BLACKBOARD.format(1), "Lab 1", Student("alee"), BLACKBOARD.format(30)),
        (
            BRIGHTSPACE.format("", ""),
            None,
            Student("Ann Lee", "271836"),
            BRIGHTSPACE.format("LabRider Points Grade,", "75,"),
        ),
    ],
)
def test_each_sites_export(tmp_path, before, column, student, after):
    book = MarkBook(SimpleNamespace(), [student])
    book.add(StudentMark(student, results=[Result("room", 100, [Loss("route", 25, "")])]))
    written = opened(tmp_path, before, column).with_marks(book)
    assert written == after.replace("\n", "\r\n")
    assert opened(tmp_path, written, column).with_marks(book) == written


def test_an_id_is_not_taken_from_another_column(tmp_path):
    students = [Student("a", "102"), Student("b", "103")]
    matching = opened(tmp_path, CANVAS.format("")).match(students)
    assert (list(matching.rows), matching.no_row) == (students[:1], students[1:])


@pytest.mark.parametrize(
    ("text", "column", "said"),
    [
        ("a,b\n1,2", None, "no column such as ID"),
        ("", None, "no column such as ID"),
        ('ID,b\n1,"2', None, "not a CSV"),
        (CANVAS, "Lab1", 'Did you mean "Lab 1"'),
        (CANVAS.replace("Lab 10", "Lab 1"), "Lab 1", "in full"),
        (CANVAS.replace("20.00", "(read only)"), "Lab 1", "not of a number"),
    ],
)
def test_what_cannot_take_the_marks_is_refused(tmp_path, text, column, said):
    with pytest.raises(FileError, match=said):
        opened(tmp_path, text, column)


def test_from_a_download_to_the_gradebook(tmp_path):
    files = {"in/leeann_101_1_a.py": RIGHT, "in/roybob_104_text.html": ""}
    make_class(tmp_path, files | {"export.csv": CANVAS.format("")})
    words = ["in", "--hidden=0", "--gradebook=export.csv", "--out=marks.csv"]
    done = grade_on("confined", *words, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    lines = (tmp_path / "export.csv").read_text().splitlines()
    assert [line.rpartition(",")[2] for line in lines] == ["LabRider", "100", "100", ""]
    assert "by hand: roybob (104)." in done.stdout and "as they were: Lee, Ann." in done.stdout
    assert (tmp_path / "marks.csv").read_text("utf-8").splitlines()[1].endswith(",101")


@pytest.mark.parametrize(
    ("students", "matched"),
    [
        ([Student("Ann Lee"), Student("lee ann")], []),
        ([Student("Bob", "2"), Student("Ann Lee", "9")], ["Bob"]),
        ([Student("x", "1"), Student("Ann Lee")], ["x"]),
    ],
)
def test_a_name_is_no_match_where_it_could_be_someone_elses(tmp_path, students, matched):
    rows = opened(tmp_path, "ID,Name\n1,Ann Lee\n2,Bob").match(students).rows
    assert [student.name for student in rows] == matched


def test_a_student_who_was_not_graded_keeps_the_old_mark(tmp_path):
    book = MarkBook(SimpleNamespace(), [Student("alee")])
    assert opened(tmp_path, BLACKBOARD.format(9), "Lab 1").with_marks(book).endswith(",9\r\n")
