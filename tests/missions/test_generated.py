import hashlib
import random

import pytest
from brute_force import moves_from, random_mission, slowness
from msgspec.structs import replace

import labrider
from labrider.generator import hospital_mission, practice_mission
from labrider.model import Battery, Closure, Person, Place, Site, World
from labrider.policies.controllers import BUILT_IN
from labrider.record.events import Action, Fill, People, Shut, Write
from labrider.simulation import Command, Itinerary, Simulation


def sweep(parts, quick):
    return [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(parts)]


def busy_hospital(seed):
    dice = random.Random(seed)
    size = (12, 10) if seed % 4 else (dice.randint(12, 26), dice.randint(10, 22))
    return hospital_mission(seed, size, True, dice.randint(1, 6), dice.randint(1, 5))


def replayed(record):
    simulation = Simulation(record.mission, Itinerary(tuple(record.stops)))
    for action in record.actions:
        assert simulation.advance() == [0]
        simulation.submit(0, Command(action.kind, action.waited, action.file, action.line))
    assert simulation.advance() == []
    return simulation.events


def assert_nothing_shares_a_tile(record):
    """Nobody walks into the robot, and nothing shuts on the robot or on a person."""
    robot, people, closures = record.mission.start, {}, record.mission.closures
    for event in record.events:
        if type(event) is Action:
            robot = event.x, event.y
        elif type(event) is People:
            for number, x, y, aside in event.moved:
                assert (x, y) != robot or (aside and people.get(number, robot) == robot)
                people[number] = x, y
        elif type(event) is Shut:
            assert not {closures[n].corner for n in event.closures} & {robot, *people.values()}


@pytest.mark.parametrize("fifty", sweep(20, quick=2))
def test_every_built_in_delivers_among_doors_closures_and_people(fifty):
    for seed in range(50 * fifty, 50 * fifty + 50):
        mission = busy_hospital(seed)
        for controller in BUILT_IN:
            run = labrider.run(mission, controller)
            assert (run.outcome, run.safety_stops) == ("completed", 0), (seed, controller)
            assert run.delivered == len(mission.requests)
            happened = [event for event in run.record.events if type(event) not in (Fill, Write)]
            assert replayed(run.record) == happened, (seed, controller)
            assert_nothing_shares_a_tile(run.record)


def anything_anywhere(seed):
    """Closures, doors and people also on stops and on the start, and on tiles of any size."""
    dice = random.Random(seed)
    mission = random_mission(dice)
    tiles = sorted(moves_from(mission.world, mission.start))
    rows = [
        "".join("+" if s == "." and dice.random() < 0.1 else s for s in row)
        for row in mission.world.rows
    ]
    places = [*tiles, *[mission.start, *(request.to.tile for request in mission.requests)] * 5]
    closures = [
        Closure(
            dice.choice(places),
            start=(start := dice.randint(0, 15)),
            until=start + dice.randint(1, 60),
        )
        for _ in range(dice.randint(0, 5))
    ]
    people = [
        Person(tuple(dice.choices(places, k=dice.randint(1, 3))), dice.choice([0.5, 1, 2, 5]))
        for _ in range(dice.randint(0, 4))
    ]
    tile = dice.choice([1, 1, 0.25, 2])
    return replace(
        mission,
        site=Site((World(tuple(rows), tile=tile),)),
        robot=replace(mission.robot, radius=tile / 4, sensor_range=dice.choice([0, 1, 3, 20])),
        closures=tuple(closures),
        people=tuple(people),
        clearance=dice.choice([0, 0, 1.5]),
    )


@pytest.mark.parametrize("hundred", sweep(4, quick=1))
def test_every_built_in_delivers_wherever_the_obstacles_are(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        for controller in BUILT_IN:
            run = labrider.run(anything_anywhere(seed), controller)
            assert (run.outcome, run.safety_stops) == ("completed", 0), (seed, controller)


def test_a_battery_mission_is_refused_at_once_or_finished():
    charged = refused = only_fastest = 0
    for seed in range(60):
        dice, mission = random.Random(seed), hospital_mission(seed, (16, 12), doors=True)
        chargers = tuple(dice.sample(sorted(mission.world.stations.values()), 2))
        mission = replace(
            mission, battery=Battery(dice.randint(15, 60), tuple(Place(0, at) for at in chargers))
        )
        runs = [labrider.run(mission, controller) for controller in BUILT_IN]
        if runs[-1].outcome == "flat_battery":
            assert all((run.outcome, run.moves) == ("flat_battery", 0) for run in runs), seed
            refused += 1
        else:
            assert (runs[-1].outcome, runs[-1].time) == ("completed", runs[-1].best_time), seed
            only_fastest += any(run.outcome != "completed" for run in runs)
            charged += any(stop.kind == "charge" for stop in runs[0].record.stops)
    assert charged > 10
    assert refused > 3
    assert only_fastest <= 2


def test_practice_missions_are_walls_and_floor_and_solvable():
    worlds = set()
    for seed in range(200):
        mission = practice_mission(seed)
        world = mission.world
        worlds.add(world.rows)
        assert (world.width, world.height) == (12, 10)
        assert set("".join(world.rows)) == set("#.ABCD")
        assert moves_from(world, mission.start).keys() == slowness(world).keys()
    assert len(worlds) == 200


def test_hospitals_of_every_shape_are_connected():
    for seed in range(150):
        dice = random.Random(seed)
        size = dice.randint(12, 70), dice.randint(10, 50)
        world = hospital_mission(seed, size).world
        assert (world.width, world.height) == size
        assert moves_from(world, world.stations["Pharmacy"]).keys() == slowness(world).keys()
        doored = hospital_mission(seed, size, doors=True).world.rows
        assert tuple(row.replace("+", ".") for row in doored) == world.rows


def test_a_seed_always_gives_the_same_mission():
    """Grade reports record only a seed, so these must not change with platform or release."""
    missions = [practice_mission(seed) for seed in range(20)] + [hospital_mission(5, (40, 30))]
    text = repr([(mission.world.rows, mission.start, mission.heading) for mission in missions])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "aad2665976387b2a"


@pytest.mark.parametrize("size", [(11, 10), (12, 9), (40_000, 10), (9_000, 9_000)])
def test_sizes_out_of_range_are_refused(size):
    with pytest.raises(labrider.LabRiderError, match="tiles"):
        hospital_mission(0, size)
