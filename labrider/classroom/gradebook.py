"""A course site's own export, written back with the marks in one column and all else as it was."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from labrider.classroom.course_sites import Student
from labrider.classroom.marks import MarkBook
from labrider.errors import FileError, did_you_mean
from labrider.exercises.results import points
from labrider.formats.files import read_bytes, read_text

USUAL_COLUMN = "LabRider"
# Headings in lower case. Of those that are there, the first holds what the site's file names do.
ID_HEADINGS = ["id", "identifier", "user id", "userid", "username", "orgdefinedid"]
ID_HEADINGS += ["sis login id", "sis user id", "student id", "id number"]
NAME_HEADINGS = ["student", "full name", "name", "first name", "last name", "surname"]
BRIGHTSPACE_END = "end-of-line indicator"
# What a site adds to a column's title: Canvas's number, and Blackboard's or Brightspace's points.
DECORATION = re.compile(r"( \(\d+\)| \[Total Pts.*| ?\|\d+| Points Grade( <.*)?)$")
OUT_OF = re.compile(r"(?:Total Pts: (?:up to )?|MaxPoints:)([\d.,]+)")


class Matching(NamedTuple):
    rows: dict[Student, int]
    by_name: list[Student]  # those among them who have no id that the export knows
    no_row: list[Student]
    no_submission: list[str]


class Gradebook:
    def __init__(self, path: Path, column: str | None = None) -> None:
        self.path, text = path, read_text(path)
        self._bom = "\ufeff" * read_bytes(path).startswith(codecs.BOM_UTF8)
        self._separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        reader = csv.reader(io.StringIO(text), delimiter=self._separator, strict=True)
        try:
            rows = [row for row in reader if "".join(row).strip()] or [[]]
        except csv.Error as error:
            raise FileError(path, f"this is not a CSV file: {error}.", reader.line_num) from None
        self._header = rows[0]
        self._rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows[1:]]
        if not (self._columns(ID_HEADINGS) or self._columns(NAME_HEADINGS)):
            problem = "there is no column such as ID, Identifier or Username. Give the export"
            raise FileError(path, f"{problem} of the site's gradebook, as CSV.", 1)
        # Canvas gives the points of each column in a row of their own.
        maxima = (row for row in self._rows if "points possible" in map(_plain, row))
        self._maxima = next(maxima, None)
        self._column = self._find_column(column)
        self.title = self._header[self._column]
        for row in self._rows:
            self._out_of(row)  # so that a column which takes no points is refused before grading

    def _columns(self, headings: Iterable[str]) -> list[int]:
        present = [_plain(heading) for heading in self._header]
        return [present.index(heading) for heading in headings if heading in present]

    def _find_column(self, wanted: str | None) -> int:
        """The column of that title, or Moodle's only one, or else a new one."""
        if not wanted and len(moodle := self._columns(["grade", "identifier"])) == 2:
            return moodle[0]
        title = (wanted or USUAL_COLUMN).strip()
        titles = [DECORATION.sub("", " ".join(heading.split())) for heading in self._header]
        found = self._columns([_plain(title)])
        found = found or [n for n, other in enumerate(titles) if _plain(other) == _plain(title)]
        if len(found) > 1:
            listed = ", ".join(f'"{self._header[n]}"' for n in found)
            raise FileError(self.path, f"give --column one of these in full: {listed}.", 1)
        if found:
            return found[0]
        if wanted:
            advice = did_you_mean(title, titles) or " Leave out --column to add a new one."
            raise FileError(self.path, f'there is no column called "{title}".{advice}', 1)
        end = self._columns([BRIGHTSPACE_END])
        place = end[0] if end else len(self._header)
        self._header.insert(place, title + " Points Grade" * bool(end))
        for row in self._rows:
            row.insert(place, "100" if row is self._maxima else "")
        return place

    def _out_of(self, row: list[str]) -> float:
        written = "100"
        if self._maxima:
            written = self._maxima[self._column]
        elif maximum := self._columns(["maximum grade"]):
            written = row[maximum[0]]
        elif found := OUT_OF.search(self.title):
            written = found[1]
        if not re.fullmatch(r"\s*(\d+([.,]\d\d?)?)?\s*", written):
            raise FileError(self.path, f'"{self.title}" is out of "{written}", not of a number.')
        return float(written.replace(",", ".").strip() or 100)

    def match(self, students: Sequence[Student]) -> Matching:
        """By id. A name serves only where ids cannot, and only if nobody else has it."""
        ids, names = self._columns(ID_HEADINGS), self._columns(NAME_HEADINGS)
        people = {
            number: " ".join(row[column] for column in names).strip()
            for number, row in enumerate(self._rows)
            if row is not self._maxima and any(row[column].strip() for column in ids + names)
        }

        def matches(keys: dict[Student, str], cells: dict[int, str]) -> dict[Student, int]:
            holders, claims = defaultdict(list), Counter(keys.values())
            for number, cell in cells.items():
                holders[cell].append(number)
            sure = {
                s: key for s, key in keys.items() if key and claims[key] == len(holders[key]) == 1
            }
            return {student: holders[key][0] for student, key in sure.items()}

        # One column serves everyone: a number in another may be somebody else's id.
        keys = {student: _id_key(student.id or student.name) for student in students}
        by_column = (matches(keys, {n: _id_key(self._rows[n][c]) for n in people}) for c in ids)
        rows: dict[Student, int] = max(by_column, key=len, default={})
        knows_ids = any(student.id for student in rows)
        named = matches(
            {student: _name_key(student.name) for student in students},
            {number: _name_key(name) for number, name in people.items()},
        )
        taken = set(rows.values())
        by_name = [s for s in named if s not in rows and named[s] not in taken]
        by_name = [student for student in by_name if not (student.id and knows_ids)]
        rows |= {student: named[student] for student in by_name}
        taken = set(rows.values())
        absent = [name or self._rows[n][ids[0]] for n, name in people.items() if n not in taken]
        return Matching(rows, by_name, [s for s in students if s not in rows], absent)

    def with_marks(self, book: MarkBook) -> str:
        matched = self.match(book.students).rows
        for mark in book:
            if mark.student in matched and mark.score is not None:
                row = self._rows[matched[mark.student]]
                score = points(mark.score * self._out_of(row) / 100)
                row[self._column] = score.replace(".", ",") if self._separator == ";" else score
        text = io.StringIO()
        csv.writer(text, delimiter=self._separator).writerows([self._header, *self._rows])
        return self._bom + text.getvalue()


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _id_key(text: str) -> str:
    """Moodle writes "Participant 12", Brightspace "#alee", and pandas may write 12 as 12.0."""
    return re.sub(r"^#|^participant |(?<=\d)\.0$", "", _plain(text))


def _name_key(text: str) -> str:
    """The same for "Ann Lee" and "Lee, Ann"."""
    return " ".join(sorted(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text.casefold()))))
