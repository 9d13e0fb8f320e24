import csv
import errno
import json
import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from support import ROOT, labrider_command

import labrider
from labrider.cli import COMMANDS, main
from labrider.formats.files import write_whole
from labrider.record.run_file import record_to_json

LESSON = ROOT / "examples" / "lesson.py"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_with_no_command_it_runs_the_default_mission():
    done = labrider_command()
    same = subprocess.run([sys.executable, ROOT / "run_sim.py"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, same.stdout)
    assert "completed: 3 of 3 delivered" in done.stdout
    assert "\x1b" not in done.stdout


def test_a_classroom_run_loads_no_heavy_library():
    code = "import sys, labrider.cli; labrider.cli.main([]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"numba", "matplotlib", "psutil", "PIL"} & set(loaded)


def test_json_is_alone_on_standard_output():
    Path("chatty.py").write_text("print('hello')\nrobot.move_forward()")
    done = labrider_command("run", "-c", "chatty.py", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr, result["outcome"]) == (1, "hello\n", "incomplete")
    assert result["path"] == [[1, 8], [2, 8]]


@pytest.mark.parametrize("controller", ["flood", "fastest", LESSON])
def test_the_same_inputs_give_the_same_bytes_and_the_record_stands_alone(controller):
    for name in ("one.json", "two.json"):
        ran = labrider_command("run", "clinic", "-c", controller, "--out", name, "--json")
    assert Path("one.json").read_bytes() == Path("two.json").read_bytes()
    assert str(ROOT) not in Path("one.json").read_text()
    assert labrider_command("replay", "one.json", "--json").stdout == ran.stdout


def test_a_round_on_several_floors_is_drawn_and_named_floor_by_floor(capsys):
    Path("tower.yaml").write_text(
        "world:\n"
        "  floors: {Low: {grid: A.L}, Unused: {grid: ..}, High: {grid: ['M...', '###B']}}\n"
        "  lifts: [{at: [L, M]}]\n"
        "start: A\ndeliveries: [B]\nclosures: [{at: B, until: 1}]"
    )
    assert main(["run", "tower.yaml"]) == 0
    shown = capsys.readouterr().out
    assert "\nLow:\nA > L\n\nHigh:\nM > > v\n# # # B\n" in shown and "Unused" not in shown
    assert "M on High  B on High" in shown and "\nB on High " in shown


def test_a_script_cannot_change_its_verdict():
    cheat = "s = robot._simulator\ns.tile, s.served = (4, 2), 2\nrobot.wait(0)\nprint('completed')"
    Path("cheat.py").write_text(cheat)
    run = labrider.run("clinic", "cheat.py")
    assert run.outcome != "completed"
    assert (run.delivered, run.moves) == (0, 0)


def test_a_half_finished_script_sees_its_values_and_its_checkpoint():
    sweep = "for x in range(12):\n for y in range(10):\n  map.value[x, y] = -map.blocked(x, y)"
    Path("walls.py").write_text(sweep)
    printed = labrider_command("-c", "walls.py").stdout
    assert "8 | -1  0  0  0 -1" in printed
    assert "checkpoint 1" in printed.lower()


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        (["run", "clnic"], 'Did you mean "clinic"'),
        (["run", "wards"], "is a world, where a mission is needed"),
        (["plan", "night-shift"], "is a mission, where a world is needed"),
        (["run", "-c", "round.yaml"], "A mission goes first"),
        (["rnu"], 'Did you mean "run"'),
        (["run", "-c", "fastst"], 'Did you mean "fastest"'),
        (["run", "-c", "gone.py"], "no such file"),
        (["run", "--out", "run.docx"], ".png"),
        (["run", "--out", "gone/run.png"], "no folder"),
        (["run", "--open"], "--out"),
        (["run", "--max-calls", "0"], "above 0"),
        (["new", "world", "w.yaml", "--size", "5x5"], "at least 12"),
        (["new", "mission", "m.yaml", "--people", "-1"], "0 to 200"),
        (["new", "controller", "robot.txt"], ".py"),
    ],
)
def test_bad_usage_exits_2_before_anything_runs(capsys, words, problem):
    assert main(words) == 2
    printed = capsys.readouterr()
    assert (printed.out, list(Path().iterdir())) == ("", [])
    assert problem in printed.err


