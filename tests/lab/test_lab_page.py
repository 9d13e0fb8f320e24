"""What the lab shows, in a real browser: only true verdicts, and all of it readable."""

import json
import re
import zipfile

import pytest
from browser import PHONE, browser  # noqa: F401
from lab_page import CHROMEBOOK
from support import ROOT, labrider_command

COURSE = ROOT / "courses/pathfinding"
SOLUTION, ASTAR, BY_ASTAR = (
    (ROOT / f"examples/{name}.py").read_text() for name in ("lesson", "astar", "drive_by_astar")
)
SIX = ["✓"] * 6


def solution_of(exercise):
    return (COURSE / exercise / "solution.py").read_text()


def assert_shown_whole(page, selector):
    """It needs no scrolling, and no pane that it is in cuts it off."""
    hidden = """element => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const outside = [element.scrollWidth - element.clientWidth];
        if (getComputedStyle(element).overflowY !== "visible")
            outside.push(element.scrollHeight - element.clientHeight);
        for (let at = element; (at = at.parentElement ?? at.getRootNode().host); ) {
            if (getComputedStyle(at).overflow === "visible") continue;
            const box = at.getBoundingClientRect();
            outside.push(box.left - left, right - box.right, box.top - top, bottom - box.bottom);
        }
        return Math.max(...outside, right - innerWidth);
    }"""
    elements = page.locator(selector).all()
    assert elements and max(element.evaluate(hidden) for element in elements) <= 1, selector


def test_a_pass_lasts_only_while_its_code_is_on_screen(lab):
    page = lab.page
    lab.paste(SOLUTION)
    assert "hand it in" in lab.press("check") and lab.ticks() == SIX
    for edit in (lambda: lab.add("x = ("), lambda: page.click("#restart")):
        edit()
        assert "Your code has changed" in page.inner_text("#console")
        assert "✓" not in lab.verdicts() and "hand it in" not in lab.verdicts()
        page.click("#editor")
        page.keyboard.press("ControlOrMeta+z")
        assert lab.ticks() == SIX and "6 of 6" in page.inner_text("#console")


def test_code_that_changes_during_a_check_gets_no_ticks(lab):
    lab.paste(SOLUTION)
    lab.page.evaluate("check.click(), ace.edit('editor').insert('#')")
    lab.result()
    assert "✓" not in lab.verdicts()


def test_completed_goes_with_the_code_or_the_mission(lab):
    page = lab.page
    assert lab.run(SOLUTION).startswith("✓ completed")
    lab.add("#")
    assert "completed" not in page.inner_text("#console") and page.is_hidden(".verdict")
    assert lab.press("run").startswith("✓ completed") and page.is_visible(".verdict")
    page.select_option("#missions", label="Basement round")
    assert "completed" not in page.inner_text("#console") and page.is_hidden(".verdict")
    page.locator("#about", has_text="Basement round: Dead ends.").wait_for()


def test_ticks_and_options_come_back_with_the_same_code(lab, address):
    lab.go_to("astar")
    lab.page.check("#numbers")
    lab.paste(ASTAR.replace('!= "#"', "!= 1"))
    assert "6 of 6" in lab.press("check")

    page = lab.page.context.new_page()
    page.route("**/*.wasm", lambda route: route.abort())  # they need no Python
    page.goto(address)
    page.locator("#result", has_text="6 of 6").wait_for()
    assert page.locator("#ticks .passed").count() == 6 and page.is_checked("#numbers")
    page.uncheck("#numbers")
    assert page.locator("#ticks .passed").count() == 0
    lab.add("#")
    page.reload()
    page.wait_for_selector("#ticks .stale")
    assert "6 of 6" not in page.inner_text("#console")
    page.close()
    lab.page.uncheck("#numbers")


@pytest.mark.parametrize(
    ("source", "line", "said"),
    [
        (SOLUTION.replace("is_ok()", "is_ok"), "while robot.is_ok:", "Write robot.is_ok()"),
        (SOLUTION + "print(done)\n", "print(done)", "NameError"),
    ],
    ids=["endless", "error"],
)
@pytest.mark.slow
def test_a_mistake_after_the_last_delivery_is_marked(lab, source, line, said):
    lab.paste(source)
    for button in ("run", "check"):
        result = lab.press(button)
        assert result.startswith("✗") and said in result and "hand it in" not in result
        assert source.splitlines()[lab.marked_line("failed") - 1] == line
    assert "bad" in lab.page.locator(".verdict").get_attribute("class")


