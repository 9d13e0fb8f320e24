"""The reports that other programs read."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import msgspec

from labrider.classroom.marks import GRADED, Mark, MarkBook, points
from labrider.classroom.reports.words import headline
from labrider.views.terminal import one_line

# Excel splits a line at semicolons in much of the world, and so may start a cell after one.
FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')  # noqa: RUF001
NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def gradebook_csv(book: MarkBook) -> Iterator[str]:
    columns, seed = book.assignment.columns, book.assignment.seed
    yield "\ufeff"  # without it, Excel does not read the accents as UTF-8
    yield _csv_row(["name", "score", "status", *map(_text_cell, columns), "comment", "seed"])
    for mark in book:
        score = "" if mark.score is None else points(mark.score)
        earned = [points(result.earned) for result in mark.results] or [""] * len(columns)
        comment = _text_cell(headline(mark))
        yield _csv_row([_text_cell(mark.name), score, mark.status, *earned, comment, str(seed)])


def _text_cell(text: str) -> str:
    return FORMULA.sub(r"\1'", one_line(text))


def _csv_row(cells: list[str]) -> str:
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


def _suite(mark: Mark, seed: int) -> ElementTree.Element:
    add, skipped = ElementTree.SubElement, mark.score is None
    counts = {
        "tests": len(mark.results) or 1,
        "failures": len(mark.failures),
        "errors": int(mark.status != GRADED and not skipped),
        "skipped": int(skipped),
    }
    suite = ElementTree.Element("testsuite", {k: str(v) for k, v in counts.items()}, name=mark.name)
    properties = add(suite, "properties")
    add(properties, "property", name="seed", value=str(seed))
    if mark.score is not None:
        add(properties, "property", name="score", value=points(mark.score))
    if mark.status != GRADED:
        case = add(suite, "testcase", name="submission", classname=mark.name)
        add(case, "skipped" if skipped else "error", message=mark.note)
    for result in mark.results:
        case = add(suite, "testcase", name=result.name, classname=mark.name)
        if result.losses:
            failure = add(case, "failure", message=result.losses[0].reason, type=result.cause)
            failure.text = result.explanation()
    return suite


def marks_json(book: MarkBook) -> Iterator[str]:
    assignment = book.assignment
    head = {
        "seed": assignment.seed,
        "rubric": msgspec.to_builtins(assignment.rubric),
        "missions": [
            {"name": task.mission.name, "repeat": task.practice_name} for task in assignment.tasks
        ],
        "interrupted": bool(book.left),
    }
    yield json.dumps(head).removesuffix("}") + ', "submissions": ['
    for number, mark in enumerate(book):
        yield ", " * bool(number) + json.dumps(_as_data(mark), allow_nan=False)
    yield "]}\n"


def _as_data(mark: Mark) -> dict[str, Any]:
    return {
        "name": mark.name,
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
