"""Times a round of 1,000 stops with a battery against the same round without, in CPU time.

python benchmarks/battery.py
"""

import random
import time

import numpy as np
from msgspec.structs import replace

import labrider
from labrider.generator import hospital_mission
from labrider.model import Battery, Mission, Place
from labrider.planning import engine

SIZE, STOPS, CHARGERS, CAPACITY = (60, 40), 1000, 3, 400


def rounds():
    """Stops and chargers on random tiles of a generated hospital."""
    hospital, dice = hospital_mission(1, SIZE), random.Random(1)
    reached = labrider.flood_fill(hospital.grid, hospital.start) > 0
    tiles = [(x, y) for x, y in np.argwhere(reached).tolist()]
    plain = Mission.in_world(hospital.world, hospital.start, dice.choices(tiles, k=STOPS))
    chargers = tuple(Place(0, tile) for tile in dice.sample(tiles, CHARGERS))
    return plain, replace(plain, battery=Battery(CAPACITY, chargers))


def seconds_for(mission, controller):
    began = time.process_time()
    run = labrider.run(mission, controller)
    assert run.outcome == "completed", run.message
    return time.process_time() - began


def main():
    plain, charged = rounds()
    print("| Job | Measured | Target |\n|---|---|---|")
    for engine.mode, name, turns in (("never", "without numba", 1), ("always", "with numba", 2)):
        for controller in ("flood", "fastest"):
            times = [[seconds_for(m, controller) for m in (plain, charged)] for _ in range(turns)]
            without, with_battery = np.min(times, axis=0)
            ratio = f"{with_battery / without:.2f}x the time without one ({with_battery:.1f} s)"
            job = f"{STOPS:,} stops with a battery, `{controller}`, {name}"
            print(f"| {job} | {ratio} | at most 2x |", flush=True)


if __name__ == "__main__":
    main()
