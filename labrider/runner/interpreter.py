"""Starts the interpreters that scripts run in. It imports little, so that they can start early."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

REPEATABLE = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
ADDR_NO_RANDOMIZE = 0x40000
# Ctrl-C is for the parent alone, though Windows sends it to every process of the console.
START = """\
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path.append(sys.argv[1])
from labrider.runner.child import main
main()"""

_spares: list["subprocess.Popen[bytes]"] = []
_more_to_come = False


def interpreter(
    cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> "subprocess.Popen[bytes]":
    """One that waits for a job on its standard input. `env` replaces this process's."""
    if cwd or env is not None or not _spares:
        return _launch(cwd, os.environ if env is None else env)
    if _more_to_come:
        _spares.append(_launch(None, os.environ))
    return _spares.pop(0)


@contextmanager
def started_early(many: bool) -> Iterator[None]:
    """Let an interpreter load while this one does. With `many`, keep the next one loading too."""
    global _more_to_come
    _more_to_come = many
    try:
        _spares.append(_launch(None, os.environ))
        yield
    finally:
        while _spares:
            with _spares.pop() as unused:
                unused.kill()


@contextmanager
def fixed_addresses() -> Iterator[None]:
    """Start processes without address randomisation, where Linux allows that.

    The hash of a function, and before Python 3.12 of None, is its address, and sets go by hashes.
    """
    if sys.platform != "linux":
        yield
        return
    import ctypes

    personality = ctypes.CDLL(None).personality
    before = personality(0xFFFFFFFF)  # only asks
    personality(before | ADDR_NO_RANDOMIZE)
    try:
        yield
    finally:
        personality(before)


def _launch(cwd: Path | None, env: Mapping[str, str]) -> "subprocess.Popen[bytes]":
    with fixed_addresses():
        return subprocess.Popen(
            # -P keeps a student's own `random.py` in the working folder out of LabRider's imports.
            [sys.executable, "-P", "-c", START, str(Path(__file__).parents[2])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=cwd,
            env={**env, **REPEATABLE},
            start_new_session=True,
        )
