"""The lesson's checkpoints, from numbering the walls to delivering everything."""

from labrider.exercises import check, fail, hint
from labrider.exercises.kinds.driving import MissionRun
from labrider.exercises.rules import Failed
from labrider.record.endings import Hint
from labrider.record.events import Fill, Write

from .advice import advice
from .causes import CAUSES  # noqa: F401 - LabRider reads it
from .criteria import checkpoints, deliveries, reference, route  # noqa: F401 - the marks
from .failures import driving_failure, numbers_failure
from .fill import FILLED
from .progress import DELIVERED, is_perfect, progress, reached  # noqa: F401 - LabRider calls progress

# Mistakes of their own, but also what another wrong fill can look like on some missions.
SIDE_EFFECTS = {"fill-never-raised", "fill-stops-short"}


@check(after=None, first_mission=True)
def checkpoint_1(run: MissionRun) -> None:
    """Walls hold -1 and all other tiles 0."""
    _reach(run, 1)


@check(after=checkpoint_1, first_mission=True)
def checkpoint_2(run: MissionRun) -> None:
    """The finish holds 1."""
    _reach(run, 2)


@check(after=checkpoint_2, first_mission=True)
def checkpoint_3(run: MissionRun) -> None:
    """The free neighbours of the finish hold 2."""
    _reach(run, 3)


@check(after=checkpoint_3, first_mission=True)
def checkpoint_4(run: MissionRun) -> None:
    """The fill has reached the start, and every number is right."""
    _reach(run, 4)


@check(after=checkpoint_4, first_mission=True)
def checkpoint_5(run: MissionRun) -> None:
    """The robot drives to the first stop in the fewest moves."""
    _reach(run, 5)


@check(after=checkpoint_5)
def checkpoint_6(run: MissionRun) -> None:
    """The robot delivers every leg in the fewest moves, on any map."""
    _reach(run, DELIVERED)


@check(after=checkpoint_6, challenge=True)
def sensor_free(run: MissionRun) -> None:
    """Challenge: checkpoint 6 without reading a sensor."""
    if run.record.sensor_reads:
        fail(
            "The script reads robot.front, left, right or center. For the challenge, work out the "
            "tiles round the robot from robot.posX, robot.posY and robot.dir, and read map.value.",
            "reads-sensors",
        )


@check(after=checkpoint_6, challenge=True)
def by_astar(run: MissionRun) -> None:
    """Challenge: checkpoint 6 with A* in place of the flood."""
    if any(isinstance(event, Write | Fill) for event in run.record.events):
        fail(
            "The script numbers the tiles. For the challenge, leave map.value alone, and drive "
            "along the path that your astar returns.",
            "numbers-tiles",
        )


@hint
def flood_fill_mistake(run: MissionRun) -> Hint | None:
    """The numbers, or the driving by them, are wrong."""
    return advice(run.record)


def _reach(run: MissionRun, checkpoint: int) -> None:
    """A run that passes a later checkpoint passes the earlier ones too."""
    record = run.record
    # The quickest route need not have the fewest moves.
    if is_perfect(record) or (run.options["mark_by"] == "time" and run.outcome == "completed"):
        return
    if checkpoint > reached(record):
        if checkpoint <= FILLED and not record.refused:
            raise Failed(numbers_failure(record, checkpoint))
        raise Failed(driving_failure(record, name_mission=checkpoint == DELIVERED))
