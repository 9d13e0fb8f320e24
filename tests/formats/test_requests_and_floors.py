import random
import statistics
from collections import Counter

import pytest

from labrider import LabRiderError, load_mission, load_world
from labrider.model import Place, Request

WORLD = {"grid": "A.B.C.D", "stations": {"Ward 2": "B", "Lab": "C", "101": "D"}}
WARD, LAB = Place(0, (2, 0)), Place(0, (4, 0))
CLEAN = (
    "from,to,item,ready,within,priority\nWard 2,Lab,Blood,08:15,900,5\nLab,Ward 2,,23:59:30,,1.5\n"
)
EXPECTED = (
    Request(LAB, "Blood", WARD, 5400, 5, ready=4500),
    Request(WARD, "", LAB, None, 1.5, ready=61_170),
)


def mission(**keys):
    return load_mission({"world": WORLD, "start": "A"} | keys)


def from_csv(tmp_path, text, clock="07:00"):
    (tmp_path / "day.csv").write_bytes(text.encode())
    return mission(deliveries=tmp_path / "day.csv", clock=clock)


def dated(first, second):
    return CLEAN.replace("08:15", first).replace("23:59:30", second)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1.5", "1,5"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        "Requests, to be sent on Monday\n\n" + CLEAN.replace("\n", "\n,,,,,\n\n"),
        CLEAN.upper().replace("BLOOD", "Blood"),
        "".join(f'"x, y",{row},\n' for row in CLEAN.splitlines()),
        CLEAN + CLEAN.splitlines()[0],
        CLEAN.replace("900", "0:15:00"),
        CLEAN.replace("within", "Within (s)"),
        dated("8:15 AM", "11:59:30 pm"),
        dated("2027-01-31 08:15", "2027-01-31T23:59:30.000"),
        dated("2027-01-31T08:15:00+01:00", "2027-02-01T00:59:30+02:00"),
        dated("2027-01-31T08:15:00+01:00", "2027-01-31T22:59:30Z"),
        dated("31/01/2027 08:15", "31/1/27 23:59:30"),
        dated("1/31/2027 8:15:00 AM", "1/31/2027 11:59:30 PM"),
        dated("01/02/2027 08:15", "01/02/2027 23:59:30"),
        dated("31.01.2027 08:15", "31-Jan-2027 23:59:30"),
        dated('"Jan 31, 2027 08:15"', "31 January 2027 23:59:30"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    loaded = from_csv(tmp_path, text)
    assert (loaded.requests, loaded.order, loaded.streamed) == (EXPECTED, "any", True)


def test_dates_count_days_and_need_no_clock(tmp_path):
    loaded = from_csv(tmp_path, dated("12/01/2027 08:15", "13/01/2027 00:10"), clock=None)
    assert ([r.ready for r in loaded.requests], loaded.clock) == ([29_700, 87_000], 0)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (dated("01/02/2027 08:15", "02/02/2027 09:00"), 2, '"01/02/2027" could have the day or'),
        (dated("31/01/2027 08:15", "01/31/2027 09:00"), 2, "day or the month first"),
        (dated("2027-02-30 08:15", "09:00"), 2, "is not a date"),
        (dated("08:15", "25:00"), 3, '"25:00" is not a time of day'),
        (dated("2027-01-01 08:15", "2028-01-01 08:15"), 3, "too late"),
        (
            "A title\n" + CLEAN.replace("Lab,Ward 2", "Lab,Ward 9"),
            4,
            'no station is called "Ward 9"',
        ),
        (CLEAN.replace("900", "15:00"), 2, "could be minutes or hours"),
        (CLEAN.replace("900", '"1,200"'), 2, "nothing between thousands"),
        (CLEAN.replace(",5", ",urgent"), 2, '"priority" must be a number'),
        (CLEAN.replace("Blood", "Blood, urgent"), 2, "more cells than the header"),
        (CLEAN.replace("Ward 2,Lab", "Ward 2,"), 2, 'needs one "to"'),
        (CLEAN.replace("item", "To"), 1, 'two columns are called "to"'),
        (CLEAN.replace(",to,", ",ward,"), 1, 'a column called "to"'),
        (CLEAN.splitlines()[0], 1, "no requests"),
        (CLEAN.replace("ready", "Ready at"), 1, 'call it "ready"'),
        (CLEAN.replace("within", "Within (min)"), 1, 'call it "within"'),
        (dated("46401.34375", "46402.5"), 2, "number for a date"),
        (CLEAN.replace(",", ";").replace("900", "3.600"), 2, "decimals or thousands"),
    ],
)
def test_a_bad_table_names_its_row(tmp_path, text, line, words):
    with pytest.raises(LabRiderError, match=f"day.csv, line {line}: ") as caught:
        from_csv(tmp_path, text)
    assert words in str(caught.value)


def test_a_damaged_table_is_read_or_refused_with_our_own_error(tmp_path):
    dice, read = random.Random(0), 0
    text = dated("31/01/2027 08:15", "2027-01-31T23:59:30+01:00")
    for _ in range(600):
        at = dice.randrange(len(text))
        piece = dice.choice(['"', "\0", "\n", ";", ",", "99", "0", ":", "/", "e9", "²", " pm", ""])
        try:
            read += bool(from_csv(tmp_path, text[:at] + piece + text[at + dice.randrange(3) :]))
        except LabRiderError as error:
            assert "day.csv" in str(error)
    assert 0 < read < 600


def test_a_clock_time_is_the_next_such_time():
    late = {"to": "B", "ready": "23:50", "deadline": "00:10"}
    loaded = mission(
        clock="22:00", deliveries=[late], closures=[{"at": "C", "from": "21:00", "until": "22:30"}]
    )
    assert (loaded.requests[0].ready, loaded.requests[0].deadline) == (6600, 7800)
    assert (loaded.closures[0].start, loaded.closures[0].until) == (82_800, 88_200)
    with pytest.raises(LabRiderError, match='clock: "07:00"'):
        mission(deliveries=[late])


