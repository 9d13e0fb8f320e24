"""The hint that needs no further runs: from an error, a slip in the text, or a blocked way."""

from labrider.record.endings import Cause, Ending, Hint
from labrider.record.record import Record
from labrider.runner.code_hints import hint_from_code
from labrider.runner.silent_slips import silent_slip

SPEAK_FOR_THEMSELVES = (Cause.INTERRUPTED, Cause.EXIT, Cause.SLEEP, Cause.RECORD_FULL)


def hint_for(record: Record, ending: Ending, has_route: bool) -> Hint | None:
    """`has_route` is whether the robot believed that there was a way to its finish."""
    cause, plain = ending.cause, hint_from_code(record.script, ending)
    if ending.outcome == "error" or cause in SPEAK_FOR_THEMSELVES:
        return plain
    did_nothing = not record.actions and ending.outcome == "incomplete"
    if slip := silent_slip(record.script, ending, did_nothing):
        return slip
    if cause == Cause.ENDED_EARLY and not record.actions:
        return None  # it is only unfinished
    if not has_route and cause != Cause.CRASHED:
        return Hint(
            "must-wait",
            "Something blocks every way to the finish for now. When the search finds no way, "
            "stop it, call robot.wait() and search again.",
        )
    waited_last = record.actions and record.actions[-1].kind == "wait"
    if cause in (Cause.OUT_OF_TIME, Cause.SPIN) and waited_last:
        return Hint("endless-waiting", "The way is open. Wait only while there is no route.")
    return None if cause == Cause.NO_CALL else plain
