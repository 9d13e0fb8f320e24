"""One page for the teacher: how the class did, and why each mark was lost."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from labrider.classroom.marks import MarkBook
from labrider.classroom.reports.detour import first_detour
from labrider.classroom.reports.summary import ClassSummary, describe, headline
from labrider.exercises.results import points
from labrider.record.record import Record
from labrider.views.page import NO_NETWORK, embedded_run, player_assets

LONGEST_REPLAY = 2_000_000  # characters


def replay_html(record: Record) -> str:
    """It opens at the first wrong move, if there is one. Empty for a run that is too long."""
    replay = embedded_run(record, *(first_detour(record) or ()))
    return replay if len(replay) <= LONGEST_REPLAY else ""


def overview_html(book: MarkBook) -> Iterator[str]:
    from labrider.views.templates import template

    file = Path(__file__).with_name("overview.html")
    page = template(file, points=points, headline=headline, median=median, mean=mean)
    summary = ClassSummary(book)
    return page.generate(
        book=book,
        description=describe(book.assignment),
        summary=summary,
        tenths=Counter(int(score // 10) for score in summary.scores),
        repeat_names={task.name: task.repeat for task in book.assignment.missions},
        policy=NO_NETWORK,
        player=player_assets(),
    )
