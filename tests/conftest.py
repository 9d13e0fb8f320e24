import compileall
import os
from pathlib import Path
from textwrap import dedent

import pytest
from support import need


@pytest.fixture(scope="session")
def public_maps():
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("LABRIDER_MAPS", default))
    need(folder.is_dir(), "set LABRIDER_MAPS to a folder of the public maps")
    return folder


@pytest.fixture(scope="session", autouse=True)
def own_settings_folder(tmp_path_factory):
    """`grade` keeps its secret there."""
    os.environ["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("settings"))


@pytest.fixture
def mission_from(tmp_path):
    """Load a mission from its grid's rows, split by spaces, and the rest of its file."""
    from labrider import load_mission

    def load(rows, rest="deliveries: [B]", tile=1):
        grid = "".join(f"    {row}\n" for row in rows.split())
        text = f"world:\n  tile: {tile}\n  grid: |\n{grid}start: A\n{dedent(rest)}\n"
        (tmp_path / "mission.yaml").write_text(text, encoding="utf-8")
        return load_mission(tmp_path / "mission.yaml")

    return load


def pytest_configure(config):
    """Many tests start a new interpreter, which is twice as quick with bytecode to hand."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parents[1] / "labrider", quiet=2)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the long sweeps")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
