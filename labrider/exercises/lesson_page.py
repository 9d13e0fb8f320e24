"""An exercise's lesson as the lab shows it: one section at a time."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from labrider.errors import FileError, did_you_mean
from labrider.exercises.exercise import LESSON, Exercise
from labrider.exercises.rules import part_name
from labrider.formats.files import read_text

TERMINAL_ONLY = re.compile(r"<!-- terminal -->.*?<!-- /terminal -->", re.DOTALL)
LAB_ONLY = re.compile(r"<!-- lab: (.*?) -->", re.DOTALL)
CHECK_NAMED = re.compile(r"<!-- check: *(.*?) *-->")
LINK_TO_ANOTHER_PAGE = re.compile(r'<a href="(?!#|https?:|mailto:)[^"]*">(.*?)</a>', re.DOTALL)
PICTURE = re.compile(r'(<img [^>]*?\bsrc=")(?!https?:|data:)([^"]*)')


class Step(NamedTuple):
    title: str
    anchor: str  # what a link within the lesson calls it
    html: str
    exercise: str
    check: str | None  # the name of the check that it leads to


class Lesson(NamedTuple):
    steps: list[Step]
    pictures: dict[str, Path]  # by the address that the steps give them


def read_lesson(exercise: Exercise) -> Lesson:
    from markdown_it import MarkdownIt

    file = exercise.folder / LESSON
    pictures: dict[str, Path] = {}
    markdown, checks = read_text(file), [check.name for check in exercise.all("check")]

    def error(problem: str, text: str) -> FileError:
        return FileError(file, problem, markdown.count("\n", 0, max(markdown.find(text), 0)) + 1)

    def address_of(match: re.Match[str]) -> str:
        if not (path := exercise.folder / unquote(match[2])).is_file():
            raise error(f'there is no picture "{unquote(match[2])}".', unquote(match[2]))
        stem = re.sub(r"[^\w-]", "-", f"{exercise.name}-{len(pictures)}-{path.stem}", flags=re.A)
        pictures[address := f"images/{stem}{path.suffix.lower()}"] = path
        return match[1] + address

    parser = MarkdownIt("commonmark").enable("table")
    tokens = parser.parse(LAB_ONLY.sub(r"\1", TERMINAL_ONLY.sub("", markdown)))
    headings = {i for i, t in enumerate(tokens) if t.type == "heading_open" and t.tag in "h1 h2"}
    starts = sorted(headings | {0}) if tokens else []
    steps = []
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
        title = exercise.settings.title
        if start in headings:
            title = "".join(word.content for word in tokens[start + 1].children or ())
        html = parser.renderer.render(tokens[start:end], parser.options, {})
        named = CHECK_NAMED.search(html)
        if named and (check := part_name(named[1])) not in checks:
            raise error(f'there is no check "{check}".{did_you_mean(check, checks)}', named[0])
        html = PICTURE.sub(address_of, LINK_TO_ANOTHER_PAGE.sub(r"\1", html))
        anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        steps.append(Step(title, anchor, html, exercise.name, check if named else None))
    return Lesson(steps, pictures)
