"""The reports that other programs read."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from labrider.classroom.marks import GRADED, MarkBook, StudentMark
from labrider.classroom.reports.summary import headline
from labrider.exercises.results import points
from labrider.views.terminal import spreadsheet_text

NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def marks_csv(book: MarkBook) -> Iterator[str]:
    columns, seed = book.assignment.columns, book.assignment.seed
    yield "\ufeff"  # without it, Excel does not read the accents as UTF-8
    has_ids = any(student.id for student in book.students)
    header = ["name", "score", "status", *map(spreadsheet_text, columns), "comment", "seed"]
    yield csv_row(header + ["id"] * has_ids)
    for mark in book:
        score = "" if mark.score is None else points(mark.score)
        earned = [points(result.earned) for result in mark.results] or [""] * len(columns)
        name, comment = spreadsheet_text(mark.student.name), spreadsheet_text(headline(mark))
        row = [name, score, mark.status, *earned, comment, str(seed)]
        yield csv_row(row + [spreadsheet_text(mark.student.id or "")] * has_ids)


def csv_row(cells: list[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()


def junit_xml(book: MarkBook) -> Iterator[str]:
    """A suite for each student, and a case for each mission or check."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="LabRider">\n'
    for mark in book:
        suite = _suite(mark, book.assignment.seed)
        ElementTree.indent(suite)
        yield NOT_XML.sub("", ElementTree.tostring(suite, encoding="unicode")) + "\n"
    yield "</testsuites>\n"


def _suite(mark: StudentMark, seed: int) -> ElementTree.Element:
    add, skipped = ElementTree.SubElement, mark.score is None
    counts = {
        "tests": len(mark.results) or 1,
        "failures": len(mark.failures),
        "errors": int(mark.status != GRADED and not skipped),
        "skipped": int(skipped),
    }
    suite = ElementTree.Element(
        "testsuite", {k: str(v) for k, v in counts.items()}, name=str(mark.student)
    )
    properties = add(suite, "properties")
    add(properties, "property", name="seed", value=str(seed))
    if mark.score is not None:
        add(properties, "property", name="score", value=points(mark.score))
    if mark.status != GRADED:
        case = add(suite, "testcase", name="submission", classname=str(mark.student))
        add(case, "skipped" if skipped else "error", message=mark.note)
    for result in mark.results:
        case = add(suite, "testcase", name=result.name, classname=str(mark.student))
        if result.losses:
            failure = add(case, "failure", message=result.losses[0].reason, type=result.cause)
            failure.text = result.explanation()
    return suite


def marks_json(book: MarkBook) -> Iterator[str]:
    assignment = book.assignment
    head = {
        "seed": assignment.seed,
        "rubric": assignment.rubric_summary(),
        "missions": [{"name": task.name, "repeat": task.repeat} for task in assignment.missions],
        "interrupted": bool(book.left),
    }
    yield json.dumps(head).removesuffix("}") + ', "submissions": ['
    for number, mark in enumerate(book):
        yield ", " * bool(number) + json.dumps(_as_data(mark), allow_nan=False)
    yield "]}\n"


def _as_data(mark: StudentMark) -> dict[str, Any]:
    return {
        "name": mark.student.name,
        "id": mark.student.id,
        "score": mark.score,
        "status": mark.status,
        "message": headline(mark),
        "script": mark.script,
        "runs": [result.run for result in mark.results if result.run],
        "marks": [
            {
                "name": result.name,
                "points": round(result.earned, 2),
                "out_of": round(result.worth, 2),
                "explanation": result.explanation() if result.losses else "",
            }
            for result in mark.results
        ],
    }
