"""Turns a run into points, with a reason for each one lost."""

from labrider.exercises.exercise import Exercise
from labrider.exercises.judge import faults, judge, verdict, with_hint
from labrider.exercises.kinds.kind import Finished, falloff
from labrider.exercises.results import BROKEN, NOT_REACHED, Check, Loss, Result, points
from labrider.exercises.rules import HINT, Failure, part_name
from labrider.exercises.settings import MarkingPart, amount

LONGEST_CAUSE = 60  # a script's own process may name it


def score(exercise: Exercise, run: Finished, tasks: int) -> list[Result]:
    """One result for a mission, which is one of `tasks`; or one for each part, with no mission."""
    checks = {check.name: check for check in judge(exercise, [run])}
    alone = {name: _shortfall(exercise, run, name, checks.get(name)) for name in exercise.marks}
    shortfalls = {
        name: shortfall
        for name, part in exercise.marks.items()
        if part.points and (shortfall := _multiplied(name, part, alone)) and shortfall.earned < 1
    }
    losses = {
        name: Loss(name, exercise.share(name) * (1 - shortfall.earned) / tasks, shortfall.message)
        for name, shortfall in shortfalls.items()
    }
    if run.task.mission:
        results = [Result(run.task.name, 100 / tasks, list(losses.values()), run=run.figures())]
        results[0].finished = not (run.unfinished() or run.wandering())
        failed = [c for c in checks.values() if not c.challenge or c.name in losses]
        _explain(results[0], exercise, run, failed, list(shortfalls.values()))
    else:
        counted = [name for name, part in exercise.marks.items() if part.points]
        results = [Result(name, exercise.share(name)) for name in counted]
        for result in (result for result in results if result.name in losses):
            result.losses, name = [losses[result.name]], result.name
            _explain(result, exercise, run, [checks[name]] if name in checks else [], [])
    for result in results:
        result.title = result.cause and exercise.title_of(result.cause)
    results[0].broken = "\n".join(faults(run))
    return results


def _shortfall(exercise: Exercise, run: Finished, name: str, check: Check | None) -> Failure | None:
    if name not in exercise.rules:
        return _less_for_luck(run, _measure(exercise, run, name))
    if check and check.cause == NOT_REACHED:
        return Failure(check.message, NOT_REACHED)
    failure = verdict(exercise, rule := exercise.rules[name], run)
    if rule.despite_wandering or (failure and failure.cause == BROKEN):
        return failure
    if check and failure:
        failure = failure._replace(message=f"Not yet true: {check.title}")
    return _less_for_luck(run, failure)


def _measure(exercise: Exercise, run: Finished, name: str) -> Failure | None:
    if reason := run.unfinished():
        return Failure(reason)
    part, measure, reference = exercise.marks[name], exercise.kind.measures[name], run.reference
    used, figure = run.figures()[key := name.replace("-", "_")], reference[key]
    enough = figure + amount(part.slack or "0", figure)
    earned = falloff(used, enough, amount(part.half or measure.half, figure))
    said = measure.phrase.format(points(used) + measure.unit)
    reason = f"{said}, and {points(enough)}{measure.unit} would earn full marks."
    return Failure(reason, name, earned=earned) if earned < 1 else None


def _less_for_luck(run: Finished, failure: Failure | None) -> Failure | None:
    lucky = run.wandering()
    if not (lucky and failure and failure.earned):
        return failure or lucky
    message = f"{failure.message} Also, {lucky.message}"
    return failure._replace(message=message, earned=failure.earned * lucky.earned)


def _multiplied(name: str, part: MarkingPart, alone: dict[str, Failure | None]) -> Failure | None:
    own, other = alone[name], alone[part_name(part.times)] if part.times else None
    if not other or (own and not own.earned):
        return own
    scaled = f'these points shrink with those for "{part.times}".'
    if not own:
        return other._replace(message=scaled)
    return own._replace(message=f"{own.message} Also, {scaled}", earned=own.earned * other.earned)


def _explain(
    result: Result, exercise: Exercise, run: Finished, checks: list[Check], lost: list[Failure]
) -> None:
    """Name the first mistake: a failed check's, or else that of the first points lost."""
    failed = (c for c in checks if not c.passed and c.cause not in (NOT_REACHED, BROKEN))
    if result.losses and (check := next(failed, None)):
        result.message, result.cause = check.message, check.cause[:LONGEST_CAUSE]
    elif lost:
        first = with_hint(exercise, run, lost[0])
        result.message, result.cause = first.hint and (HINT + first.hint).strip(), first.cause
