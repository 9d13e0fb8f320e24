import shutil

import pytest
from browser import watched_page
from lab_page import CHROMEBOOK, Lab, hosted
from support import labrider_command, need


@pytest.fixture(scope="session")
def offline_site(tmp_path_factory):
    need(shutil.which("npm"), "install npm to test the lab")
    folder = tmp_path_factory.mktemp("host") / "lab"
    built = labrider_command("lab", "--out", folder, "--offline")
    need("could not fetch" not in built.stderr, built.stderr)
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture(scope="module")
def address(offline_site):
    with hosted(offline_site) as address:
        yield address


@pytest.fixture(scope="module")
def shared_lab(browser, address):
    with watched_page(browser, CHROMEBOOK) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        yield Lab(page, address)


@pytest.fixture
def lab(shared_lab, address):
    """One page for a module's tests, since each start of Python takes seconds."""
    page = shared_lab.page
    page.set_viewport_size(CHROMEBOOK)
    shared_lab.go_to("lesson", step=0)
    page.select_option("#missions", index=0)
    yield shared_lab
    problems, page.problems[:] = page.problems[:], []
    assert problems == []
    assert all(url.removeprefix("blob:").startswith(address[:-4]) for url in page.requests_made)
