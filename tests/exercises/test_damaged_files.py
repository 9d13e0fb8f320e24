"""A teacher's file with any value in any place is read or refused, and never raises otherwise."""

import re
from contextlib import suppress

import pytest

from labrider.classroom.rubric import read_rubric
from labrider.errors import FileError, InputError
from labrider.exercises.course import load_exercise

EXERCISE = """\
title: Mine
missions: [clinic]
hidden: {count: 1, size: 12x10, mission: {robot: {turn: 1}}}
options: {pace: [slow, quick]}
marks: {deliveries: 40, time: {points: 30, reference: best, slack: 10%, times: deliveries}}
"""
RUBRIC = "exercise: lesson\nmark_by: time\nweights: {checkpoints: 1, deliveries: 2, route: 3}\n"
VALUES = ["", "-1", "nan", "1e999", "²", "[]", "[[a]]", "{}", "{a: [b]}"]


@pytest.mark.parametrize(
    ("name", "text", "read"),
    [("exercise.yaml", EXERCISE, load_exercise), ("rubric.yaml", RUBRIC, read_rubric)],
)
def test_each_value_in_each_place(tmp_path, name, text, read):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    assert read(path)
    for place in re.finditer(r"\b[\w%]+(?=[],}\n])", text):
        for value in VALUES:
            path.write_text(text[: place.start()] + value + text[place.end() :], encoding="utf-8")
            with suppress(InputError):
                read(path)


def test_a_bad_option_is_named_with_its_line(tmp_path):
    (tmp_path / "exercise.yaml").write_text(EXERCISE.replace("quick", "[quick]"))
    with pytest.raises(FileError, match='line 4: an entry of "options" must be text'):
        load_exercise(tmp_path)
