"""A run as text: the map with the route, the legs, and the verdict."""

from collections.abc import Iterator
from itertools import pairwise, product

from labrider.model import STEPS, Place, Stop, Tile, seconds
from labrider.record.events import Belief, Shut
from labrider.record.legs import Leg
from labrider.record.record import Record
from labrider.views.terminal import one_line, say, table
from labrider.views.text_map import text_map, text_values
from labrider.views.theme import table_seconds

ARROWS = dict(zip(STEPS, ">^<v", strict=True))
KEY = {
    "@": "the robot",
    "o": "a stop",
    "+": "a door",
    "%": "was shut",
    "&": "where a person starts",
}
ORDERS = {
    "exact": "LabRider chose the order of the stops, and it is exact: none is better.",
    "heuristic": "LabRider chose the order of the stops by a heuristic: a better one may exist.",
}


def print_run(record: Record, note: str | None = None) -> None:
    say(one_line(f"{record.mission.name}, driven by {record.script.name}"), "bold")
    for part in _parts(record):
        say(f"\n{part}")
    completed = record.ending.outcome == "completed"
    say(f"\n{record.ending.outcome}: {_score(record)}", "bold green" if completed else "bold red")
    say(record.ending.full_message)
    if note:
        say(f"\n{note}", "cyan")


def _parts(record: Record) -> Iterator[str]:
    if not record.mission.is_round:
        from labrider.views.day_text import day_parts

        yield from day_parts(record) if record.is_day else ()
        return
    yield _route_maps(record)
    if record.script.kind != "built-in" and (values := record.values_at()).any():
        yield f"Tile values at the end:\n{text_values(values, record.legs[-1].path[-1])}"
    yield _legs(record)
    if record.order in ORDERS:
        yield ORDERS[record.order]
    if any(delivery.item or delivery.deadline is not None for delivery in record.mission.requests):
        yield _deliveries(record)
    if record.mission.closures:
        yield _closures(record)


def _route_maps(record: Record) -> str:
    """Each floor that the robot was on, lowest first."""
    floors, lines, shown = record.mission.site.floors, [], ""
    for floor in sorted({leg.floor for leg in record.legs}):
        drawn = text_map(floors[floor], _marks(record, floor))
        lines += [f"{one_line(floors[floor].name)}:", drawn, ""] if len(floors) > 1 else [drawn]
        shown += drawn.partition("(")[0]
    key = [f"{mark} {meaning}" for mark, meaning in KEY.items() if mark in shown]
    return "\n".join([*lines, ", ".join(["> ^ < v the route", *key])])


def _marks(record: Record, floor: int) -> dict[Tile, str]:
    mission = record.mission
    marks = {person.route[0]: "&" for person in mission.people if person.floor == floor}
    for leg in (leg for leg in record.legs if leg.floor == floor):
        for here, there in pairwise(leg.path):
            marks[here] = ARROWS.get((there[0] - here[0], there[1] - here[1]), "?")
    ever_shut = {n for event in record.events if type(event) is Shut for n in event.closures}
    for closure in (mission.closures[n] for n in ever_shut if mission.closures[n].floor == floor):
        (x, y), (width, height) = closure.corner, closure.size
        marks |= dict.fromkeys(product(range(x, x + width), range(y, y + height)), "%")
    stops = mission.starts[0], *(stop.place for stop in record.stops)
    places = {place.tile: "o" for place in stops if place.floor == floor}
    places |= mission.site.floors[floor].letter_on
    if record.ending.outcome != "completed" and record.legs[-1].floor == floor:
        places[record.legs[-1].path[-1]] = "@"
    return {tile: mark for tile, mark in marks.items() if tile not in places} | places


