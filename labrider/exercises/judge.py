"""Applies an exercise's checks and hints to finished runs."""

import traceback
from collections.abc import Sequence

from labrider.exercises.exercise import CHECKS, Exercise
from labrider.exercises.faults import fault_in_checks
from labrider.exercises.kinds.kind import Finished
from labrider.exercises.results import BROKEN, NOT_REACHED, Check
from labrider.exercises.rules import HINT, Failed, Failure, Rule
from labrider.record.endings import Hint


def judge(exercise: Exercise, runs: Sequence[Finished]) -> list[Check]:
    """Each check fails with the first run that fails it."""
    checks: dict[str, Check] = {}
    blockers: dict[str, str] = {}  # for each check that did not pass, the one to see to first
    is_hinted = False
    for rule in exercise.all("check"):
        tried = runs[:1] if rule.first_mission else runs
        blocker = blockers.get(rule.after or "")
        run = None if blocker else next((r for r in tried if verdict(exercise, rule, r)), None)
        failure = verdict(exercise, rule, run) if run else None
        if blocker:
            failure = Failure(f'The check "{blocker}" comes first.', NOT_REACHED)
        if run and failure and failure.cause not in (NOT_REACHED, BROKEN):
            if not (is_hinted or rule.challenge):
                failure, is_hinted = with_hint(exercise, run, failure), True
            if len(runs) > 1 and f'"{run.task.name}"' not in failure.message:
                failure = failure._replace(message=f'On "{run.task.name}":\n{failure.message}')
        if failure and failure.cause != BROKEN:
            blockers[rule.name] = blocker or rule.name
        said = failure or Failure(rule.title)
        checks[rule.name] = Check(
            name=rule.name,
            title=rule.title,
            passed=not failure,
            message=said.message + (HINT + said.hint if said.hint else ""),
            cause=said.cause,
            line=said.line,
            file=said.file,
            mission=run.task.name if run else "",
            challenge=rule.challenge,
        )
    return list(checks.values())


def verdict(exercise: Exercise, rule: Rule, run: Finished) -> Failure | None:
    """What one rule makes of one run. A hint that applies is a failure with that hint."""
    if rule.name not in run.verdicts:
        failure = _try(exercise, rule, run)
        run.verdicts[rule.name] = failure and failure._replace(cause=failure.cause or rule.name)
    return run.verdicts[rule.name]


def with_hint(exercise: Exercise, run: Finished, failure: Failure) -> Failure:
    """The first of the exercise's hints that applies takes the place of LabRider's own."""
    for rule in [] if failure.hint else exercise.all("hint"):
        if (found := verdict(exercise, rule, run)) and found.cause != BROKEN:
            message, line = failure.message.partition(HINT)[0], found.line or failure.line
            return failure._replace(message=message, cause=found.cause, hint=found.hint, line=line)
    return failure


def faults(run: Finished) -> list[str]:
    """What went wrong in the exercise's own code while it looked at this run."""
    return [found.message for found in run.verdicts.values() if found and found.cause == BROKEN]


def _try(exercise: Exercise, rule: Rule, run: Finished) -> Failure | None:
    try:
        returned = rule.function(run)
        if rule.role == "hint" and isinstance(returned, Hint):
            return Failure("", returned.topic, hint=returned.text)
        if rule.role == "hint" and (isinstance(returned, str) or not returned):
            return Failure("", hint=str(returned)) if returned else None
        if returned is not None:  # or `return False` would pass
            wanted = "advice as text" if rule.role == "hint" else 'nothing, or call fail("why")'
            raise TypeError(f"it returned {returned!r}. Return {wanted}")
    except Failed as failed:
        failure = failed.failure
        is_hint = rule.role == "hint"
        return failure._replace(hint=failure.hint or failure.message) if is_hint else failure
    except (Exception, SystemExit) as error:
        last_frame = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
        if isinstance(error, AssertionError) and last_frame.f_code is rule.function.__code__:
            return Failure(str(error) or f"Not yet true: {rule.title}")
        fault = fault_in_checks(error, exercise.folder / CHECKS)
        problem = f'The {rule.role} "{rule.name}" has a fault, which is the teacher\'s to mend'
        return Failure(f"{problem}. {fault}", BROKEN, earned=1)
    return None
