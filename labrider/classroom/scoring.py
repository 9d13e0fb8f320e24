"""Turns the verdicts of `labrider check` into points, with a reason for each one lost."""

from collections.abc import Iterator

from labrider.classroom.assignment import Task
from labrider.classroom.marks import Loss, Result
from labrider.classroom.rubric import Rubric
from labrider.exercises.check import NOT_REACHED, Check
from labrider.exercises.lesson.judge import judge_lesson
from labrider.exercises.lesson.progress import DELIVERED, DROVE
from labrider.model import seconds
from labrider.record.record import Record

LONGER_ROUTE = 0.5  # of the route's marks: the most that any route but the best can earn
LONGEST_CAUSE = 60  # a script's own process may name it


def score_run(record: Record, task: Task, rubric: Rubric, missions: int) -> Result:
    """Each of the `missions` is worth the same."""
    run = record.summary()
    del run["path"]
    result = Result(task.mission.name, 100 / missions, run=run)
    checks = judge_lesson([record])
    completed, by_time = record.ending.outcome == "completed", rubric.mark_by == "time"
    on_time = completed and record.legs[-1].ended <= task.time_to_beat
    # The quickest route need not be the shortest, which checkpoints 5 and 6 ask for.
    failed = None if by_time and completed else next((c for c in checks if not c.passed), None)

    shortfalls = {}
    if failed and not failed.challenge:
        result.message, result.cause = failed.message, failed.cause
        shortfalls = dict(_unfinished(checks, record))
    if completed and by_time and not on_time:
        took, best = run["time"], seconds(task.time_to_beat)
        reason = f"it took {took:g} s, and {best:g} s is enough."
        shortfalls["route"], result.cause = (1 - LONGER_ROUTE * best / took, reason), "slow-route"
    elif completed and not by_time and not checks[DELIVERED - 1].passed:
        took, best = run["moves"], run["best_moves"]
        reason = f"it took {took} moves, and {best} are enough."
        shortfalls["route"] = 1 - LONGER_ROUTE * best / took, reason
    if rubric.sensor_free and record.sensor_reads:
        reason = "it reads the sensors, and the driving has to be sensor-free."
        shortfalls |= {"deliveries": (1, reason), "route": (1, reason)}
        if not result.cause:
            result.message, result.cause = checks[-1].message, "reads-sensors"

    result.cause = result.cause[:LONGEST_CAUSE]
    result.losses = [
        Loss(part, lost, reason)
        for part, (fraction, reason) in shortfalls.items()
        if (lost := rubric.share(part) * fraction / missions)
    ]
    return result


def _unfinished(checks: list[Check], record: Record) -> Iterator[tuple[str, tuple[float, str]]]:
    """For each part that falls short: the fraction of it that is lost, and why."""
    if (passed := sum(check.passed for check in checks[:DROVE])) < DROVE:
        reason = f"{passed} of {DROVE} passed. Not yet true: {checks[passed].title}"
        yield "checkpoints", (1 - passed / DROVE, reason)
    if (made := len(record.arrivals)) < (wanted := len(record.mission.requests)):
        yield "deliveries", (1 - made / wanted, f"{made} of {wanted} made.")
    if record.ending.outcome != "completed":
        yield "route", (1, f"the mission was not finished ({record.ending.outcome}).")


def score_check(check: Check, rubric: Rubric) -> Result:
    """A check of the A* exercise earns all of its weight or none."""
    worth = rubric.share(check.name)
    if check.passed:
        return Result(check.name, worth)
    if check.cause == NOT_REACHED:
        return Result(check.name, worth, [Loss(check.name, worth, check.message)])
    loss = Loss(check.name, worth, f"Not yet true: {check.title}")
    return Result(check.name, worth, [loss], check.message, check.cause[:LONGEST_CAUSE])
