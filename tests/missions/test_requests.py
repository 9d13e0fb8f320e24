"""Requests over time, lifts and the world's clock, against cases that are worked by hand."""

import statistics

import pytest
from support import ROOT

import labrider
from labrider.record.events import People, Ride, Shut

LESSON = ROOT / "examples" / "lesson.py"
NO_TURNING = {"turn": 0, "backward": 1}


def corridor(**keys):
    return {"world": {"grid": "A....B....C"}, "start": "A", "robot": NO_TURNING} | keys


def times(run, *names):
    return [tuple(request[name] for name in names) for request in run.requests]


@pytest.mark.parametrize("controller", [None, "flood", "sensor-free", "fastest", LESSON])
def test_nothing_is_fetched_before_it_is_ready(controller):
    deliveries = [
        {"from": "B", "to": "C", "ready": 100, "loading": 3, "handover": 2, "within": 12},
        {"from": "C", "to": "A", "ready": 500},
    ]
    run = labrider.run(corridor(deliveries=deliveries), controller)
    assert times(run, "ready", "picked_up", "delivered", "deadline") == [
        (100, 105, 113, 112),
        (500, 500, 510, None),
    ]
    assert (run.outcome, run.late, run.best_time, run.best_moves) == ("completed", 1, None, None)
    assert run.robots[0].busy == pytest.approx(25 / 510)


def test_a_script_sees_no_stop_before_its_request_is_ready(tmp_path, capsys):
    (tmp_path / "peek.py").write_text("print(map.stops, robot.is_ok(), robot.time, map.stops)")
    labrider.run(corridor(deliveries=[{"to": "B", "ready": 60}]), tmp_path / "peek.py")
    assert capsys.readouterr().out == "[] True 60.0 [(5, 0)]\n"


def test_a_fixed_order_lets_no_request_overtake():
    deliveries = [{"to": "C", "ready": 50}, {"to": "B", "ready": 0}]
    fixed, free = (labrider.run(corridor(deliveries=deliveries, order=o)) for o in ("fixed", "any"))
    assert times(fixed, "delivered") == [(60,), (65,)]
    assert times(free, "delivered") == [(55,), (5,)]


def test_a_shuttle_has_the_mean_wait_of_the_m_d_1_queue():
    """Each request takes 20 s: 10 s of loading where the robot stands, and 10 s of handover."""
    service, load = 20, 0.6
    demand = {"from": "A", "to": "A", "per_hour": 3600 * load / service}
    mission = corridor(demand=[demand | {"loading": 10, "handover": 10}], duration=8 * 86_400)
    run = labrider.run(mission, dispatcher="first-come")
    waits = [request.picked_up - request.ready for request in run.requests]
    assert statistics.mean(waits) == pytest.approx(load * service / (2 * (1 - load)), rel=0.08)
    assert run.robots[0].busy == pytest.approx(load, rel=0.03)


def test_a_driving_shuttle_follows_lindleys_recursion():
    """It is back at the pickup 10 s after it set off, but leaves B only for a request."""
    demand = [{"from": "A", "to": "B", "per_hour": 200}]
    run = labrider.run(corridor(demand=demand, duration=20_000), dispatcher="first-come")
    free = run.requests[0].delivered
    for request in run.requests[1:]:
        free = max(free, request.ready) + 10
        assert request.delivered == pytest.approx(free, abs=1e-6)


TOWER = {
    "floors": {
        "Ground": {"grid": "A..L", "stations": {"Lift G": "L"}},
        "First": {"grid": "L.C", "stations": {"Lift 1": "L"}},
        "Second": {"grid": ["..B", "L.."], "stations": {"Lift 2": "L"}},
    },
    "lifts": [{"at": ["Lift 1", "Lift G", "Lift 2"], "doors": 10, "per_floor": 4}],
}


@pytest.mark.parametrize("controller", ["flood", "sensor-free", "fastest", LESSON])
@pytest.mark.parametrize("ready", [{}, {"ready": 0}])
def test_a_lift_takes_the_time_that_is_worked_by_hand(controller, ready):
    deliveries = [{"to": "B"} | ready, {"to": "C"} | ready]
    mission = {"world": TOWER, "start": "A", "robot": NO_TURNING, "deliveries": deliveries}
    run = labrider.run(mission | {"order": "fixed"}, controller)
    # 3 s to the lift; the car comes down one floor, 10 s to board, two floors, 10 s; 3 s on.
    # Back in 3 s, with the car still there: 10 s, one floor, 10 s; and 2 s on.
    assert times(run, "delivered") == [(3 + 4 + 10 + 8 + 10 + 3,), (38 + 3 + 24 + 2,)]
    assert (run.outcome, run.moves) == ("completed", 11)
    track = run.robots[0].track
    assert track[track.index((17, 0, 3, 0)) + 1] == (25, 2, 0, 0)


def test_other_passengers_add_their_mean_wait():
    tower = TOWER | {"lifts": [TOWER["lifts"][0] | {"at": ["Lift G", "Lift 1"], "wait": 30}]}
    deliveries = [{"from": "A", "to": "C", "ready": 1000 * n} for n in range(400)]
    run = labrider.run({"world": tower, "start": "A", "deliveries": deliveries})
    waits = [(e.boarded - e.time) / 1e6 for e in run.record.events if type(e) is Ride]
    assert statistics.mean(waits) == pytest.approx(30, rel=0.12)
    assert statistics.stdev(waits) == pytest.approx(30, rel=0.2)


def test_one_long_wait_and_many_short_ones_give_the_same_world():
    mission = corridor(
        deliveries=["B"],
        closures=[{"at": "C", "from": 3, "until": 6}],
        people=[{"route": [[2, 0], [4, 0]], "pace": 1.5}],
    )

    def world_events(waits):
        run = labrider.run(mission, lambda robot, map: [robot.wait(time) for time in waits])
        return [event for event in run.record.events if type(event) in (Shut, People)]

    events = world_events([10])
    assert events == world_events([1] * 10)
    assert [e for e in events if type(e) is Shut] == [Shut(3_000_000, [0]), Shut(6_000_000, [])]
    assert any(aside for e in events if type(e) is People for *_, aside in e.moved)


def test_a_scripts_process_holds_no_schedule(tmp_path, capsys):
    (tmp_path / "peek.py").write_text(
        "import gc\n"
        "kinds = {type(thing).__name__ for thing in gc.get_objects()}\n"
        "print(sorted(kinds & {'Mission', 'Simulation', 'Occupancy', 'Knowledge'}))\n"
    )
    mission = corridor(deliveries=["B"], closures=[{"at": "C", "from": 3, "until": 6}])
    labrider.run(mission, tmp_path / "peek.py")
    assert capsys.readouterr().out == "['Knowledge']\n"


@pytest.mark.parametrize("controller", ["flood", "sensor-free", "fastest"])
def test_a_robot_whose_landing_is_shut_waits_until_it_opens(controller):
    mission = {"world": TOWER, "start": "A", "robot": NO_TURNING}
    mission |= {
        "deliveries": [{"to": "C", "ready": 0}],
        "closures": [{"at": "Lift 1", "until": 90}],
    }
    assert times(labrider.run(mission, controller), "delivered") == [(92,)]