def test_a_script_of_two_files_is_marked_checked_and_downloaded_whole(lab, tmp_path):
    page = lab.page
    lab.go_to("astar")
    lab.paste("def astar(grid, start, goal):\n    x = 1\n    return lost\n")
    lab.go_to("lesson")
    lab.paste(BY_ASTAR)
    for button in ("run", "check"):
        page.click("#tabs :text('my_robot.py')")
        lab.press(button)
        assert page.inner_text("#tabs [aria-pressed=true]") == "astar.py"
        assert lab.marked_line("failed") == 3

    lab.paste(ASTAR)  # into the tab that is open
    assert "6 of 6" in lab.press("check")
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(handed_in := tmp_path / "class/ada.zip")
    assert zipfile.ZipFile(handed_in).namelist() == ["astar.py", "my_robot.py"]
    graded = labrider_command("grade", "class", "--hidden", 1, "--json", cwd=tmp_path)
    assert [row["score"] for row in json.loads(graded.stdout)["submissions"]] == [100]

    lab.add("#")  # to astar.py
    assert "✓" not in lab.ticks()


def test_the_first_steps_are_no_failures_and_their_output_has_room(lab):
    page = lab.page
    lab.go_to("lesson", step=1)
    lab.run(page.text_content("#step pre"))
    assert page.get_attribute("#result", "class") == "plain"
    assert "Hint" not in page.inner_text("#result")
    assert page.inner_text("#printed") == "1 8\n2 7\n"
    assert_shown_whole(page, "#printed")
    lab.go_to("lesson", step=2)
    assert "Checkpoint 1 of" in lab.run(page.text_content("#step pre") + "print(map.value)")
    assert len(page.inner_text("#printed").splitlines()) == 10
    assert_shown_whole(page, "#printed")
    assert_shown_whole(page, ".map")


def test_a_challenge_has_its_own_tick(lab):
    lab.paste(SOLUTION)
    lab.press("check")
    lab.page.select_option("#steps", label="Challenge: drive by A*")
    assert lab.ticks() == ["☆"] and "Next to pass: by-astar" in lab.result()


@pytest.mark.parametrize("viewport", [CHROMEBOOK, PHONE], ids=["chromebook", "phone"])
def test_expected_and_yours_are_maps_with_the_wrong_tiles_marked(lab, viewport):
    page = lab.page
    page.set_viewport_size(viewport)
    functions = SOLUTION.split("while robot")[0].replace("= -1", "= -1 if x else 0")
    lab.paste(f"{functions}mark_walls()\nmap.value[3, 5] = 7\n")
    lab.press("check")
    expected, yours = (page.get_by_label(title, exact=True) for title in ("Expected", "Yours"))
    # The west wall, from the top, and the 7 that lies in the fifth row.
    assert yours.locator(".wrong").all_inner_texts() == [*"00000", "7", *"00000"]
    assert [each.locator(".focus").inner_text() for each in (expected, yours)] == ["9", "7"]
    assert_shown_whole(page, ".small-maps table")
    assert yours.evaluate("table => parseFloat(getComputedStyle(table).fontSize)") >= 12
    if viewport == CHROMEBOOK:
        assert expected.bounding_box()["y"] == yours.bounding_box()["y"]


