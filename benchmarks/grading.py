"""How quickly a class is graded, and how memory grows with it: python benchmarks/grading.py"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from labrider import load_mission
from labrider.classroom.grader import open_grader
from labrider.policies.itinerary import plan_itinerary
from labrider.record.script import Script
from labrider.runner.run_script import run_script

RIGHT = (Path(__file__).parents[1] / "examples" / "lesson.py").read_text(encoding="utf-8")
CRASHING = RIGHT.replace("robot.front == wanted", "robot.front < robot.center")


def seconds_for(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def overhead():
    """A confined run of an empty script, in turns with the start of Python and numpy."""
    mission = load_mission("clinic")
    itinerary, empty = plan_itinerary(mission), Script("empty.py")
    runs, starts = [], []
    with open_grader(1) as grader:

        def run():
            record = run_script(mission, itinerary, empty, grader.sandboxes[0].run)
            assert record.ending.cause != "killed"

        run()
        for _ in range(15):
            starts.append(
                seconds_for(lambda: subprocess.run([sys.executable, "-c", "import numpy"]))
            )
            runs += [seconds_for(run) for _ in range(5)]
    return statistics.median(runs), statistics.median(starts)


def grade(students, hidden, jobs):
    """Seconds, cores in use and the grader's peak megabytes. One script in four crashes."""
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "class")).mkdir()
        for number in range(students):
            source = f"{RIGHT if number % 4 else CRASHING}\n# {number}: no two are alike\n"
            (folder / f"student {number}.py").write_text(source)
        command = [sys.executable, "-m", "labrider", "grade", folder, "--seed=1"]
        command += [f"--hidden={hidden}", f"--jobs={jobs}"]
        command += [f"--out={scratch}/marks.{kind}" for kind in ("csv", "xml", "html")]
        cpu, start, peak = children_cpu(), time.perf_counter(), 0
        grader = psutil.Popen(command, stdout=subprocess.DEVNULL)
        while grader.poll() is None:
            peak = max(peak, grader.memory_info().rss)
            time.sleep(0.02)
        wall = time.perf_counter() - start
        full_marks = Path(scratch, "marks.csv").read_text(encoding="utf-8").count(",100,graded")
        assert grader.returncode == 0 and full_marks == students * 3 // 4
    return wall, (children_cpu() - cpu) / wall, peak / 1e6


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    run, start = overhead()
    print("| Measure | Figure | Ratio |\n|---|---|---|")
    print(f"| Overhead of a run | {run * 1e3:.1f} ms | {run / start:.2f} of ", end="")
    print(f'`python -c "import numpy"` ({start * 1e3:.0f} ms) |', flush=True)
    wall, cores, _ = grade(200, hidden=9, jobs=2)
    print(f"| 200 submissions, 10 missions, 2 jobs | {wall:.1f} s | {cores:.2f} cores in use |")
    small, large = (grade(students, hidden=0, jobs=2)[2] for students in (200, 2000))
    print(f"| Peak memory, 2,000 submissions, 1 mission | {large:.0f} MB | ", end="")
    print(f"{large / small:.2f} of that for 200 |")


if __name__ == "__main__":
    main()
