"""The words on a run's pictures and pages."""

from collections.abc import Sequence

from labrider.model import Mission, Place, Stop, Tile, seconds
from labrider.model.units import clock_time
from labrider.record.events import Served
from labrider.record.record import Record, robot_name
from labrider.views.theme import count, duration, label

MOST_NAMED = 40  # stops; with more, only stations have names
SHUTS = "The way at {} shuts.", "The way at {} opens."
SEES = "The robot sees that {} is shut.", "The robot counts {} as open again."
VERBS = {"pickup": "fetch", "drop": "deliver", "charge": "charge", "end": "end", "lift": "ride"}


def when(mission: Mission, time: float) -> str:
    """Seconds from the start, or the time of day if the mission has a clock."""
    return duration(time) if mission.clock is None else clock_time(time, mission.clock)


def title(record: Record, longest: int = 32) -> str:
    mission = record.mission
    name = label(mission.name, longest) or "A mission"
    if mission.is_fleet:
        return f"{name}, with {len(mission.starts)} robots"
    return f"{name}, driven by {label(record.script.name, longest)}"


def is_clean(record: Record) -> bool:
    """Whether the run was completed with nothing wrong in its script."""
    ending = record.ending
    return ending.outcome == "completed" and not (ending.afterwards or ending.hint)


def problem(record: Record) -> str:
    return "" if is_clean(record) else record.ending.full_message


def outcome(record: Record) -> str:
    faulty = record.ending.outcome == "completed" and not is_clean(record)
    return record.ending.outcome + ", with an error" * faulty


def figures(record: Record, in_full: bool = False) -> str:
    summary = record.summary()
    clock, took = record.mission.clock, summary["time"]
    time = (
        duration(took) if clock is None else f"{clock_time(0, clock)} to {clock_time(took, clock)}"
    )
    parts = [time, count(summary["moves"], "move")]
    parts += [count(summary["turns"], "turn")] * record.mission.is_round
    if in_full or not record.mission.is_round:
        parts.insert(0, f"{summary['delivered']:,} of {summary['deliveries']:,} delivered")
    parts += [f"{summary['late']:,} late"] * bool(summary["late"])
    if in_full and summary["safety_stops"]:
        parts.append(count(summary["safety_stops"], "safety stop"))
    return f"{outcome(record)}: {', '.join(parts)}"


def best(record: Record) -> str:
    if record.best_time is None or record.best_moves is None:
        return ""
    return (
        f"best possible: {duration(seconds(record.best_time))}, {count(record.best_moves, 'move')}"
    )


def verdict(record: Record) -> str:
    return figures(record).capitalize() + (f" ({least})" if (least := best(record)) else "")


def item_of(mission: Mission, stop: Stop) -> str:
    return "" if stop.request is None else mission.requests[stop.request].item.strip()


def task(mission: Mission, stop: Stop) -> str:
    return f"{VERBS[stop.kind]} {item_of(mission, stop)}".strip()


def served(record: Record, event: Served) -> str:
    mission, stop = record.mission, event.stop
    doing = {
        "pickup": f"fetches {item_of(mission, stop) or 'an item'}",
        "drop": f"delivers {item_of(mission, stop)}".strip(),
        "charge": "charges",
        "end": "ends its round",
        "lift": "calls the lift",
    }[stop.kind]
    late = record.lateness(stop.request or 0) if stop.kind == "drop" else 0
    time = when(mission, seconds(event.arrived)) + f", {duration(late)} late" * bool(late)
    who = robot_name(event.robot) if mission.is_fleet else "The robot"
    return f"{who} {doing} at {mission.site.label(stop.place)} at {time}."


def closures_change(
    mission: Mission, before: Sequence[int], now: Sequence[int], came: str, went: str
) -> str:
    closures = ((n, mission.closures[n]) for n in sorted({*now} ^ {*before}))
    places = ((n, mission.site.label(Place(c.floor, c.centre))) for n, c in closures)
    return " ".join((came if number in now else went).format(place) for number, place in places)


def place_names(record: Record, floor: int) -> dict[Tile, str]:
    """The stations' names, those on the round first. Other stops go by what happens there."""
    mission, world = record.mission, record.mission.site.floors[floor]
    names = {mission.starts[0]: "Start"} if mission.is_round else {}
    for stop in record.stops if mission.is_round and len(record.stops) <= MOST_NAMED else ():
        item = item_of(mission, stop) or f"Delivery {(stop.request or 0) + 1}"
        roles = {"drop": item, "pickup": f"Fetch {item}", "charge": "Charger"}
        names.setdefault(stop.place, roles.get(stop.kind, stop.kind.capitalize()))
    here = {place.tile: name for place, name in names.items() if place.floor == floor}
    here |= dict.fromkeys(world.letter_on, "") | world.name_on
    return {tile: name for tile, name in here.items() if name.strip()}


def leg_name(record: Record, number: int) -> str:
    leg = record.legs[number]
    names, world = place_names(record, leg.floor), record.mission.site.floors[leg.floor]
    return " → ".join(label(names.get(t) or world.label(t), 14) for t in (leg.start, leg.finish))


def leg_time(record: Record, number: int) -> str:
    leg = record.legs[number]
    if leg.arrived is None:
        return "not reached"
    late = any(record.lateness(stop.request or 0) for stop in leg.stops if stop.kind == "drop")
    return duration(seconds(leg.ended - leg.began)) + ", late" * late