def test_demand_is_a_poisson_stream_by_the_hour_of_the_clock():
    hourly = [0] * 8 + [40, 10] + [0] * 14
    demand = [{"from": ["Ward 2", "Lab"], "to": ["Ward 2", "Lab", 101], "per_hour": hourly}]
    requests = mission(clock="07:30", demand=demand, duration=31 * 86_400).requests
    hours = Counter(int((request.ready + 27_000) // 3600) for request in requests)
    assert {hour % 24 for hour in hours} == {8, 9}
    busy = [hours[24 * day + 8] for day in range(31)]
    assert statistics.mean(busy) == pytest.approx(40, rel=0.1)
    assert statistics.variance(busy) == pytest.approx(40, rel=0.6)
    assert len(requests) == pytest.approx(31 * 50, rel=0.08)
    assert len({(request.pickup, request.to) for request in requests}) == 4


def test_the_seed_alone_draws_the_day():
    keys = {
        "world": {"grid": ["A.B..", "....."]},
        "start": "A",
        "demand": [{"to": "B", "per_hour": 1}],
    }
    one = load_mission(keys | {"seed": 5})
    assert one.requests == load_mission(keys, robots=2, seed=5).requests
    assert one.requests != load_mission(keys | {"seed": 5}, seed=6).requests


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"demand": [{"to": "B", "per_hour": 100_000}]}, "the most is 200,000"),
        ({"demand": [{"to": "B", "per_hour": 1}], "duration": 32 * 86_400}, "31 days"),
        ({"demand": [{"to": "B", "per_hour": [1, 2]}]}, "needs at least 24"),
        ({"deliveries": ["B"], "robots": 201}, "at most 200"),
        ({"deliveries": ["B"], "robots": ["A", "B"]}, "not both"),
        ({"deliveries": ["B"], "start": None, "robots": ["A", "A"]}, "would overlap"),
        ({"deliveries": ["B"], "start": None, "robots": ["A", "B"], "end": "C"}, "single robot"),
        ({"deliveries": [{"to": "B", "ready": 9, "deadline": 5}]}, 'use "within"'),
        ({"deliveries": [{"to": "Q"}]}, "mission['deliveries'][0]: no station"),
        ({}, '"deliveries" or "demand"'),
    ],
)
def test_a_bad_mission_says_why(keys, words):
    with pytest.raises(LabRiderError) as caught:
        mission(**keys)
    assert words in str(caught.value)


def test_the_limits_are_above_a_real_hospitals_month(tmp_path):
    floors = {f"F{n}": {"grid": ["L" + "." * 39] + ["." * 40] * 29} for n in range(30)}
    lift = {"at": [{"floor": name, "at": "L"} for name in floors]}
    places = [{"floor": name, "at": [20, 20]} for name in floors]
    loaded = load_mission(
        {
            "world": {"floors": floors, "lifts": [lift]},
            "start": {"floor": "F0", "at": [10, 10]},
            "robots": 200,
            "duration": 31 * 86_400,
            "demand": [{"from": places, "to": places, "per_hour": 136}],
        }
    )
    assert (len(loaded.starts), len(loaded.site.floors)) == (200, 30)
    assert len(loaded.requests) > 100_000


def test_floors_are_paths_or_grids_and_a_place_may_name_its_floor(tmp_path):
    (tmp_path / "ground.txt").write_text("S..#\n...G\n")
    (tmp_path / "tower.yaml").write_text(
        "floors:\n  Ground: ground.txt\n  First: {grid: 'L..B', stations: {Lift 1: L, Ward: B}}\n"
        "stations: {Lift G: {floor: ground, at: [0, 0]}}\nlifts: [{at: [Lift G, lift 1]}]\n"
    )
    site = load_world(tmp_path / "tower.yaml")
    assert [floor.name for floor in site.floors] == ["Ground", "First"]
    assert site.lifts[0].at == (Place(0, (0, 0)), Place(1, (0, 0)))
    keys = {"world": site, "start": "Lift G"}
    deliveries = [
        "ward",
        {"floor": "First", "at": [1, 0]},
        {"to": {"floor": "First", "metres": [2.5, 0.5]}},
    ]
    requests = load_mission(keys | {"deliveries": deliveries}).requests
    assert [request.to for request in requests] == [Place(1, (x, 0)) for x in (3, 1, 2)]
    with pytest.raises(LabRiderError, match="say which floor"):
        load_mission(keys | {"deliveries": [[1, 0]]})


@pytest.mark.parametrize(
    ("world", "words"),
    [
        ({"lifts": [{"at": ["L", "B"]}]}, '"L" is on both G and F'),
        ({"lifts": [{"at": ["A", {"floor": "G", "at": "L"}]}]}, "one place on each floor"),
        ({"lifts": [{"at": ["A", {"floor": "Top", "at": "L"}]}]}, 'no floor is called "Top"'),
        ({"grid": "A"}, "not both"),
        ({"floors": {"G": {"grid": "A"}, "F": {"grid": "B", "tile": 2}}}, "tiles of one size"),
        ({"floors": {"G": {"grid": "A", "statons": {}}}}, 'Did you mean "stations"?'),
        ({"floors": {str(n): {"grid": "."} for n in range(51)}}, "1 to 50 floors"),
    ],
)
def test_a_bad_world_of_floors_says_why(world, words):
    with pytest.raises(LabRiderError) as caught:
        load_world({"floors": {"G": {"grid": "A.L"}, "F": {"grid": "L.B"}}} | world)
    assert words in str(caught.value)
