"""Runs and checks in the form that the page shows them."""

import re
from typing import Any

from labrider.exercises.checking import Report
from labrider.exercises.drawings import Drawing, SmallMap
from labrider.exercises.exercise import Exercise
from labrider.exercises.kinds.kind import Finished
from labrider.exercises.kinds.search.runs import SearchRun
from labrider.exercises.results import BROKEN, NOT_REACHED, Check, points, total
from labrider.exercises.text import marks_text
from labrider.record.endings import Ending
from labrider.record.events import Print
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.views.packing import pack
from labrider.views.page import packed_run
from labrider.views.replays import search_data
from labrider.views.scene import words
from labrider.views.scene.marks import Scene
from labrider.views.scene.search import search_panel, search_scene
from labrider.views.terminal import plain

Reply = dict[str, Any]

MOST_PRINTED = 100_000  # characters: more would make the page slow
# Hints name options of the command line, for which the lab has controls.
IN_THE_LAB = {
    "with --numbers": 'with "My grids are 0 and 1" ticked',
    "without --numbers": 'with "My grids are 0 and 1" not ticked',
}


def scene_of(finished: Finished, is_preview: bool = False) -> str:
    if isinstance(finished, SearchRun):
        world, ends = finished.world, (finished.start, finished.goal)
        if is_preview:
            return pack(search_data(Scene("", [search_panel(world, "", None, ends)])))
        return pack(search_data(search_scene(world, finished.routes(), *ends)))
    assert finished.record
    return packed_run(finished.record)


def mission_reply(record: Record, progress: str | None) -> Reply:
    """`progress` is the exercise's note on a half-written script."""
    ending = record.ending
    printed = "".join(event.text for event in record.events if type(event) is Print)
    reply = ending_reply(ending, record.script, printed)
    reply |= {"headline": words.outcome(record), "plays": words.is_clean(record)}
    if progress and ending.outcome == "incomplete":
        return reply | {"tone": "plain", "headline": progress, "isFolded": True, "fault": None}
    if ending.outcome == "incomplete":  # as every exercise's first steps are
        reply |= {"tone": "plain", "fault": reply["fault"] if ending.is_explained else None}
    return reply | {"message": [*reply["message"], *paragraphs(progress or "")]}


def measures_text(exercise: Exercise, finished: Finished) -> str:
    """The figures of a finished run that the marks count."""
    sentences = []
    for name in exercise.measured:
        measure, figure = exercise.kind.measures[name], finished.figures()[name.replace("-", "_")]
        sentences.append(measure.phrase.format(points(figure) + measure.unit).capitalize() + ".")
    return " ".join(sentences)


def ending_reply(ending: Ending, script: Script, printed: str) -> Reply:
    is_clean = ending.outcome == "completed" and not (ending.afterwards or ending.hint)
    blamed, message = ending.afterwards or ending, ending.full_message
    return {
        "tone": "good" if is_clean else "bad",
        "headline": ending.outcome,
        "message": paragraphs(message),
        "fault": _fault(script.files[blamed.file].name, blamed.line, message),
        "printed": _shortened(printed),
    }


def search_reply(search: SearchRun) -> Reply:
    reply: Reply = {"printed": _shortened(search.printed), "headline": search.outcome_text()}
    reply["plays"] = search.expanded > 1
    if not (failure := search.failure):
        is_cheapest = search.cost in (None, search.floor.cheapest.cost)
        return reply | {"tone": "good" if is_cheapest else "plain", "message": []}
    message = failure.message + (f"\nHint: {failure.hint}" if failure.hint else "")
    reply |= {"message": paragraphs(message, failure.drawing)}
    if not search.ending:
        return reply | {"tone": "plain", "isFolded": not search.path}
    fault = _fault(failure.file or search.script.name, failure.line, message)
    return reply | {"tone": "bad", "headline": "error", "fault": fault}


def report_reply(report: Report) -> Reply:
    """It has a replay of each mission on which a check failed, and of the one with least marks."""
    results = report.results
    worst = min(results, key=lambda result: result.earned, default=None)
    loses_most_on = worst.name if worst and worst.losses else None
    is_perfect = report.passed and not loses_most_on
    watched = set() if is_perfect else {loses_most_on, *(check.mission for check in report.checks)}
    runs = [run for run in report.runs if run.task.mission and run.task.name in watched]
    return {
        "checks": [_check_reply(check, report) for check in report.checks],
        "score": total(results) if results else None,
        "marks": {"mission": loses_most_on, "message": paragraphs(marks_text(results))}
        if results
        else None,
        "laterError": _later_error(report),
        "scenes": {run.task.name: scene_of(run) for run in runs},
    }


def _check_reply(check: Check, report: Report) -> Reply:
    run = next((run for run in report.runs if run.task.name == check.mission), report.runs[0])
    failure = run.verdicts.get(check.name)
    states = {NOT_REACHED: "waiting", BROKEN: "broken"}
    state = states.get(check.cause, "optional" if check.challenge else "failed")
    is_told = not check.passed and state != "waiting"
    return {
        "name": check.name,
        "title": check.title,
        "challenge": check.challenge,
        "mission": check.mission,
        "state": "passed" if check.passed else state,
        "message": paragraphs(check.message, failure and failure.drawing) if is_told else [],
        "fault": _fault(check.file or run.script.name, check.line, check.message),
    }


def _later_error(report: Report) -> Reply | None:
    """An error after the last delivery, which fails no check but should not be handed in."""
    for record in filter(None, (run.record for run in report.runs)):
        if record.ending.afterwards:
            return ending_reply(record.ending, record.script, "")
    return None


def paragraphs(message: str, drawing: Drawing | None = None) -> list[str | list[SmallMap]]:
    """The drawing's maps take the place of its text."""
    if drawing and drawing.maps and str(drawing) in message:
        before, _, after = message.partition(str(drawing))
        return [*paragraphs(before), list(drawing.maps), *paragraphs(after)]
    for option, control in IN_THE_LAB.items():
        message = message.replace(option, control)
    parts = re.split(r"\n\n|\n(?=Hint: )", plain(message))
    return [part.strip("\n") for part in parts if part.strip()]


def _fault(file: str, line: int | None, message: str) -> Reply | None:
    """What the editor marks."""
    return {"file": file, "line": line, "problem": plain(message)} if line else None


def _shortened(printed: str) -> str:
    if (extra := len(printed) - MOST_PRINTED) > 0:
        half = MOST_PRINTED // 2
        printed = f"{printed[:half]}\n… ({extra:,} characters are left out) …\n{printed[-half:]}"
    return plain(printed)