@pytest.mark.parametrize("viewport", [CHROMEBOOK, PHONE], ids=["chromebook", "phone"])
def test_no_step_is_clipped_or_speaks_of_a_terminal(lab, viewport):
    lab.page.set_viewport_size(viewport)
    steps = lab.page.evaluate(
        """async () => {
            const [seen, $] = [[], (id) => document.getElementById(id)];
            while (!$("back").disabled) $("back").click();
            for (let more = true; more; $("next").click()) {
                $("step").querySelectorAll("details").forEach((each) => (each.open = true));
                const images = [...$("step").querySelectorAll("img")];
                await Promise.all(images.map((image) => image.decode()));
                const parts = [document.documentElement, $("step"), ...$("step").querySelectorAll("pre")];
                const clipped = Math.max(...parts.map((e) => e.scrollWidth - e.clientWidth));
                seen.push([$("step").innerText + ace.edit("editor").getValue(), clipped, images.length]);
                more = !$("next").disabled;
            }
            return seen;
        }"""  # noqa: E501
    )
    assert len(steps) > 30 and sum(pictures for *_, pictures in steps) > 25
    assert [text[:40] for text, clipped, _ in steps if clipped] == []
    assert [text[:40] for text, *_ in steps if re.search(r"labrider [a-z]| --[a-z]", text)] == []


def test_the_panes_can_be_resized_and_stay_so(lab, address):
    page = lab.page
    for pane, side, dx, dy in (("lesson", "width", 90, 0), ("console", "height", 0, -90)):
        before, grip = (page.locator(f"#{pane}{end}").bounding_box() for end in ("", "-divider"))
        page.mouse.move(x := grip["x"] + 2, y := grip["y"] + 2)
        page.mouse.down()
        page.mouse.move(x + dx, y + dy)
        page.mouse.up()
        grown = page.locator(f"#{pane}").bounding_box()[side] - before[side]
        assert grown == pytest.approx(90, abs=2)
    before = page.locator("#output").bounding_box()["width"]
    page.press("#output-divider", "ArrowLeft")
    widened = page.locator("#output").bounding_box()["width"]
    assert widened > before + 20

    other = page.context.new_page()
    other.route("**/*.wasm", lambda route: route.abort())
    other.goto(address)
    assert other.locator("#output").bounding_box()["width"] == pytest.approx(widened, abs=2)
    other.close()
    for pane in ("lesson", "output", "console"):
        page.dblclick(f"#{pane}-divider")
    assert page.locator("#output").bounding_box()["width"] == pytest.approx(before, abs=2)


def test_playback_leaves_the_editor_alone_and_stepping_scrolls_it(lab):
    page, top = lab.page, "ace.edit('editor').session.getScrollTop()"
    lab.paste("\n" * 80 + SOLUTION)
    page.evaluate("ace.edit('editor').session.setScrollTop(0)")
    lab.press("run")
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Play", exact=True).wait_for()
    assert page.evaluate(top) == 0
    page.get_by_label("Previous action").click()
    assert "robot." in lab.source.splitlines()[lab.marked_line("current") - 1]


def test_a_search_spreads_beside_the_built_in_ones(lab):
    page = lab.page
    lab.go_to("search")
    assert "a route that costs 13" in lab.run(solution_of("search"))
    assert page.locator(".maps b").all_inner_texts() == ["my_search.py", "bfs", "dijkstra", "astar"]
    assert_shown_whole(page, ".map")
    lab.paste(solution_of("search").replace("step_cost\n", "1\n"))
    assert "2 of 4 passed" in lab.press("check")
    assert page.locator(".small-maps b").all_inner_texts() == ["Yours", "A cheapest route"]
    for why in page.locator(".why").all():  # of the failed check, and of the marks
        page.click("[data-view=checks]")
        mission = re.search('"(.*?)"', why.inner_text())[1]
        why.get_by_role("button", name="Watch this run").click()
        assert page.inner_text("#about b") == mission


def test_a_dispatcher_runs_a_fleet(lab):
    page = lab.page
    lab.go_to("dispatch")
    lab.run("def dispatch(hospital):\n    print(hospital.time)\n    hospital.robots[9]\n")
    assert lab.marked_line("failed") == 3 and page.inner_text("#printed") == "0.0\n"
    assert "Its mean turnaround was" in lab.run(solution_of("dispatch"))
    assert page.locator(".robots tbody tr").count() == 3
    assert_shown_whole(page, ".map")


def test_hints_name_the_labs_controls(lab):
    lab.go_to("astar")
    lab.paste(ASTAR.replace('!= "#"', "== 0"))
    lab.press("check")
    said = lab.page.inner_text("#checks")
    assert '"My grids are 0 and 1" ticked' in said and "--numbers" not in said
