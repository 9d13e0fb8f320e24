import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from mazes import as_drawing, as_num, random_maze
from support import ROOT, heed_ctrl_c, labrider_command, need, unix

from labrider import load_run
from labrider.cli import main
from labrider.record.events import Annotation, Print

PYTHON = f'"{sys.executable}" -S'
OPEN = "+-+-+-+\n|     |\n+ + + +\n|     |\n+ + + +\n|     |\n+-+-+-+\n"
ASK = "def ask(command):\n    print(command, flush=True)\n    return input()\n"
SOLVE = "for command in 'moveForward', 'turnRight', 'moveForward': ask(command)\n"


@pytest.fixture
def mouse(tmp_path, capsys, monkeypatch):
    """Runs a shell command, or Python source, and gives the exit status and the worst maze."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "open.txt").write_text(OPEN)

    def mouse(program, *words, mazes=("open.txt",)):
        if "\n" in program:
            (tmp_path / "program.py").write_text(f"import os, sys, time\n{ASK}{program}")
            program = f"{PYTHON} program.py"
        status = main(["mouse", *mazes, "--run", program, "--json", *words])
        return status, json.loads(capsys.readouterr().out)["mazes"][0]

    return mouse


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mazes").mkdir()
    for seed in range(4):
        name, write = (f"{seed}.num", as_num) if seed % 2 else (f"={seed}.txt", as_drawing)
        (tmp_path / "mazes" / name).write_text(write(random_maze(seed, 6, 6)))
    return tmp_path / "mazes"


def test_a_python_mouse_is_reported_worst_first_with_replays(mouse, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(folder)
    outputs = "--out", "../all.csv", "--out", "../worst.json", "--out", "../run-{maze}.json"
    status, worst = mouse(f'{PYTHON} "{ROOT}/examples/mouse.py"', *outputs, mazes=["."])
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text().splitlines()))
    scores = [float(row["score"]) for row in rows]
    assert (status, scores[0], scores) == (0, worst["score"], sorted(scores, reverse=True))
    assert {row["maze"] for row in rows} == {"'=0.txt", "1.num", "'=2.txt", "3.num"}
    assert len(list(tmp_path.glob("run-*.json"))) == 4

    run = load_run(tmp_path / "worst.json")
    assert (run.outcome, run.moves, run.turns) == ("completed", 2 * worst["moves"], worst["turns"])
    layers = {event.layer for event in run.record.events if type(event) is Annotation}
    assert (layers, run.record.mission.world.thin_walls) == ({"wall", "color", "text"}, True)


def test_a_replay_that_cannot_be_replaced_is_saved_beside_it(folder, monkeypatch, capsys):
    def replace(draft, path, replace=os.replace):
        if str(path).endswith("run-1.json"):
            raise PermissionError(13, "In use")
        replace(draft, path)

    monkeypatch.chdir(folder)
    monkeypatch.setattr(os, "replace", replace)
    assert main(["mouse", ".", "--jobs", "1", "--out", "run-{maze}.json", "--out", "all.csv"]) == 2
    assert "saved as run-1.new.json" in capsys.readouterr().err
    assert len(list(folder.glob("run-*.json"))) == 4 and (folder / "all.csv").exists()


@unix
def test_a_c_mouse_that_never_exits_is_counted_for_one_cycle(mouse, tmp_path):
    need(shutil.which("cc"), "needs a C compiler")
    subprocess.run(["cc", ROOT / "examples/mouse.c", "-o", "follower"], check=True)
    status, result = mouse("./follower", "--out", "run.json")
    assert (status, result["ended"], result["moves"], result["score"]) == (1, "repeating", 8, 2000)
    assert [stop.tile for stop in load_run("run.json").record.stops] == [(3, 3)]
    prints = [e.text for e in load_run("run.json").record.events if type(e) is Print]
    assert prints == ["Following the left wall\n"]


@pytest.mark.parametrize(
    ("then", "ended"),
    [
        ("pass", "exited"),
        ("1 / 0", "error"),
        ("while True: ask('wasReset')", "repeating"),
        ("while True: print('x' * 999)", "flood"),
        ("while True: sys.stdout.write('x' * 999)", "flood"),
        ("ask('turnLeft45')", "diagonal"),
    ],
)
def test_what_was_achieved_is_kept_however_the_program_ends(mouse, then, ended):
    status, result = mouse(f"{SOLVE}ask('moveForwardHalf 0')\n{then}\n", "--out", "run.html")
    figures = [result[key] for key in ("solved", "moves", "best_moves", "turns", "score", "ended")]
    assert (status, figures) == (0, [True, 2, 2, 1, 3.3, ended])


@pytest.mark.parametrize(
    ("program", "options", "message"),
    [
        ("no-such-program", "", "status 127: .*no-such-program"),
        ("raise ValueError('lost')\n", "", "status 1: ValueError: lost"),
        ("sleep 60", "--max-idle-seconds 0.2", "no move for 0.2 s. Does it flush"),
        ("exec >&-; sleep 60", "--max-idle-seconds 0.2", "no move for 0.2 s"),
        ("yes >&2", "--max-idle-seconds 0.2", "no move for 0.2 s"),
        ("yes wallFront", "--max-idle-seconds 0.3", "no move for 0.3 s"),
        ("yes turnLeft", "--max-commands 50", "limit of 50 commands"),
        ("while echo turnLeft; do sleep 0.02; done", "--max-seconds 0.2", "limit of 0.2 s"),
    ],
)
@unix
def test_a_failing_program_costs_one_maze(mouse, program, options, message):
    status, result = mouse(program, *options.split())
    assert (status, result["solved"]) == (1, False)
    assert re.search(message, result["message"])


def test_a_long_search_that_passes_the_same_places_is_not_a_repeat(mouse):
    search = "for laps in range(1, 40):\n    for _ in range(4 * laps): ask('turnLeft')\n"
    _, result = mouse(f"{SOLVE}{search}    ask('wallFront')\n")
    assert (result["ended"], result["turns"]) == ("exited", 1 + 2 * 39 * 40)


def test_ten_equal_runs_are_all_counted(mouse):
    cycle = "for command in ['wallFront'] * 300 + ['turnLeft'] * 4: ask(command)"
    _, result = mouse(f"{SOLVE}for _ in range(10):\n    {cycle}\n")
    assert (result["ended"], result["turns"]) == ("exited", 41)


LEAVE_A_DAEMON = """
if not os.fork():
    os.setsid()
    with open("pid.new", "w") as file: file.write(str(os.getpid()))
    os.rename("pid.new", "pid")
    time.sleep(60)
