"""The replay of a run, in a real browser."""

import random

import pytest
from browser import PHONE, assert_drawn_from, browser, page, watched_page  # noqa: F401
from msgspec.structs import replace
from playwright.sync_api import expect
from support import ROOT, in_process, labrider_command

import labrider
from labrider.policies.itinerary import plan_itinerary
from labrider.record.script import Script
from labrider.runner.run_script import run_script
from labrider.views import theme
from labrider.views.page import embedded_run, player_assets, run_page
from labrider.views.scene.fleet import FleetSceneBuilder
from labrider.views.scene.run import RunSceneBuilder

# ruff: noqa: F811

# On the clinic the robot starts on (1, 8) facing east, with a wall on (4, 8).
SHORT = """\
map.value[2, 8] = 7
print("off we go")
robot.move_forward()
map.value[2, 8] = 2.5
map.value[3, 8] = 9
robot.move_forward()
print("and again")
robot.move_forward()
"""
PLAYER = "document.querySelector('labrider-player')"


def record_of(source, mission="clinic", name="mine.py"):
    mission = labrider.load_mission(mission)
    return run_script(mission, plan_itinerary(mission), Script(name, source), in_process)


@pytest.fixture
def show(page, tmp_path):
    """Opens a page from disk, and afterwards makes sure that it was quiet and asked for nothing."""

    def show(html):
        (tmp_path / "run.html").write_text(html, "utf-8")
        page.goto((tmp_path / "run.html").as_uri())
        if "<details" not in html and "<iframe" not in html:
            page.wait_for_selector(".clock")

    yield show
    assert page.problems == []
    assert set(page.requests_made) == {(tmp_path / "run.html").as_uri()}


def said(page):
    return page.locator(".narration").inner_text()


def problem(page):
    return "\n".join(page.locator(".message, .hint").all_text_contents())


def lit_line(page):
    return int(page.locator(".line[aria-current]").get_attribute("data-line"))


def seek(page, step):
    page.evaluate(f"step => {PLAYER}.seek(step)", step)


def click_tile(page, x, y):
    across, down = page.evaluate(f"tile => {PLAYER}.view.maps[0].point(...tile)", [x, y])
    page.locator(".map canvas").click(position={"x": across, "y": down})


def colours_on(page, x, y):
    return page.evaluate(
        f"""tile => {{
            const [map] = {PLAYER}.view.maps, [x, y] = map.point(...tile), half = map.size / 2;
            const {{ data }} = map.pen.getImageData(x - half, y - half, map.size, map.size);
            const hex = i => [0, 1, 2].map(c => data[i + c].toString(16).padStart(2, 0)).join("");
            return Array.from({{ length: data.length / 4 }}, (_, i) => "#" + hex(4 * i));
        }}""",
        [x, y],
    )


def test_a_failed_run_opens_at_its_failure_and_steps_back(page, show):
    record = record_of(SHORT)
    show(run_page(record))
    assert problem(page) == record.ending.full_message
    assert "line 8: the robot drove into the wall at (4, 8)" in said(page)
    assert lit_line(page) == 8
    assert page.locator(".prints pre").inner_text() == "off we go\nand again\n"

    page.get_by_label("Previous action").click()
    assert said(page) == "The robot crashes from (3, 8), facing east."
    page.get_by_label("Previous action").click()
    assert (said(page), lit_line(page)) == ("The robot drives forward to (3, 8).", 6)
    assert page.locator(".prints pre").inner_text() == "off we go\n"
    assert page.locator(".clock").inner_text() == "2.0 s"
    page.get_by_label("Previous value written").click()
    assert (said(page), lit_line(page)) == ("Line 5 writes 9 on (3, 8).", 5)
    assert page.locator(".sensors").inner_text().split()[1::2] == ["9", "0", "0", "2.5"]
    assert theme.ROBOT in colours_on(page, 2, 8)
    assert theme.HIGHLIGHT in colours_on(page, 3, 8)
    assert theme.ROBOT not in colours_on(page, 1, 8)


def test_a_tile_names_the_line_that_last_wrote_it(page, show):
    show(run_page(record_of(SHORT)))
    click_tile(page, 2, 8)
    inspector = page.locator(".inspector")
    assert inspector.inner_text() == "Tile (2, 8): holds 2.5, last written by line 4."
    page.get_by_role("slider").fill("3")
    assert inspector.inner_text() == "Tile (2, 8): holds 7, last written by line 1."
    page.get_by_label("To the start").click()
    assert inspector.inner_text() == "Tile (2, 8): holds 0. Nothing has written it yet."


