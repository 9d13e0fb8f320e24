"""The checker that the fleet is held to must itself catch each kind of fault."""

import pytest
from track_checker import check_run

FLOOR = {"grid": ".....\n.#3..\n....."}
WORLD = {
    "floors": {"A": FLOOR, "B": FLOOR},
    "lifts": [{"at": [{"floor": f, "at": [4, 0]} for f in "AB"], "doors": 2, "per_floor": 3}],
}
ASKED = {"from": [0, 0], "to": [2, 0], "ready": 1, "loading": 1}
GOOD = [(0, 0, 0, 0), (2, 0, 0, 0), (4, 0, 2, 0), (30, 0, 2, 0)]
PARKED = [(0, 0, 3, 2), (30, 0, 3, 2)]


def check(other=PARKED, requests=((0, 1, 4),), **keys):
    mission = {"world": WORLD, "deliveries": [ASKED] * len(requests)} | keys
    check_run(mission, [GOOD, other], requests)


def test_a_good_run_passes():
    check([(0, 0, 1, 0), (2, 0, 1, 0), (5, 0, 4, 0), (7, 0, 4, 0), (10, 1, 4, 0)])


@pytest.mark.parametrize(
    ("fault", "changes"),
    [
        (
            "robots 0 and 1",
            {"other": [(0, 0, 1, 0), (2, 0, 1, 0), (3, 0, 0, 0)]},
        ),  # they swap tiles
        (
            "robots 0 and 1",
            {"other": [(0, 0, 1, 0), (2.6, 0, 1, 0), (5.6, 0, 4, 0)]},
        ),  # too close behind
        ("wall", {"other": [(0, 0, 1, 2), (1, 0, 1, 1)]}),
        ("wrong speed", {"other": [(0, 0, 0, 2), (2, 0, 3, 2)]}),
        ("wrong speed", {"other": [(0, 0, 3, 1), (1, 0, 2, 1)]}),  # onto a slow tile
        ("diagonally", {"other": [(0, 0, 3, 2), (2, 0, 4, 1)]}),
        ("turns too fast", {"other": [(0, 0, 3, 2), (1, 0, 4, 2), (2, 0, 4, 1)]}),
        ("without a lift", {"other": [(0, 0, 3, 2), (9, 1, 3, 2)]}),
        ("lift is too fast", {"other": [(0, 0, 4, 0), (2, 0, 4, 0), (3, 1, 4, 0)]}),
        ("two places", {"other": [(0, 1, 4, 0), (2, 1, 4, 0), (5, 0, 4, 0)]}),
        ("too soon", {"requests": [(0, 0.5, 4)]}),
        ("pickup 0", {"requests": [(0, 1.5, 4)]}),
        ("drop 0", {"requests": [(0, 1, 3)]}),
        ("never delivered", {"requests": [(0, 1, None)]}),
        ("overloaded", {"requests": [(0, 1, 4)] * 2, "robot": {"capacity": 1}}),
        ("flat", {"battery": {"capacity": 1.5, "chargers": [[0, 0]]}}),
    ],
)
def test_each_fault_is_caught(fault, changes):
    with pytest.raises(AssertionError, match=fault):
        check(**changes)
