import random

import numpy as np

import labrider
from labrider.generator import hospital_mission
from labrider.model import Mission
from labrider.record.events import Fill
from labrider.views.packing import packed_fills
from labrider.views.page import run_page


def test_only_a_true_flood_fill_is_kept_as_its_source():
    rng = np.random.default_rng(1)
    for _ in range(200):
        walls = rng.random((6, 5)) < rng.uniform(0.1, 0.6)
        walls[2, 2] = False
        flood = labrider.flood_fill(walls, (2, 2))
        spoilt = flood.copy()
        spoilt[rng.integers(6), rng.integers(5)] += rng.choice([-3, -2, -1, 1, 2])
        sources = [tuple(tile) for tile in np.argwhere(spoilt == 1).tolist()]
        is_flood = len(sources) == 1 and (labrider.flood_fill(spoilt < 0, *sources) == spoilt).all()
        first, second = packed_fills([Fill.of(0, flood, 1), Fill.of(0, spoilt, 1)], (6, 5))
        assert (first["source"], list(first["toggled"])) == (12, list(np.flatnonzero(walls)))
        assert ("source" in second) == is_flood


def test_a_page_takes_a_few_kilobytes_for_each_stop():
    world = hospital_mission(1, (140, 140), False).world
    stops = random.Random(1).choices(list(world.letters.values()), k=40)
    run = labrider.run(Mission.in_world(world, stops[0], stops))
    assert len(run_page(run.record)) < len(run_page(labrider.run().record)) + 40 * 3000
