"""Flood-fill advice: the mistake that a run's numbers show, and its first wrong step."""

from collections.abc import Iterator
from itertools import islice

from labrider.interfaces.sensors import value_beside
from labrider.model import HEADINGS, STEPS
from labrider.record.endings import Cause, Hint
from labrider.record.legs import Leg
from labrider.record.record import Record
from labrider.runner.silent_slips import silent_slip

from .fill_advice import Numbers, fill_hints

SIDES = ("straight ahead", "on its left", "behind it", "on its right")
DONE = {"left": "turned left", "right": "turned right", "forward": "drove", "backward": "reversed"}
ABOUT_NUMBERS = (
    *(Cause.COMPLETED, Cause.CRASHED, Cause.FLAT_BATTERY, Cause.OUT_OF_TIME, Cause.ENDED_EARLY),
    *(Cause.NO_MOVE, Cause.SPIN, Cause.SHUTTLE, Cause.ENDLESS_PRINTING, Cause.OUT_OF_ACTIONS),
    Cause.LEG_NOT_BEGUN,
)
NO_CHOICE = (Cause.ENDED_EARLY, Cause.LEG_NOT_BEGUN, Cause.FLAT_BATTERY, Cause.OUT_OF_TIME)
# Topics of hints that wrong numbers explain better.
MAY_BE_THE_FILL = (
    *("next-tile-behind", "wrong-target", "lost-heading", "missed-neighbour", "never-turns"),
    *("diagonal", "fill-stops-short", "turns-swapped"),
)
# Those of the errors that a fill can run into, and of the mistakes that make it do so.
RUNAWAY_FILL = ("recursion", "wrote-outside")
RUNS_AWAY = ("wall-overwritten", "number-overwritten", "walls-inverted", "walls-unmarked")
STALE = Hint(
    "stale-numbers",
    "What blocks the way has changed since these numbers were written. On this mission, mark the "
    "walls and fill again before every step.",
)
BEHIND = (
    "The next tile is behind the robot, where no sensor looks. When front, left and right are all "
    "wrong, turn and look again."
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
    if ending.is_explained:
        return None
    if not record.actions:  # the fill is done, so a function that nothing calls is to blame
        return silent_slip(record.script, ending, did_nothing=not record.sensor_reads)
    is_behind = _sides(numbers) == [2] and numbers.leg is not record.legs[0]
    return Hint("next-tile-behind", BEHIND) if is_behind else None


def first_wrong_step(record: Record) -> str:
    """What the robot did where it first went wrong, if its numbers were right."""
    if record.refused or record.ending.cause not in ABOUT_NUMBERS:
        return ""
    numbers = next(filter(Numbers.went_wrong, _legs(record)), None)
    if not (numbers and numbers.lead_to_finish and (sides := _sides(numbers))):
        return ""
    actions = [action for action in numbers.actions if action.kind != "wait"]
    if actions and actions[-1].kind in ("forward", "backward"):
        steps = (f"{DONE[a.kind]} ({record.script.place(a.line, a.file)})" for a in actions[-3:])
        did = ", then ".join(steps)
    else:
        did = "turned, and never drove on" if actions else "neither turned nor drove"
    return (
        f"The numbers are right. On {numbers.tile}, facing {HEADINGS[numbers.heading]}, the robot "
        f"had the next tile, {numbers.values[numbers.tile] - 1:g}, {SIDES[sides[0]]}. It {did}."
    )


def _legs(record: Record) -> Iterator[Numbers]:
    """Where the way can change, a detour may be right, so only the last leg is judged."""
    legs: list[Leg] = record.legs[-1:] if record.mission.has_surprises else record.legs
    return (Numbers(record, leg) for leg in legs if leg.start != leg.finish)


def _sides(numbers: Numbers) -> list[int]:
    """Where the tiles lie that hold 1 less, for a robot that was free to go there."""
    if numbers.record.ending.cause in NO_CHOICE:
        return []
    tile, values = numbers.tile, numbers.values
    ways = (way for way in range(4) if value_beside(values, tile, STEPS[way]) == values[tile] - 1)
    return sorted((way - numbers.heading) % 4 for way in ways)
