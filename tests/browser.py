"""Real headless Chromium. A test module takes the fixtures with `from browser import ...`."""

import shutil
from contextlib import contextmanager

import pytest
from support import need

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
