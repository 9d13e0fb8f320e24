import pytest

import labrider

HALL = "##########\n#........#\n#........#\n#........#\n##########"


@pytest.fixture(scope="session")
def two_floors():
    """A mission's keys, but for its robots and requests."""
    floors = {
        "Ground": {"grid": HALL, "stations": {"Store": [1, 1], "Dock": [1, 3], "Lift G": [8, 2]}},
        "First": {"grid": HALL, "stations": {"Ward": [1, 2], "Lift 1": [8, 2]}},
    }
    lifts = [{"at": ["Lift G", "Lift 1"], "doors": 2, "per_floor": 3}]
    return {"name": "Two floors", "world": {"floors": floors, "lifts": lifts}}


@pytest.fixture(scope="session")
def day(two_floors):
    """Two robots. Blood goes upstairs and is late, and linen stays on the ground floor."""
    requests = [
        {"from": "Store", "to": "Ward", "item": "Blood", "ready": 10, "within": 5},
        {"from": "Dock", "to": "Store", "item": "Linen", "ready": 12, "within": 600},
    ]
    keys = {"robots": [{"floor": "Ground", "at": [x, 1]} for x in (3, 6)], "clock": "07:00"}
    return labrider.run(two_floors | keys | {"deliveries": requests})
