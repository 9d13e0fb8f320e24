"""How well and how quickly the exercises' checks work: python benchmarks/checks.py"""

import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from exercise_kit import report  # noqa: E402
from exercises import zoo  # noqa: E402


def seconds(*words: object) -> float:
    """The best of three runs of a whole command."""
    command, times = [sys.executable, "-m", "labrider", *map(str, words)], []
    for _ in range(3):
        began = time.perf_counter()
        subprocess.run(command, capture_output=True, check=False)
        times.append(time.perf_counter() - began)
    return min(times)


def main() -> None:
    found, work = Counter(), {}
    for name, (cause, source, numbers) in zoo.WRONG.items():
        began = time.process_time()
        checks = report("astar", source, grid="numbers" if numbers else "text").checks
        work[name] = time.process_time() - began
        failure = next((check for check in checks if not check.passed), None)
        if not failure or "Hint:" not in failure.message:
            found["silent" if failure else "not caught"] += 1
        else:
            found["right" if failure.cause == cause else "wrong"] += 1
    passed = sum(report("astar", source).passed for source in zoo.RIGHT.values())
    print(f"Right planners that pass: {passed} of {len(zoo.RIGHT)}")
    shares = (f"{kind} {count} ({count / len(work):.0%})" for kind, count in found.most_common())
    print(f"Hints for {len(work)} wrong planners: {', '.join(shares)}")

    start_up, course = seconds("run"), ROOT / "courses" / "pathfinding"
    with tempfile.TemporaryDirectory() as folder:
        (worst := Path(folder, "worst.py")).write_text(zoo.WRONG[max(work, key=work.get)].source)
        commands = {"check astar, the slowest wrong planner": ("check", "astar", worst)}
        for name in ("lesson", "astar", "search"):
            commands[f"check {name}, the solution"] = "check", name, course / name / "solution.py"
        for title, words in commands.items():
            took = seconds(*words)
            print(f"{title}: {took:.2f} s, {took / start_up:.1f} times a bare labrider run")


if __name__ == "__main__":
    main()
