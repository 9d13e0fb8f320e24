"""`labrider.student` in a real Jupyter kernel."""

import importlib.util
import sys

import pytest
from mistakes import LESSON, MAIN, edited
from support import need

IMPORT = "from labrider.student import map, robot, use_mission\n"


@pytest.fixture(scope="module")
def run_cell(tmp_path_factory):
    """Returns what a cell printed, the replays that it showed, and its tracebacks."""
    need(importlib.util.find_spec("ipykernel"), "needs ipykernel")
    from jupyter_client.kernelspec import KernelSpec
    from jupyter_client.manager import KernelManager

    manager = KernelManager()
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager._kernel_spec = KernelSpec(argv=command, language="python")
    manager.start_kernel(cwd=tmp_path_factory.mktemp("notebook"))
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(120)

    def run(source):
        outputs = []
        client.execute_interactive(source, output_hook=outputs.append, timeout=120)
        contents = [output["content"] for output in outputs]
        replays = [c["data"]["text/html"] for c in contents if "text/html" in c.get("data", ())]
        tracebacks = [c["traceback"] for c in contents if c.get("traceback")]
        return "".join(c.get("text", "") for c in contents), replays, tracebacks

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_each_run_of_a_cell_starts_again_and_shows_its_replay(run_cell):
    first, second = run_cell(LESSON), run_cell(LESSON)
    assert "completed: 3 of 3 delivered" in first[0]
    assert (second[0], len(second[1]), second[2]) == (first[0], 1, [])
    assert len(first[1]) == 1


def test_a_crash_is_a_verdict_and_no_traceback(run_cell):
    said, replays, tracebacks = run_cell(f"\n\n{IMPORT}while True:\n    robot.move_forward()")
    assert "the robot drove into the wall at (4, 8).\n    robot.move_forward()\n" in said
    assert "Hint: The script never asks where the walls are." in said
    assert (len(replays), tracebacks) == (1, [])


def test_a_mistake_in_an_earlier_cell_is_placed_there(run_cell):
    functions = edited(MAIN, "", "robot.front", "robot.frnt")
    assert run_cell(functions) == ("", [], [])
    said, _, _ = run_cell(MAIN)
    line = functions.split("\n").index("    if robot.frnt == wanted:") + 1
    assert f"], line {line}: AttributeError" in said and 'Did you mean "front"' in said


def test_the_mission_lasts_and_other_cells_are_left_alone(run_cell):
    assert run_cell(f"{IMPORT}use_mission('maze')") == ("", [], [])
    assert run_cell("print(robot.time)") == ("0.0\n", [], [])
    assert run_cell("1 / 0")[:2] == ("", [])
    assert "Basement round" in run_cell("robot.turn_left()")[0]
    run_cell("use_mission('clinic')")
