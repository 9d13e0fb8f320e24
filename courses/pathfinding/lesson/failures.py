"""Why a run did not reach a checkpoint."""

import numpy as np

from labrider.exercises.drawings import Drawing
from labrider.exercises.rules import Failure
from labrider.model import Place
from labrider.planning import flood_fill
from labrider.record.endings import Cause, Hint
from labrider.record.events import Action, Fill, Write
from labrider.record.legs import Leg
from labrider.record.record import Record

from .advice import advice, first_wrong_step
from .fill import FillHistory, first_drive
from .progress import drove_well
from .wrong_numbers import WrongNumbers, blame, compared

NOT_WRITTEN_YET = {
    1: "Loop over every x and y. Where map.blocked(x, y) is true, set map.value[x, y] = -1.",
    2: "After the walls, set map.value[map.finishX, map.finishY] = 1.",
    3: "Look at the four tiles beside the finish, and give 2 to each one that holds 0.",
    4: "Do for the 2s what you did for the 1, then for the 3s, and so on, in a loop that goes "
    "on while map.value[map.startX, map.startY] is 0.",
    5: "The numbers are right, and the robot has not moved yet. While not robot.is_arrived(), "
    "move forward if robot.front is robot.center - 1, and turn if it is not.",
}


def numbers_failure(record: Record, checkpoint: int) -> Failure:
    ending = record.ending
    if ending.cause == Cause.SYNTAX:
        return _failure(record, [ending.message], ending.hint)
    if _has_own_plan(record):
        return driving_failure(record, name_mission=False)
    numbers = WrongNumbers(history := FillHistory(record), checkpoint)
    is_clean = ending.cause in (Cause.COMPLETED, Cause.ENDED_EARLY)
    hint = advice(record) or ending.hint
    if is_clean and not (hint or numbers.culprit or (record.actions and history.events)):
        is_unguided = ending.cause == Cause.COMPLETED and not history.events
        hint = Hint("unguided" if is_unguided else "not-written-yet", NOT_WRITTEN_YET[checkpoint])
    text, drawing = numbers.describe()
    culprit = None if ending.outcome == "error" else numbers.culprit
    return _failure(record, [text, "" if is_clean else ending.message], hint, culprit, drawing)


def _has_own_plan(record: Record) -> bool:
    """Whether it wrote no number, and still reached the first stop with no tile twice."""
    leg = first_drive(record)
    if leg.arrived is None or any(isinstance(event, Write | Fill) for event in record.events):
        return False
    events = record.events[leg.first_event : leg.end_event]
    return len({leg.start, *((e.x, e.y) for e in events if type(e) is Action)}) > leg.moves


def driving_failure(record: Record, name_mission: bool) -> Failure:
    mission, ending = record.mission, record.ending
    leg = next((leg for leg in record.legs if not drove_well(mission, leg)), record.legs[-1])
    start, finish = (mission.site.label(Place(leg.floor, end)) for end in (leg.start, leg.finish))
    where = f'On "{mission.name}", from' if name_mission else "From"
    where += f" {start} to {finish}"
    if record.refused:
        return _failure(record, [ending.message], None)
    if leg.arrived is not None:
        return _detour(record, leg, where)
    hint = advice(record) or ending.hint
    if ending.cause == Cause.ENDED_EARLY and not record.actions:
        hint = hint or Hint("not-written-yet", NOT_WRITTEN_YET[5])
        return _failure(record, [f"{where}, the robot did not set off."], hint)
    numbers, drawing = _numbers(record, leg)
    parts = [f"{where}, the robot did not arrive.", numbers, ending.message]
    parts += [] if hint else [first_wrong_step(record)]
    return _failure(record, parts, hint, drawing=drawing)


def _failure(
    record: Record,
    parts: list[str],
    hint: Hint | None,
    culprit: Write | Fill | Action | None = None,
    drawing: Drawing | None = None,
) -> Failure:
    blamed = culprit if culprit and culprit.line else record.ending
    return Failure(
        "\n\n".join(filter(None, parts)),
        hint.topic if hint else record.ending.topic,
        blamed.line,
        record.script.files[blamed.file].name if blamed.file else "",
        hint.text if hint else "",
        drawing=drawing,
    )


def _detour(record: Record, leg: Leg, where: str) -> Failure:
    right, here = flood_fill(record.mission.grid_on(leg.floor), leg.finish), leg.start
    for moment in range(leg.first_event, leg.end_event):
        if type(move := record.events[moment]) is Action:
            if right[there := (move.x, move.y)] > right[here]:
                break
            here = there
    assert type(move) is Action  # a drive with moves to spare has one that leads away
    hint = advice(record)
    took = f"{where}, the robot took {leg.moves} moves, and {right[leg.start] - 1} are enough."
    step = f"The first wrong move is from {here} to {there}."
    numbers, drawing = _numbers(record, leg, moment)
    parts = [took, numbers, step + blame(record.script, move, "made it")]
    failure = _failure(record, parts, hint, move, drawing)
    return failure if hint else failure._replace(cause="detour")


def _numbers(record: Record, leg: Leg, moment: int | None = None) -> tuple[str, Drawing | None]:
    """The right numbers for a leg beside the script's, if it wrote any wrong ones."""
    values = record.values_at(moment)
    right = flood_fill(record.mission.grid_on(leg.floor), leg.finish)
    is_wrong = (values != right) & (values != 0)
    wrong = [(x, y) for x, y in np.argwhere(is_wrong).tolist()]
    if not wrong or record.ending.cause == Cause.LEG_NOT_BEGUN or record.mission.has_surprises:
        return "", None
    return compared(right, values, min(wrong, key=lambda tile: right[tile]), is_wrong)
