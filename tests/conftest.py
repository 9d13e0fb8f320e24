import os
from pathlib import Path

import pytest
from hypothesis import settings
from support import need

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def public_maps():
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("LABRIDER_MAPS", default))
    need(folder.is_dir(), "set LABRIDER_MAPS to a folder of the public maps")
    return folder
