"""Real headless Chromium. A test module takes the fixtures with `from browser import ...`."""

import shutil
from contextlib import contextmanager

import numpy as np
import pytest
from support import need

from labrider.views.scene.marks import Marker, Tiles

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 375, "height": 667}


def chromium_path():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)


@contextmanager
def launched():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@contextmanager
def watched_page(browser, viewport=LAPTOP):
    """A page that lists its console errors in `problems` and its addresses in `requests_made`."""
    with browser.new_context(viewport=viewport) as context:
        page = context.new_page()
        page.problems, page.requests_made = [], []
        page.on("console", lambda said: said.type == "error" and page.problems.append(said.text))
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        context.on("request", lambda request: page.requests_made.append(request.url))
        yield page


def assert_drawn_from(page, scene, time):
    """The page's painters hold the tile values and the markers that the scene has at a time."""
    shown = page.evaluate(
        """() => document.querySelector("labrider-player").view.painters.map((painter) => [
            painter.layers.map((l) => Array.from({ length: l.size }, (_, i) => l.at(i))),
            painter.marks.filter(({ type }) => type === "marker").flatMap((m) => painter.poses(m)),
        ])"""
    )
    for panel, (layers, poses) in zip(scene.panels, shown, strict=True):
        marks = [mark for mark in panel.marks if mark.shows(time, scene.groups(time))]
        expected = [m.at(time, panel.shape).ravel() for m in marks if isinstance(m, Tiles)]
        np.testing.assert_array_equal(
            [v for v in layers if len(set(v)) > 1], [v for v in expected if len(set(v)) > 1]
        )
        markers = [mark.poses(time) for mark in marks if isinstance(mark, Marker)]
        np.testing.assert_allclose(poses, np.vstack(markers), atol=1e-6)


# Only one playwright can run at a time, and each module that imports this has its own fixture.
@pytest.fixture(scope="module")
def browser():
    need(chromium_path(), "install Chromium to test the pages")
    with launched() as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    with watched_page(browser) as page:
        yield page
