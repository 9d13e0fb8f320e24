"""When numba is loaded, and that nothing depends on it."""

import os
import subprocess
import sys

import pytest
from support import ROOT


def output_of(code):
    prelude = "import sys, numpy as np\nfrom labrider import find_path, flood_fill\n"
    environment = os.environ | {"LABRIDER_NUMBA": "auto", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", prelude + code]
    return subprocess.check_output(command, env=environment, text=True).split()


@pytest.mark.slow
def test_numba_is_loaded_only_once_large_grids_have_earned_it():
    pytest.importorskip("numba")
    code = """
from labrider.planning import engine
engine._seconds_left = 0.6
for _ in range(2000): flood_fill(np.zeros((50, 50)), (0, 0))
print("numba" in sys.modules)
print(find_path(np.zeros((1000, 1000), bool), (0, 0), (999, 5)).cost, "numba" in sys.modules)
print(flood_fill(np.zeros((3000, 3000), bool), (0, 0)).max(), "numba" in sys.modules)
"""
    assert output_of(code) == ["False", "1004.0", "False", "5999", "True"]


def test_a_large_job_finishes_where_numba_cannot_be_imported(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('built for another numpy')")
    code = f"""
sys.path.insert(0, {str(tmp_path)!r})
from labrider.planning import engine
engine._seconds_left = 0.001
print(flood_fill(np.zeros((200, 200)), (0, 0)).max())
"""
    assert output_of(code) == ["399"]


def test_many_searches_of_a_middling_grid_add_up_to_loading_numba():
    pytest.importorskip("numba")
    code = """
from labrider.planning import engine
engine._seconds_left = 0.05
for count in 1, 500:
    for _ in range(count): flood_fill(np.zeros((70, 70)), (0, 0))
    print("numba" in sys.modules)
"""
    assert output_of(code) == ["False", "True"]
