import pytest
from drawn import click_button, drag, on_a_screen, pixels, press, texts

import labrider
from labrider.views.plots.sheet import new_figure, styled
from labrider.views.plots.watching import Player
from labrider.views.scene.run import RunSceneBuilder

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def scene():
    return RunSceneBuilder(labrider.run("clinic").record).scene()


@pytest.fixture
def window():
    with styled():
        yield new_figure()


def test_it_plays_to_the_end_and_stops_there(window, scene):
    player = Player(window, scene)
    assert player.playing
    player.tick()
    press(window, " ")
    assert (player.playing, player.time) == (False, 1)
    press(window, "end", "left", " ")
    while player.playing:
        player.tick()
    assert player.time == scene.end
    assert any(text.startswith("Completed: ") for text in texts(window))
    press(window, " ")
    assert (player.playing, player.time) == (True, 0)


def test_keys_step_by_action_and_by_value_and_back_to_the_same_picture(window, scene):
    player = Player(window, scene, scene.action_times[3] - 1)
    assert not player.playing
    before = pixels(window)
    press(window, "right", "right")
    assert any(text.startswith("Action 5 of") for text in texts(window))
    assert (pixels(window) != before).any()
    press(window, "left", "left")
    assert (pixels(window) == before).all()
    press(window, "home", "shift+left", "shift+right", "shift+right")
    assert any(text.endswith("values up to 2.") for text in texts(window))


def test_buttons_and_the_scrubber_follow_the_mouse(window, scene):
    player = Player(window, scene)
    click_button(player.buttons["Action ▶"])
    assert (player.playing, player.time) == (False, scene.action_times[0])
    place = player.scrubber.transData.transform
    drag(window, place((10, 0)), place((60, 5)))
    assert player.time == 60
    drag(window, place((10, 0)), place((900, 0)))
    assert player.time == scene.end


def test_speed_shortens_the_frames(window, scene):
    player = Player(window, scene)
    player.tick()
    usual = player.timer.interval
    press(window, "+")
    player.tick()
    assert player.timer.interval == usual / 2


@pytest.mark.slow
def test_a_real_window_opens_takes_keys_and_closes(tmp_path):
    with on_a_screen("run", "--watch", cwd=tmp_path) as (process, xdotool):
        xdotool("mousemove 300 300 key space Right shift+Left End q")
        printed = process.communicate(timeout=120)[0]
    assert process.returncode == 0
    assert printed.endswith("Everything was delivered.\n")
