"""Who does what: the built-in rules, and a student's own dispatcher."""

import statistics
from textwrap import dedent

import pytest

import labrider
from labrider.generator import hospital_day
from labrider.record.events import Served

FIRST_COME = """
def dispatch(hospital):
    for robot in hospital.robots:
        if not robot.stops and hospital.waiting:
            robot.take(hospital.waiting[0])
"""


def hall(deliveries, **keys):
    grid = ["A.........B", "...........", "C....E....D"]
    robot = {"turn": 0, "backward": 1, "capacity": 1}
    return {
        "world": {"grid": grid},
        "robots": ["A", "B"],
        "robot": robot,
        "deliveries": deliveries,
    } | keys


def by_file(tmp_path, source, mission, **options):
    (tmp_path / "mine.py").write_text(dedent(source).lstrip("\n"))
    return labrider.run(mission, dispatcher=tmp_path / "mine.py", **options)


def who(run):
    return [request.robot for request in run.requests]


def test_first_come_gives_the_oldest_request_to_the_robot_idle_longest():
    deliveries = [{"to": "D", "ready": 0}, {"to": "C", "ready": 1}, {"to": "E", "ready": 100}]
    # Robot 1 sets off later, but robot 0 is still handing over when it arrives.
    deliveries[0]["handover"] = 30
    assert who(labrider.run(hall(deliveries), dispatcher="first-come")) == [0, 1, 1]


def test_nearest_takes_the_nearest_pickup():
    deliveries = [{"from": "D", "to": "E", "ready": 0}, {"from": "C", "to": "E", "ready": 0}]
    assert who(labrider.run(hall(deliveries), dispatcher="nearest")) == [1, 0]


def test_the_planner_puts_an_urgent_request_before_a_quicker_one():
    quick, urgent = {"from": "C", "to": "E", "ready": 0}, {"from": "B", "to": "D", "ready": 0}
    for within, first in (1000, 0), (12, 1):
        run = labrider.run(hall([quick, urgent | {"within": within}], robots=["A"]))
        assert min((r.delivered, n) for n, r in enumerate(run.requests))[1] == first
        assert run.late == 0


def test_the_planner_carries_as_much_as_the_capacity_allows():
    deliveries = [{"from": "A", "to": "B", "ready": 0}] * 4
    for capacity, last in (1, 70), (2, 30), (4, 10):
        robot = {"turn": 0, "backward": 1, "capacity": capacity}
        assert labrider.run(hall(deliveries, robots=["A"], robot=robot)).time == last


@pytest.mark.parametrize("seed", range(3))
def test_the_planner_beats_the_simple_rules_in_a_busy_hospital(seed):
    day = hospital_day(seed, (30, 20), robots=3, floors=2, requests=450) | {"duration": 4 * 3600}
    means, late = {}, {}
    for name in ("planner", "nearest", "first-come"):
        run = labrider.run(day, dispatcher=name)
        assert run.outcome == "completed"
        means[name] = statistics.mean(r.delivered - r.ready for r in run.requests)
        late[name] = run.late
    assert means["planner"] < min(means["nearest"], means["first-come"])
    assert late["planner"] <= min(late["nearest"], late["first-come"])


def test_a_file_and_a_function_give_the_same_run(tmp_path):
    names = {}
    exec(FIRST_COME, names)
    run = by_file(tmp_path, FIRST_COME, "fleet")
    assert run.outcome == "completed"
    assert run.record.events == labrider.run("fleet", dispatcher=names["dispatch"]).record.events


def test_a_dispatcher_is_called_at_the_start_and_for_each_request_and_stop():
    calls = []

    def dispatch(hospital):
        robot = hospital.robots[0]
        calls.append((hospital.time, len(hospital.waiting), robot.load, len(robot.stops)))
        for request in hospital.waiting:
            robot.take(request)

    labrider.run(hall([{"from": "C", "to": "E", "ready": 7, "loading": 3}]), dispatcher=dispatch)
    assert calls == [(0, 0, 0, 0), (7, 1, 0, 0), (12, 0, 1, 1), (17, 0, 0, 0)]


def test_a_dispatcher_that_never_charges_strands_no_robot(tmp_path):
    deliveries = [{"from": "C", "to": "B", "ready": 0}] * 12
    run = by_file(
        tmp_path, FIRST_COME, hall(deliveries, battery={"capacity": 50, "chargers": ["E"]})
    )
    assert run.outcome == "completed"
    assert any(type(e) is Served and e.stop.kind == "charge" for e in run.record.events)


TAKE_BOTH = (
    "    r = hospital.robots[0]\n    for q in hospital.waiting: r.take(q)\n    s = r.stops\n"
)


@pytest.mark.parametrize(
    ("body", "outcome", "line", "words"),
    [
        (TAKE_BOTH + "    r.plan([s[0], s[2], s[1], s[3]])", "error", 5, "its capacity is 1"),
        (TAKE_BOTH + "    r.plan(s[::-1])", "error", 5, "a drop comes before its pickup"),
        (TAKE_BOTH + "    r.plan(s[:1])", "error", 5, "picked up and never dropped"),
        (TAKE_BOTH + "    r.plan(s + s)", "error", 5, "twice"),
        (TAKE_BOTH + "    hospital.robots[1].plan(s)", "error", 5, "does not have"),
        (
            "    q = hospital.waiting[0]\n    for r in hospital.robots: r.take(q)",
            "error",
            3,
            "already",
        ),
        ("    hospital.robots[0].take(hospital.waiting)", "error", 2, "one request"),
        ("    hospital.robots[0].tkae(1)", "error", 2, 'Did you mean "take"?'),
        ("    while hospital.waiting: pass", "stuck", 2, "dispatch never returns"),
        ("    pass", "incomplete", None, "Hint: dispatch is called only when"),
        ("    (", "error", 2, "SyntaxError"),
        ("    pass\ndel dispatch", "error", None, "no function called dispatch"),
        (
            TAKE_BOTH + "    r._stops[:] = [r._stops[n] for n in (0, 2, 1, 3)]",
            "error",
            None,
            "tampered",
        ),
    ],
)
def test_a_mistake_ends_the_run_with_its_line(tmp_path, body, outcome, line, words):
    mission = hall([{"from": "C", "to": "E", "ready": 0}] * 2)
    run = by_file(tmp_path, f"def dispatch(hospital):\n{body}\n", mission, calls=20_000)
    assert (run.outcome, run.line, run.delivered) == (outcome, line, 0)
    assert words in run.message


def test_what_a_dispatcher_prints_is_shown_and_recorded(tmp_path, capsys):
    source = FIRST_COME + "    print('at', hospital.time)\n"
    run = by_file(tmp_path, source, hall([{"to": "C", "ready": 5}]))
    assert capsys.readouterr().out == "at 0.0\nat 5.0\nat 7.0\n"
    run.save(tmp_path / "run.json")
    assert labrider.load_run(tmp_path / "run.json").record == run.record


def test_a_controller_needs_a_single_robot():
    with pytest.raises(labrider.LabRiderError, match="--robots 1"):
        labrider.run("fleet", "flood")
    assert labrider.run("fleet", "flood", robots=1).outcome == "completed"
