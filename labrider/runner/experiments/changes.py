"""The changes to try. Each one makes up for a mistake, and so shows that it was made."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

from labrider.interfaces.sensors import SENSORS
from labrider.model import Tile
from labrider.record.script import Location
from labrider.runner.experiments.findings import EVERY_TURN, Finding
from labrider.runner.experiments.trial import POLLS, Change, ChangedValues, Trial

QUARTER = math.pi / 2
IDLE_POLLS = 4  # more than one lap of a driving loop makes
SENSOR_NAMES = ("front", "left", "right", "center")


def swapped(owner: str, one: str, other: str) -> Change:
    return {one: attrgetter(f"{owner}.{other}"), other: attrgetter(f"{owner}.{one}")}


TURNS_SWAPPED = swapped("robot", "turn_left", "turn_right")
# What the script would need robot.dir to be, for a heading of 0 (east) to 3 (south).
DIRECTIONS: dict[str, Callable[[int], float]] = {
    "dir-in-degrees": lambda heading: heading * 90,
    "dir-in-quarters": lambda heading: heading,
    "dir-negative": lambda heading: ((heading + 1) % 4 - 1) * QUARTER,
    "dir-reversed": lambda heading: (heading + 2) % 4 * QUARTER,
}
MIRRORED_DIRECTIONS: dict[str, Callable[[int], float]] = {
    "y-flipped": lambda heading: -heading % 4 * QUARTER,
    "x-flipped": lambda heading: (2 - heading) % 4 * QUARTER,
    "dir-from-north": lambda heading: (1 - heading) % 4 * QUARTER,
}


def changes_for(plain: Trial) -> Iterator[tuple[Finding, Change]]:
    """Those that could matter to a script that did as in `plain`, the likeliest first."""
    # No change to the driving can make up for a fill that is too short to be right.
    if plain.first_number and not plain.is_on_slope:
        yield from _planning_changes(plain)
        return
    yield from _driving_changes(plain)
    yield from _planning_changes(plain)
    for file, line in dict.fromkeys(plain.turned_at[-2:]):
        name = f"the turn at {plain.guard.script.place(line, file)} goes"
        yield Finding("turns-swapped", name), _turn_swapped_at((file, line))


def _driving_changes(plain: Trial) -> Iterator[tuple[Finding, Change]]:
    if plain.drove_by_numbers and plain.used("value", *SENSOR_NAMES):
        yield Finding("followed-smallest"), WALLS_ARE_HIGH
        for topic, shift in (("uphill", -2), ("wrong-target", -1), ("wrong-target", 1)):
            yield Finding(topic), _reading(_own_tile_shifted(shift))
    if plain.used("turn_left", "turn_right"):
        yield Finding("turns-swapped", EVERY_TURN), TURNS_SWAPPED
    if plain.used("move_backward"):
        yield Finding("wrong-move"), swapped("robot", "move_forward", "move_backward")
    if plain.used("dir"):
        for topic, direction in (DIRECTIONS | MIRRORED_DIRECTIONS).items():
            change = _heading(direction)
            yield Finding(topic), change
            if topic in MIRRORED_DIRECTIONS:
                yield Finding(topic), {**change, **TURNS_SWAPPED}
    if plain.used("is_arrived") and not plain.moves:
        yield Finding("arrival-test"), {"is_arrived": lambda t: lambda: not t.robot.is_arrived()}
    if plain.polls > IDLE_POLLS:
        yield Finding("never-moves"), _when_idle("move_forward")
        yield Finding("never-turns"), _when_idle("turn_left")


def _planning_changes(plain: Trial) -> Iterator[tuple[Finding, Change]]:
    if plain.used("blocked"):
        yield Finding("walls-inverted"), {"blocked": lambda t: lambda *at: not t.map.blocked(*at)}
        name = "map.blocked(x, y)"
        yield Finding("swapped-axes", name), {"blocked": lambda t: lambda y, x: t.map.blocked(x, y)}
    for owner, name in (("map", "finish"), ("map", "start"), ("robot", "pos")):
        if plain.used(f"{name}X"):
            pair = f"{owner}.{name}X, {owner}.{name}Y"
            yield Finding("swapped-axes", pair), swapped(owner, f"{name}X", f"{name}Y")
    if plain.drove_by_numbers and plain.used("value"):
        for read in (_all_swapped, _own_tile_swapped, _other_tiles_swapped):
            change = {"value": partial(ChangedValues, read=read)}
            yield Finding("swapped-axes", "a map.value[x, y] of the driving"), change
    if plain.used("startX"):
        ends = {**swapped("map", "startX", "finishX"), **swapped("map", "startY", "finishY")}
        yield Finding("numbered-from-start"), ends


def turning_round(trial: Trial) -> object:
    """`robot.is_ok`, after a quarter turn where the last leg would begin behind the robot."""
    if trial.served == 2 and trial.robot.posY == 3 and not trial.turns:
        trial.robot.turn_left()
    return trial.robot.is_ok


def _turn_swapped_at(location: Location) -> Change:
    def turn(trial: Trial, name: str) -> object:
        is_there = trial.guard.location() == location
        return TURNS_SWAPPED[name](trial) if is_there else getattr(trial.robot, name)

    return {name: partial(turn, name=name) for name in TURNS_SWAPPED}


def _when_idle(action: str) -> Change:
    """The robot does this by itself whenever the driving loop goes round with no action."""

    def poll(trial: Trial, name: str) -> object:
        if trial.polls > IDLE_POLLS:
            getattr(trial.robot, action)()
        return getattr(trial.robot, name)

    return {name: partial(poll, name=name) for name in POLLS}


def _heading(direction: Callable[[int], float]) -> Change:
    return {"dir": lambda trial: direction(round(trial.robot.dir / QUARTER))}


def _reading(read: Callable[[Trial, Tile], float]) -> Change:
    """The sensors, and the driving's `map.value`, give what `read` does."""

    def sensor(name: str) -> Callable[[Trial], float]:
        def sense(trial: Trial) -> float:
            (x, y), heading = trial.path[-1], round(trial.robot.dir / QUARTER)
            dx, dy = SENSORS[heading].get(name, (0, 0))
            return read(trial, (x + dx, y + dy))

        return sense

    sensors = {name: sensor(name) for name in SENSOR_NAMES}
    return {**sensors, "value": lambda trial: ChangedValues(trial, read)}


def _walls_are_high(trial: Trial, tile: Tile) -> float:
    value = trial.map.value[tile]
    return 999 if value <= 0 < trial.map.value[trial.path[-1]] else value


def _reversed(trial: Trial, tile: Tile) -> float:
    value = trial.map.value[tile]
    return 99 - value if value > 0 else value


def _own_tile_shifted(shift: int) -> Callable[[Trial, Tile], float]:
    def read(trial: Trial, tile: Tile) -> float:
        value = trial.map.value[tile]
        return value + shift * (value > 0 and tile == trial.path[-1])

    return read


def _all_swapped(trial: Trial, tile: Tile) -> float:
    return trial.map.value[tile[::-1]]


def _own_tile_swapped(trial: Trial, tile: Tile) -> float:
    return trial.map.value[tile[::-1] if tile[::-1] == trial.path[-1] else tile]


def _other_tiles_swapped(trial: Trial, tile: Tile) -> float:
    return trial.map.value[tile if tile == trial.path[-1] else tile[::-1]]


WALLS_ARE_HIGH, NUMBERS_REVERSED = _reading(_walls_are_high), _reading(_reversed)
