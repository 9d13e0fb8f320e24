"""The manual's examples run, and its links and names are real."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from classroom.kit import need_confinement
from support import ROOT, labrider_command

import labrider
from labrider.cli import main
from labrider.interfaces import Map, Robot, hospital
from labrider.model import limits

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md"]
PAGES += sorted(ROOT.glob("docs/*.md"))


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", text_of(name), re.DOTALL | re.MULTILINE)
    return [code for tag, code in found if tag == language]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", text_of(file).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in text_of("README.md") for page in PAGES[3:])


@pytest.mark.parametrize("name", ["README.md", "docs/robot.md", "docs/planners.md"])
def test_python_examples_run(name):
    assert blocks(name, "python")
    for code in blocks(name, "python"):
        if "labrider" in code and "labrider.student" not in code:
            exec(code, {})
        else:
            Path("example.py").write_text(code, encoding="utf-8")
            run = labrider.run("clinic", "example.py")
            assert (run.outcome, run.moves > 0) == ("incomplete", True)


@pytest.mark.parametrize("name", ["docs/commands.md", "docs/files.md", "docs/hospital.md"])
def test_commands_run(name):
    lines = [line for code in blocks(name, "") for line in code.splitlines()]
    assert lines
    for line in lines:
        assert main(shlex.split(line)[1:]) == 0, line


@pytest.mark.parametrize("command", ["mouse", "grade"])
def test_the_readmes_commands_need_only_the_clone(command):
    if command == "grade":
        need_confinement()
    shutil.copytree(ROOT / "examples", "examples")
    [line] = re.findall(f"`labrider ({command} .*?)`", text_of("README.md"))
    words = [word.replace("python", f'"{sys.executable}"') for word in shlex.split(line)]
    done = labrider_command(*(word for word in words if word != "--open"), cwd=Path.cwd())
    assert done.returncode == 0, done.stderr
    assert {"mouse": "Solved 1 of 1", "grade": "3 graded"}[command] in done.stdout


def test_the_example_files_make_a_mission():
    for code in blocks("docs/files.md", "yaml"):
        Path(code.split()[1]).write_text(code, encoding="utf-8")
    assert labrider.run("round.yaml").delivered == 2


def test_the_examples_of_a_day_run():
    for code in blocks("docs/requests.md", "yaml"):
        Path(code.split()[1]).write_text(code, encoding="utf-8")
    Path("mine.py").write_text(blocks("docs/dispatchers.md", "python")[0], encoding="utf-8")
    assert labrider.run("morning.yaml", dispatcher="mine.py").outcome == "completed"
    Path("day.csv").write_text(blocks("docs/requests.md", "csv")[0], encoding="utf-8")
    run = labrider.run({"world": "tower.yaml", "start": "Ward 3", "deliveries": "day.csv"})
    assert [(r.item, r.ready) for r in run.requests] == [("Blood", 29_700), ("Insulin", 121_200)]
    assert run.outcome == "completed"


def test_the_dispatchers_page_names_all_that_a_dispatcher_has():
    named = set(re.findall(r"`((?:hospital|robot|request)\.\w+)", text_of("docs/dispatchers.md")))
    kinds = hospital.Hospital, hospital.Robot, hospital.Request
    real = {f"{kind.__name__.lower()}.{name}" for kind in kinds for name in vars(kind)}
    assert named == {name for name in real if "._" not in name}


def test_the_example_on_a_ros_map_runs(public_maps):
    [code] = blocks("docs/floor-plans.md", "yaml")
    world = public_maps / "ros" / "aws_hospital" / "hospital.yaml"
    Path("round.yaml").write_text(code.replace("hospital.yaml", str(world)), encoding="utf-8")
    assert labrider.run("round.yaml").outcome == "completed"


def test_the_api_page_names_all_that_robot_and_map_have():
    tables = [line for line in text_of("docs/robot.md").splitlines() if line.startswith("|")]
    named = set(re.findall(r"`((?:robot|map)\.\w+)", "\n".join(tables)))
    real = {f"{kind.__name__.lower()}.{name}" for kind in (Robot, Map) for name in vars(kind)}
    assert named == {name for name in real if "._" not in name}


def test_the_stated_limits_are_the_real_ones():
    """Both lists are in one order, so a number cannot pass by being another limit's."""
    table = text_of("docs/files.md").partition("## Limits")[2].partition("\n## ")[0]
    found = re.findall(r"(\d+(?:,\d{3})*)( MB)?", re.sub(r"\(.*?\)", "", table))
    stated = [int(number.replace(",", "")) * (10**6 if mb else 1) for number, mb in found]
    assert stated == [most for name, most in vars(limits).items() if name.isupper()]


@pytest.mark.parametrize("name", ["CONTRIBUTING.md", "docs/architecture.md"])
def test_the_source_files_that_a_page_names_exist(name):
    paths = re.findall(r"`((?:\w+/)+(?:\w+\.\w+)?)`", text_of(name))
    missing = [p for p in paths if not any((top / p).exists() for top in (ROOT, ROOT / "labrider"))]
    assert paths and set(missing) <= {"labrider/bundled/"}  # which only a wheel has


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_picture_is_there(page):
    sources = re.findall(r'<img src="(.*?)"', text_of(page))
    assert [source for source in sources if not (page.parent / source).exists()] == []
