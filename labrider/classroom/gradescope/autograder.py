"""Grades the one submission in a Gradescope container."""

import json
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from labrider.classroom.assignment import Assignment
from labrider.classroom.course_sites import Student
from labrider.classroom.download import entries_of
from labrider.classroom.grader import open_grader, results_of
from labrider.classroom.gradescope import EXERCISE, GRADING
from labrider.classroom.marks import GRADED, StudentMark
from labrider.classroom.reports.summary import describe
from labrider.classroom.scripts import NotGradable, ScriptRule
from labrider.classroom.submissions import Submission
from labrider.errors import LabRiderError
from labrider.exercises.packed import unpack
from labrider.exercises.results import Loss, Result
from labrider.formats.files import write_whole
from labrider.runner.sandbox.host import WITHOUT_LANDLOCK, Cancelled, Sandbox, unprotected
from labrider.views.terminal import plain

NOBODY = 65534
OUT_OF_TIME = "the autograder ran out of time before this was done. Does the script sleep?"
BROKEN_CHECK = "One of the checks has a fault, so its points are given for now. Tell your teacher."


def main(root: Path, seconds: float) -> None:
    """Results are written after each mission, and no run goes on past `seconds` from now."""
    source, handed_in = root / "source", root / "submission"
    secrets = [source / EXERCISE, root / "results", handed_in]
    with open_grader(1, secrets, _user_for_scripts(root, secrets)) as grader:
        deadline = threading.Timer(seconds, grader.sandboxes[0].cancel)
        deadline.daemon = True
        deadline.start()
        exercise, tasks = unpack(source / EXERCISE)
        grading = (source / EXERCISE / GRADING).read_bytes()
        seed, rule = msgspec.json.decode(grading, type=tuple[int, ScriptRule])
        assignment = Assignment(exercise, seed, tasks, rule)
        print(f"Seed: {assignment.seed}", flush=True)  # Gradescope shows this to the teacher alone
        entries = entries_of(handed_in) if handed_in.exists() else []
        submission = Submission(Student(""), [e.at("submission", *e.parts) for e in entries])
        for mark in _marks_so_far(submission, assignment, grader.sandboxes[0]):
            results = json.dumps(_results(mark, assignment), indent=1)
            write_whole(root / "results" / "results.json", results)


def _marks_so_far(
    submission: Submission, assignment: Assignment, sandbox: Sandbox
) -> Iterator[StudentMark]:
    """The mark that stands if time runs out now: at the start, and after each result."""
    try:
        work = submission.open(assignment.script_rule)
    except NotGradable as problem:
        yield StudentMark(submission.student, problem.status, str(problem))
        return
    results = [
        Result(name, worth, [Loss("time", worth, OUT_OF_TIME)])
        for name, worth in assignment.columns.items()
    ]
    yield (mark := StudentMark(submission.student, results=results))
    with suppress(Cancelled):
        for number, (result, _) in enumerate(results_of(work, assignment, sandbox)):
            results[number] = result
            if result.broken:  # its points are given, and the teacher reads this
                print(result.broken, flush=True)
                mark.note = BROKEN_CHECK
            yield mark


def _user_for_scripts(root: Path, secrets: list[Path]) -> int | None:
    """Without Landlock, only file permissions can keep a script from the results and the seed."""
    if WITHOUT_LANDLOCK not in unprotected():
        return None
    if sys.platform != "linux" or os.geteuid() != 0:
        raise LabRiderError("without Landlock the autograder must run as root, on Linux.")
    for path in filter(Path.exists, [*secrets, root / "submission_metadata.json"]):
        os.chown(path, 0, 0)
        path.chmod(path.stat().st_mode & 0o700)
    root.chmod(root.stat().st_mode & 0o755)
    print("There is no Landlock here, so scripts run as the user nobody.")
    return NOBODY


def _results(mark: StudentMark, assignment: Assignment) -> dict[str, Any]:
    hidden = {task.name for task in assignment.tasks if task.hidden}
    results = mark.results
    if mark.status != GRADED:
        results = [Result("submission", 100, [Loss("the submission", 100, mark.note)])]
    tests = [
        {
            "name": result.name,
            "score": round(result.earned, 4),
            "max_score": round(result.worth, 4),
            "status": "failed" if result.losses else "passed",
            "output": plain(result.explanation()) if result.losses else "Full marks.",
            "output_format": "text",
            "visibility": "after_published" if result.name in hidden else "visible",
        }
        for result in results
    ]
    return {
        "score": mark.score,
        "output": mark.note or describe(assignment),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), float(sys.argv[2]))