def test_the_keyboard_does_everything(page, show):
    show(run_page(record_of(SHORT)))
    for key, expected in [
        ("Home", "The robot starts on (1, 8), facing east."),
        ("Shift+ArrowRight", "Line 1 writes 7 on (2, 8)."),
        ("ArrowRight", "The robot drives forward to (2, 8)."),
        ("Shift+ArrowRight", "Line 4 writes 2.5 on (2, 8)."),
        ("ArrowLeft", "The robot drives forward to (2, 8)."),
    ]:
        page.keyboard.press(key)
        assert said(page) == expected
    page.keyboard.press("a")
    assert page.locator(".inspector").inner_text().startswith("Tile (1, 8), Pharmacy: holds 0")
    page.get_by_role("slider").press("ArrowLeft")
    assert said(page) == "Line 2 prints: off we go"
    assert page.locator(".narration").get_attribute("aria-live") == "polite"
    page.keyboard.press("Space")
    page.locator(".narration", has_text="crashed:").wait_for()


@pytest.mark.slow
def test_play_pause_and_speed(page, show):
    show(run_page(labrider.run("clinic").record))
    assert said(page).startswith("The robot starts")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function(f"() => {PLAYER}.time > 3")
    page.get_by_role("button", name="Pause").click()
    paused = page.evaluate(f"{PLAYER}.time")
    page.wait_for_timeout(400)
    assert page.evaluate(f"{PLAYER}.time") == paused
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Play").click()
    page.locator(".narration", has_text="Everything was delivered").wait_for()
    assert page.locator("td", has_text="✓").count() == 3
    page.get_by_label("Go to leg 2").click()
    expect(page.locator("td", has_text="✓")).to_have_count(1)


ODD_VALUES = """\
import numpy
for x, value in enumerate([1e9, -3, 0.00001234, 1234.5, float("inf"), float("nan"), 99999, 1 / 3]):
    map.value[x, 1] = value
map.fill(numpy.arange(120).reshape(12, 10) / 7)
map.value[3, 3] = 5
robot.wait(1.25)
"""


@pytest.mark.parametrize("case", ["night-shift", "unknown", "lesson", "odd values"])
def test_any_step_is_what_the_scene_says(page, show, case):
    sources = {"lesson": (ROOT / "examples/lesson.py").read_text(), "odd values": ODD_VALUES}
    record = record_of(sources[case]) if case in sources else labrider.run(case).record
    built = RunSceneBuilder(record)
    scene = built.scene()
    show(run_page(record))
    for step in random.Random(1).sample(range(scene.end), min(12, scene.end)):
        seek(page, step)
        assert said(page) == built.steps.narrate(step)
        assert_drawn_from(page, scene, step)


def test_what_is_shut_is_drawn_apart_from_what_the_robot_believes(page, show, tmp_path):
    (tmp_path / "hall.yaml").write_text("grid: |\n  A........B\n  ..........\n")
    (tmp_path / "spill.yaml").write_text(
        "world: hall.yaml\nstart: A\ndeliveries: [{to: B, item: Blood, deadline: 4}]\n"
        "closures: [{at: [7, 1], until: 8}]\nbattery: {capacity: 100}\n"
    )
    steps = "for _ in range(5): robot.move_forward()\nfor _ in range(4): robot.move_backward()\n"
    record = record_of(steps + "for _ in range(8): robot.move_forward()", tmp_path / "spill.yaml")
    show(run_page(record))

    def drawn_after(actions):
        seek(page, RunSceneBuilder(record).steps.after_actions(actions))
        colours = colours_on(page, 7, 1)
        is_filled = colours.count("#fdeee3") > len(colours) / 8  # SHUT_FLOOR, over white
        return is_filled, sum(c[1:3] < "60" and c[5:] < "70" for c in colours) > 40

    assert drawn_after(0) == (True, False)  # too far off to see
    assert drawn_after(5) == (True, True)
    assert drawn_after(7) == (False, True)  # it opened once the robot had backed away
    page.keyboard.press("End")
    assert page.locator("tbody td").all_inner_texts()[1:] == [
        "B: deliver Blood",
        "4.0 s",
        "17",
        "19.0 s, 15.0 s late",
    ]
    assert "Battery 81.0 s" in " ".join(page.locator(".gauges").inner_text().split())


