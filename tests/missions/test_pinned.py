"""Paths and times that must not change by accident. Run this file to pin them again."""

import json
import random
import tempfile
import zlib
from pathlib import Path

import pytest

import labrider

PINS = Path(__file__).with_name("pinned.json")
CONTROLLERS = ("flood", "sensor-free", "fastest")
BUNDLED = "battery clinic deadlines doors floor-plan hospital maze night-shift slow-tiles turns"
NAMES = [*BUNDLED.split(), "visitors", *map(str, range(300))]


def random_mission(seed):
    chance = random.Random(seed).random

    def pick(items):
        return items[int(chance() * len(items))]

    def some(most, make):
        return [make() for _ in range(pick(range(most + 1)))]

    width, height = pick(range(5, 14)), pick(range(4, 11))
    symbols = pick(["....#", ".......##+", "........##+25"])
    rows = ["".join(pick(symbols) for _ in range(width)) for _ in range(height)]
    free = [(x, y) for y in range(height) for x in range(width) if rows[-1 - y][x] != "#"]
    start = pick(free)
    reached = labrider.flood_fill(
        [[tile == "#" for tile in row] for row in rows[::-1]], start[::-1]
    )
    free = [(x, y) for x, y in free if reached[y, x] > 0]

    def closure():
        begins = pick([0, 0, 1.25, 3, 8, 15])
        until = pick([None, *(begins + lasts for lasts in (0.75, 3, 10, 25, 40))])
        return {"at": pick(free), "from": begins, "until": until, "size": [pick([1, 1, 2]), 1]}

    def delivery():
        return {"to": pick(free), "from": pick([None, pick(free)]), "handover": pick([0, 0, 4])}

    return {
        "world": {"grid": rows, "tile": pick([1, 1, 0.5])},
        "start": start,
        "heading": pick(["east", "north", "west", "south"]),
        "robot": {"turn": pick([0, 0.5, 2]), "sensor_range": pick([1, 3, 6])},
        "deliveries": [delivery(), *some(3, delivery)],
        "closures": some(3, closure),
        "people": some(3, lambda: {"route": [pick(free), pick(free)], "pace": pick([1, 1.5, 3])}),
    }


def results(name, folder):
    if name.isdigit():
        (folder / "mission.yaml").write_text(json.dumps(random_mission(int(name))))
        name = folder / "mission.yaml"
    runs = [labrider.run(name, controller) for controller in CONTROLLERS]
    return [f"{run.outcome} {run.time} {zlib.crc32(repr(run.path).encode()):x}" for run in runs]


@pytest.mark.parametrize("part", range(4))
def test_paths_and_times_are_as_pinned(part, tmp_path):
    pins, names = json.loads(PINS.read_bytes()), NAMES[part::4]
    assert {name: results(name, tmp_path) for name in names} == {n: pins[n] for n in names}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        lines = [f'"{name}": {json.dumps(results(name, Path(folder)))}' for name in NAMES]
    PINS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
