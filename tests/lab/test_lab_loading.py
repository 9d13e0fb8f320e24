"""How the lab loads: from CDNs, slowly, or not at all. No test reaches a real CDN."""

import json

import pytest
from browser import PHONE, browser, page  # noqa: F401
from lab_page import TIMEOUT, Lab, hosted, serving
from support import ROOT

from labrider.lab import vendor
from labrider.lab.server import lab_server
from labrider.lab.site import build_site

# ruff: noqa: F811

pytestmark = pytest.mark.slow

PARTS = {part.address: part for part in (*vendor.EDITOR, *vendor.INTERPRETER)}


def stand_in_for_cdns(page, offline_site, blocked=()):
    """Answers every https request from the offline site's copies. Returns those asked for."""
    asked = []

    def answer(route):
        asked.append(route.request.url)
        part = PARTS.get(route.request.url)
        if part is None or part.name in blocked:
            return route.abort()
        headers = {"Access-Control-Allow-Origin": "*"}
        return route.fulfill(path=offline_site / "vendor" / part.name, headers=headers)

    page.context.route("https://**/*", answer)
    return asked


@pytest.fixture
def default_site(tmp_path):
    (tmp_path / "hall.yaml").write_text("grid: |\n  #####\n  #A.B#\n  #####\n")
    mission = "# Down <i>the hall.\nname: <b>Ours\nworld: hall.yaml\nstart: A\ndeliveries: [B]\n"
    (tmp_path / "m.yaml").write_text(mission)
    with serving(lab_server(build_site("lesson", [str(tmp_path / "m.yaml")]), 0)) as address:
        yield address


def test_the_default_site_runs_a_teachers_mission_from_the_cdns(page, offline_site, default_site):
    asked = stand_in_for_cdns(page, offline_site)
    lab = Lab(page, default_site)
    assert page.locator("#missions option").all_inner_texts() == ["<b>Ours"]
    assert "Everything was delivered" in lab.run("robot.move_forward()\nrobot.move_forward()")
    assert page.inner_text("#about") == "<b>Ours: Down <i>the hall."
    lab.paste((ROOT / "examples/lesson.py").read_text())
    assert "6 of 6 passed" in lab.press("check")
    assert sorted(asked) == sorted(PARTS)
    assert page.problems == []


def test_the_cdn_wheels_are_those_that_pyodide_lists(offline_site):
    lock = json.loads((offline_site / "vendor/pyodide-lock.json").read_text())
    for name in ("numpy", "msgspec"):
        assert f"{vendor.PYODIDE_CDN}/{lock['packages'][name]['file_name']}" in PARTS


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "ace.js"])
def test_a_blocked_download_is_named(page, offline_site, default_site, name):
    stand_in_for_cdns(page, offline_site, blocked=[name])
    page.goto(default_site)
    said = page.wait_for_selector("#loading.failed", timeout=TIMEOUT).inner_text()
    assert f"Could not download {name} from cdn.jsdelivr.net" in said and "--offline" in said
    page.wait_for_timeout(500)
    assert page.inner_text("#loading") == said


def test_loading_shows_progress_and_stop_leaves_a_map(page, offline_site):
    held = []
    page.route("**/numpy.whl", lambda route: held.append(route))
    page.set_default_timeout(TIMEOUT)
    with hosted(offline_site) as address:
        page.goto(address)
        page.wait_for_function("document.getElementById('progress').value > 0.5")
        assert "Downloading Python" in page.inner_text("#loading")
        page.wait_for_selector(".ace_content")
        page.click("#run")
        assert "Waiting for Python" in page.inner_text("#result")
        page.click("#stop")
        held[0].continue_()
        page.wait_for_selector("#loading", state="hidden")
        page.wait_for_selector(".map canvas")
        page.click("#run")
        page.locator("#result", has_text="Next is checkpoint 1").wait_for()


def test_a_run_can_wait_for_python(page, address):
    page.goto(address)
    page.wait_for_selector(".ace_content")
    page.click("#run")
    page.locator("#result", has_text="Next is checkpoint 1").wait_for(timeout=TIMEOUT)


def test_a_site_opened_from_a_disk_says_what_to_do(page, offline_site):
    page.goto((offline_site / "index.html").as_uri())
    assert "Put the folder on a web host" in page.wait_for_selector("#loading.failed").inner_text()


def test_a_filters_own_page_in_place_of_python_is_reported(page, offline_site):
    page.route("**/pyodide.asm.wasm", lambda route: route.fulfill(body="<h1>Blocked</h1>"))
    with hosted(offline_site) as address:
        page.goto(address)
        said = page.wait_for_selector("#loading.failed", timeout=TIMEOUT).inner_text()
    assert "pyodide.asm.wasm came damaged" in said


def test_two_fingers_zoom_the_map_on_a_phone(browser, address):
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as context:
        page = Lab(context.new_page(), address).page
        page.locator(".map").scroll_into_view_if_needed()
        box, touch = page.locator(".map").bounding_box(), context.new_cdp_session(page)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, reach in ("touchStart", 30), ("touchMove", 45), ("touchMove", 75):
            fingers = [{"x": x + side * reach, "y": y, "id": side + 1} for side in (-1, 1)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        page.wait_for_function("document.querySelector('labrider-player').view.camera.zoom > 2")
        assert page.evaluate("visualViewport.scale") == 1
