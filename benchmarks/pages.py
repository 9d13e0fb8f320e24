"""The size and speed of the HTML replay and the browser lab, in headless Chromium.

Needs Chromium, and npm and pip for the lab's offline site. LABRIDER_MAPS names the public maps.
"""

import os
import random
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import labrider
from labrider.formats.bundled import DEFAULT, bundled
from labrider.generator import hospital_day, hospital_mission
from labrider.model import Mission
from labrider.planning import ALGORITHMS
from labrider.views.page import page as page_of
from labrider.views.page import run_page
from labrider.views.replays import search_data
from labrider.views.scene.search import search_scene

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))

from browser import launched, watched_page  # noqa: E402
from lab_page import Lab, hosted  # noqa: E402
from support import labrider_command  # noqa: E402

MAPS = Path(os.environ.get("LABRIDER_MAPS", ROOT.parent / "shared" / "data"))
SEEKS, REPEATS = 40, 5

# Reading a pixel and a position makes the browser finish drawing and layout before the clock stops.
TIME_SEEKS = """async shares => {
    const player = document.querySelector("labrider-player"), times = [];
    for (const share of shares) {
        await new Promise(requestAnimationFrame);
        const began = performance.now();
        await player.seek(Math.floor(share * player.view.end));
        for (const map of player.shadowRoot.querySelectorAll(".map canvas")) {
            map.getContext("2d").getImageData(0, 0, 1, 1);
            map.getBoundingClientRect();
        }
        times.push(performance.now() - began);
    }
    return times;
}"""
TIME_BUTTON = """async id => {
    const began = performance.now();
    document.getElementById(id).click();
    do await new Promise(requestAnimationFrame); while (!document.getElementById("stop").disabled);
    return (performance.now() - began) / 1000;
}"""


def mission_on(world, stops, order="fixed"):
    """Random stops in the largest connected part of a world."""
    chance = random.Random(1)
    grid = Mission.in_world(world, (0, 0), ()).grid
    free = np.argwhere(~grid.walls).tolist()
    parts = (labrider.flood_fill(grid, tuple(tile)) > 0 for tile in chance.sample(free, 5))
    tiles = list(map(tuple, np.argwhere(max(parts, key=np.sum)).tolist()))
    deliveries = chance.choices(tiles, k=stops)
    return Mission.in_world(world, chance.choice(tiles), deliveries, order=order)


def numbering_as_it_goes(robot, map):
    """The built-in flood, with ten single writes after each fill or action of a long run."""
    from labrider.policies.controllers.flood import number_tiles, step_downhill

    while robot.is_ok():
        number_tiles(map)
        step_downhill(robot, map)
        for x in range(10):
            map.value[x, 0] = -robot.time


def pages():
    """Each page's name, and the function that makes it."""

    def of_run(name, mission, controller="flood"):
        record = labrider.run(mission, controller).record
        counts = f"{len(record.actions):,} actions, {len(record.events):,} events"
        return f"{name}: {counts}", lambda: run_page(record)

    yield of_run("clinic", "clinic")
    yield of_run("clinic, examples/lesson.py", "clinic", ROOT / "examples/lesson.py")
    long_round = mission_on(hospital_mission(1, (140, 140), False).world, 1000)
    yield of_run("140×140, 1,000 stops", long_round)
    yield of_run("the same with writes", long_round, numbering_as_it_goes)
    day = hospital_day(1, (120, 80), robots=10, floors=3, requests=1000)
    yield of_run("a day of 1,000 requests, 10 robots, 3 floors of 120×80", day, None)
    if MAPS.is_dir():
        world = labrider.load_world(MAPS / "ros/aws_hospital/hospital.yaml")
        mission = mission_on(world, 10, "any")
        yield of_run("aws_hospital, 10 stops", mission)
        ends = mission.start, mission.requests[0].to.tile
        routes = {a: labrider.find_path(world.grid, *ends, a, True, trace=True) for a in ALGORITHMS}
        cells = sum(route.explored for route in routes.values())
        name = f"aws_hospital, {len(routes)} searches: {cells:,} cells"
        yield name, lambda: page_of(search_data(search_scene(world, routes, *ends)))


def replays(browser, folder):
    print("| page | KB | written in, s | opens in, s | median seek, ms | slowest seek, ms |")
    print("|---|---:|---:|---:|---:|---:|")
    shares = [1, *random.Random(2).sample([n / 999 for n in range(1000)], SEEKS - 1)]
    for name, make in pages():
        file = folder / "page.html"
        writing = seconds_of(lambda: file.write_text(make(), "utf-8"))  # noqa: B023
        with watched_page(browser) as page:
            began = time.perf_counter()
            page.goto(file.as_uri())
            page.wait_for_selector(".inspector:not(:empty)")
            opening = time.perf_counter() - began
            seeks = page.evaluate(TIME_SEEKS, shares)
            assert not page.problems, page.problems
        figures = (
            f"{writing:.2f} | {opening:.2f} | {statistics.median(seeks):.0f} | {max(seeks):.0f}"
        )
        print(f"| {name} | {file.stat().st_size / 1000:,.0f} | {figures} |")


def lab(browser, folder):
    built = labrider_command("lab", "--out", folder / "site", "--offline")
    assert built.returncode == 0, built.stderr
    # A beginner's fill, repeated before every action, is mostly Python's own speed.
    slow = folder / "fill_every_step.py"
    lesson = ROOT / "examples/lesson.py"
    slow.write_text(lesson.read_text().replace("        step()", "        fill()\n        step()"))
    cases = [
        ("lesson", "run", lesson, ("run", "-c")),
        ("lesson", "run", ROOT / "examples/drive_by_astar.py", ("run", "-c")),
        ("lesson", "run", slow, ("run", "-c")),
        ("lesson", "check", lesson, ("check", "lesson")),
        ("lesson", "check", slow, ("check", "lesson")),
        ("lesson", "run", lesson, ("run", "floor-plan", "-c")),
        ("astar", "check", ROOT / "examples/astar.py", ("check", "astar")),
    ]
    with hosted(folder / "site") as address, watched_page(browser) as page:
        began = time.perf_counter()
        student = Lab(page, address)
        print(f"\nThe lab loads from this computer in {time.perf_counter() - began:.1f} s.\n")
        page.click("[data-exercise=astar]")
        student.paste((ROOT / "examples/astar.py").read_text())  # drive_by_astar.py imports it
        page.click("[data-exercise=lesson]")
        print("| in the lab | lab, s | command line, s | ratio |\n|---|---:|---:|---:|")
        for exercise, button, script, words in cases:
            mission = words[1] if words[1] in bundled("missions") else DEFAULT
            page.select_option("#missions", label=labrider.load_mission(mission).name)
            page.click(f"[data-exercise={exercise}]")
            student.paste(script.read_text())
            here, there = [], []
            for _ in range(REPEATS):
                here.append(page.evaluate(TIME_BUTTON, button))
                assert student.result().startswith("✓"), student.result()
                page.evaluate("document.querySelector('labrider-player').pause()")
                there.append(seconds_of(lambda: labrider_command(*words, script, check=True)))  # noqa: B023
            ours, theirs = statistics.median(here), statistics.median(there)
            name = " ".join([*words, script.name])
            print(f"| {name} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} |")


def seconds_of(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, launched() as chromium:
        replays(chromium, Path(scratch))
        lab(chromium, Path(scratch))
