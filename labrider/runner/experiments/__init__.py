"""Finds a script's mistake by experiment: does it come right when one thing is changed?

The trials drive a small test track, never the mission, so a script learns nothing from them, and
one set of trials serves all of a submission's missions.
"""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from labrider.interfaces import Limits
from labrider.model import HEADINGS
from labrider.record.endings import Cause, Hint
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.experiments.findings import TEXTS, Finding
from labrider.runner.job import Host, Job

LOST = (Cause.CRASHED, Cause.SPIN, Cause.SHUTTLE, Cause.OUT_OF_ACTIONS, Cause.FLAT_BATTERY)
ENDLESS = (Cause.NO_MOVE, Cause.NO_CALL, Cause.MEMORY, Cause.ENDLESS_PRINTING)
GAVE_UP = (Cause.ENDED_EARLY, Cause.LEG_NOT_BEGUN)
FAILED_SEARCH = ("KeyError", "IndexError", "ValueError", "TypeError")
# A finding from the track explains a run only if that run ended as the mistake would make it.
ONLY_AFTER: dict[str, tuple[Cause, ...]] = {
    "walls-ignored": (Cause.CRASHED,),
    "queued-again": ENDLESS,
    "ended-early": GAVE_UP,
    "leg-not-begun": GAVE_UP,
}
TRIAL_LIMITS = Limits(calls=60_000, cpu_seconds=1, sleep_seconds=1)


def with_finding(record: Record, job: Job, host: Host) -> Record:
    """The record of a failed run, with a better hint if the trials give one."""
    ending = record.ending
    gave_up = ending.cause in GAVE_UP and ending.outcome == "incomplete" and record.actions
    is_puzzling = gave_up or ending.cause in LOST + ENDLESS or ending.exception in FAILED_SEARCH
    if record.refused or not is_puzzling or ending.is_explained:
        return record
    finding = _experiment(host, job.script, job.folder, job.student_only)
    if not finding or finding.topic not in TEXTS or record.mission.heading in finding.headings:
        return record
    if ending.cause not in ONLY_AFTER.get(finding.topic, (ending.cause,)):
        return record
    text = TEXTS[finding.topic].format(
        name=finding.name[:100],
        assumed=HEADINGS[finding.headings[0] if finding.headings else 0],
        heading=HEADINGS[record.mission.heading],
    )
    return replace(record, ending=replace(ending, hint=Hint(finding.topic, text)))


@lru_cache(maxsize=32)
def _experiment(host: Host, script: Script, folder: str | None, hidden: bool) -> Finding | None:
    messages: list[bytes] = []

    def receive(message: bytes) -> bool:
        messages.append(message)
        return True

    work = "labrider.runner.experiments.work:work"
    host(Job(work, script, TRIAL_LIMITS, msgspec.Raw(b"null"), folder, hidden), receive)
    try:
        return msgspec.json.decode(messages[0], type=Finding) if messages else None
    except (ValueError, msgspec.MsgspecError):
        return None