def test_users_text_stays_text(page, show, tmp_path):
    nasty = "</script><img src=x onerror=document.title=1><!-- $x$ {line} &amp;"
    (tmp_path / "w.yaml").write_text(f"grid: A.B\nstations: {{'{nasty}': B}}\n")
    (tmp_path / "m.yaml").write_text(f"name: '{nasty}'\nworld: w.yaml\nstart: A\ndeliveries: [B]\n")
    show(run_page(record_of(f"print({nasty!r})\nraise ValueError({nasty!r})", tmp_path / "m.yaml")))
    assert page.title() == f"{nasty}, driven by mine.py"
    for part in ("h1", ".message", ".source", ".prints", ".legs"):
        assert nasty in page.locator(part).text_content()
    assert page.locator("img").count() == 0
    seek(page, 1)
    assert said(page) == f"Line 1 prints: {nasty}"


@pytest.mark.parametrize("source", ["", "x = (", "robot.move_backward()"])
def test_a_run_in_which_next_to_nothing_happens(page, show, source):
    record = record_of(source)
    show(run_page(record))
    assert problem(page) == record.ending.full_message
    page.keyboard.press("Home")
    assert said(page).startswith("The robot starts")


def test_a_script_of_two_files_shows_the_one_that_is_running(page, show, tmp_path):
    (tmp_path / "steps.py").write_text("def go(robot, map):\n    map.value[2, 8] = 7\n    1 / 0\n")
    (tmp_path / "mine.py").write_text("import steps\nrobot.turn_left()\nsteps.go(robot, map)\n")
    show(run_page(labrider.run("clinic", tmp_path / "mine.py").record))
    assert page.locator(".line.failed").inner_text().strip() == "1 / 0"
    click_tile(page, 2, 8)
    assert page.locator(".inspector").inner_text().endswith("by line 2 of steps.py.")
    page.get_by_label("Previous value written").click()
    assert said(page) == "Line 2 of steps.py writes 7 on (2, 8)."
    page.get_by_label("Previous action").click()
    assert page.locator(".line[aria-current]").inner_text() == "robot.turn_left()"
    page.get_by_label("Show steps.py").click()
    page.locator(".line", has_text="map.value").click()
    assert said(page).startswith("Line 2 of steps.py")


@pytest.mark.parametrize("slip", ["an error afterwards", "is_ok without brackets"])
def test_a_completed_run_with_an_error_is_not_green(page, show, slip):
    source = (ROOT / "examples/lesson.py").read_text()
    wrong = source.replace("is_ok()", "is_ok") if "is_ok" in slip else f"{source}pirnt('done')\n"
    record = record_of(wrong)
    show(run_page(record))
    assert page.locator(".verdict.bad").inner_text().startswith("completed, with an error")
    assert ("is_ok" if "is_ok" in slip else "pirnt") in page.locator(".line.failed").inner_text()
    assert problem(page) == record.ending.full_message


def test_a_long_message_leaves_the_map_its_size_and_the_hint_in_view(page, show):
    page.set_viewport_size({"width": 1366, "height": 650})
    show(run_page(labrider.run("clinic").record))
    usual = page.evaluate(f"{PLAYER}.view.maps[0].size")
    record = record_of("print(map.value)\nrobot.move_backward()")
    ending = replace(record.ending, message="\n".join(["A long message."] * 40))
    show(run_page(replace(record, ending=ending)))
    assert page.evaluate(f"{PLAYER}.view.maps[0].size") >= usual >= 42
    for part in ".hint", ".line.failed", ".play":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".prints pre").evaluate("pre => pre.clientHeight > 120")
    assert page.evaluate("document.documentElement.scrollHeight") == 650


def test_it_opens_at_an_action_with_a_better_route(page, show):
    run = labrider.run("clinic")
    show(run_page(run.record, start=3, better_route=[(1, 3), (1, 2), (1, 1), (2, 1), (3, 1)]))
    page.keyboard.press("ArrowRight")
    assert page.locator(".clock").inner_text() == f"{run.record.actions[3].ended / 1e6} s"
    assert "A better route" in page.locator(".legend").inner_text()
    assert theme.GOOD in colours_on(page, 2, 1)
    page.keyboard.press("End")
    assert theme.GOOD not in colours_on(page, 2, 1)


def test_times_are_rounded_as_in_the_terminal(page, show):
    show(run_page(record_of("robot.wait(59.625)")))
    assert page.locator(".clock").inner_text() == "59.62 s"
    assert "59.62 s" in page.locator(".verdict").inner_text()


