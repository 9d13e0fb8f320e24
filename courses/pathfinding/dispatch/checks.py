"""One check is needed to pass. The other checkpoints are ways to a higher mark."""

import math
from itertools import accumulate, pairwise

from labrider.exercises import check, fail, hint
from labrider.exercises.kinds.driving import MissionRun
from labrider.model import seconds
from labrider.record.endings import Cause
from labrider.record.events import Action, Served

from .shifts import shift  # noqa: F401 - exercise.yaml names it

LONG_REST = 120  # seconds
NEAR_ENOUGH, SHARED_ENOUGH = 1.25, 1.1  # times the solution's turnaround
LATE_ENOUGH = 150  # seconds more than the solution's lateness
CAUSES = {"left-waiting": "Requests are left waiting while every robot is idle"}


@check(challenge=True, first_mission=True)
def charges_in_lulls(run: MissionRun) -> None:
    """No robot stands about with a low battery."""
    if advice := stands_about.function(run):
        fail(str(advice))


@check(challenge=True, first_mission=True, after=charges_in_lulls)
def short_waits(run: MissionRun) -> None:
    """Requests do not wait long."""
    _turnaround_within(
        run, NEAR_ENOUGH, "Choose by hospital.travel_time(robot.place, request.pickup)."
    )


@check(challenge=True, first_mission=True, after=short_waits)
def on_time(run: MissionRun) -> None:
    """Little is late."""
    lateness, enough = run.figures()["lateness"], _reference(run, "lateness") + LATE_ENOUGH
    if lateness > enough:
        fail(
            f"Its deliveries were {lateness:.0f} s late in all, and {enough:.0f} s would do.",
            hint="Add a little of request.deadline - hospital.time to a request's cost.",
        )


@check(challenge=True, first_mission=True, after=on_time)
def shares_trips(run: MissionRun) -> None:
    """Robots carry two items when that saves time."""
    if advice := one_at_a_time.function(run):
        fail(str(advice))
    _turnaround_within(run, SHARED_ENOUGH, "Share a trip only if it saves driving.")


@hint
def takes_from_nothing(run: MissionRun) -> str | None:
    """It chooses a request when none is waiting."""
    ending = run.record.ending
    is_empty = ending.exception == "IndexError" or " empty" in ending.message
    if is_empty and "waiting" in _failed_line(run):
        return (
            "hospital.waiting is often empty, and robot.take makes it shorter. Put "
            '"if hospital.waiting:" inside the loop over the robots, before you choose.'
        )
    return None


@hint
def takes_twice(run: MissionRun) -> str | None:
    """Two robots are given the same request."""
    if "has taken it already" in run.record.ending.message:
        return (
            "A request leaves hospital.waiting when a robot takes it, but stays in any copy that "
            "you made. Read hospital.waiting afresh for each robot."
        )
    return None


@hint
def waits_in_a_loop(run: MissionRun) -> str | None:
    """dispatch waits for time to pass."""
    if run.record.ending.cause in (Cause.NO_MOVE, Cause.NO_CALL, Cause.SLEEP):
        return (
            "Time stands still until dispatch returns, so no robot can finish while it loops. "
            "Give the orders that you can, and return. It is called again when anything changes."
        )
    return None


@hint
def overloads(run: MissionRun) -> str | None:
    """A robot is planned more than it can carry."""
    if "its capacity is" in run.record.ending.message:
        return "Each pickup adds one to the load, and each drop takes one off. Put a drop sooner."
    return None


@hint
def never_takes(run: MissionRun) -> str | None:
    """dispatch never calls robot.take."""
    ending = run.record.ending
    is_unused = not any(request.robot is not None for request in run.record.requests)
    if ending.cause is Cause.NOT_DISPATCHED and ending.hint and is_unused:
        return (
            "No robot was ever given a request. What dispatch returns is ignored: call "
            "robot.take(request), for a robot whose list robot.stops is empty."
        )
    return None


@hint
def one_robot(run: MissionRun) -> str | None:
    """One robot does all the work."""
    workers = {request.robot for request in run.record.requests}
    if run.outcome == "completed" and len(workers) == 1 < len(run.record.mission.starts):
        return (
            "One robot took every request. robot.take adds to the stops that a robot has, so give "
            'a request only to one that has none: "if not robot.stops:".'
        )
    return None


@hint
def stands_about(run: MissionRun) -> str | None:
    """Robots do not charge while they are idle."""
    record, battery = run.record, run.record.mission.battery
    if run.outcome != "completed" or not battery:
        return None
    for robot in range(len(record.mission.starts)):
        for last, then in pairwise(record.events_of(robot)):
            if isinstance(last, Action | Served) and last.battery is not None:
                rest = seconds(then.time - (last.ended if isinstance(last, Action) else last.left))
                share = seconds(last.battery) / battery.capacity
                if rest > LONG_REST and share < 0.5 and not _is_charging(then):
                    return (
                        f"Robot {robot + 1} stood for {rest:.0f} s with its battery at "
                        f"{share:.0%}. Call robot.charge() when nothing is waiting, or it has to "
                        "charge in the middle of a rush."
                    )
    return None


@hint
def one_at_a_time(run: MissionRun) -> str | None:
    """Robots carry one item at a time."""
    record, change = run.record, {"pickup": 1, "drop": -1}
    if run.outcome != "completed" or record.mission.robot.capacity == 1:
        return None
    for robot in range(len(record.mission.starts)):
        kinds = (e.stop.kind for e in record.events_of(robot) if isinstance(e, Served))
        if max(accumulate(change.get(kind, 0) for kind in kinds), default=0) > 1:
            return None
    return (
        "No robot ever carried two items. Taking two requests is not enough, as it delivers the "
        "first before it fetches the second: put both pickups first, with robot.plan."
    )


def _is_charging(event: object) -> bool:
    return isinstance(event, Served) and event.stop.kind == "charge"


def _turnaround_within(run: MissionRun, factor: float, advice: str) -> None:
    turnaround, enough = run.figures()["turnaround"], factor * _reference(run, "turnaround")
    if turnaround > enough:
        said = f"Its mean turnaround was {turnaround:.0f} s, and {enough:.0f} s would do."
        fail(said, hint=advice)


def _reference(run: MissionRun, figure: str) -> float:
    """A copy of the exercise with no solution has none."""
    return float(run.reference.get(figure, math.inf))


def _failed_line(run: MissionRun) -> str:
    ending = run.record.ending
    return run.script.text_of(ending.line, ending.file) if ending.line else ""
