"""`labrider lab` and the lab's Python, without a browser."""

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


def test_the_site_holds_our_package_and_addresses_for_the_rest(tmp_path):
    site = tmp_path / "www/lab"
    assert main(["lab", "--out", str(site)]) == 0
    contents = json.loads((site / "lab.json").read_text())
    assert len(contents["exercises"]["lesson"]["missions"]) > len(bundled("missions"))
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
    assert main(["lab", "--out", str(site), "--mission", "maze"]) == 0
    assert len(json.loads((site / "lab.json").read_text())["exercises"]["lesson"]["missions"]) == 1
    assert (site / "CNAME").read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--out .", 'it holds "index.html"'),
        ("--out index.html", "this is a file"),
        ("--out index.html/site", "cannot make the folder"),
        ("--out site --mission clinik", 'Did you mean "clinic"'),
        ("--out site --offline", "needs the npm command"),
        ("--port 70000", "a port is from 0 to 65535"),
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
        done = labrider_command("lab", "--no-open", "--port", taken.getsockname()[1])
    assert done.returncode == 2 and "--port" in done.stderr


def test_the_server_gives_out_the_site_and_nothing_else():
    command = [sys.executable, "-m", "labrider", "lab", "--no-open", "--port", "0"]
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


def test_the_manuals_commands_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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
