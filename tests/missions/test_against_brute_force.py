import random

import pytest
from brute_force import Orders, fewest_moves, least_time, moves_from, random_mission
from msgspec.structs import replace

import labrider
from labrider.model import Delivery, Mission, RobotSpec, World
from labrider.policies.itinerary import plan_itinerary
from labrider.policies.itinerary.errands import errands_of
from labrider.policies.itinerary.local_search import good_order


@pytest.mark.parametrize("hundred", range(10))
def test_moves_and_times_are_the_least_on_random_worlds(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        mission = random_mission(random.Random(seed))
        stops = [delivery.to for delivery in mission.requests]
        moves, time = fewest_moves(mission, stops), least_time(mission, stops)
        for controller in ("flood", "sensor-free"):
            run = labrider.run(mission, controller)
            found = run.outcome, run.moves, run.best_moves, run.best_time
            assert found == ("completed", moves, moves, time), (seed, controller)
        assert run.record.sensor_reads == 0
        fastest = labrider.run(mission, "fastest")
        assert (fastest.outcome, fastest.time) == ("completed", time), seed


def round_in_any_order(seed):
    dice = random.Random(seed)
    mission = random_mission(dice, largest=6)
    tiles = sorted(moves_from(mission.world, mission.start))
    deliveries = [
        Delivery(
            delivery.to,
            pickup=dice.choice(tiles) if index == 0 and dice.random() < 0.6 else None,
            deadline=dice.choice([None, dice.randint(0, 20)]),
            priority=dice.choice([1, 1, 3, 0.5]),
            handover=dice.choice([0, 0, 4]),
        )
        for index, delivery in enumerate(mission.requests)
    ]
    end = dice.choice([None, dice.choice(tiles)])
    return replace(mission, deliveries=tuple(deliveries), order="any", end=end)


@pytest.mark.parametrize("hundred", range(5))
def test_a_free_order_is_the_best_of_all_orders(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        mission = round_in_any_order(seed)
        run, orders = labrider.run(mission, "fastest"), Orders(mission)
        chosen = [
            (mission.requests[stop.request] if stop.kind == "drop" else None, stop.tile)
            for stop in run.record.stops
        ]
        assert orders.score(chosen) == orders.best(), seed
        assert (run.outcome, run.time, run.order) == ("completed", run.best_time, "exact"), seed


def test_the_heuristic_comes_close_to_the_exact_order():
    world, exact, heuristic = World(("." * 20,) * 20), 0, 0
    for seed in range(20):
        dice = random.Random(seed)
        drops = [Delivery((dice.randrange(20), dice.randrange(20))) for _ in range(7)]
        mission = Mission(world, (0, 0), tuple(drops), order="any", robot=RobotSpec(turn=0))
        itinerary = plan_itinerary(mission)
        errands = errands_of(mission, itinerary.stops)
        exact += itinerary.best_moves
        heuristic += fewest_moves(mission, [errands[n].tile for n in good_order(mission, errands)])
    assert exact <= heuristic <= exact * 1.01


def test_a_hundred_deliveries_keep_each_pickup_first_and_the_end_last():
    dice, world = random.Random(1), World(("." * 30,) * 30)
    tiles = iter(dice.sample([(x, y) for x in range(30) for y in range(30)], 200))
    deliveries = [
        Delivery(next(tiles), pickup=next(tiles) if n % 5 == 0 else None) for n in range(100)
    ]
    mission = Mission(world, (0, 0), tuple(deliveries), order="any", end=(0, 0))
    itinerary = plan_itinerary(mission)
    kinds = [(stop.kind, stop.request) for stop in itinerary.stops]
    assert itinerary.order == "heuristic"
    assert (len(set(kinds)), kinds[-1]) == (121, ("end", None))
    assert all(kinds.index(("pickup", n)) < kinds.index(("drop", n)) for n in range(0, 100, 5))
    assert itinerary.best_moves < plan_itinerary(replace(mission, order="fixed")).best_moves / 4
