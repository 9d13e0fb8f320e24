"""The lesson as the lab shows it: docs/lesson.md, one section at a time."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

TERMINAL_ONLY = re.compile(r"<!-- terminal -->.*?<!-- /terminal -->", re.DOTALL)
LAB_ONLY = re.compile(r"<!-- lab: (.*?) -->", re.DOTALL)
LINK_TO_ANOTHER_PAGE = re.compile(r'<a href="(?!#|https?:)[^"]*">(.*?)</a>', re.DOTALL)


class Step(NamedTuple):
    title: str
    anchor: str  # what a link within the lesson calls it
    html: str
    exercise: str  # "lesson" or "astar"
    check: str | None  # the name of the check that it leads to


def lesson_steps(markdown: str) -> list[Step]:
    parser = MarkdownIt("commonmark").enable("table")
    tokens = parser.parse(LAB_ONLY.sub(r"\1", TERMINAL_ONLY.sub("", markdown)))
    starts = [i for i, t in enumerate(tokens) if t.type == "heading_open" and t.tag in ("h1", "h2")]
    steps = []
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        title = "".join(word.content for word in tokens[start + 1].children or ())
        html = parser.renderer.render(tokens[start:end], parser.options, {})
        checkpoint = re.search(r"checkpoint (\d)", title, re.IGNORECASE)
        is_astar = "A*" in title and "exercise" in title.lower()
        steps.append(
            Step(
                title,
                anchor=re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"),
                html=LINK_TO_ANOTHER_PAGE.sub(r"\1", html),
                exercise="astar" if is_astar else "lesson",
                check=checkpoint and f"checkpoint-{checkpoint[1]}",
            )
        )
    return steps
