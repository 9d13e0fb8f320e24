"""Whole courses in the lab: the bundled one from its own pages, and a teacher's."""

import runpy

import pytest
from browser import browser, page  # noqa: F401
from lab_page import Lab, hosted
from support import ROOT

from labrider.cli import main
from labrider.lab import vendor

# ruff: noqa: F811

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("exercise", ["lesson", "search", "explore", "dispatch"])
def test_each_steps_solution_earns_its_tick(lab, exercise):
    draw = runpy.run_path(str(ROOT / "courses/pathfinding/draw.py"))
    scripts = draw["scripts"](*(["astar", exercise] if exercise == "lesson" else [exercise]))
    if exercise == "explore":
        scripts = dict(zip(scripts, draw["explorers"]()[1:], strict=True))
    steps = [title for title in scripts if title.startswith(("Checkpoint", "Challenge"))]
    lab.go_to(exercise)
    assert len(steps) >= 4
    for title in steps:
        lab.page.select_option("#steps", label=title)  # which fails if it has a tick already
        lab.paste(scripts[title])
        lab.press("check")
        assert f"✓ {title}" in lab.page.locator("#steps option").all_inner_texts()
    assert lab.result().startswith("✓")


def test_the_course_that_new_makes_works(page, offline_site, tmp_path, monkeypatch):
    copies = {file.name: file.read_bytes() for file in (offline_site / "vendor").iterdir()}
    monkeypatch.setattr(vendor, "fetch_copies", lambda: copies)
    monkeypatch.chdir(tmp_path)
    assert main(["new", "course", "mine"]) == 0
    assert main(["lab", "--course", "mine", "--out", "site", "--offline"]) == 0
    solution = (tmp_path / "mine/night-round/solution.py").read_text()
    with hosted(tmp_path / "site") as address:
        lab = Lab(page, address)
        lab.go_to("night-round")
        lab.press("run")
        assert page.get_attribute("#result", "class") == "plain"
        assert "The first stop is on" in page.inner_text("#printed")
        assert lab.run(solution).startswith("✓ completed")
        assert "2 of 2 passed, with 100 of 100" in lab.press("check")

        # Once the teacher has changed the checks, the old ticks say nothing.
        with (tmp_path / "mine/night-round/checks.py").open("a") as checks:
            checks.write('\n@check\ndef never(run):\n    fail("No.")\n')
            checks.write("def progress(run):\n    return 1 / 0\n")
        assert main(["lab", "--course", "mine", "--out", "site", "--offline"]) == 0
        page.reload()
        page.wait_for_selector(".ace_content")
        assert lab.source == solution and lab.ticks() == ["1", "2", "3"]
        assert "the teacher's to mend" in lab.run("print(1)")
    assert page.problems == []
