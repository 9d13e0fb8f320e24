"""Translates a run of format version 1, which had one robot, one floor and few times."""

from typing import Any, Literal

import msgspec

from labrider.errors import InputError
from labrider.model import Place, Stop, Tile
from labrider.model.units import Heading, Index
from labrider.record import events as now
from labrider.record import stored
from labrider.record.endings import Cause, Ending, Hint, Outcome
from labrider.record.events import ActionKind, Time, Whole
from labrider.record.script import Line, Script


class _Event(msgspec.Struct, array_like=True, tag=str.lower):
    pass


class Action(_Event):
    kind: ActionKind
    line: Line
    x: int
    y: int
    heading: Heading
    ended: Time
    battery: Time | None = None
    result: Literal["done", "safety_stop", "crash", "flat"] = "done"


class Write(_Event):
    x: int
    y: int
    value: Whole | float | Literal["inf", "-inf", "nan"]
    line: Line


class Fill(_Event):
    dtype: Literal["<i4", "<f8"]
    data: bytes
    line: Line


class Print(_Event):
    text: str
    line: Line


class Served(_Event):
    stop: Index
    arrived: Time
    left: Time
    battery: Time | None = None


class People(_Event):
    moved: list[tuple[int, int, int, bool]]


class Shut(_Event):
    closures: list[int]


class Belief(_Event):
    closures: list[int]
    people: list[int]
    doors_cleared: list[Tile]


class _Stop(msgspec.Struct):
    kind: Literal["pickup", "drop", "charge", "end"]
    tile: Tile
    delivery: Index | None = None


class _Ending(msgspec.Struct):
    outcome: Outcome
    message: str
    line: Line | None = None
    cause: str = ""  # a cause, a hint's topic or an exception's name


class _Itinerary(msgspec.Struct):
    stops: list[_Stop]
    order: str = "fixed"
    best_time: Time | None = None
    best_moves: int | None = None
    refusal: _Ending | None = None


class _Run(msgspec.Struct):
    mission: dict[str, Any]
    itinerary: _Itinerary
    script: Script
    ending: _Ending
    events: list[Action | Write | Fill | Print | Served | People | Shut | Belief]
    sensor_reads: int = 0


SAME_BUT_TIMED: dict[type, Any] = {
    Write: now.Write,
    Fill: now.Fill,
    Print: now.Print,
    People: now.People,
    Shut: now.Shut,
}
# Where a hint's topic stood in for the cause, the outcome gives the usual one.
CAUSES = {"incomplete": Cause.ENDED_EARLY, "stuck": Cause.NO_MOVE, "error": Cause.EXCEPTION}
CAUSES |= {"limit": Cause.ENDLESS_PRINTING, "crashed": Cause.CRASHED}


def translate(data: bytes) -> stored.Run:
    run = msgspec.json.decode(data, type=_Run)
    itinerary = run.itinerary
    stops = [Stop(stop.kind, Place(0, stop.tile), stop.delivery) for stop in itinerary.stops]
    served = [event.stop for event in run.events if type(event) is Served]
    if served != list(range(len(stops)))[: len(served)] or not stops:
        raise InputError("its stops are out of order")
    return stored.Run(
        mission=_mission(run.mission),
        script=run.script,
        ending=_ending(run.ending),
        order=itinerary.order,
        best_time=itinerary.best_time,
        best_moves=itinerary.best_moves,
        refused=itinerary.refusal is not None,
        sensor_reads=run.sensor_reads,
        unserved=[[stored.Stop(s.kind, s.place, s.request) for s in stops[len(served) :]]],
        events=_events(run, stops),
    )


def _mission(old: dict[str, Any]) -> stored.Mission:
    def place(tile: object) -> object:
        return tile and (0, tile)

    try:
        battery = old["battery"]
        new = {
            "site": {"floors": [old["world"]]},
            "starts": [place(old["start"])],
            "requests": [
                delivery | {key: place(delivery[key]) for key in ("to", "pickup")}
                for delivery in old["deliveries"]
            ],
            "end": place(old["end"]),
            "battery": battery and battery | {"chargers": list(map(place, battery["chargers"]))},
        }
    except (KeyError, TypeError) as error:
        raise InputError(f"its mission is damaged: {error}") from None
    return msgspec.convert(old | new, stored.Mission)


def _ending(old: _Ending) -> Ending:
    message, _, advice = old.message.partition("\nHint: ")
    causes = {cause.value: cause for cause in Cause}
    cause = causes.get(old.cause) or CAUSES.get(old.outcome) or Cause(old.outcome)
    hint = Hint(old.cause, advice) if advice else None
    exception = old.cause if cause is Cause.EXCEPTION and not hint else ""
    return Ending(old.outcome, message, old.line, cause, hint=hint, exception=exception)


def _events(run: _Run, stops: list[Stop]) -> list[now.Event]:
    """An event with no time of its own came when the action or stop before it ended."""
    drops = (stop for stop in stops if stop.kind == "drop")
    events: list[now.Event] = [now.Taken(0, 0, stop.request or 0) for stop in drops]
    clock = 0
    for old in run.events:
        if type(old) is Action:
            after = old.x, old.y, old.heading, old.battery
            events.append(
                now.Action(clock, old.ended, 0, old.kind, *after, old.line, 0, old.result)
            )
            clock = old.ended
        elif type(old) is Served:
            events.append(now.Served(clock, 0, stops[old.stop], old.arrived, old.left, old.battery))
            clock = old.left
        elif type(old) is Belief:
            doors = [Place(0, tile) for tile in old.doors_cleared]
            events.append(now.Belief(clock, 0, old.closures, old.people, doors))
        else:
            events.append(SAME_BUT_TIMED[type(old)](clock, *msgspec.structs.astuple(old)))
    return events