def test_an_output_never_replaces_an_input(capsys):
    mission = json.dumps({"world": "clinic", "start": "A", "deliveries": ["B"]})
    Path("m.json").write_text(mission)
    assert main(["run", "m.json", "--out", "./m.json"]) == 2
    assert Path("m.json").read_text() == mission


def test_a_full_disk_leaves_the_earlier_file():
    def pieces():
        yield "half"
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("run.json").write_text("earlier")
    with pytest.raises(labrider.LabRiderError, match="No space left"):
        write_whole(Path("run.json"), pieces())
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("run.json", "earlier")]


def test_names_stay_text_on_any_console():
    name = "Pédiatrie 病院 \\e[31m [bold]"
    text = f'name: "{name}"\nworld: clinic\nstart: A\ndeliveries: [B]'
    Path("m.yaml").write_text(text, encoding="utf-8")
    done = labrider_command("m.yaml", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.stdout.startswith(r"P\xe9diatrie \u75c5\u9662 \x1b[31m [bold]")


def test_the_route_file_is_in_the_sites_own_metres():
    world = "{grid: ['##B', 'A..'], tile: 2, origin: [10, 20, 0]}"
    Path("m.yaml").write_text(f"world: {world}\nstart: A\ndeliveries: [B]")
    labrider.run("m.yaml", "fastest").save("route.csv")
    with Path("route.csv").open(encoding="utf-8-sig") as file:
        rows = [tuple(map(float, row[:2])) for row in list(csv.reader(file))[1:]]
    assert (rows[0], rows[-1], len(rows)) == ((11, 21), (15, 23), 3)


def test_list_names_every_bundled_file(capsys):
    assert main(["list"]) == 0
    names = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line}
    assert names >= {file.stem for file in [*ROOT.glob("worlds/*.yaml"), *ROOT.glob("missions/*")]}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(capsys, command):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert f"  labrider {command}" in capsys.readouterr().out.partition("example")[2]


@pytest.mark.parametrize("options", [[], ["--seed", "4"], ["--size", "40x25", "--doors"]])
def test_a_new_world_and_mission_work_and_never_overwrite(capsys, options):
    assert main(["new", "world", "w.yaml", *options]) == 0
    assert main(["plan", "w.yaml", "--from", "A", "--to", "B"]) == 0
    assert (
        main(["new", "mission", "m.yaml", *options, *["--closures", "--people"] * bool(options)])
        == 0
    )
    assert main(["run", "m.yaml"]) == 0
    Path("w.yaml").write_text("mine")
    assert main(["new", "world", "w.yaml"]) == 2
    assert Path("w.yaml").read_text() == "mine"


def test_every_suggestion_in_the_starter_mission_works(capsys):
    main(["new", "mission", "m.yaml"])
    lines = Path("m.yaml").read_text().splitlines()
    Path("m.yaml").write_text(
        "\n".join(s[1:] if s[1:2].isalpha() and s[0] == "#" else s for s in lines)
    )
    run = labrider.run("m.yaml")
    assert (run.outcome, run.record.mission.clearance) == ("completed", 0.5)


def python(script):
    Path("my_robot.py").write_text(script, encoding="utf-8")
    return subprocess.run(
        [sys.executable, "my_robot.py"], capture_output=True, text=True, timeout=120
    )


def test_a_script_that_imports_its_robot_runs_on_its_own():
    shutil.copy(LESSON, "my_robot.py")
    assert (
        python(LESSON.read_text(encoding="utf-8")).stdout
        == labrider_command("-c", "my_robot.py").stdout
    )


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("use_mission('maze')", "Basement round"),
        ("use_mission('maz')", 'Did you mean "maze"'),
        ("while True: robot.move_forward()", "my_robot.py, line 2: the robot drove into the wall"),
        ("while True: pass", "stuck"),
        ("robot.posX = 1", "my_robot.py, line 2: AttributeError"),
    ],
)
def test_on_its_own_a_script_gets_a_verdict_and_no_traceback(code, said):
    done = python(f"from labrider.student import robot, use_mission\n{code}")
    assert said in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("controller", ["fastest", LESSON])
def test_a_run_can_be_made_in_a_spawned_process_and_sent_back(controller):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        run = pool.submit(labrider.run, labrider.load_mission("clinic"), controller).result()
        error = pool.submit(labrider.load_mission, LESSON).exception()
    assert record_to_json(run.record) == record_to_json(labrider.run("clinic", controller).record)
    assert "this is a script" in str(error)
