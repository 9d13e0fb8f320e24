import runpy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import ROOT

import labrider
from labrider.formats.bundled import bundled

FORWARD, LEFT, RIGHT, BACKWARD, WAIT = range(5)
KINDS = ["forward", "left", "right", "backward", "wait"]
LONE = [name for name in bundled("missions") if not labrider.load_mission(name).is_fleet]


def make(mission, **options):
    return gymnasium.make("labrider.gym:LabRider-v0", mission=mission, **options)


def corridor(**keys):
    return {"world": {"grid": "##..\nA.B#"}, "start": "A", "deliveries": ["B"]} | keys


def play(env, actions, seed=0):
    env.reset(seed=seed)
    return [env.step(action) for action in actions]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mission", ["clinic", "practice", "visitors", corridor(known=False)])
def test_it_passes_the_checker(mission):
    check_env(make(mission).unwrapped)


def test_a_step_costs_its_seconds_and_a_bump_is_harmless():
    env = make(corridor())
    steps = play(env, [BACKWARD, LEFT, FORWARD, RIGHT, WAIT, FORWARD, FORWARD])
    assert [step[1] for step in steps] == [-1, -0.5, -1, -0.5, -1, -1, 99]
    assert [step[2] for step in steps] == [False] * 6 + [True]
    run = env.unwrapped.to_run()
    assert (run.outcome, run.time, run.path) == ("completed", 6, [(0, 0), (1, 0), (2, 0)])


def test_a_crash_can_end_the_episode_and_a_reset_begins_another():
    env = make(corridor(), harmless_bumps=False)
    assert play(env, [BACKWARD])[0][1:] == (-100, True, False, {"time": 0, "outcome": "crashed"})
    assert play(env, [FORWARD] * 2)[-1][4]["outcome"] == "completed"


def test_lateness_costs_its_seconds_times_the_priority():
    env = make(corridor(deliveries=[{"to": "B", "deadline": 1.5, "priority": 4}]))
    assert play(env, [FORWARD] * 2)[-1][1] == 100 - 1 - 4 * 0.5


def test_running_out_of_time_is_truncation():
    env = make(corridor())
    env.reset()
    while not any((step := env.step(WAIT))[2:4]):
        pass
    assert step[2:4] == (False, True)


def test_the_view_turns_with_the_robot():
    east, north = (step[0].tolist() for step in play(make(corridor()), [FORWARD, LEFT]))
    assert east == [1, 0, 0, 2, 0, 0, 0, 100, *(0, 0, 1), *(1, 0, 1), *(1, 0, 1)]
    assert north[8:] == [*(1, 1, 0), *(0, 0, 0), *(1, 1, 1)]


def test_a_seed_settles_the_practice_maps():
    def maps(seed):
        env = make("practice").unwrapped
        return [env.reset(seed=s) and env.mission.world.rows for s in (seed, None, None)]

    assert maps(1) == maps(1)
    assert len({*maps(1), *maps(2)}) == 6


@pytest.mark.parametrize("mission", ["clinic", "doors", "battery", "deadlines"])
def test_a_controller_s_actions_give_the_same_run(mission):
    expected, env = labrider.run(mission), make(mission)
    steps = play(env, [KINDS.index(action.kind) for action in expected.record.actions])
    run = env.unwrapped.to_run()
    assert (run.outcome, run.time, run.path) == ("completed", expected.time, expected.path)
    assert all(step[0] in env.observation_space for step in steps)


@pytest.mark.slow
@pytest.mark.parametrize("mission", LONE)
def test_any_bundled_mission_of_one_robot_takes_random_actions(mission, tmp_path):
    env = make(mission, view=3, render_mode="rgb_array")
    steps = play(env, np.random.default_rng(0).integers(5, size=300))
    assert all(step[0] in env.observation_space for step in steps)
    env.unwrapped.to_run().save(tmp_path / "run.html")


def test_it_renders_as_text_and_as_pixels():
    text, pixels = (make(corridor(), render_mode=mode) for mode in ("ansi", "rgb_array"))
    play(text, [FORWARD, LEFT]), play(pixels, [FORWARD, LEFT])
    assert text.render() == "# # . .\nA ^ * #\n"
    assert pixels.render().shape == (64, 128, 3)
    assert pixels.render()[54, 48].tolist() == [0xF0, 0xE4, 0x42]


def test_a_closure_in_view_is_blocked_and_drawn():
    env = make(corridor(closures=[{"at": [1, 0], "until": 9}]), render_mode="ansi")
    assert env.reset()[0][9] == 1
    assert env.render() == "# # . .\n> ! * #\n"
    assert [env.step(WAIT)[0][9] for _ in range(9)] == [1] * 8 + [0]


def test_requests_over_time_are_waited_for_at_no_cost():
    env = make(corridor(deliveries=[{"to": "B", "ready": 50}, {"to": "A", "ready": 200}]))
    steps = play(env, [FORWARD, FORWARD, BACKWARD, BACKWARD])
    assert [(step[1], step[4]["time"]) for step in steps] == [
        (-1, 51), (99, 200), (-1.5, 201.5), (98.5, 203)
    ]  # fmt: skip
    assert steps[-1][2]


def test_a_seed_settles_random_demand():
    env = make(corridor(deliveries=[], demand=[{"to": "B", "per_hour": 20}], duration=3600))
    first, again, other = (env.reset(seed=seed)[1]["time"] for seed in (1, 1, 2))
    assert first == again != other


def test_a_lift_takes_the_robot_to_the_other_floor():
    floors = {"Ground": {"grid": "AL"}, "First": {"grid": "M.B\n..."}}
    env = make(corridor(world={"floors": floors, "lifts": [{"at": ["L", "M"]}]}))
    steps = play(env, [FORWARD] * 3)
    assert steps[0][0][:6].tolist() == [0, 1, 0, 2, 1, 1]
    assert steps[-1][4]["outcome"] == "completed"


def test_a_fleet_is_refused():
    with pytest.raises(labrider.LabRiderError, match="one robot"):
        make({"world": {"grid": "A.B\nC.."}, "robots": ["A", "C"], "deliveries": ["B"]})


@pytest.mark.slow
def test_q_learning_finds_the_quickest_round(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = runpy.run_path(str(ROOT / "examples/q_learning.py"))["run"]
    assert (run.outcome, run.time) == ("completed", run.best_time)
    assert (tmp_path / "q_learning.png").exists()
