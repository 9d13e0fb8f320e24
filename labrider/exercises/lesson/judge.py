"""Judges the lesson's checks from records alone."""

from collections.abc import Sequence

import numpy as np

from labrider.exercises.check import HINT, NOT_REACHED, Check, Failure
from labrider.exercises.lesson.fill import FILLED, FillHistory
from labrider.exercises.lesson.progress import (
    DELIVERED,
    TITLES,
    drove_well,
    reached,
)
from labrider.exercises.lesson.wrong_numbers import WrongNumbers, blame, compared
from labrider.planning import flood_fill
from labrider.record.endings import Cause, Hint
from labrider.record.events import Action
from labrider.record.legs import Leg
from labrider.record.record import Record
from labrider.runner.hints import FOLLOWED_A_ZERO

LOST = ("crashed", Cause.SPIN, Cause.SHUTTLE, "followed-smallest", "next-tile-behind")  # causes
SENSOR_FREE = "sensor-free"
NAMES = [*(f"checkpoint-{number}" for number in TITLES), SENSOR_FREE]


def judge_lesson(records: Sequence[Record]) -> list[Check]:
    """Every check in `NAMES`. Checkpoints 1 to 5 read the first record; the rest read them all."""
    done = reached(records[0])
    imperfect = next((record for record in records if not is_perfect(record)), None)
    if imperfect is None:
        done = DELIVERED
    waiting = Failure(f"Checkpoint {done + 1} comes first.", NOT_REACHED)

    def failure_of(number: int) -> Failure | None:
        if number != done + 1:
            return None if number <= done else waiting
        if number <= FILLED and not records[0].refused:
            return _numbers_failure(records[0], number)
        return _driving_failure(imperfect or records[0], name_mission=number == DELIVERED)

    checks = [Check.of(f"checkpoint-{n}", title, failure_of(n)) for n, title in TITLES.items()]
    title = "Challenge: checkpoint 6 without reading a sensor."
    sensing = waiting if imperfect else _sensing(records)
    return [*checks, Check.of(SENSOR_FREE, title, sensing, challenge=True)]


def is_perfect(record: Record) -> bool:
    """Whether it delivered every leg in the fewest moves."""
    completed = record.ending.outcome == "completed"
    return completed and all(drove_well(record.mission, leg) for leg in record.legs)


def _sensing(records: Sequence[Record]) -> Failure | None:
    if not any(record.sensor_reads for record in records):
        return None
    message = (
        "The script reads robot.front, left, right or center. For the challenge, work out the "
        "tiles round the robot from robot.posX, robot.posY and robot.dir, and read map.value."
    )
    return Failure(message, "reads-sensors")


def _numbers_failure(record: Record, checkpoint: int) -> Failure:
    ending = record.ending
    as_it_ended = Failure(ending.full_message, ending.topic, ending.line, record)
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
    return Failure(message, hint.topic, numbers.line or ending.line, record)


def _driving_failure(record: Record, name_mission: bool) -> Failure:
    mission, ending = record.mission, record.ending
    leg = next((leg for leg in record.legs if not drove_well(mission, leg)), record.legs[-1])
    label = mission.world.label
    where = f'On "{mission.name}", from' if name_mission else "From"
    where += f" {label(leg.start)} to {label(leg.finish)}"
    if record.refused:
        return Failure(ending.full_message, ending.topic, None, record)
    if leg.arrived is not None:
        return _detour(record, leg, where)
    if ending.topic == Cause.ENDED_EARLY and not record.actions:
        hint = (
            "The numbers are right, and the robot has not moved yet. While not robot.is_arrived(), "
            "move forward if robot.front is robot.center - 1, and turn if it is not."
        )
        return Failure(
            f"{where}, the robot did not set off.{HINT}{hint}", "not-written-yet", None, record
        )
    parts = [f"{where}, the robot did not arrive.", _numbers(record, leg), ending.full_message]
    return Failure("\n\n".join(filter(None, parts)), ending.topic, ending.line, record)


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
    return Failure(message, hint.topic, move.line or None, record)


def _numbers(record: Record, leg: Leg, moment: int | None = None) -> str:
    """The right numbers for a leg beside the script's, if it wrote any wrong ones."""
    values, right = record.values_at(moment), flood_fill(record.mission.grid, leg.finish)
    wrong = [(x, y) for x, y in np.argwhere((values != right) & (values != 0)).tolist()]
    if not wrong or record.ending.cause == Cause.LEG_NOT_BEGUN or record.mission.has_surprises:
        return ""
    return compared(right, values, min(wrong, key=lambda tile: right[tile]))
