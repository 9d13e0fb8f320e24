"""The script's side of the experiments: chooses the trials, and reads their results."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice, pairwise
from types import SimpleNamespace
from typing import Any

import msgspec
from msgspec.structs import replace

from labrider.model import STEPS
from labrider.runner.experiments.changes import (
    NUMBERS_REVERSED,
    SENSOR_NAMES,
    TURNS_SWAPPED,
    WALLS_ARE_HIGH,
    changes_for,
    turning_round,
)
from labrider.runner.experiments.findings import EVERY_TURN, NEIGHBOURS, Finding
from labrider.runner.experiments.tables import reversing, tables_in, wrong_floods
from labrider.runner.experiments.trial import (
    FIRST_LEG_MOVES,
    NOTING_WALLS,
    START,
    STOPS,
    WORLD,
    Trial,
)
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link
from labrider.runner.monkeypatch import Patches

MOST_SECONDS = 3
RUNS = 50  # enough for a script that takes one action in each
MANY_ASKS = 200  # about one tile: a search at every step of the track makes fewer
LONG_QUEUE = 500  # entries: far more than the track has tiles
# Python's audit events for whatever could leave a mark outside the process.
EFFECTS = ("os.", "shutil.", "socket.", "subprocess.", "sqlite3.", "webbrowser.", "_winapi.")
HARMLESS = ("os.listdir", "os.scandir", "os.putenv", "os.unsetenv", "os.add_dll_directory")


def work(job: Job, guard: Guard, link: Link) -> None:
    guard.report = lambda: link.send(b"{}")
    with Patches() as patches:
        patches.set(time, sleep=lambda seconds: None)
        patches.set(_audit(), forbids_effects=True)
        finding = next(_findings(partial(Trial, guard, guard.compile().code)), Finding())
    link.send(msgspec.json.encode(finding))


@cache  # a hook cannot be removed, and each one slows the whole process
def _audit() -> SimpleNamespace:
    """While `forbids_effects` is set, a trial cannot overwrite a file that the real run wrote."""
    switch = SimpleNamespace(forbids_effects=False)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if switch.forbids_effects:
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if writes or (event.startswith(EFFECTS) and event not in HARMLESS):
                raise PermissionError(event)

    if sys.platform != "emscripten":  # which has no real files
        sys.addaudithook(audit)
    return switch


def _findings(run: Callable[..., Trial]) -> Iterator[Finding]:
    """The surest first."""
    deadline, plain = time.process_time() + MOST_SECONDS, run(NOTING_WALLS)
    gave_up = plain.has_ended and plain.served < len(STOPS) and plain.moves + plain.turns
    if gave_up and run({}, runs=RUNS).served > plain.served:
        yield Finding("leg-not-begun" if plain.served else "ended-early")
    yield from _repeated_tiles(plain)
    # Such a script can only be counting its own turns.
    is_blind = bool(plain.used("turn_left", "turn_right")) and not plain.used("dir", *SENSOR_NAMES)
    if is_blind:
        trials = [plain, *(run({}, heading) for heading in (1, 2, 3))]
        good = tuple(heading for heading, trial in enumerate(trials) if trial.came_right)
        if 0 < len(good) < len(trials):
            yield Finding("own-heading", headings=good)
    if plain.served == 2 and run(WALLS_ARE_HIGH).served == 3:
        yield Finding("followed-smallest")
    if plain.served == 2 and run({"is_ok": turning_round}).served == 3:
        yield Finding("next-tile-behind")
    if plain.came_right:
        return
    plain.guard.limits = replace(plain.guard.limits, calls=_calls_needed(plain))
    for finding, change in changes_for(plain):
        if time.process_time() > deadline:
            return
        trial = run(change)
        # Degrees help by no accident, so a script that is only half written counts too.
        if finding.topic == "dir-in-degrees" and trial.moves > plain.moves:
            yield finding
        if finding.topic == "never-moves" and trial.served and not plain.moves:
            yield finding
        # Facing east, several mirrored compasses look alike.
        if trial.came_right and (not plain.used("dir") or run(change, 1).came_right):
            yield finding
    if is_blind and any(run(TURNS_SWAPPED, heading).came_right for heading in (1, 2, 3)):
        yield Finding("turns-swapped", EVERY_TURN)
    if not plain.served:
        yield from _from_numbers(plain, run)
    yield from _first_wrong_step(plain)


def _calls_needed(plain: Trial) -> int:
    """Before one action, by a script that has come right. Any more are wasted on endless loops."""
    if plain.is_on_slope and plain.most_calls:  # so it has made a whole fill
        return 2 * plain.most_calls + 2000
    return plain.guard.limits.calls // (4 if plain.is_endless else 1)


def _from_numbers(plain: Trial, run: Callable[..., Trial]) -> Iterator[Finding]:
    """For a script that fails on the first leg, with numbers on the map or in its own table."""
    if plain.is_on_slope and run(NUMBERS_REVERSED).served:
        yield Finding("uphill")
    for table in tables_in(plain.variables):
        if table.is_flood() and run(reversing(table.name)).served:
            yield Finding("uphill")
        if plain.moves or plain.turns:  # so the table was finished
            yield from wrong_floods(table)


def _first_wrong_step(plain: Trial) -> Iterator[Finding]:
    """What the script had and had not looked at when it went wrong."""
    moves, looks = plain.moves, plain.used("value", *SENSOR_NAMES)
    has_second_leg = plain.served == 1 and FIRST_LEG_MOVES in plain.used("is_ok", "value")
    if has_second_leg and max(plain.used("finishX", "stops"), default=0) < FIRST_LEG_MOVES:
        yield Finding("filled-once")
    if plain.served:
        return
    yield from _unasked_side(plain)
    if plain.has_strayed and not moves:
        yield from _bad_paths(plain)
    if plain.has_crashed and not plain.used("blocked", "kind", "grid", *SENSOR_NAMES):
        yield Finding("walls-ignored")
    if plain.has_strayed and moves and moves - 1 in looks and moves not in looks:
        yield Finding("moved-without-looking")
    if moves in looks and moves:
        if plain.used("center") == {0}:
            yield Finding("stale-reading", "robot.center")
        if plain.used("posX", "posx") == {0} and not plain.used(*SENSOR_NAMES):
            yield Finding("stale-reading", "robot.posX and robot.posY")
    # The track's second move comes after a turn, and its third is straight on.
    counts_turns = plain.used("dir", *SENSOR_NAMES) <= {0} and plain.used("turn_left", "turn_right")
    if counts_turns and plain.has_strayed and (moves == 2 or (moves == 1 and plain.turns > 4)):
        yield Finding("lost-heading")


def _unasked_side(trial: Trial) -> Iterator[Finding]:
    """A search that asks about the tiles on three sides of each one that it reaches."""
    asked = trial.asked_about
    reached = [tile for tile in asked if WORLD.contains(tile) and not WORLD.walls[tile]]
    known = {*asked, START, STOPS[0]}
    sides = {(dx, dy) for x, y in reached for dx, dy in STEPS if (x + dx, y + dy) not in known}
    if len(sides) == 1 and not trial.moves:
        yield Finding("missed-neighbour", NEIGHBOURS[STEPS.index(sides.pop())])


def _sequences(trial: Trial) -> Iterator[tuple[str, list[Any]]]:
    for name, value in trial.variables.items():
        if type(value) in (list, deque) and name.isidentifier():
            yield name, list(islice(value, 4 * LONG_QUEUE))  # type: ignore[call-overload]


def _repeated_tiles(trial: Trial) -> Iterator[Finding]:
    for name, items in _sequences(trial) if trial.is_endless else ():
        tiles = [
            _tile_in(item) for item in items if type(item) in (tuple, list) and 1 < len(item) < 6
        ]
        if len(tiles) > LONG_QUEUE and len(set(tiles)) < len(tiles) / 3:
            yield Finding("queued-again", name)
    # On so small a track the search may still end. Sweeps, unlike it, ask about the corner.
    asked = trial.asked_about
    if trial.served and (0, 0) not in asked and max(asked.values(), default=0) > MANY_ASKS:
        yield Finding("queued-again", "The search's queue")


def _tile_in(entry: Any) -> str:
    """A queue's entry is a tile, perhaps with a cost, or has one as a part."""
    return repr(next((part for part in entry if type(part) is tuple and len(part) == 2), entry))


def _bad_paths(trial: Trial) -> Iterator[Finding]:
    for name, items in _sequences(trial):
        path = [item for item in items if type(item) in (tuple, list) and len(item) == 2]
        if len(path) < FIRST_LEG_MOVES - 1 or {type(n) for tile in path for n in tile} != {int}:
            continue
        if all(_distance(*step) == 1 for step in pairwise(path)):
            if _distance(path[0], STOPS[0]) <= 1 and _distance(path[-1], START) <= 1:
                yield Finding("path-reversed", name)
            if tuple(path[0]) == START and trial.turns > 4:
                yield Finding("path-has-start", name)


def _distance(one: Any, other: Any) -> int:
    return int(abs(one[0] - other[0]) + abs(one[1] - other[1]))
