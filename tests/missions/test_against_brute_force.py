"""Whole runs against answers worked out the slow way. `--slow` tries thousands of missions."""

import random
from collections import Counter

import pytest
from brute_force import best_round, fewest_moves, least_time, random_mission
from msgspec.structs import replace
from random_rounds import Rounds, lateness, samples

import labrider


@samples(80, 920)
def test_moves_and_times_are_the_least_on_random_worlds(seeds):
    for seed in seeds:
        mission = random_mission(random.Random(seed))
        stops = [request.to.tile for request in mission.requests]
        moves, time = fewest_moves(mission, stops), least_time(mission, stops)
        for controller in ("flood", "sensor-free"):
            run = labrider.run(mission, controller)
            found = run.outcome, run.moves, run.best_moves, run.best_time
            assert found == ("completed", moves, moves, time), (seed, controller)
        assert run.record.sensor_reads == 0
        fastest = labrider.run(mission, "fastest")
        assert (fastest.outcome, fastest.time) == ("completed", time), seed


@samples(20, 200)
def test_a_free_order_is_the_best_of_all_orders(seeds):
    reordered = 0
    for seed in seeds:
        rounds = Rounds(seed, *((4, 4) if seed % 4 else (3, 2)))
        mission = (rounds if seed % 4 else rounds.floors()).details().change(order="any").mission
        run, fixed = labrider.run(mission, "fastest"), replace(mission, order="fixed")
        written = labrider.run(fixed, "fastest")
        assert (run.outcome, run.order) == ("completed", "exact"), seed
        assert (lateness(run), run.time) <= (lateness(written), written.time), seed
        if run.record.stops != written.record.stops:
            reordered += 1
            chosen = [stop for stop in run.record.stops if stop.is_errand]
            assert best_round(fixed, stops=chosen) == best_round(mission), seed
        else:
            # `fastest` saves time overall, and for that may reach a stop up to two turns later.
            turns = 2 * mission.robot.turn * sum(request.priority for request in mission.requests)
            assert lateness(run) <= best_round(mission)[0] + turns, seed
    assert reordered > len(seeds) / 4


@pytest.mark.parametrize("kind", ["one floor", "lifts", "any order"])
@samples(30, 300)
def test_fastest_does_every_round_that_a_battery_allows_as_well_as_it_can_be_done(kind, seeds):
    seen = Counter()
    for seed in seeds:
        rounds = Rounds(seed, *((7, 4) if kind == "one floor" else (4, 3)))
        if kind == "lifts":
            rounds.floors()
        order = "any" if kind == "any order" else "fixed"
        mission = rounds.details(latest=40).battery(4, 20).change(order=order).mission
        run, best = labrider.run(mission, "fastest"), best_round(mission)
        if best is None:
            assert (run.outcome, run.record.refused) == ("flat_battery", True), seed
            seen["refused"] += 1
            continue
        assert (run.outcome, lateness(run), run.time) == ("completed", *best), seed
        if order == "fixed":
            assert run.best_time == best_round(mission, deadlines=False)[1], seed
        assert labrider.run(replace(mission, clearance=1.5), "fastest").outcome == "completed", seed
        seen["charged"] += any(stop.kind == "charge" for stop in run.record.stops)
    assert min(seen["refused"], seen["charged"]) > len(seeds) / 20


@pytest.mark.parametrize("battery", [False, True])
@samples(25, 200)
def test_the_best_time_is_the_least_with_the_timetable(battery, seeds):
    delayed = 0
    for seed in seeds:
        rounds = Rounds(seed, largest=5 if seed % 4 else 3, stops=3)
        (rounds if seed % 4 else rounds.floors()).details().closures(all_end=False)
        mission = (rounds.battery(6, 20) if battery else rounds).mission
        run, best = labrider.run(mission, "fastest"), best_round(mission, deadlines=False)
        assert run.best_time == (best and best[1]), seed
        if run.outcome == "completed":
            assert (run.time >= run.best_time, run.moves >= run.best_moves) == (True, True), seed
        delayed += run.best_time != labrider.run(replace(mission, closures=())).best_time
    assert delayed > len(seeds) / 10


@samples(30, 300)
def test_no_built_in_runs_flat_where_waiting_would_save_it(seeds):
    tried = 0
    for seed in seeds:
        rounds = Rounds(seed, largest=8)
        (rounds if seed % 5 else rounds.floors()).details(latest=40).battery(8, 40)
        calm = rounds.change(clearance=rounds.dice.choice([0, 0, 1.5])).mission
        busy = (rounds.closures() if seed % 2 else rounds.closures().people()).mission
        for controller in ("flood", "sensor-free", "fastest"):
            if labrider.run(calm, controller).outcome == "completed":
                tried += 1
                assert labrider.run(busy, controller).outcome == "completed", (seed, controller)
    assert tried > 2 * len(seeds)


@samples(30, 300)
def test_another_charger_never_makes_an_item_later(seeds):
    for seed in seeds:
        rounds = Rounds(seed, largest=8).details(latest=30).battery(10, 30)
        fewer = rounds.mission
        chargers = (rounds.place(), *fewer.battery.chargers)
        more = replace(fewer, battery=replace(fewer.battery, chargers=chargers))
        for controller in ("flood", "fastest"):
            before, after = labrider.run(fewer, controller), labrider.run(more, controller)
            if before.outcome == "completed":
                assert after.outcome == "completed", (seed, controller)
                assert lateness(after) <= lateness(before), (seed, controller)
