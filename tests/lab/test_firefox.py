"""The lab and the replays in Firefox, through Selenium: Playwright drives only its own build."""

import shutil

import pytest
from lab_page import hosted
from support import ROOT, labrider_command, need

webdriver = pytest.importorskip("selenium.webdriver", reason="run .ci/firefox to test in Firefox")

FIND = """
const find = (selector) =>
    document.querySelector(selector) ??
    document.querySelector("labrider-player")?.shadowRoot?.querySelector(selector);
"""
COUNT_COLOURS = """
const canvas = arguments[0];
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return new Set(new Uint32Array(data.buffer)).size"""


@pytest.fixture(scope="module")
def firefox():
    need(shutil.which("firefox") and shutil.which("geckodriver"), "run .ci/firefox for Firefox")
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    # With the driver named, Selenium downloads nothing.
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        driver.set_window_size(1366, 850)
        yield driver


def wait_for(firefox, selector):
    from selenium.webdriver.support.wait import WebDriverWait

    wait = WebDriverWait(firefox, 120, 0.2)
    return wait.until(
        lambda _: firefox.execute_script(f"{FIND}return find(arguments[0])", selector)
    )


@pytest.mark.parametrize("mission", ["night-shift", "fleet"])
def test_a_replay_draws_and_seeks(firefox, mission, tmp_path):
    labrider_command(mission, "--out", tmp_path / "run.html", check=True)
    firefox.get((tmp_path / "run.html").as_uri())
    wait_for(firefox, "[aria-label='To the start']").click()
    at_start = wait_for(firefox, ".clock").text
    wait_for(firefox, "[aria-label='To the end']").click()
    firefox.save_screenshot(tmp_path / "replay.png")
    assert wait_for(firefox, ".clock").text != at_start
    assert firefox.execute_script(COUNT_COLOURS, wait_for(firefox, ".map canvas")) > 10


def test_the_lab_runs_checks_and_ends_an_endless_loop(firefox, offline_site, tmp_path):
    def press(button, source):
        firefox.execute_script("ace.edit('editor').setValue(arguments[0], -1)", source)
        wait_for(firefox, f"#{button}:enabled").click()
        wait_for(firefox, "#stop:disabled")
        firefox.save_screenshot(tmp_path / f"{button}-{len(source)}.png")
        return wait_for(firefox, "#result").text

    solution = (ROOT / "examples/lesson.py").read_text("utf-8")
    with hosted(offline_site) as address:
        firefox.get(address)
        wait_for(firefox, "#loading[hidden]")
        wait_for(firefox, ".map canvas")
        assert "Everything was delivered" in press("run", solution)
        assert firefox.execute_script(COUNT_COLOURS, wait_for(firefox, ".map canvas")) > 10
        assert "without end" in press("run", "while True:\n    pass\n")
        assert "RecursionError" in press("run", "def f():\n    f()\nf()\n")
        assert "breakpoint" in press("run", "breakpoint()\n")
        assert "6 of 6 passed" in press("check", solution)
