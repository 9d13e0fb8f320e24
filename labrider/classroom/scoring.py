"""Turns runs and checks into points, with a reason for each one lost."""

from labrider.classroom.assignment import Task
from labrider.classroom.criteria import CRITERIA, Attempt, Shortfall
from labrider.classroom.marks import Loss, Result
from labrider.classroom.rubric import Rubric
from labrider.exercises.check import NOT_REACHED, Check
from labrider.exercises.lesson.judge import judge_lesson
from labrider.record.record import Record

LONGEST_CAUSE = 60  # a script's own process may name it
SENSING = Shortfall(
    0, "it reads the sensors, and the driving has to be sensor-free.", "reads-sensors"
)


def score_run(record: Record, task: Task, rubric: Rubric, missions: int) -> Result:
    """Each of the `missions` is worth the same."""
    attempt = Attempt(record, task.reference, rubric.mark_by == "time")
    shortfalls = {part: CRITERIA[part](attempt) for part in rubric.weights}
    if rubric.sensor_free and record.sensor_reads:
        shortfalls |= {"deliveries": SENSING, "route": SENSING}

    run = {key: value for key, value in attempt.run.items() if key != "path"}
    result = Result(task.mission.name, 100 / missions, run=run)
    for part, (earned, reason, cause) in shortfalls.items():
        if lost := rubric.share(part) * (1 - earned) / missions:
            result.losses.append(Loss(part, lost, reason))
            result.cause = result.cause or cause
    # A quick route need not be the shortest, which is what the lesson's checks would ask for.
    if result.losses and result.cause != "slow-route":
        failed = (check for check in judge_lesson([record]) if not check.passed)
        if (check := next(failed, None)) and (not check.challenge or rubric.sensor_free):
            result.message, result.cause = check.message, check.cause[:LONGEST_CAUSE]
    return result


def score_check(check: Check, rubric: Rubric) -> Result:
    """A check of the A* exercise earns all of its weight or none."""
    worth = rubric.share(check.name)
    if check.passed:
        return Result(check.name, worth)
    if check.cause == NOT_REACHED:
        return Result(check.name, worth, [Loss(check.name, worth, check.message)])
    loss = Loss(check.name, worth, f"Not yet true: {check.title}")
    return Result(check.name, worth, [loss], check.message, check.cause[:LONGEST_CAUSE])
