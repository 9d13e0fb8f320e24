"""What many tests share."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from labrider.runner.guard import in_process as in_process

ROOT = Path(__file__).parents[1]

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix shell, signal or fork")


def need(present, reason):
    """Skip a test whose equipment is missing, except in CI, where every test must run."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def heed_ctrl_c():
    """A `preexec_fn`. Tests that were started in the background pass on an ignored Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def labrider_command(*words, **options):
    """Run the real command in a process of its own."""
    command = [sys.executable, "-m", "labrider", *map(str, words)]
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 300} | options
    return subprocess.run(command, **options)
