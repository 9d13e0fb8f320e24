"""Grades the one submission in a Gradescope container."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import msgspec

from labrider.classroom.assignment import Assignment, Choices, prepare
from labrider.classroom.grader import mark_submission, open_grader
from labrider.classroom.gradescope import CHOICES, RUBRIC
from labrider.classroom.handed_in import entries_of
from labrider.classroom.marks import GRADED, Loss, Mark, Result
from labrider.classroom.reports.words import describe
from labrider.classroom.rubric import read_rubric
from labrider.classroom.submissions import Submission
from labrider.errors import LabRiderError
from labrider.formats.files import write_whole
from labrider.runner.sandbox.host import WITHOUT_LANDLOCK, unprotected
from labrider.views.terminal import plain

NOBODY = 65534


def main(root: Path) -> None:
    source = root / "source"
    secrets = [source / CHOICES, source / RUBRIC, root / "results", root / "submission"]
    with open_grader(1, secrets, _user_for_scripts(root, secrets)) as grader:
        choices = msgspec.json.decode((source / CHOICES).read_bytes(), type=Choices)
        assignment = prepare(read_rubric(source / RUBRIC), choices)
        print(f"Seed: {assignment.seed}")  # Gradescope shows this to the teacher alone
        handed_in = root / "submission"
        entries = entries_of(handed_in) if handed_in.exists() else []
        submission = Submission(
            "submission", [entry.at("submission", *entry.parts) for entry in entries]
        )
        mark = mark_submission(submission, assignment, grader.sandboxes[0])
    write_whole(root / "results" / "results.json", json.dumps(_results(mark, assignment), indent=1))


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


def _results(mark: Mark, assignment: Assignment) -> dict[str, Any]:
    hidden = {task.mission.name for task in assignment.tasks if task.practice_name}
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
    main(Path(sys.argv[1]).resolve())
