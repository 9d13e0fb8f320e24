"""Closes a run's record with a message that says where, what, and what to try."""

from msgspec.structs import replace

from labrider.model import HEADINGS
from labrider.simulation.itinerary import Ending
from labrider.simulation.record import Record, Script
from labrider.simulation.simulator import Simulator

CTRL_C = Ending("incomplete", "stopped by Ctrl-C.", None, "interrupted")
HINT = "\nHint: "  # comes before the last part of a message
LONGEST_MESSAGE = 4000


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record


def conclude(
    simulator: Simulator, script: Script, controllers: Ending | None, sensor_reads: int
) -> Record:
    """The simulator's ending if it has one, or else the controller's own, explained."""
    ending = simulator.ending or controllers or Ending("incomplete", "", None, "ended-early")
    record = Record(
        mission=simulator.mission,
        itinerary=simulator.itinerary,
        script=script,
        ending=ending,
        sensor_reads=sensor_reads,
        events=simulator.events,
    )
    if ending.outcome == "completed":
        if controllers and controllers.outcome not in ("completed", "incomplete"):
            later = locate(script, controllers)
            ending = replace(ending, message=f"{ending.message} After that, {later}")
    elif ending.outcome == "unreachable":
        ending = replace(ending, message=ending.message[:1].upper() + ending.message[1:])
    elif not simulator.itinerary.refusal:
        ending = _explain(record, simulator)
    return replace(record, ending=ending)


def locate(script: Script, ending: Ending) -> str:
    """The ending's message with its file and line in front, and that line's text below."""
    first, newline, rest = ending.message[:LONGEST_MESSAGE].partition("\n")
    if not ending.line:
        return f"{script.name}: {first}{newline}{rest}"
    text = script.text_of(ending.line).strip()[:200]
    shown = f"\n    {text}" if text else ""
    return f"{script.name}, line {ending.line}: {first}{shown}{newline}{rest}"


def _explain(record: Record, simulator: Simulator) -> Ending:
    from labrider.scripts.hints import Evidence, hint_for

    ending, evidence = record.ending, Evidence(record, simulator)
    if not ending.message:
        goal = record.mission.world.label(evidence.finish)
        ending = replace(ending, message=f"it ended before the robot reached {goal}.")
    parts = [locate(record.script, ending)]
    if not ending.line and ending.outcome != "incomplete":
        lines = (getattr(event, "line", 0) for event in reversed(record.events))
        if last := next(filter(None, lines), None):
            parts.append(f"The last line known to run was line {last}.")
    if ending.cause not in ("SyntaxError", "IndentationError", "TabError"):
        sensors = ", ".join(f"{name} {value:g}" for name, value in evidence.sensors.items())
        pose = f"{simulator.tile} facing {HEADINGS[simulator.heading]}"
        parts.append(f"The robot stood on {pose}. Sensors: {sensors}.")
    cause = ending.cause
    if record.script.kind != "built-in" and (hint := hint_for(evidence)):
        cause = hint.cause
        parts.append(f"Hint: {hint.text}")
    return replace(ending, message="\n".join(parts), cause=cause)
