"""The four checkpoints. Each is judged on the missions that have what it is about."""

from labrider.exercises import check, fail, hint, mark
from labrider.exercises.kinds import driving
from labrider.exercises.kinds.driving import MissionRun
from labrider.exercises.rules import Failed
from labrider.model import STEPS
from labrider.record.endings import Cause
from labrider.record.events import Action, Fill, Seen, Write

from .wings import busy_wing, empty_wing, locked_wing  # noqa: F401 - exercise.yaml names them

PATIENT = 1.3  # times the solution's seconds


@check(after=None)
def unknown_walls(run: MissionRun) -> None:
    """It delivers everything with no floor plan."""
    if not (run.record.mission.closures or run.record.mission.people):
        driving.completes.function(run)


@check(after=unknown_walls)
def shut_doors(run: MissionRun) -> None:
    """It delivers everything when doors are shut."""
    if not run.record.mission.people:
        driving.completes.function(run)


@check(after=shut_doors)
def people(run: MissionRun) -> None:
    """It loses little time to people."""
    driving.completes.function(run)
    time, enough = run.figures()["time"], PATIENT * run.reference.get("time", float("inf"))
    # On an unknown map, luck moves the time as much as people do.
    if run.record.mission.people and run.record.mission.known and time > enough:
        fail(
            f"It took {time:g} s, and {enough:.0f} s is enough.",
            "flees-people",
            hint=str(flees_people.function(run) or ""),
        )


@check(after=people)
def no_safety_stops(run: MissionRun) -> None:
    """It never drives at a person or a shut door."""
    if stops := _safety_stops(run):
        first = stops[0]
        fail(
            f"It made {len(stops)} safety stop{'s' * (len(stops) > 1)}, the first on "
            f"({first.x}, {first.y}). Each one halves what the mission earns.",
            line=first.line,
        )


@mark(despite_wandering=True)
def deliveries(run: MissionRun) -> None:
    """An equal share for each delivery, halved for each safety stop."""
    stops = len(_safety_stops(run))
    try:
        driving.deliveries.function(run)
    except Failed as failed:
        reason = failed.failure.message + " Each safety stop halves that." * bool(stops)
        fail(reason, failed.failure.cause, earned=failed.failure.earned / 2**stops)
    if stops:
        fail("each safety stop halves them.", earned=1 / 2**stops)


@hint
def stale_fill(run: MissionRun) -> str | None:
    """The robot drives by an old fill."""
    if run.outcome != "crashed":
        return None
    for event in reversed(run.record.events):
        if isinstance(event, Write | Fill):
            break
        if isinstance(event, Seen) and _ahead(run.record.actions[-1]) in event.tiles:
            return (
                "The robot saw this wall after its last fill, so the numbers still led through "
                "it. Call fill() before every step."
            )
    return None


@hint
def walls_from_unseen(run: MissionRun) -> str | None:
    """Unseen tiles are treated as walls."""
    mission, values = run.record.mission, run.record.values_at()
    if run.outcome in ("completed", "error") or mission.known or not (values == -1).any():
        return None
    seen = {tile for e in run.record.events if isinstance(e, Seen) for tile in e.tiles}
    numbered = {(int(x), int(y)) for x, y in zip(*(values != -1).nonzero(), strict=True)}
    if not run.figures()["moves"] and numbered <= seen | {run.record.legs[-1].finish}:
        return (
            "Every tile that the robot has not seen holds -1, so there is never a route. Hope for "
            "the best: a tile is free until map.blocked says that it is not."
        )
    return None


@hint
def off_the_map(run: MissionRun) -> str | None:
    """The fill runs off the edge of the map."""
    if run.record.ending.exception == "IndexError" and "fixed_grid" in run.source:
        return (
            "map.blocked is true outside the map, but the walls of fixed_grid() end at its edge. "
            "Check that the tile is inside before you look it up."
        )
    return None


@hint
def never_waits(run: MissionRun) -> str | None:
    """The robot does not wait when there is no route."""
    ending, mission = run.record.ending, run.record.mission
    has_waited = any(action.kind == "wait" for action in run.record.actions)
    could_be_shut_out = (mission.closures or mission.people) and run.figures()["moves"]
    if could_be_shut_out and not has_waited and ending.cause in (Cause.NO_MOVE, Cause.SPIN):
        return (
            "Every way to the finish is shut for now, so no fill can reach the robot. Let the "
            "fill end when its frontier is empty. If the robot's tile has no number then, call "
            "robot.wait(): doors open only while time passes."
        )
    return None


@hint
def drives_blind(run: MissionRun) -> str | None:
    """The robot drives at people and shut doors."""
    if run.outcome == "completed" and _safety_stops(run):
        return (
            "The numbers may lead through someone. Before robot.move_forward(), ask map.blocked "
            "about the tile ahead, and if it is blocked, call robot.wait() instead."
        )
    return None


@hint
def flees_people(run: MissionRun) -> str | None:
    """The robot turns away from people."""
    has_waited = any(action.kind == "wait" for action in run.record.actions)
    is_direct = run.outcome == "completed" and not run.wandering()
    if is_direct and run.record.mission.people and not has_waited:
        return (
            "It goes the long way round anyone whom it sees, though they would soon have moved. "
            "Fill by map.fixed_grid().walls, which leaves people out."
        )
    return None


def _safety_stops(run: MissionRun) -> list[Action]:
    return [action for action in run.record.actions if action.result == "safety_stop"]


def _ahead(action: Action) -> tuple[int, int]:
    dx, dy = STEPS[action.heading - 2 * (action.kind == "backward")]
    return action.x + dx, action.y + dy
