"""Times whole missions in which the robot keeps learning about the map, with and without numba.

    python benchmarks/replanning.py

Each figure is CPU time for `labrider.run`, with its record. The controller that refills at each
discovery would take minutes, so it is timed for its first seconds and scaled by its discoveries.
The last column leaves out the simulation, and samples every 50th fill.
"""

import time
from itertools import product

import numpy as np

import labrider
from labrider.generator import hospital_mission
from labrider.planning import engine
from labrider.policies.controllers.flood import step_downhill
from labrider.record.events import Seen

ENGINES = {"with numba": "always", "without": "never"}
CONTROLLERS = "flood", "fastest"  # `sensor-free` shares its numbering with `flood`
SAMPLE_SECONDS = 1


def seconds(mission, controller):
    best = np.inf
    for _ in range(1 if engine.mode == "never" else 3):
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


def discoveries_on(mission):
    """Each batch of walls that `flood` finds."""
    walls = mission.walls
    events = labrider.run(mission).record.events
    batches = ([tile for tile in e.tiles if walls[tile]] for e in events if type(e) is Seen)
    return [batch for batch in batches if batch]


def planning_alone(mission, discoveries):
    """Fresh fills over repairs of one DistanceField, for the same discoveries."""
    walls, finish = np.zeros_like(mission.walls), mission.requests[0].to.tile
    began = time.process_time()
    field = labrider.DistanceField(walls, finish)
    for batch in discoveries:
        field.update(batch)
    repairing, fills = time.process_time() - began, []
    for number, batch in enumerate(discoveries):
        walls[tuple(np.transpose(batch))] = True
        if number % 50 == 0 or batch is discoveries[-1]:
            began = time.process_time()
            values = labrider.flood_fill(walls, finish)
            fills.append(time.process_time() - began)
    assert np.array_equal(values, field.values)
    return len(discoveries) * np.mean(fills) / repairing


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
        plain, doors = (seconds(mission, controller) for mission in missions)
        print(f"| `{controller}`, {label} | {plain:.2f} | {doors:.2f} | {doors / plain:.1f}x |")

    names = " | ".join(f"`{name}`, s" for name in CONTROLLERS)
    print(f"\n| Unknown 500x500 | Discoveries | Refilling, s | {names} |", end=" ")
    print("Refilling over `flood` | Planning alone |\n|---|" + "--:|" * 6)
    for name, mission in unknown_maps():
        discoveries = discoveries_on(mission)
        for label, engine.mode in ENGINES.items():
            times = [seconds(mission, controller) for controller in CONTROLLERS]
            refilling = len(discoveries) * seconds_a_refill(mission)
            ratios = refilling / times[0], planning_alone(mission, discoveries)
            shown = [f"{value:.2f}" for value in (refilling, *times)] + [
                f"{r:.0f}x" for r in ratios
            ]
            print(f"| {name}, {label} | {len(discoveries):,} |", " | ".join(shown), "|", flush=True)


if __name__ == "__main__":
    main()
