"""The words on a run's pictures."""

from labrider.model import Tile, seconds
from labrider.record.record import Record
from labrider.views.plots.sheet import label
from labrider.views.scene import Scene


def place_names(scene: Scene) -> dict[Tile, str]:
    """The stations' names, those on the round first. Other stops go by what happens there."""
    mission = scene.record.mission
    names = {mission.start: "Start"}
    for stop in scene.record.stops:
        number = stop.request or 0
        item = "" if stop.request is None else mission.requests[number].item.strip()
        item = item or f"Delivery {number + 1}"
        roles = {"drop": item, "pickup": f"Fetch {item}", "charge": "Charger", "end": "End"}
        names.setdefault(stop.tile, roles[stop.kind])
    names |= dict.fromkeys(mission.world.letters.values(), "") | mission.world.name_on
    return {tile: name for tile, name in names.items() if name.strip()}


def leg_name(scene: Scene, number: int) -> str:
    leg, names, world = scene.record.legs[number], place_names(scene), scene.record.mission.world

    def name(tile: Tile) -> str:
        return label(names.get(tile) or world.label(tile), 14)

    return f"{name(leg.start)} → {name(leg.finish)}"


def leg_time(record: Record, number: int) -> str:
    leg = record.legs[number]
    if leg.arrived is None:
        return "not reached"
    late = any(record.lateness(stop.request or 0) for stop in leg.stops if stop.kind == "drop")
    return _clock(seconds(leg.ended - leg.began)) + ", late" * late


def title(record: Record) -> str:
    return f"{mission_name(record)}, driven by {label(record.script.name, 24)}"


def mission_name(record: Record) -> str:
    return label(record.mission.name, 32) or "A mission"


def figures(record: Record) -> str:
    summary = record.summary()
    counts = f"{count(summary['moves'], 'move')}, {count(summary['turns'], 'turn')}"
    late = f", {summary['late']} late" if summary["late"] else ""
    return f"{summary['outcome']}: {_clock(summary['time'])}, {counts}{late}"


def best(record: Record) -> str:
    time, moves = record.best_time, record.best_moves
    if time is None or moves is None:
        return ""
    return f"best possible: {_clock(seconds(time))}, {count(moves, 'move')}"


def verdict(record: Record) -> str:
    return figures(record).capitalize() + (f" ({least})" if (least := best(record)) else "")


def status(scene: Scene, step: int) -> str:
    record, pose = scene.record, scene.poses[scene.steps[step].pose]
    parts = [
        f"Action {pose.actions:,} of {len(record.actions):,}",
        f"leg {pose.leg + 1}",
        _clock(seconds(pose.time)),
    ]
    if pose.battery is not None and record.mission.battery:
        parts.append(f"battery {seconds(pose.battery) / record.mission.battery.capacity:.0%}")
    return ", ".join(parts)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def _clock(time: float) -> str:
    return f"{time:,.1f} s"
