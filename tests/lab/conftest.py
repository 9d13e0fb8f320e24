import shutil

import pytest
from support import labrider_command, need


@pytest.fixture(scope="session")
def offline_site(tmp_path_factory):
    need(shutil.which("npm"), "install npm to test the lab")
    folder = tmp_path_factory.mktemp("host") / "lab"
    built = labrider_command("lab", "--out", folder, "--offline")
    need("could not fetch" not in built.stderr, built.stderr)
    assert built.returncode == 0, built.stderr
    return folder
