"""Scripts, classes and pretend systems for the grading tests."""

import json
import subprocess
import sys
import zipfile

from support import ROOT, need

from labrider.runner.sandbox.host import unprotected

RIGHT = (ROOT / "examples" / "lesson.py").read_text(encoding="utf-8")

# Drives by letters (Forward, Back, Left, Right, Wait), so that a test can count moves itself.
BY_ROTE = """
for letter in {!r}:
    robot.is_ok()
    dict(F=robot.move_forward, B=robot.move_backward, L=robot.turn_left, R=robot.turn_right,
         W=robot.wait)[letter]()
"""
# From A, facing east: B is 2 moves away, and C is 3 more by any of three routes.
ROOM = """\
name: room
world:
  grid: |
    #####
    #..C#
    #...#
    #...#
    #A.B#
    #####
start: A
deliveries: [B, C]
"""

REFUSE = """
import errno, seccompy
calls = seccompy.Filter()
for name in {!r}:
    calls.errno(name, errno.ENOSYS)
calls.load()
"""
# Code that makes this machine, for one process and its children, look like a poorer one.
SYSTEMS = {
    "confined": "",
    "no-landlock": REFUSE.format(["landlock_create_ruleset"]),
    "no-seccomp": REFUSE.format(["seccomp"]),
    "bare-linux": REFUSE.format(["landlock_create_ruleset", "seccomp"]),
    "no-fork": "import labrider.runner.sandbox.host as host; host.CAN_FORK = False",
}


def need_confinement():
    need(not unprotected(), "these tests need Linux 6.2 or later, with Landlock")


def make_class(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My robot"}, *code]})


def make_zip(file, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def command_on(system, *words):
    if system != "no-fork":
        need_confinement()
    start = f"{SYSTEMS[system]}\nimport sys, labrider.cli; sys.exit(labrider.cli.main())"
    return [sys.executable, "-c", start, "grade", *map(str, words)]


def grade_on(system, *words, **options):
    command = command_on(system, *words)
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def marks(*words, system="confined", **options):
    """Each student's entry in --json, by name."""
    trust = [] if system == "confined" else ["--trust"]
    done = grade_on(system, *words, "--json", *trust, **options)
    assert done.returncode == 0, done.stderr
    return {entry["name"]: entry for entry in json.loads(done.stdout)["submissions"]}
