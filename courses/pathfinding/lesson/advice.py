"""Flood-fill advice: what a run's numbers, and its first wrong step, say about the mistake."""

from collections.abc import Iterator
from itertools import islice

from labrider.interfaces.sensors import value_beside
from labrider.model import HEADINGS, STEPS
from labrider.record.endings import Cause, Hint
from labrider.record.events import Action
from labrider.record.legs import Leg
from labrider.record.record import Record

from .fill_advice import Numbers, fill_hints

SIDES = ("straight ahead", "on its left", "behind it", "on its right")
DONE = {"left": "turned left", "right": "turned right", "forward": "drove", "backward": "reversed"}
ABOUT_NUMBERS = (
    *(Cause.COMPLETED, Cause.CRASHED, Cause.FLAT_BATTERY, Cause.OUT_OF_TIME, Cause.ENDED_EARLY),
    *(Cause.NO_MOVE, Cause.SPIN, Cause.SHUTTLE, Cause.ENDLESS_PRINTING, Cause.OUT_OF_ACTIONS),
    Cause.LEG_NOT_BEGUN,
)
# Topics of hints that wrong numbers explain better.
MAY_BE_THE_FILL = ("next-tile-behind", "wrong-target", "lost-heading", "missed-neighbour")
# Those of the errors that a fill can run into, and of the mistakes that make it do so.
RUNAWAY_FILL = ("recursion", "wrote-outside")
RUNS_AWAY = ("wall-overwritten", "number-overwritten", "walls-inverted", "walls-unmarked")
STALE = Hint(
    "stale-numbers",
    "What blocks the way has changed since these numbers were written. On this mission, mark the "
    "walls and fill again before every step.",
)


def advice(record: Record) -> Hint | None:
    """For a failed run or a detour, unless its own hint is the better one."""
    ending = record.ending
    is_runaway = ending.topic in RUNAWAY_FILL
    if record.refused or record.script.kind == "built-in":
        return None
    if not is_runaway and (
        ending.cause not in ABOUT_NUMBERS
        or (ending.is_explained and ending.topic not in MAY_BE_THE_FILL)
    ):
        return None
    numbers = next(filter(Numbers.went_wrong, _legs(record)), None)
    if numbers is None:
        return None
    if ending.cause == Cause.LEG_NOT_BEGUN and numbers.leg is record.legs[-1]:
        return None
    if is_runaway:
        return next((h for h in islice(fill_hints(numbers), 1) if h.topic in RUNS_AWAY), None)
    if numbers.is_stale:
        return STALE
    if numbers.is_unfinished or not numbers.lead_to_finish:
        return next(fill_hints(numbers), None)
    if ending.is_explained and ending.topic != "next-tile-behind":
        return None
    return next(_driving_hints(record, numbers), None)


def _legs(record: Record) -> Iterator[Numbers]:
    """Where the way can change, a detour may be right, so only the last leg is judged."""
    legs: list[Leg] = record.legs[-1:] if record.mission.has_surprises else record.legs
    return (Numbers(record, leg) for leg in legs if leg.start != leg.finish)


def _driving_hints(record: Record, numbers: Numbers) -> Iterator[Hint]:
    """The numbers are right, so say what the script did on the tile where it went wrong."""
    cause, tile, values = record.ending.cause, numbers.tile, numbers.values
    wanted, heading = values[tile] - 1, numbers.heading
    ways = [way for way in range(4) if value_beside(values, tile, STEPS[way]) == wanted]
    actions: list[Action] = [action for action in numbers.actions if action.kind != "wait"]
    if not ways or cause in (Cause.ENDED_EARLY, Cause.FLAT_BATTERY, Cause.OUT_OF_TIME):
        return
    side = min((way - heading) % 4 for way in ways)
    scene = (
        f"The numbers are right. On {tile}, facing {HEADINGS[heading]}, the robot had the next "
        f"tile, {wanted:g}, {SIDES[side]}"
    )
    if [(way - heading) % 4 for way in ways] == [2] and numbers.leg is not record.legs[0]:
        yield Hint(
            "next-tile-behind",
            f"{scene}, where no sensor looks. When front, left and right are all wrong, turn and "
            "look again.",
        )
    if actions and actions[-1].kind in ("forward", "backward"):
        steps = (f"{DONE[a.kind]} ({record.script.place(a.line, a.file)})" for a in actions[-3:])
        yield Hint("wrong-turn", f"{scene}. But it {', then '.join(steps)}. Mend that choice.")
    faced = {action.heading for action in actions[:8]} | {heading}
    if not record.actions and (side == 0 or not record.sensor_reads):
        yield Hint(
            "never-drives",
            "The numbers are right, but the robot never sets off. See that the fill's loop ends, "
            "that the driving loop's test is true until the robot has arrived, and that the loop "
            "reaches robot.move_forward().",
        )
    if faced.intersection(ways):
        yield Hint(
            "never-moves",
            f"The numbers are right. On {tile} the robot faced the next tile, {wanted:g}, and did "
            "not drive there. See that robot.move_forward() is inside the driving loop, and that "
            "the test before it can be true.",
        )
    if not actions:
        yield Hint("never-turns", f"{scene}. Nothing in the loop turns it that way.")
