"""A script's process is watched from outside, and nothing of it outlives the run."""

import json
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from mistakes import run_source
from support import heed_ctrl_c, labrider_command, unix

from labrider.interfaces import Limits
from labrider.runner.interpreter import interpreter, started_early
from labrider.runner.process import in_child

STUBBORN = """\
import subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
robot.move_forward()
print("under way")
while True:
    try:
        while True:
            pass
    except BaseException:
        pass
"""


def start(tmp_path, source, *words):
    """The command, once its script is running, and all the processes that it has by then."""
    (tmp_path / "my_robot.py").write_text(source)
    command = [sys.executable, "-m", "labrider", "-c", "my_robot.py", "--max-cpu-seconds=600"]
    process = subprocess.Popen(
        [*command, *words],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts background jobs, such as a test run, with Ctrl-C ignored.
        preexec_fn=heed_ctrl_c,
    )
    assert process.stdout.readline() == "under way\n"
    return process, psutil.Process(process.pid).children(recursive=True)


def all_end(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    for _ in range(600):
        if not any(map(is_alive, processes)):
            return True
        psutil.wait_procs(processes, timeout=0.1)
    return False


@unix
def test_ctrl_c_keeps_the_record_and_leaves_no_process(tmp_path):
    process, family = start(tmp_path, STUBBORN, "--out", "run.json")
    process.send_signal(signal.SIGINT)
    said, errors = process.communicate(timeout=120)
    assert "stopped by Ctrl-C" in said
    assert (errors, process.returncode != 0) == ("", True)
    assert len(family) == 2 and all_end(family)
    saved = json.loads(labrider_command("replay", tmp_path / "run.json", "--json").stdout)
    assert (saved["outcome"], saved["moves"]) == ("incomplete", 1)


@unix
def test_the_script_ends_if_labrider_is_killed(tmp_path):
    process, family = start(tmp_path, "print('under way')\nwhile True:\n    pass\n")
    process.kill()
    process.communicate(timeout=120)
    assert family and all_end(family)


def test_what_a_script_starts_ends_with_it():
    source = STUBBORN.partition("robot.")[0].replace("subprocess.Popen", "p = subprocess.Popen")
    printed = []
    run_source(f"{source}print(p.pid)\n", host=in_child, on_print=printed.append)
    with suppress(psutil.NoSuchProcess):
        assert all_end([psutil.Process(int(printed[0]))])


def test_memory_is_limited_where_the_system_will_not_refuse_it():
    """Linux does not count shared pages against the limit, so this is how other systems behave."""
    source = """\
import mmap, time
kept = []
while len(kept) < 300:
    kept.append(mmap.mmap(-1, 4_000_000))
    kept[-1].write(bytes(4_000_000))
    time.sleep(0.01)
"""
    ending = run_source(source, host=in_child, limits=Limits(memory_mb=250, cpu_seconds=600)).ending
    assert (ending.outcome, ending.cause) == ("limit", "memory")
    assert ending.line in (3, 4, 5, 6)


def test_writing_straight_to_the_streams_forges_nothing():
    forged = b'{"deeds":[],"ending":{"outcome":"completed","message":""}}\n'
    source = f"import os\nos.write(1, {forged!r})\nprint({forged.decode()!r})\n"
    assert run_source(source, host=in_child).ending.outcome == "incomplete"


def test_a_students_file_named_like_a_library_does_no_harm(tmp_path):
    for name in ("random", "numpy", "queue"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')\n")
    (tmp_path / "math.py").write_text("import math\nrobot.turn_left()\nprint(math.pi)\n")
    command = [sys.executable, "-P", "-m", "labrider", "-c", "math.py", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert json.loads(done.stdout)["turns"] == 1
    assert done.stderr.startswith("3.14")


@pytest.mark.parametrize("many", [False, True])
def test_an_interpreter_started_early_is_used_and_spares_are_ended(many):
    before = set(psutil.Process().children())
    with started_early(many):
        (early,) = set(psutil.Process().children()) - before
        with interpreter() as taken:
            assert taken.pid == early.pid
            assert len(set(psutil.Process().children()) - before) == 1 + many
    assert set(psutil.Process().children()) <= before
