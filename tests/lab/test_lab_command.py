"""`labrider lab` and the lab's Python, without a browser."""

import io
import json
import re
import shlex
import socket
import subprocess
import sys
import zipfile
from http.client import HTTPConnection

import pytest
from support import ROOT, labrider_command

from labrider.cli import main
from labrider.exercises.course import bundled_exercises
from labrider.formats.bundled import bundled
from labrider.lab import vendor
from labrider.lab.restore import restoring_interpreter
from labrider.lab.site import build_site


def test_the_site_holds_our_package_and_addresses_for_the_rest(tmp_path):
    site = tmp_path / "www/lab"
    assert main(["lab", "--out", str(site)]) == 0
    contents = json.loads((site / "lab.json").read_text())
    menus = {name: each["missions"] for name, each in contents["exercises"].items()}
    assert len(menus["lesson"]) > len(bundled("missions"))
    assert not re.search("labrider |--|Compare", str(menus))
    assert not (site / "vendor").exists()
    assert [step["check"] for step in contents["steps"] if step["check"]][:6] == [
        f"checkpoint-{number}" for number in range(1, 7)
    ]
    assert {step["exercise"] for step in contents["steps"]} == set(bundled_exercises())
    with zipfile.ZipFile(site / "labrider.zip") as archive:
        name = "labrider/api.py"
        assert archive.read(name) == (ROOT / name).read_bytes()
        assert not [name for name in archive.namelist() if "examples" in name]

    (site / "CNAME").write_text("mine")
    assert main(["lab", "--out", str(site), "--course", "lesson", "--mission", "maze"]) == 0
    assert len(json.loads((site / "lab.json").read_text())["exercises"]["lesson"]["missions"]) == 1
    assert (site / "CNAME").read_text() == "mine"


def test_a_teachers_missions_keep_their_words_and_are_told_apart(tmp_path):
    rest = 'world: {grid: "A.B"}\nstart: A\ndeliveries: [B]\n'
    files = {
        "a/one.yaml": "\ufeff\r\n# Two lines\r\n# of text. Try: labrider run one\r\nname: Ward\r\n",
        "a/two.yaml": "name: Ward\n# Not at the top\n",
        "a/plain.yaml": "# First.\n",
        "b/plain.yaml": "## Second.\n",
        "b/mine.yaml": "name: Clinic round\n",
    }
    for name, head in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((head + rest).encode())
    site = build_site("lesson", [*(str(tmp_path / name) for name in files), "clinic"])
    menu = json.loads(site["lab.json"])["exercises"]["lesson"]["missions"]
    assert [(each["title"], each["about"][:18]) for each in menu] == [
        ("Ward (one.yaml)", "Two lines of text."),
        ("Ward (two.yaml)", ""),
        ("plain (1)", "First."),
        ("plain (2)", "Second."),
        ("Clinic round (mine.yaml)", ""),
        ("Clinic round (clinic.yaml)", "Three deliveries. "),
    ]
    assert "labrider" not in menu[0]["about"]


def test_a_new_course_keeps_its_descriptions_and_not_its_solutions(tmp_path):
    course = tmp_path / "mine"
    assert main(["new", "course", str(course)]) == 0
    mission = course / "night-round/round.yaml"
    mission.write_text(f"# Quietly.\n{mission.read_text()}")
    (course / "night-round/lesson.md").write_text("")
    site = build_site(str(course))
    contents = json.loads(site["lab.json"])
    first = contents["exercises"]["night-round"]["missions"][0]
    assert first == {"title": "Night round", "about": "Quietly."}
    assert contents["steps"][-1]["title"] == "The night round"  # it still has a step
    with zipfile.ZipFile(io.BytesIO(site.pop("labrider.zip"))) as archive:
        site |= {name: archive.read(name) for name in archive.namelist()}
    solution = (course / "night-round/solution.py").read_bytes()
    assert not [name for name, data in site.items() if solution in data or "solution" in name]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--out .", 'it holds "index.html"'),
        ("--out index.html", "this is a file"),
        ("--out index.html/site --course astar", "cannot make the folder"),
        ("--out site --mission clinik", 'Did you mean "clinic"'),
        ("--out site --course lesson --mission fleet", "needs a dispatcher"),
        ("--out site --course astar --offline", "needs the npm command"),
        ("--course astar --port 70000", "a port is from 0 to 65535"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(tmp_path, monkeypatch, capsys, words, said):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "index.html").write_text("mine")
    assert main(["lab", *words.split()]) == 2
    assert said in capsys.readouterr().err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("index.html", "mine")
    ]


def test_a_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = labrider_command(
            "lab", "--course", "astar", "--no-open", "--port", taken.getsockname()[1]
        )
    assert done.returncode == 2 and "--port" in done.stderr


def test_the_server_gives_out_the_site_and_nothing_else():
    command = [sys.executable, "-m", "labrider", "lab", "--no-open", "--port", "0"]
    command += ["--course", "astar"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as server:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])

            def status(method, path):
                connection = HTTPConnection("127.0.0.1", port)
                connection.request(method, path)
                with connection.getresponse() as response:
                    return response.status

            assert [status("GET", path) for path in ("/", "/lab.js?x=1")] == [200, 200]
            assert [status("GET", path) for path in ("/README.md", "/../README.md")] == [404, 404]
            assert status("POST", "/") == 501
        finally:
            server.terminate()


@pytest.mark.slow
def test_the_manuals_commands_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "course", "my_course"]) == 0
    parts = (*vendor.EDITOR, *vendor.INTERPRETER)
    monkeypatch.setattr(vendor, "fetch_copies", lambda: {part.name: b"" for part in parts})
    lines = re.findall(r"^labrider (.*?)(?: +#.*)?$", (ROOT / "docs/lab.md").read_text(), re.M)
    commands = [shlex.split(line) for line in lines if line != "lab"]  # that one never ends
    assert len(commands) >= 3
    assert [main(words) for words in commands] == [0] * len(commands)


def test_the_interpreter_is_put_back():
    import builtins
    import math
    import os

    from labrider.interfaces import Robot

    sys.modules.pop("tabnanny", None)
    before = os.getcwd(), sys.getrecursionlimit(), Robot.turn_left, dict(os.environ)  # noqa: PTH109
    with restoring_interpreter():
        import tabnanny  # noqa: F401

        math.tau = builtins.mine = Robot.turn_left = Robot.mine = os.environ["MINE"] = "1"
        sys.setrecursionlimit(5000)
    assert before == (os.getcwd(), sys.getrecursionlimit(), Robot.turn_left, os.environ)  # noqa: PTH109
    assert math.tau == 2 * math.pi and "tabnanny" not in sys.modules
    assert not hasattr(builtins, "mine") and not hasattr(Robot, "mine")
