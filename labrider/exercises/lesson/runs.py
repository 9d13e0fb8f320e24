"""Runs a script as often as the lesson's checks need, and no more."""

from pathlib import Path

from msgspec.structs import replace

from labrider.exercises.check import Check
from labrider.exercises.lesson.judge import is_perfect, judge_lesson
from labrider.exercises.lesson.progress import DELIVERED, command_for
from labrider.formats import load_mission
from labrider.formats.bundled import DEFAULT, bundled
from labrider.generator import practice_mission
from labrider.interfaces import Limits
from labrider.model import Mission
from labrider.policies.itinerary import plan_itinerary
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.job import Host
from labrider.runner.run_script import run_script

PRACTICE_SEEDS = range(1, 6)


def lesson_mission() -> Mission:
    """The bundled one, even beside a file of the same name."""
    return load_mission(bundled("missions")[DEFAULT])


def check_lesson(
    script: Script,
    host: Host,
    *,
    folder: Path | None = None,
    checkpoint: int | None = None,
    limits: Limits | None = None,
) -> list[Check]:
    """The checks up to `checkpoint`, or all of them. `folder` holds the script's own modules."""

    def run(mission: Mission) -> Record:
        itinerary = plan_itinerary(mission)
        return run_script(
            mission, itinerary, script, host, folder=folder, limits=limits, student_only=True
        )

    records = [run(lesson_mission())]
    for seed in PRACTICE_SEEDS:
        if (checkpoint or DELIVERED) == DELIVERED and is_perfect(records[-1]):
            records.append(run(practice_mission(seed)))
    checks = judge_lesson(records)

    last = checks[DELIVERED - 1]
    if len(records) > 1 and not last.passed:
        again = command_for(f"run {records[-1].mission.name} -c", script, folder)
        message = f"{last.message}\n\nThat mission is a generated one. To repeat it:\n    {again}"
        checks[DELIVERED - 1] = replace(last, message=message)
    return checks[:checkpoint]
