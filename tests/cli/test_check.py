import json

import pytest
from mistakes import LESSON, MISTAKES
from support import ROOT, labrider_command

from labrider.cli import main

ASTAR = ROOT / "examples" / "astar.py"


def test_a_solution_passes_and_json_is_all_that_is_printed(tmp_path):
    (script := tmp_path / "my_robot.py").write_text(f"print('hello')\n{LESSON}")
    done = labrider_command("check", "lesson", script, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["passed"]) == (0, True)
    names = [f"checkpoint-{number}" for number in range(1, 7)]
    passed = {check["name"]: check["passed"] for check in result["checks"]}
    assert passed == {**dict.fromkeys(names, True), "sensor-free": False, "by-astar": False}
    assert all(check["message"] for check in result["checks"])


def test_only_the_first_failure_is_told_in_full(tmp_path, capsys):
    (script := tmp_path / "my_robot.py").write_text(MISTAKES["three neighbours"].source)
    assert main(["check", "lesson", str(script)]) == 1
    said = capsys.readouterr().out
    assert [line.split()[0] for line in said.split("\n")[:4]] == ["passed"] * 2 + [
        "FAILED",
        "later",
    ]
    assert said.count("Hint:") == 1
    assert said.endswith("2 of 6 passed.\n")
    assert main(["check", "lesson", str(script), "--checkpoint", "2"]) == 0


def test_the_command_in_a_failure_repeats_it(tmp_path):
    (tmp_path / "week 1").mkdir()
    one_map = LESSON.replace("if map.blocked(x, y):", "if map.blocked(x, y) or (x, y) == (6, 6):")
    (tmp_path / "week 1" / "a.py").write_text(one_map)
    done = labrider_command("check", "lesson", "week 1/a.py", "--json", cwd=tmp_path)
    command = json.loads(done.stdout)["checks"][5]["message"].split("\n")[-1]
    _, run, mission, option, script = command.split(maxsplit=4)
    again = labrider_command(run, mission, option, script.strip('"'), "--json", cwd=tmp_path)
    result = json.loads(again.stdout)
    assert script.startswith('"')
    assert result["outcome"] != "completed" or result["moves"] > result["best_moves"]


def test_astar_with_and_without_numbers(capsys):
    assert main(["check", "astar", str(ASTAR)]) == 0
    assert main(["check", "astar", str(ASTAR), "--numbers"]) == 1
    assert "without --numbers" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("kind", "exercise"), [("controller", "lesson"), ("astar", "astar"), ("search", "search")]
)
def test_a_starter_runs_and_fails_kindly(kind, exercise, tmp_path, capsys):
    script = str(tmp_path / "mine.py")
    assert main(["new", kind, script]) == 0
    assert main(["check", exercise, script]) == 1
    said = capsys.readouterr().out
    assert "Hint:" in said and "Error" not in said


def test_run_says_how_far_a_half_finished_script_has_come(tmp_path, capsys):
    (script := tmp_path / "my_robot.py").write_text(MISTAKES["one leg only"].source)
    assert main(["run", "-c", str(script)]) == 1
    assert "Checkpoint 5 of the lesson is reached" in capsys.readouterr().out


def test_a_limit_is_an_option(capsys):
    assert main(["check", "lesson", str(ROOT / "examples/lesson.py"), "--max-calls", "500"]) == 1
    assert "without end" in capsys.readouterr().out


def test_a_scripts_text_cannot_drive_the_terminal(tmp_path, capsys):
    (script := tmp_path / "a.py").write_text("raise ValueError('\\x1b[2J')")
    main(["check", "lesson", str(script)])
    assert "\x1b" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        (["lesson", "absent.py"], "no such file"),
        (["lesson", "."], "not a file"),
        (["lesson", ASTAR, "--checkpoint", "99"], "must be from 1 to"),
        (["lesson", ASTAR, "--numbers"], "goes with"),
        (["astar", ASTAR, "--out", "a.html"], "no run"),
        (["serach", ASTAR], 'Did you mean "search"'),
        (["astar", ASTAR, "--max-calls", "0"], "above 0"),
        ([ASTAR], "lesson"),
    ],
)
def test_bad_usage_gets_a_message(words, problem):
    done = labrider_command("check", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert problem in done.stderr and "Traceback" not in done.stderr
