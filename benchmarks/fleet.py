"""How soon fleets deliver, against a published solver, and how quickly a day is simulated.

    pip install -e ".[fast]"
    LABRIDER_MAPS=MAPS python benchmarks/fleet.py [warehouse] [dispatchers] [day] [study] [long]

Turnarounds are simulated time, so they are the same on any machine. The rest is CPU time.
`study` and `long` each take about a minute more, and are left out unless they are named.
"""

import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean, geometric_mean

import labrider
from labrider.generator.fleet_day import hospital_day

MAPS = Path(os.environ.get("LABRIDER_MAPS", Path(__file__).parents[2] / "shared" / "data"))
DAY = 86_400


def turnaround(run):
    assert run.outcome == "completed", run.message
    return fmean(request["delivered"] - request["ready"] for request in run.requests)


def warehouse():
    print("Mean turnaround in seconds   PIBT  LabRider  ratio")
    ratios = []
    for row in csv.DictReader((MAPS / "warehouse/peers.csv").read_text().splitlines()):
        ours = turnaround(labrider.run(MAPS / f"warehouse/{row['mission']}.yaml"))
        ratios.append(ours / float(row["pibt"]))
        print(f"{row['mission']:26} {float(row['pibt']):6.1f} {ours:9.1f} {ratios[-1]:6.3f}")
    print(f"Geometric mean {geometric_mean(ratios):.3f}, worst {max(ratios):.3f}\n")


def dispatchers():
    print("Three hospitals' days: mean turnaround in seconds, and the share on time")
    for capacity in (1, 2):
        days = [hospital_day(seed, robots=4, floors=3, requests=260) for seed in (1, 2, 3)]
        days = [day | {"robot": day["robot"] | {"capacity": capacity}} for day in days]
        for name in ("planner", "nearest", "first-come"):
            runs = [labrider.run(day, dispatcher=name) for day in days]
            on_time = 1 - sum(run.late for run in runs) / sum(run.deliveries for run in runs)
            mean = fmean(map(turnaround, runs))
            print(f"capacity {capacity}  {name:11} {mean:7.0f} {on_time:6.1%}")
    print()


def simulate(days):
    keys = hospital_day(1, (120, 80), doors=True, robots=10, floors=3, requests=1000)
    began = time.process_time()
    run = labrider.run(keys | {"duration": days * DAY})
    spent = time.process_time() - began
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{run.deliveries:,} requests, turnaround {turnaround(run):.0f} s: {spent:.1f} s, "
        f"{run.time / spent:,.0f} times real time, {megabytes:.0f} MB"
    )
    return run, spent


def day():
    print("10 robots on three floors of 120×80, from a cold start")
    run = simulate(1)[0]
    with tempfile.TemporaryDirectory() as folder:
        run.save(page := Path(folder, "day.html"))
        print(f"Its replay page has {page.stat().st_size / 1e6:.1f} MB\n")


def study():
    command = [sys.executable, "-m", "labrider", "study", "day", "--robots", "1-6", "--json"]
    began, spent = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run(
        command, env=os.environ | {"LABRIDER_NUMBA": "never"}, capture_output=True, check=True
    )
    took, spent = time.perf_counter() - began, sum(os.times()[2:4]) - spent
    print(f"The bundled day's study without numba: {took:.0f} s, and {spent:.0f} s of CPU time\n")


def long():
    simulate(1)  # loads numba, and fills the caches that both of the others then use
    once, tenfold = simulate(1)[1], simulate(10)[1]
    print(f"Ten times the requests cost {tenfold / once:.1f} times as much")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (day, dispatchers, warehouse, study, long)}
    for name in sys.argv[1:] or list(parts)[:3]:
        parts[name]()
