"""Times whole missions in which the robot keeps learning about the map, with and without numba.

    python benchmarks/replanning.py

Each figure is CPU time for `labrider.run`, with its record. The controller that refills at each
discovery would take minutes, so it is timed for its first seconds and scaled by its discoveries.
"""

import time
from itertools import product

import numpy as np

import labrider
from labrider.generator import hospital_mission
from labrider.planning import engine
from labrider.policies.controllers.flood import step_downhill

ENGINES = {"with numba": "always", "without": "never"}
CONTROLLERS = "flood", "sensor-free", "fastest"
SAMPLE_SECONDS = 2


def seconds(mission, controller, rounds=2):
    best = np.inf
    for _ in range(rounds):
        began = time.process_time()
        outcome = labrider.run(mission, controller).outcome
        best = min(best, time.process_time() - began)
        assert outcome == "completed", outcome
    return best


def crossing(walls):
    """From one corner of an unknown map to the opposite one."""
    free = np.argwhere(~walls).tolist()
    rows = ["".join(".#"[wall] for wall in row) for row in walls.T[::-1].tolist()]
    keys = {"start": free[0], "deliveries": [free[-1]], "known": False}
    return labrider.load_mission({"world": {"grid": "\n".join(rows)}, **keys})


def unknown_maps():
    yield "hospital", crossing(hospital_mission(1, (500, 500)).walls)
    walls = np.random.default_rng(0).random((500, 500)) < 0.2
    walls[:3, :3] = walls[-3:, -3:] = False
    yield "20% walls", crossing(walls)


def count_discoveries(mission):
    """How many times the walls that `flood` knows of change."""
    count = 0

    def counting(robot, map):
        nonlocal count
        field = None
        while robot.is_ok():
            if (changes := map.changes()) is None:
                field = labrider.DistanceField(map.fixed_grid(), (map.finishX, map.finishY))
                map.fill(field.values)
            elif any(changes):
                count += 1
                for tile in field.update(*changes):
                    map.value[tile] = field.values[tile]
            step_downhill(robot, map)

    labrider.run(mission, counting)
    return count


def seconds_a_refill(mission):
    times = []

    def refilling(robot, map):
        filled = None
        while robot.is_ok() and (not times or times[-1] - times[0] < SAMPLE_SECONDS):
            if (grid := map.fixed_grid()) is not filled:
                map.fill(labrider.flood_fill(filled := grid, (map.finishX, map.finishY)))
                times.append(time.process_time())
            step_downhill(robot, map)

    labrider.run(mission, refilling)
    return (times[-1] - times[0]) / (len(times) - 1)


def main():
    print("| 800x625 hospital | No doors, s | Doors, s | Ratio |\n|---|--:|--:|--:|")
    missions = [hospital_mission(0, (800, 625), doors) for doors in (False, True)]
    for (label, engine.mode), controller in product(ENGINES.items(), CONTROLLERS):
        labrider.run("doors", controller)  # loads the kernels
        plain, doors = (seconds(mission, controller) for mission in missions)
        print(f"| `{controller}`, {label} | {plain:.2f} | {doors:.2f} | {doors / plain:.1f}x |")

    names = " | ".join(f"`{name}`, s" for name in CONTROLLERS)
    print(f"\n| Unknown 500x500 | Discoveries | Refilling, s | {names} | Refilling over `flood` |")
    print("|---|" + "--:|" * 6)
    for name, mission in unknown_maps():
        discoveries = count_discoveries(mission)
        for label, engine.mode in ENGINES.items():
            times = [seconds(mission, controller) for controller in CONTROLLERS]
            refilling = discoveries * seconds_a_refill(mission)
            shown = " | ".join(f"{value:.2f}" for value in (refilling, *times))
            print(f"| {name}, {label} | {discoveries:,} | {shown} | {refilling / times[0]:.0f}x |")


if __name__ == "__main__":
    main()
