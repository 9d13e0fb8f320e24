"""Closes a run's record with a message that says where, what, and what to try."""

from msgspec.structs import replace

from labrider.interfaces.sensors import readings
from labrider.model import HEADINGS, Place
from labrider.planning import flood_fill
from labrider.record.endings import Cause, Ending, Hint
from labrider.record.events import Action, Event, Note, Print, Write
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.simulation import Simulation

CTRL_C = Ending("incomplete", "stopped by Ctrl-C.", None, Cause.INTERRUPTED)
LONGEST_MESSAGE = 4000
# The causes of a script that went round a loop while the robot stood still.
STANDING = (Cause.NO_MOVE, Cause.ENDLESS_PRINTING)
NOT_THE_CONTROLLERS = (Cause.UNREACHABLE, Cause.NOT_DISPATCHED)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record


def conclude(
    simulation: Simulation, script: Script, controllers: Ending | None, sensor_reads: int
) -> Record:
    """The simulation's ending if it has one, or else the controller's own, explained."""
    ending = simulation.ending or controllers or Ending("incomplete", "", None, Cause.ENDED_EARLY)
    record = simulation.record(script, ending, sensor_reads)
    record = replace(record, events=_without_half_a_refill(record.events, ending))
    if ending.outcome == "completed":
        if controllers and controllers.outcome not in ("completed", "incomplete"):
            later = replace(controllers, message=locate(script, controllers))
            ending = replace(ending, afterwards=later, hint=_hint(record, controllers))
        elif controllers and controllers.outcome == "completed":  # it tried to drive on
            ending = replace(ending, hint=_hint(record, controllers))
    elif not record.refused and ending.cause not in NOT_THE_CONTROLLERS:
        ending = _explain(record, simulation)
    return replace(record, ending=ending)


def _without_half_a_refill(events: list[Event], ending: Ending) -> list[Event]:
    """A loop that fills again and again is stopped anywhere. Keep its last whole fill."""
    wipes: list[int] = []  # where a 0 or a -1 follows a number, the last first
    later = None
    for index in reversed(range(len(events) if ending.cause in STANDING else 0)):
        event = events[index]
        if type(event) is Write:
            if later and event.number > 0:
                wipes.append(later)
            later = index if event.number <= 0 else None
        elif type(event) is not Print:
            break
        if len(wipes) == 2:
            return events[: wipes[0]] + [e for e in events[wipes[0] :] if type(e) is Print]
    return events


def locate(script: Script, ending: Ending) -> str:
    """The ending's message with its file and line in front, and that line's text below."""
    first, newline, rest = ending.message[:LONGEST_MESSAGE].partition("\n")
    text = script.text_of(ending.line or 0, ending.file).strip()[:200]
    shown = f"\n    {text}" if text else ""
    return f"{script.place(ending.line, ending.file)}: {first}{shown}{newline}{rest}"


def _explain(record: Record, simulation: Simulation) -> Ending:
    ending, robot, leg = record.ending, simulation.robots[0], record.legs[-1]
    if not ending.message:
        goal = record.mission.site.label(Place(leg.floor, leg.finish))
        ending = replace(ending, message=f"the script ended before the robot reached {goal}.")
    parts = [locate(record.script, ending)]
    if ending.cause == Cause.LEG_NOT_BEGUN:
        parts.append("The robot reached a stop. The next leg begins with a call of robot.is_ok().")
    if not ending.line and ending.outcome != "incomplete":
        for event in reversed(record.events):
            if isinstance(event, Action | Note) and event.line:
                last = record.script.place(event.line, event.file)
                parts.append(f"The last line known to run was {last}.")
                break
    if ending.cause != Cause.SYNTAX:
        sensors = readings(record.values_at(), robot.tile, robot.heading)
        said = ", ".join(f"{name} {value:g}" for name, value in sensors.items())
        pose = f"{robot.tile} facing {HEADINGS[robot.heading]}"
        parts.append(f"The robot stood on {pose}. Sensors: {said}.")
    grid = robot.knowledge.grid()
    has_route = not grid.walls[leg.finish] and flood_fill(grid, leg.finish)[robot.tile] > 0
    return replace(ending, message="\n".join(parts), hint=_hint(record, ending, has_route))


def _hint(record: Record, ending: Ending, has_route: bool = True) -> Hint | None:
    from labrider.runner.hints import hint_for

    return None if record.script.kind == "built-in" else hint_for(record, ending, has_route)
