"""The checkpoints, and which of them one run has reached."""

from labrider.exercises.kinds.driving import MissionRun
from labrider.model import Mission
from labrider.planning import flood_fill
from labrider.record.endings import Cause
from labrider.record.events import Fill, Write
from labrider.record.legs import Leg
from labrider.record.record import Record

from .advice import first_wrong_step
from .fill import FillHistory, first_drive

TITLES = {
    1: "Walls hold -1 and all other tiles 0.",
    2: "The finish holds 1.",
    3: "The free neighbours of the finish hold 2.",
    4: "The fill has reached the start, and every number is right.",
    5: "The robot drives to the first stop in the fewest moves.",
    6: "The robot delivers every leg in the fewest moves, on any map.",
}
TASKS = {
    1: "give every wall the value -1, and every other tile 0",
    2: "put 1 on the finish",
    3: "put 2 on the free tiles beside the finish",
    4: "keep numbering outward until the start has a number",
    5: "drive downhill to the finish",
    6: "fill and drive again for every leg",
}
DROVE, DELIVERED = 5, 6
FIRST_STEP_ACTIONS = 10


def fewest_moves(mission: Mission, leg: Leg) -> int | None:
    """None where doors, closures or people may force a detour."""
    if mission.has_surprises:
        return None
    return int(flood_fill(mission.grid_on(leg.floor), leg.finish)[leg.start]) - 1


def drove_well(mission: Mission, leg: Leg) -> bool:
    return leg.arrived is not None and fewest_moves(mission, leg) in (None, leg.moves)


def is_perfect(record: Record) -> bool:
    """Whether it delivered every leg in the fewest moves."""
    completed = record.ending.outcome == "completed"
    return completed and all(drove_well(record.mission, leg) for leg in record.legs)


def reached(record: Record) -> int:
    """The highest of checkpoints 1 to 5 that this run passes, or 0."""
    if record.refused:
        return 0
    if drove_well(record.mission, first_drive(record)):
        return DROVE
    return FillHistory(record).reached()


def progress(run: MissionRun) -> str | None:
    """For a script that did not finish: what it has got right, and what comes next."""
    record, ending = run.record, run.record.ending
    not_its_fault = ending.outcome in ("unreachable", "flat_battery")
    if not_its_fault or ending.cause in (Cause.SYNTAX, Cause.INTERRUPTED):
        return None
    done = reached(record)
    if record.actions and record.mission.has_surprises:
        return None  # this mission is beyond the lesson
    has_numbers = any(isinstance(event, Write | Fill) for event in record.events)
    # The lesson's first step drives a few tiles, and writes nothing.
    is_first_step = ending.cause == Cause.ENDED_EARLY and not has_numbers
    is_first_step = is_first_step and 0 < len(record.actions) <= FIRST_STEP_ACTIONS
    if not (done or is_first_step) and (ending.topic != Cause.ENDED_EARLY or record.actions):
        return None
    so_far = f"Checkpoint {done} of the lesson is reached. {TITLES[done]}\n" if done else ""
    if not ending.hint and (step := first_wrong_step(record)):
        so_far = f"{step}\n{so_far}"
    return f"{so_far}Next is checkpoint {done + 1}: {TASKS[done + 1]}."
