"""`order: any`, where there are too many stops to try every order."""

import random

import pytest
from msgspec.structs import replace
from random_rounds import Rounds, lateness, samples

import labrider
from labrider.model import Battery, Mission, Place, Request, RobotSpec, World
from labrider.policies.itinerary import order, plan_itinerary


def shuffled_round(seed, stops=9):
    """Slow tiles, odd speeds, and stops on different tiles in no order."""
    while len((rounds := Rounds(seed, largest=10)).places) < 20:
        seed += 10_000
    requests = tuple(map(Request, rounds.dice.sample(rounds.places, stops)))
    return rounds.change(requests=requests, order="any")


def score(mission):
    run = labrider.run(mission, "fastest")
    assert run.outcome == "completed"
    return lateness(run), run.time


@samples(3, 20)
def test_the_heuristic_comes_close_to_the_exact_order(seeds, monkeypatch):
    ratios, shuffled = [], []
    for seed in seeds:
        mission = shuffled_round(seed).mission
        itinerary = plan_itinerary(mission)
        with monkeypatch.context() as patch:
            patch.setattr(order, "EXACT_UP_TO", 9)
            exact = plan_itinerary(mission)
        assert (itinerary.order, exact.order) == ("heuristic", "exact")
        ratios.append(itinerary.best_time / exact.best_time)
        shuffled.append(plan_itinerary(replace(mission, order="fixed")).best_time / exact.best_time)
    assert min(ratios) >= 1
    assert sum(ratios) / len(ratios) <= 1.02
    assert sum(shuffled) / len(shuffled) > 1.5  # so to leave the order alone would not pass


@pytest.mark.parametrize("stops", [9, 25])
@samples(2, 12)
def test_a_written_order_that_is_on_time_stays_on_time(stops, seeds):
    for seed in seeds:
        mission = shuffled_round(seed, min(stops, 20)).mission
        mission = replace(mission, requests=(mission.requests * 2)[:stops])
        written = labrider.run(replace(mission, order="fixed"), "fastest")
        requests = tuple(
            replace(request, deadline=result["delivered"] if number % 2 else None)
            for number, (request, result) in enumerate(
                zip(mission.requests, written.requests, strict=True)
            )
        )
        late, time = score(replace(mission, requests=requests))
        assert (late, time <= written.time) == (0, True), seed


@samples(4, 20)
def test_no_order_is_worse_than_the_written_one(seeds):
    for seed in seeds:
        rounds = shuffled_round(seed)
        if seed % 2:
            rounds.floors()
        mission = rounds.details(latest=80).mission
        assert score(mission) <= score(replace(mission, order="fixed")), seed


def test_slow_tiles_count_among_many_stops(mission_from):
    drops = ", ".join(f"[{x}, 0]" for x in range(6, 28))
    for between, last in (("....", (27, 0)), ("9999", (0, 0))):
        mission = mission_from(f"B{between}A" + "." * 22, f"order: any\ndeliveries: [B, {drops}]")
        assert plan_itinerary(mission).stops[-1].tile == last


@pytest.mark.slow
def test_a_hundred_deliveries_keep_each_pickup_first_and_the_end_last():
    dice, world = random.Random(1), World(("." * 30,) * 30)
    places = iter(dice.sample([Place(0, (x, y)) for x in range(30) for y in range(30)], 200))
    requests = [Request(next(places), pickup=None if n % 5 else next(places)) for n in range(100)]
    mission = Mission.in_world(world, (0, 0), [], order="any", end=Place(0, (0, 0)))
    mission = replace(mission, requests=tuple(requests), robot=RobotSpec(capacity=3))
    itinerary = plan_itinerary(mission)
    kinds = [(stop.kind, stop.request) for stop in itinerary.stops]
    assert itinerary.order == "heuristic"
    assert (len(set(kinds)), kinds[-1]) == (121, ("end", None))
    spans = [(kinds.index(("pickup", n)), kinds.index(("drop", n))) for n in range(0, 100, 5)]
    assert all(fetched < dropped for fetched, dropped in spans)
    assert max(sum(start <= at < end for start, end in spans) for at in range(121)) == 3
    assert itinerary.best_moves < plan_itinerary(replace(mission, order="fixed")).best_moves / 4


@pytest.mark.parametrize("near", [1, 9, 16])
def test_the_battery_overrules_a_deadline(near):
    """Going to the urgent stop first would mean coming all the way back."""
    drops = [(x, 0) for x in range(near)]
    mission = Mission.in_world(World(("." * 60,)), (near, 0), drops, order="any")
    urgent = Request(Place(0, (59, 0)), deadline=60 - near)
    mission = replace(mission, requests=(urgent, *mission.requests))
    run = labrider.run(replace(mission, battery=Battery(61 + near)), "fastest")
    assert (run.outcome, run.late, run.path[-1]) == ("completed", 1, (59, 0))


def test_a_stop_too_far_to_come_back_from_is_left_to_the_last():
    drops = [(0, 0), *((x, 0) for x in range(20, 60, 2))]
    chargers = tuple(Place(0, (x, 0)) for x in (15, 30, 45, 58))
    mission = Mission.in_world(World(("." * 60,)), (18, 0), drops, order="any")
    run = labrider.run(replace(mission, battery=Battery(20, chargers)), "fastest")
    assert (run.outcome, run.path[-1]) == ("completed", (0, 0))


def test_a_controller_that_cannot_reverse_gets_an_order_that_it_can_finish(mission_from):
    rest = """
        order: any
        robot: {backward: 1, turn: 3}
        deliveries: [{to: B, deadline: 2}, C]
        battery: {capacity: 15}
    """
    mission = mission_from("B.A..C", rest)
    fastest, flood = labrider.run(mission, "fastest"), labrider.run(mission, "flood")
    assert (fastest.outcome, fastest.late, fastest.best_time) == ("completed", 0, 2 + 5)
    assert (flood.outcome, flood.late, flood.best_time) == ("completed", 1, 3 + 5)


@pytest.mark.slow
def test_a_tall_building_is_planned_with_few_tours(monkeypatch):
    floors = {f"F{n}": {"grid": "." * 20} for n in range(16)}
    lifts = [{"at": [{"floor": floor, "at": [x, 0]} for floor in floors]} for x in (2, 6, 10, 14)]
    stops = [{"to": {"floor": f"F{n}", "at": [19, 0]}} for n in (15, 3, 9)]
    start, world = {"floor": "F0", "at": [0, 0]}, {"floors": floors, "lifts": lifts}
    mission = {"world": world, "start": start, "deliveries": stops}
    quick = labrider.run(mission, "fastest")
    assert labrider.run(mission | {"order": "any"}).order == "heuristic"
    monkeypatch.setattr("labrider.policies.itinerary.search.EVERY_TOUR_UP_TO", 10**6)
    assert quick.time == quick.best_time == labrider.run(mission, "fastest").best_time