def _legs(record: Record) -> str:
    mission, summary, waited = record.mission, record.summary(), _waits(record)

    def label(leg: Leg, tile: Tile) -> str:
        return mission.site.label(Place(leg.floor, tile))

    columns: dict[str, list[object]] = {
        "leg": [*range(1, len(record.legs) + 1), "total", "best"],
        "from": [label(leg, leg.start) for leg in record.legs],
        "to": [
            label(leg, leg.finish) + " (not reached)" * (leg.arrived is None) for leg in record.legs
        ],
        "to do": [", ".join(_task(record, stop) for stop in leg.stops) for leg in record.legs],
        "moves": [*(leg.moves for leg in record.legs), summary["moves"], summary["best_moves"]],
        "turns": [*(leg.turns for leg in record.legs), summary["turns"]],
        "seconds": [
            *(table_seconds(seconds(leg.ended - leg.began)) for leg in record.legs),
            table_seconds(summary["time"]),
            table_seconds(summary["best_time"]),
        ],
        "waiting": [table_seconds(seconds(wait)) for wait in (*waited, sum(waited))],
        "people met": [_people_met(record, leg) for leg in record.legs],
        "battery": [_battery_left(record, leg) for leg in record.legs],
    }
    wanted = {
        "to do": set(columns["to do"]) != {"deliver"},
        "waiting": any(waited) or mission.closures or mission.people,
        "people met": mission.people,
        "battery": mission.battery,
    }
    columns = {name: cells for name, cells in columns.items() if wanted.get(name, True)}
    height = len(columns["leg"])
    padded = [["" if c is None else c for c in (*cs, "", "")][:height] for cs in columns.values()]
    return table(list(columns), zip(*padded, strict=True), left=4 if "to do" in columns else 3)


def _task(record: Record, stop: Stop) -> str:
    verb = {"pickup": "fetch", "drop": "deliver", "lift": "take the lift"}.get(stop.kind, stop.kind)
    item = "" if stop.request is None else record.mission.requests[stop.request].item
    return f"{verb} {item}".strip()


def _waits(record: Record) -> list[int]:
    return [
        sum(getattr(event, "waited", 0) for event in record.events[leg.first_event : leg.end_event])
        for leg in record.legs
    ]


def _people_met(record: Record, leg: Leg) -> int:
    events = record.events[leg.first_event : leg.end_event]
    return len({number for event in events if type(event) is Belief for number in event.people})


def _battery_left(record: Record, leg: Leg) -> str:
    """The charge on arriving, and after charging if the robot did."""
    events = record.events[leg.first_event : leg.end_event]
    levels = [level for event in events if (level := getattr(event, "battery", None)) is not None]
    ends = dict.fromkeys((min(levels), levels[-1])) if levels else {}
    return " to ".join(table_seconds(seconds(level)) for level in ends)


def _deliveries(record: Record) -> str:
    rows = []
    for stop in record.stops:
        if stop.kind == "drop" and (index := stop.request) is not None:
            delivery, arrived = record.mission.requests[index], record.arrivals.get(index)
            late = record.lateness(index)
            on_time = "" if None in (arrived, delivery.deadline) else "on time"
            rows.append(
                (
                    delivery.item or f"delivery {index + 1}",
                    record.mission.site.label(delivery.to),
                    f"{delivery.priority:g}",
                    table_seconds(delivery.deadline),
                    "never" if arrived is None else table_seconds(seconds(arrived)),
                    table_seconds(late) if late else on_time,
                )
            )
    return table(("item", "to", "priority", "deadline", "arrived", "late by"), rows, left=2)


def _closures(record: Record) -> str:
    first_seen: dict[int, int] = {}
    for event in record.events:
        if type(event) is Belief:
            first_seen = dict.fromkeys(event.closures, event.time) | first_seen
    rows = [
        (
            record.mission.site.label(Place(closure.floor, closure.centre)),
            table_seconds(closure.start),
            table_seconds(closure.until) or "for good",
            table_seconds(seconds(first_seen[number])) if number in first_seen else "never",
        )
        for number, closure in enumerate(record.mission.closures)
    ]
    return table(("closure at", "from", "until", "seen by the robot"), rows)


def _score(record: Record) -> str:
    summary = record.summary()
    parts = [f"{summary['delivered']} of {summary['deliveries']} delivered"]
    if summary["late"]:
        parts.append(f"{summary['late']} late")
    if summary["safety_stops"]:
        parts.append(f"{summary['safety_stops']} safety stop" + "s" * (summary["safety_stops"] > 1))
    return ", ".join(parts)
