"""Why a run did not reach a checkpoint."""

import numpy as np

from labrider.exercises.rules import HINT, Failure
from labrider.planning import flood_fill
from labrider.record.endings import Cause, Hint
from labrider.record.events import Action
from labrider.record.legs import Leg
from labrider.record.record import Record

FOLLOWED_A_ZERO = None

from .fill import FillHistory
from .progress import drove_well
from .wrong_numbers import WrongNumbers, blame, compared

LOST = ("crashed", Cause.SPIN, Cause.SHUTTLE, "followed-smallest", "next-tile-behind")  # causes


def numbers_failure(record: Record, checkpoint: int) -> Failure:
    ending = record.ending
    as_it_ended = Failure(ending.full_message, ending.topic, ending.line)
    if ending.cause == Cause.SYNTAX:
        return as_it_ended
    numbers = WrongNumbers(FillHistory(record), checkpoint)
    hint, is_clean = (
        numbers.hint(),
        ending.outcome == "completed" or ending.topic == Cause.ENDED_EARLY,
    )
    story = "" if is_clean else ending.message
    # Unfinished numbers are explained by what stopped the script, unless they are what did it.
    misled = ending.topic in LOST and numbers.values.any()
    stalled = ending.outcome == "stuck" and hint.topic != "not-written-yet"
    if numbers.is_unwritten and not (is_clean or misled or stalled):
        return as_it_ended._replace(message=f"{numbers.describe()}\n\n{ending.full_message}")
    message = "\n\n".join(filter(None, (numbers.describe(), story))) + HINT + hint.text
    return Failure(message, hint.topic, numbers.line or ending.line)


def driving_failure(record: Record, name_mission: bool) -> Failure:
    mission, ending = record.mission, record.ending
    leg = next((leg for leg in record.legs if not drove_well(mission, leg)), record.legs[-1])
    label = mission.world.label
    where = f'On "{mission.name}", from' if name_mission else "From"
    where += f" {label(leg.start)} to {label(leg.finish)}"
    if record.refused:
        return Failure(ending.full_message, ending.topic)
    if leg.arrived is not None:
        return _detour(record, leg, where)
    if ending.topic == Cause.ENDED_EARLY and not record.actions:
        hint = (
            "The numbers are right, and the robot has not moved yet. While not robot.is_arrived(), "
            "move forward if robot.front is robot.center - 1, and turn if it is not."
        )
        return Failure(f"{where}, the robot did not set off.{HINT}{hint}", "not-written-yet")
    parts = [f"{where}, the robot did not arrive.", _numbers(record, leg), ending.full_message]
    return Failure("\n\n".join(filter(None, parts)), ending.topic, ending.line)


def _detour(record: Record, leg: Leg, where: str) -> Failure:
    right, here = flood_fill(record.mission.grid, leg.finish), leg.start
    for moment in range(leg.first_event, leg.end_event):
        if type(move := record.events[moment]) is Action:
            if right[there := (move.x, move.y)] > right[here]:
                break
            here = there
    assert type(move) is Action  # a drive with moves to spare has one that leads away
    values, numbers = record.values_at(moment), _numbers(record, leg, moment)
    hint = Hint("detour", "Move only to a tile that is one step nearer: robot.center - 1.")
    if numbers:
        hint = Hint(
            "wrong-numbers",
            "The robot followed numbers that are wrong for this leg. Set every free tile back to "
            "0, and fill ring by ring from the finish.",
        )
    elif values[here] > 0 and values[there] == 0:
        hint = FOLLOWED_A_ZERO
    elif not values.any():
        hint = Hint("detour", "Plan a shortest path first, and move only along it.")
    took = f"{where}, the robot took {leg.moves} moves, and {right[leg.start] - 1} are enough."
    step = f"The first wrong move is from {here} to {there}."
    parts = took, numbers, step + blame(record.script, move.line, "made it")
    message = "\n\n".join(filter(None, parts)) + HINT + hint.text
    return Failure(message, hint.topic, move.line or None)


def _numbers(record: Record, leg: Leg, moment: int | None = None) -> str:
    """The right numbers for a leg beside the script's, if it wrote any wrong ones."""
    values, right = record.values_at(moment), flood_fill(record.mission.grid, leg.finish)
    wrong = [(x, y) for x, y in np.argwhere((values != right) & (values != 0)).tolist()]
    if not wrong or record.ending.cause == Cause.LEG_NOT_BEGUN or record.mission.has_surprises:
        return ""
    return compared(right, values, min(wrong, key=lambda tile: right[tile]))
