"""Whatever goes wrong in a student's own module is blamed on that file and line."""

import pytest
from mistakes import run_source

from labrider.interfaces import Limits
from labrider.runner.guard import in_process
from labrider.runner.process import in_child

MAIN = "from kit import helpers\n\nfor _ in range(3):\n    helpers.work(robot, map)\n"
TOP = "import json, os, time\n\ndef work(robot, map):\n"


def run(tmp_path, body, host=in_process, main=MAIN):
    (tmp_path / "kit").mkdir(exist_ok=True)
    (tmp_path / "kit" / "helpers.py").write_text(f"{TOP}    {body}\n")
    limits = Limits(calls=50_000, cpu_seconds=0.4, sleep_seconds=0.4)
    return run_source(main, host=host, folder=tmp_path, limits=limits)


@pytest.mark.parametrize(
    ("body", "cause", "host"),
    [
        ("json.loads('')", "exception", in_process),
        ("x = = 1", "syntax", in_process),
        ("exit()", "exit", in_process),
        ("while True:\n        map.startX", "no-move", in_process),
        ("while True:\n        robot.turn_left()", "spin", in_process),
        ("while True:\n        for n in range(9): pass", "no-call", in_process),
        (
            "while True:\n        try: 1 / 0\n        except BaseException: pass",
            "no-call",
            in_child,
        ),
        ("time.sleep(9)", "sleep", in_child),
        ("9**9**9", "no-call", in_child),
        ("os.abort()", "killed", in_child),
    ],
)
def test_the_module_and_its_line_are_named(tmp_path, body, cause, host):
    record = run(tmp_path, body, host)
    ending, files = record.ending, record.script.files
    assert [file.name for file in files] == ["my_robot.py", "kit/helpers.py"]
    assert files[1].source == f"{TOP}    {body}\n"
    assert (ending.cause, ending.file, ending.line) == (cause, 1, 4)
    first, second, *_ = ending.message.split("\n")
    assert first.startswith("kit/helpers.py, line 4: ")
    assert second == "    " + body.split("\n")[0]


def test_an_error_lists_the_calls_in_both_files_and_no_others(tmp_path):
    calls = "\n  my_robot.py, line 4\n  kit/helpers.py, line 4, in work\nThe robot"
    assert calls in run(tmp_path, "json.loads('')").ending.message


def test_an_endless_loop_in_the_main_file_is_not_blamed_on_the_module(tmp_path):
    main = MAIN.replace("for _ in range(3)", "while True")
    ending = run(tmp_path, "for n in range(5): map.startX", main=main).ending
    assert (ending.cause, ending.file, ending.line) == ("no-move", 0, 3)
