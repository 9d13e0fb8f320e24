"""One page for the teacher: how the class did, and why each mark was lost."""

import html
import statistics
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from labrider.classroom.assignment import Assignment
from labrider.classroom.marks import GRADED, Mark, MarkBook, Result, points
from labrider.classroom.reports.words import Tally, describe, headline
from labrider.exercises.causes import title_of
from labrider.record.record import Record
from labrider.views.page import NO_NETWORK, embedded_run, player_assets
from labrider.views.terminal import plain

HERE = Path(__file__).parent
MOST_MISTAKES, MOST_NAMES = 8, 6
LONGEST_REPLAY = 2_000_000  # characters
TOO_LONG = "<p>This run is too long to include a replay.</p>"


def replay_html(record: Record) -> str:
    replay = embedded_run(record)
    return replay if len(replay) <= LONGEST_REPLAY else TOO_LONG


def overview_html(book: MarkBook) -> Iterator[str]:
    tally, assignment = Tally(book), book.assignment
    yield f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{NO_NETWORK}">
<title>Class overview</title><link rel="icon" href="data:,">
{player_assets()}
<style>{(HERE / "overview.css").read_text(encoding="utf-8")}</style>
</head><body><main class="overview">
<h1>Class overview</h1>
<p class="faint">{_text(describe(assignment))}
To repeat these marks, give <code>--seed {assignment.seed}</code>.</p>
"""
    if book.left:
        yield f'<p class="warning">The grading was interrupted: {book.left} not graded.</p>'
    yield _figures(tally)
    yield f'<div class="panels">{_spread(tally)}{_mistakes(tally)}</div>'
    each = "mission" if assignment.tasks else "check"
    yield f"""<section><header class="tools"><h2>Students</h2>
<small>A square for each {each}, filled as far as it was earned. Open a row for the reasons.</small>
<input id="find" type="search" placeholder="Find a name or mistake" aria-label="Find">
<select id="order" aria-label="Order"><option value="place">By name</option>
<option value="score">Lowest score first</option></select></header>
<div id="students" style="--squares:{min(len(assignment.columns), 15)}">"""
    for number, mark in enumerate(book):
        yield _student(number, mark, assignment)
    script = (HERE / "overview.js").read_text(encoding="utf-8")
    yield f"</div></section></main><script>{script}</script></body></html>\n"


def _text(text: str) -> str:
    return html.escape(plain(text))


def _figures(tally: Tally) -> str:
    scores = tally.scores
    figures = {
        "students": str(tally.students),
        "median score": f"{round(statistics.median(scores), 1):g}" if scores else "–",
        "mean score": f"{round(statistics.mean(scores), 1):g}" if scores else "–",
        "with full marks": str(scores.count(100)),
        "with no script to run": str(tally.without_script),
    }
    items = (f"<li><b>{figure}</b> {label}</li>" for label, figure in figures.items())
    return f'<ul class="figures">{"".join(items)}</ul>'


def _spread(tally: Tally) -> str:
    counts = Counter(int(score // 10) for score in tally.scores)
    tallest = max(counts.values(), default=1)
    columns = (
        f'<li><span>{counts[tenth] or ""}</span><i style="height:{8 * counts[tenth] / tallest:.2f}'
        f'rem"></i><small>{10 * tenth}{"+" * (tenth < 10)}</small></li>'
        for tenth in range(11)
    )
    return f'<section><h2>Scores</h2><ol class="spread">{"".join(columns)}</ol></section>'


def _mistakes(tally: Tally) -> str:
    items = []
    for title, who in tally.mistakes[:MOST_MISTAKES]:
        links = [f'<a href="#student-{n}">{_text(name)}</a>' for n, name in who[:MOST_NAMES]]
        more = f" and {len(who) - MOST_NAMES} more" if len(who) > MOST_NAMES else ""
        items.append(
            f"<li><b>{len(who)}</b><div>{_text(title)}<br>"
            f"<small>{', '.join(links)}{more}</small></div></li>"
        )
    listed = f'<ol class="mistakes">{"".join(items)}</ol>' if items else "<p>None.</p>"
    return f"<section><h2>Commonest mistakes</h2>{listed}</section>"


def _student(number: int, mark: Mark, assignment: Assignment) -> str:
    score = mark.score
    status = f"<em>{mark.status}</em>" if mark.status != GRADED else ""
    row = (
        f'<span class="name">{_text(mark.name)}</span>'
        f'<b class="score">{"–" if score is None else points(score)}</b>'
        f'<span class="strip">{status}{"".join(map(_square, mark.results))}</span>'
        f'<span class="headline">{_text(headline(mark))}</span>'
    )
    words = _text(" ".join([mark.name, mark.status, *map(title_of, mark.causes)]))
    marked = f'id="student-{number}" data-place="{number}" data-score="{score or 0}"'
    marked += f' data-words="{words}"'
    if not mark.failures:
        return f'<div {marked}><div class="row">{row}</div></div>\n'
    body = "".join(_failures(mark, assignment))
    return f'<details {marked}><summary class="row">{row}</summary>{body}</details>\n'


def _square(result: Result) -> str:
    label = f"{_text(result.name)}: {_out_of(result)}"
    about = f'role="img" title="{label}" aria-label="{label}"'
    if not result.losses:
        return f'<i class="full" {about}>✓</i>'
    if result.earned < 0.005:
        return f'<i class="none" {about}>✕</i>'
    return f'<i class="part" style="--earned:{result.earned / result.worth:.0%}" {about}></i>'


def _out_of(result: Result) -> str:
    return f"{points(result.earned)} of {points(result.worth)}"


def _failures(mark: Mark, assignment: Assignment) -> Iterator[str]:
    """The first in full, with its replay. The messages of the rest wait behind a click."""
    practice_names = {task.mission.name: task.practice_name for task in assignment.tasks}
    first = mark.failures[0]
    yield f'<div class="reasons"><h3>First failure: {_text(first.name)}</h3>'
    if first.run and mark.replay != TOO_LONG:  # the replay shows the run's own message
        yield _message(first.message.removesuffix(first.run["message"]).strip())
    else:
        yield _message(first.message)
    yield mark.replay
    yield "<h3>Every lost mark</h3><table>"
    for result in mark.failures:
        yield f"<tr><th>{_text(result.name)}<br><small>{_out_of(result)}</small></th><td><ul>"
        for loss in result.losses:
            yield f"<li><b>–{points(loss.points)}</b> {_text(loss.part)}: {_text(loss.reason)}</li>"
        yield "</ul>"
        more = "" if result is first else _message(result.message)
        if practice_name := practice_names.get(result.name):
            command = f'labrider run {practice_name} -c "{mark.script}"'
            more += f"<p>A student can repeat it with <code>{_text(command)}</code></p>"
        if more:
            yield f"<details><summary>What happened</summary>{more}</details>"
        yield "</td></tr>"
    yield "</table></div>"


def _message(text: str) -> str:
    return f"<pre>{_text(text)}</pre>" if text else ""
