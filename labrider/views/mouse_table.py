"""What `labrider mouse` reports, as text and as CSV."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import msgspec

from labrider.runner.mouse.attempt import MouseResult
from labrider.views.terminal import one_line, say, spreadsheet_text, table

HEADER = "Maze", "Solved", "Ended", "Score", "Best run", "Shortest", "Moves", "Turns", "Crashes"
MOST_MESSAGES = 10


def worst_first(result: MouseResult) -> tuple[bool, float, str]:
    return result.solved, -(result.score or float("inf")), result.maze


def print_results(results: Sequence[MouseResult]) -> None:
    one_folder = len({Path(result.maze).parent for result in results}) == 1
    names = [Path(result.maze).name if one_folder else result.maze for result in results]
    say(table(HEADER, map(_row, names, results), left=3))

    mazes: dict[str, list[str]] = {}
    for name, result in zip(names, results, strict=True):
        if not (result.solved and result.ended == "exited"):
            mazes.setdefault(result.message, []).append("" if result.score is None else name)
    say()
    for message, (name, *others) in list(mazes.items())[:MOST_MESSAGES]:
        where = f"{name} and {len(others):,} more" if others else name
        say(one_line(f"{where}: {message}" if name else message))
    if len(mazes) > MOST_MESSAGES:
        say("--json and --out FILE.csv have every maze's message.")

    scores = [result.score or 0 for result in results if result.solved]
    summary = f"Solved {len(scores):,} of {len(results):,} maze{'s' * (len(results) > 1)}."
    if scores:
        summary += f" The mean score of those is {fmean(scores):,.1f}; lower is better."
    say(summary, "bold green" if len(scores) == len(results) else "bold red")


def _row(name: str, result: MouseResult) -> list[str]:
    score = "-" if result.score is None else f"{result.score:,.1f}"
    counts = result.best_run, result.best_moves, result.moves, result.turns, result.crashes
    figures = ("-" if count is None else f"{count:,}" for count in counts)
    return [name, "yes" if result.solved else "no", result.ended, score, *figures]


def results_csv(results: Sequence[MouseResult]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(MouseResult.__struct_fields__)
    for cells in map(msgspec.structs.astuple, results):
        writer.writerow(spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue()
