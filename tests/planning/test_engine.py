"""When numba is loaded, and that nothing depends on it."""

import os
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT

from labrider import find_path, flood_fill
from labrider.planning import ALGORITHMS, engine
from labrider.planning.driving import ActionCosts, quickest_drive
from labrider.planning.flood import regions
from labrider.planning.grid import Grid


def output_of(code):
    prelude = "import sys, numpy as np\nfrom labrider import find_path, flood_fill\n"
    environment = os.environ | {"LABRIDER_NUMBA": "auto", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", prelude + code]
    return subprocess.check_output(command, env=environment, text=True).split()


def test_numba_is_loaded_only_once_large_grids_have_earned_it():
    pytest.importorskip("numba")
    code = """
for _ in range(800): flood_fill(np.zeros((50, 50)), (0, 0))
print("numba" in sys.modules)
print(find_path(np.zeros((2000, 2000), bool), (0, 0), (1999, 5)).cost, "numba" in sys.modules)
print(flood_fill(np.zeros((3000, 3000), bool), (0, 0)).max(), "numba" in sys.modules)
"""
    assert output_of(code) == ["False", "2004.0", "False", "5999", "True"]


def test_a_large_job_finishes_where_numba_cannot_be_imported(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('built for another numpy')")
    code = f"""
sys.path.insert(0, {str(tmp_path)!r})
from labrider.planning import engine
engine._seconds_left = 0.001
print(flood_fill(np.zeros((200, 200)), (0, 0)).max())
"""
    assert output_of(code) == ["399"]


def test_a_kernel_that_runs_out_of_budget_begins_again_with_the_same_result(monkeypatch):
    walls = np.random.default_rng(2).random((60, 70)) < 0.2
    walls[0] = walls[:, -1] = False
    ends = (0, 0), (59, 69)
    jobs = [
        *(lambda name=name: find_path(walls, *ends, name, True) for name in ALGORITHMS),
        lambda: find_path(walls, *ends),
        lambda: flood_fill(walls, ends[0]).tolist(),
        lambda: regions(walls).tolist(),
        lambda: quickest_drive(Grid(walls), ends[0], 0, ends[::-1], ActionCosts(2, 3, 5)),
    ]
    second_attempts = []
    monkeypatch.setattr(engine, "_has_numba", lambda: True)
    monkeypatch.setattr(engine, "_compile", second_attempts.append)
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("labrider.planning.") else ():
            if isinstance(value, engine.Kernel):
                monkeypatch.setattr(value, "compiled", None)
    for job in jobs:
        monkeypatch.setattr(engine, "mode", "never")
        expected = job()
        monkeypatch.setattr(engine, "mode", "auto")
        monkeypatch.setattr(engine, "_seconds_left", 2e-5)
        second_attempts.clear()
        assert job() == expected
        assert second_attempts
