import csv
import json
import random
import statistics

import pytest
from PIL import Image
from support import labrider_command

import labrider
from labrider.api import prepare
from labrider.record.day import day_of
from labrider.study.figures import ratio

HALL = {
    "name": "<b>Hall</b>",
    "world": {"grid": ["A.........B", "...........", "...........", "C....E....D"]},
    "start": "E",
    "robot": {"capacity": 1},
    "duration": 5400,
    "demand": [
        {"from": "A", "to": "D", "per_hour": 10, "within": 300, "priority": 5, "handover": 30},
        {"from": ["B", "C"], "to": ["A", "B"], "per_hour": 110, "within": 900, "handover": 30},
    ],
}


def study(tmp_path, *words, **keys):
    (tmp_path / "hall.yaml").write_text(json.dumps(HALL | keys))
    return labrider_command("study", "hall.yaml", *words, cwd=tmp_path)


@pytest.mark.slow
def test_a_study_is_the_sum_of_its_runs(tmp_path):
    outputs = [word for kind in ("csv", "html", "png") for word in ("--out", f"out.{kind}")]
    done = study(tmp_path, "--robots", "1,4-5", "--days", 3, "--seed", 7, "--json", *outputs)
    found = json.loads(done.stdout)
    assert [(f["robots"], f["keeps_up"]) for f in found["fleets"]] == [
        (1, False),
        (4, True),
        (5, True),
    ]
    for fleet in found["fleets"][1:]:
        runs = [labrider.run(HALL, robots=fleet["robots"], seed=seed) for seed in (7, 8, 9)]
        requests = [request for run in runs for request in run.requests]
        times = [request.delivered - request.ready for request in requests]
        assert fleet["requests"] == len(requests) == found["fleets"][0]["requests"]
        assert fleet["on_time"] == pytest.approx(1 - sum(run.late for run in runs) / len(requests))
        assert fleet["turnaround_mean"] == pytest.approx(statistics.mean(times))
        assert fleet["turnaround_p95"] == pytest.approx(
            statistics.quantiles(times, n=20, method="inclusive")[-1]
        )
        busy = sum(robot.busy * run.time for run in runs for robot in run.robots)
        assert fleet["busy"] == pytest.approx(
            busy / fleet["robots"] / sum(run.time for run in runs)
        )
    assert found["enough"] == next(f["robots"] for f in found["fleets"] if f["on_time"] >= 0.95)
    assert found["fleets"][0]["bottleneck"] == "waiting for a robot"

    with (tmp_path / "out.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [row["priority"] for row in rows] == ["all", "5", "1"] * 3
    assert float(rows[3]["on_time"]) == pytest.approx(found["fleets"][1]["on_time"], abs=1e-4)
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert found["answer"] in page and "not a safety case" in page
    assert "<b>" not in page and "&lt;b&gt;Hall" in page
    assert Image.open(tmp_path / "out.png").width > 1000


def test_a_fleet_that_cannot_keep_up_is_said_to(tmp_path):
    done = study(tmp_path, "--robots", 1, "--days", 1, "--dispatcher", "first-come")
    assert (
        "No fleet that was tried reaches 95% on time. At best, 1 robot cannot keep up."
        in done.stdout
    )


def test_a_broken_dispatcher_is_named_and_never_enough(tmp_path):
    (tmp_path / "mine.py").write_text("def dispatch(hospital):\n    1 / 0\n")
    done = study(tmp_path, "--robots", 2, "--days", 2, "--dispatcher", "mine.py")
    assert done.returncode == 1
    assert "mine.py, line 2: ZeroDivisionError" in done.stdout + done.stderr
    assert "100%" not in done.stdout


@pytest.mark.parametrize(
    "words", [("--robots", "0-3"), ("--target", "0.95"), ("--days", 0), ("--dispatcher", "x")]
)
def test_bad_options_are_refused(tmp_path, words):
    done = study(tmp_path, *words)
    assert done.returncode == 2 and "Traceback" not in done.stderr


def test_an_interval_holds_the_true_mean_nineteen_times_in_twenty():
    dice, held = random.Random(0), 0
    for _ in range(2000):
        counts = [dice.randint(80, 120) for _ in range(dice.choice([3, 5, 12]))]
        low, high = ratio([count * dice.gauss(100, 10) for count in counts], counts).interval
        held += low <= 100 <= high
    assert held / 2000 == pytest.approx(0.95, abs=0.02)


def test_the_parts_of_a_turnaround_are_as_worked_by_hand():
    floors = {
        "G": {"grid": "A.L", "stations": {"Down": "L"}},
        "F": {"grid": "L..B", "stations": {"Up": "L"}},
    }
    world = {"floors": floors, "lifts": [{"at": ["Down", "Up"], "doors": 10, "per_floor": 4}]}
    deliveries = [
        {"from": "A", "to": "B", "ready": 0, "loading": 7, "handover": 6},
        {"to": "B", "ready": 30},
    ]
    run = labrider.run(
        {"world": world, "start": "A", "deliveries": deliveries}, dispatcher="first-come"
    )
    day = day_of(run.record)
    # The second request waits from 30 s until the first is handed over, at 42 s.
    assert day.parts == pytest.approx(
        {"idle": 12, "driving": 5, "traffic": 0, "lift": 24, "serving": 7, "charging": 0}
    )
    assert day.bottleneck == "lifts"


def test_a_day_that_is_stopped_ends_then_though_robots_still_queue():
    deliveries = [{"to": "E", "ready": 1, "handover": 5}] * 6
    closures = [{"at": "E", "until": 10_000}]
    keys = HALL | {"start": "A", "demand": None, "deliveries": deliveries, "closures": closures}
    record = prepare(labrider.load_mission(keys, robots=5), None, {}, len, "nearest", 100)()
    assert (record.ending.cause, record.time) == ("stopped", 100_000_000)
    assert day_of(record).turnaround.tolist() == [99] * 6