@pytest.mark.slow
def test_two_fingers_zoom_the_map(browser):
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.set_content(run_page(labrider.run("clinic").record))
        page.wait_for_selector(".clock")
        box, touch = page.locator(".map").bounding_box(), context.new_cdp_session(page)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, reach in ("touchStart", 30), ("touchMove", 45), ("touchMove", 75):
            fingers = [{"x": x + side * reach, "y": y, "id": side + 1} for side in (-1, 1)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        page.wait_for_function(f"() => Math.abs({PLAYER}.view.camera.zoom - 2.5) < 0.1")
        assert page.evaluate("visualViewport.scale") == 1


def test_a_day_plays_by_the_clock_and_follows_a_request(page, show, day):
    show(run_page(day.record))
    assert page.locator(".clock").inner_text() == "07:00:10"
    scene = FleetSceneBuilder(day.record).scene()
    for time in 11.5, 15.25, 22, 31:
        seek(page, time)
        assert_drawn_from(page, scene, time)
    seek(page, 0)
    page.get_by_role("button", name="Follow Request 1, Blood").click()
    expect(page.locator(".clock")).to_have_text("07:00:10")
    expect(page.locator(".maps section:visible h2")).to_have_text("Ground")
    seek(page, day.requests[0]["delivered"] - 1)
    expect(page.locator(".maps section:visible h2")).to_have_text("First")
    assert page.locator("tr.followed td").last.inner_text().startswith("on board")
    page.get_by_role("button", name="Play").click()
    late = day.requests[0]["delivered"] - 15
    expect(page.locator("tr.followed td.bad")).to_contain_text(f"{late} s late")


def test_it_fits_a_phone(browser):
    with watched_page(browser, PHONE) as page:
        page.set_content(run_page(labrider.run("night-shift").record))
        page.wait_for_selector(".clock")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        for part in (".map", ".transport"):
            box = page.locator(part).bounding_box()
            assert box["width"] > 300 and box["y"] + box["height"] < PHONE["height"]


@pytest.mark.slow
def test_a_notebook_shows_each_run_in_a_frame(page, show):
    runs = [labrider.run("clinic"), labrider.run("maze")]
    show("".join(run._repr_html_() for run in runs))
    for number, run in enumerate(runs):
        page.locator("iframe").nth(number).scroll_into_view_if_needed()
        frame = page.locator("iframe").nth(number).content_frame
        assert f"{run.moves} moves" in frame.locator(".verdict").inner_text()
        frame.get_by_label("To the start").click()
        assert said(frame).startswith("The robot starts")


@pytest.mark.slow
def test_many_replays_share_one_player_and_load_only_when_opened(page, show):
    runs = [embedded_run(record_of(f"print({number})")) for number in range(3)]
    boxes = (f"<details><summary>{n}</summary>{r}</details>" for n, r in enumerate(runs))
    show(f"<meta charset=utf-8>{player_assets()}{''.join(boxes)}")
    page.locator("summary").nth(2).click()
    assert page.locator(".prints pre").inner_text() == "2\n"
    assert page.locator(".map").count() == 1


@pytest.mark.slow
def test_a_real_floor_plan_zooms_in_to_single_tiles(page, show, tmp_path, public_maps):
    plan = public_maps / "ros/aws_hospital/hospital.yaml"
    (tmp_path / "m.yaml").write_text(
        f"world: {plan}\nstart: [159, 100]\ndeliveries: [[179, 329]]\n"
    )
    run = labrider.run(tmp_path / "m.yaml")
    show(run_page(run.record, start=0))
    for _ in range(8):
        page.keyboard.press("+")
    click_tile(page, 160, 101)
    mission = run.record.mission
    east, north = (f"{round(part, 2):g}" for part in mission.world.to_metres(160, 101))
    value = labrider.flood_fill(mission.grid, (179, 329))[160, 101]
    text = page.locator(".inspector").inner_text()
    assert text.startswith("Tile (160, 101), at ") and f"holds {value}, last written" in text
    shown = [float(word) for word in text.replace(":", "").split()[4:8:2]]
    assert shown == pytest.approx([float(east), float(north)], abs=0.011)


def test_the_command_writes_a_small_page(tmp_path):
    assert labrider_command("run", "--out", tmp_path / "run.html").returncode == 0
    assert 10_000 < (tmp_path / "run.html").stat().st_size < 300_000