while not os.path.exists("pid"): time.sleep(0.01)
"""


@unix
def test_no_process_is_left_behind(mouse, tmp_path):
    assert mouse(LEAVE_A_DAEMON + SOLVE)[1]["ended"] == "exited"
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))


@unix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_stopping_the_command_ends_the_program(mouse, tmp_path, stop):
    (tmp_path / "program.py").write_text(f"import os, time{LEAVE_A_DAEMON}time.sleep(60)")
    command = [sys.executable, "-m", "labrider", "mouse", "open.txt", "--run"]
    command += [f"{PYTHON} program.py", "--max-idle-seconds", "60"]
    with subprocess.Popen(command, preexec_fn=heed_ctrl_c, stderr=subprocess.PIPE) as process:
        while not (tmp_path / "pid").exists():
            assert process.poll() is None
            time.sleep(0.02)
        daemon = psutil.Process(int((tmp_path / "pid").read_text()))
        process.send_signal(getattr(signal, stop))
        assert process.communicate(timeout=20)[1] == b""
    assert not daemon.is_running()


def test_a_bad_maze_costs_one_row(folder):
    (folder / "bad.txt").write_text("#?#")
    done = labrider_command("mouse", folder)
    assert (done.returncode, done.stdout.splitlines()[2].split()[:3]) == (
        2,
        ["bad.txt", "no", "refused"],
    )
    assert "bad.txt, line 1: '?' is not a tile" in done.stdout
    assert "Solved 4 of 5 mazes" in done.stdout


@unix
def test_the_log_is_shown_as_text(mouse, capsys):
    main(["mouse", "open.txt", "--run", r"printf 'a\033[2Jb' >&2"])
    assert capsys.readouterr().err == "a\\x1b[2Jb\n"


def test_the_contest_mazes_are_solved(public_maps):
    done = labrider_command("mouse", public_maps / "micromouse", "--json")
    mazes = json.loads(done.stdout)["mazes"]
    assert sum(maze["solved"] for maze in mazes) == 9
    assert all(maze["best_run"] == maze["best_moves"] for maze in mazes)
