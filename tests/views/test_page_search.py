"""The page of `plan --out`, in a real browser."""

import random

import pytest
from browser import PHONE, assert_drawn_from, browser, page  # noqa: F401
from playwright.sync_api import expect
from support import labrider_command

import labrider
from labrider.planning import ALGORITHMS, find_path
from labrider.views import save_searches
from labrider.views.scene.search import search_scene

# ruff: noqa: F811

VIEW = "document.querySelector('labrider-player').view"


@pytest.fixture
def plan(page, tmp_path):
    def plan(rows, *options):
        (tmp_path / "maze.txt").write_text(rows)
        labrider_command("plan", tmp_path / "maze.txt", *options, "--out", tmp_path / "s.html")
        page.goto((tmp_path / "s.html").as_uri())
        page.wait_for_selector(".narration")

    yield plan
    assert page.problems == []
    assert len(page.requests_made) == 1


def test_a_search_steps_cell_by_cell_and_tells_f_g_and_h(page, plan):
    plan("S..G\n", "--algorithm", "astar")
    assert page.locator(".counts").inner_text() == "cost 3, 3 moves, 4 explored"
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.get_by_label("Next cell taken").click()
    said = page.locator(".narration").inner_text()
    assert said == "astar takes (1, 0), f 3, g 1, h 2, and reaches 1."
    x, y = page.evaluate(f"{VIEW}.maps[0].point(2, 0)")
    page.locator(".map canvas").click(position={"x": x, "y": y})
    assert page.locator(".inspector").inner_text() == "Tile (2, 0): astar: frontier, f 3, g 2, h 1."
    page.keyboard.press("ArrowLeft")
    assert page.locator(".inspector").inner_text() == "Tile (2, 0): astar: unseen."


@pytest.mark.slow
def test_two_waves_and_no_route_on_a_phone(page, plan):
    page.set_viewport_size(PHONE)
    plan("S..#..G\n", "--algorithm", "bidirectional", "--algorithm", "bfs")
    assert all(text.startswith("no route") for text in page.locator(".counts").all_inner_texts())
    assert "Explored, from the goal" in page.locator(".legend").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_play_is_near_the_top_with_five_searches_on_a_phone(page, plan):
    page.set_viewport_size(PHONE)
    plan(
        "S.....\n.#..#.\n......\n.##.#.\n.....G\n",
        *(w for a in ALGORITHMS[:5] for w in ("--algorithm", a)),
    )
    assert page.locator(".map").count() == 5
    assert page.locator(".play").bounding_box()["y"] < 100
    page.locator(".map").last.scroll_into_view_if_needed()
    expect(page.locator(".play")).to_be_in_viewport()
    assert "g, the moves so far, in a breadth-first search" in page.locator(".legend").inner_text()


@pytest.mark.slow
def test_a_cells_numbers_are_given_in_full(page, plan):
    plan("S" + "." * 1880 + "\n" + "." * 1880 + "G\n", "--algorithm", "astar", "--diagonal")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert "takes (0, 1), f 1880.41, g 0, h 1880.41," in page.locator(".narration").inner_text()


def test_searches_side_by_side_are_what_their_scenes_say(page, tmp_path):
    world = labrider.load_world("clinic")
    ends = world.letters["A"], world.letters["C"]
    routes = {name: find_path(world.grid, *ends, name, True, trace=True) for name in ALGORITHMS}
    scene = search_scene(world, routes, *ends)
    save_searches(world, routes, *ends, tmp_path / "s.html")
    page.goto((tmp_path / "s.html").as_uri())
    page.wait_for_selector(".inspector:not(:empty)")
    counts = [panel.status(scene.end) for panel in scene.panels]
    assert page.locator(".counts").all_inner_texts() == counts
    for step in random.Random(2).sample(range(scene.end + 1), 4):
        page.get_by_role("slider").fill(str(step))
        assert_drawn_from(page, scene, step)
    assert page.problems == []
